#include "traffic/jams.hpp"

#include <set>

namespace reeve::traffic {
namespace {

// In turns without gaining ground.
constexpr int lately = 6;
constexpr int patience = 12;       ///< While nobody near gains any either.
constexpr int all_patience = 128;  ///< While others do.

constexpr int smallest_area = 24;
constexpr int most_doublings = 8;
constexpr int lively_jams_per_doubling = 4;
/// After so many an idle unit stops trying to get back to its place.
constexpr int most_jams = most_doublings * lively_jams_per_doubling;
constexpr int fresh_start = 8;  ///< A unit that has come so many steps nearer is in another tangle.

}  // namespace

Jams::Jams(Crowd& crowd, Steps& steps) : crowd_(crowd), steps_(steps), flood_(crowd.grid) {}

void Jams::survey() {
  std::erase_if(crowd_.jams, [&](const Jam& jam) {
    const bool current = is_current(jam);
    current ? mark(jam) : release(jam);
    return !current;
  });
  std::erase_if(searches_, [&](const auto& entry) {
    return std::ranges::none_of(crowd_.jams, [&](const Jam& jam) { return jam.cast.front() == entry.first; });
  });
}

bool Jams::is_current(const Jam& jam) {
  const Unit* first = crowd_.find(jam.cast.front());
  for (int i = 0; i < count(jam.cast) && !jam.over; ++i) {
    const Unit* unit = crowd_.find(jam.cast[i]);
    if (unit == nullptr || unit->immovable() || unit->scripted || unit->at != jam.starts[i]) return false;
    if (!unit->solid || unit->plane != first->plane) return false;
    // A search that may run long is not worth finishing for a unit that has other orders now.
    if (unit->settings.team != first->settings.team || (first->jams == 0 && jam.script.empty())) return false;
  }
  return !jam.over;
}

void Jams::mark(const Jam& jam) {
  for (const UnitId id : jam.cast) crowd_.find(id)->scripted = true;
  const Unit& first = *crowd_.find(jam.cast.front());
  for (const int tile : jam.area) steps_.reserve(first.plane + tile, first.settings.team);
}

void Jams::release(const Jam& jam) {
  for (const UnitId id : jam.cast) {
    Unit* unit = crowd_.find(id);
    if (unit == nullptr || (unit->blocked && unit->route.empty())) continue;
    Crowd::aim(*unit, unit->place);
    if (unit->idle()) unit->nearest = 0;
    // Its order must end now, before anybody can push it off again.
    if (unit->bound_for_place() && unit->at == unit->place && !unit->mid_step()) crowd_.finish_order(*unit);
  }
}

void Jams::map_changed(std::span<const int> tiles) {
  if (crowd_.jams.empty() && searches_.empty()) return;
  std::set<int> touched(tiles.begin(), tiles.end());
  for (int walkers = 0; walkers < crowd_.floors.classes(); ++walkers) {
    for (const int tile : tiles)
      crowd_.floors.open(walkers).each_beside(tile, [&](int other) { touched.insert(other); });
  }
  const auto is_touched = [&](const std::vector<int>& area) {
    return std::ranges::any_of(area, [&](int tile) { return touched.contains(tile); });
  };
  for (Jam& jam : crowd_.jams) jam.over |= jam.script.empty() && is_touched(jam.area);
  std::erase_if(searches_, [&](const auto& entry) { return is_touched(entry.second->area()); });
}

void Jams::advance() {
  for (const int number : crowd_.on_routes) {
    Unit& unit = crowd_.units[number];
    const bool stuck =
        unit.stalled >= patience && unit.hindered && !unit.route.empty() && !unit.marching() && unit.solid;
    if (stuck && !unit.blocked && !unit.scripted && !unit.mid_step() && !crowd_.budget.spent()) raise(unit);
  }
  // However many units want routes, jams get a share of the tick.
  const std::int64_t share = std::max(crowd_.budget.left, crowd_.settings.work_per_tick / 4 + 1);
  Budget allowance{share};
  for (Jam& jam : crowd_.jams) {
    if (jam.script.empty() && !allowance.spent()) jam.over = !search(jam, allowance) && !fail(jam);
    if (!jam.script.empty()) jam.over = !act(jam);
  }
  crowd_.budget.spend(share - allowance.left);
}

void Jams::raise(Unit& unit) {
  if (unit.idle() && unit.jams >= most_jams) {
    Crowd::settle(unit, unit.at);
    return;
  }
  if (unit.jams == 0 || count(unit.route) + fresh_start <= unit.jammed_at) {
    unit.jams = 0;
    unit.jammed_at = count(unit.route);
  }
  Jam jam;
  if (!gather_area(unit, std::min(unit.jams, most_doublings), jam)) return;
  if (lively_ && unit.jams > 0) {
    // A crowd that is only slow is not helped by having ever more of it stand still.
    jam = {};
    if (!gather_area(unit, unit.jams / lively_jams_per_doubling, jam)) return;
  }
  cast_roles(unit, jam);
  if (count(jam.cast) < 2 || jam.goals.front() == unit.at) return;
  crowd_.budget.spend(count(jam.area) * count(jam.cast) / 4);
  unit.jams = std::min(unit.jams + 1, most_jams);
  mark(jam);
  crowd_.jams.push_back(std::move(jam));
}

/// Returns false if the units there are still getting somewhere, or are in another jam.
bool Jams::gather_area(const Unit& unit, int doublings, Jam& jam) {
  const int wanted = smallest_area << doublings;
  ripe_ = true;
  lively_ = false;
  gathered_.clear();
  bool open = spread_area(unit, unit, {&unit.at, 1}, wanted, jam);
  if (!ripe_) return false;
  // Units of other classes have other ways out. Those that these lead to join in, but add no more room.
  std::map<int, std::vector<int>> others;
  for (const Unit* member : units_in(unit, jam)) {
    if (member->floor != unit.floor) others[member->settings.movement_class].push_back(member->at);
  }
  for (const auto& [walkers, tiles] : others)
    open |= spread_area(unit, *crowd_.occupant(unit, tiles[0]), tiles, wanted, jam);
  for (const Unit* member : units_in(unit, jam)) {
    member->floor->each_part(member->at, [&](int part) {
      ripe_ = ripe_ && !steps_.is_reserved(unit.plane + part);
      if (gathered_.insert(part).second) jam.area.push_back(part);
    });
  }
  jam.last_try = !open || doublings == most_doublings;
  return ripe_;
}

bool Jams::spread_area(const Unit& unit, const Unit& walker, std::span<const int> sources, int wanted,
                       Jam& jam) {
  bool in_use = false;
  const auto bars = [&](int part) {
    const Unit* other = crowd_.occupant(unit, part);
    ripe_ = ripe_ && !steps_.is_reserved(unit.plane + part);
    if (other == nullptr) return false;
    in_use |= other->queueing == Queueing::in_use;
    if (other->immovable() || !other->is_friend_of(unit)) return true;
    const bool gaining = !other->resting() && !other->idle() && !other->blocked && other->stalled < lately;
    lively_ |= gaining;
    ripe_ = ripe_ && !other->scripted && (!gaining || unit.stalled >= all_patience);
    return false;
  };
  bool open = true;
  for (flood_.start(*walker.floor, sources); ripe_ && open && count(flood_.tiles()) < wanted;)
    open = flood_.spread([&](int tile) { return !walker.floor->any_part(tile, bars); });
  crowd_.budget.spend(count(flood_.tiles()));
  if (!ripe_) return true;
  for (const int tile : flood_.tiles()) {
    walker.floor->each_part(tile, [&](int part) {
      if (gathered_.insert(part).second) jam.area.push_back(part);
    });
  }
  return open || in_use;
}

/// Those that cover any of the area, beginning with the unit that raised the jam.
std::vector<const Unit*> Jams::units_in(const Unit& unit, const Jam& jam) {
  std::vector<const Unit*> members{&unit};
  for (const int tile : jam.area) {
    const Unit* member = crowd_.occupant(unit, tile);
    if (member != nullptr && member != &unit && !(member->large && contains(members, member)))
      members.push_back(member);
  }
  return members;
}

/// The unit's goal is as far as its route stays in the area. The others keep their places if those lie
/// inside.
void Jams::cast_roles(const Unit& unit, Jam& jam) {
  std::set<int> vacant = gathered_;
  const auto fits = [&](const Unit& member, int tile) {
    return tile != none && !member.floor->any_part(tile, [&](int part) { return !vacant.contains(part); });
  };
  int target = unit.at;
  for (int i = 0; i < count(unit.route) && fits(unit, unit.ahead(i)); ++i) target = unit.ahead(i);
  for (const Unit* member : units_in(unit, jam)) {
    int goal = member == &unit ? target : member->blocked ? none : member->place;
    if (!fits(*member, goal)) goal = none;
    if (goal != none) member->floor->each_part(goal, [&](int part) { vacant.erase(part); });
    jam.cast.push_back(member->id);
    jam.starts.push_back(member->at);
    jam.goals.push_back(goal);
  }
}

/// Returns false if the search has failed.
bool Jams::search(Jam& jam, Budget& allowance) {
  std::unique_ptr<JamSearch>& cached = searches_[jam.cast.front()];
  if (!cached || !cached->is_for(crowd_, jam)) cached = std::make_unique<JamSearch>(crowd_, jam);
  const std::int64_t most = jam.work + std::min(allowance.left, std::numeric_limits<Cost>::max() - jam.work);
  const std::optional<std::int64_t> took = cached->run_to(most);
  const std::int64_t before = std::exchange(jam.work, took.value_or(most));
  allowance.spend(std::max<std::int64_t>(jam.work - before, 0));
  if (!took) return true;
  jam.script = cached->script();
  searches_.erase(jam.cast.front());
  return !jam.script.empty();
}

/// Returns whether there is another search to try.
bool Jams::fail(Jam& jam) {
  if (!jam.last_try) return false;
  Unit& unit = *crowd_.find(jam.cast.front());
  if (jam.selfish) {
    unit.idle() ? Crowd::settle(unit, unit.at) : block(unit, jam);
    return false;
  }
  // If not all can have their places, a unit with an order comes first, and of idle ones the last to arrive.
  for (int i = 1; i < count(jam.cast) && crowd_.find(jam.cast.front())->idle(); ++i) {
    Unit& other = *crowd_.find(jam.cast[i]);
    const bool first =
        other.idle() ? other.arrival > crowd_.find(jam.cast.front())->arrival : other.at != other.place;
    if (jam.goals[i] == none || !first) continue;
    other.jams = std::min(std::max(other.jams + 1, unit.jams), most_jams);
    std::swap(jam.cast[i], jam.cast.front());
    std::swap(jam.starts[i], jam.starts.front());
    std::swap(jam.goals[i], jam.goals.front());
  }
  std::fill(jam.goals.begin() + 1, jam.goals.end(), none);
  jam.selfish = true;
  jam.work = 0;
  return true;
}

void Jams::block(Unit& unit, const Jam& jam) {
  Box watch;
  // However the cast move among themselves, the same positions can be reached.
  const auto how = [](const Unit& other) {
    return other.scripted ? Watched::for_orders : Watched::for_steps;
  };
  for (const int tile : jam.area) {
    crowd_.watch(unit, tile, watch, how);
    unit.floor->each_beside(tile, [&](int beside) { crowd_.watch(unit, beside, watch, how); });
  }
  const Unit* blocker = crowd_.find(jam.cast[1]);
  for (const int tile : unit.route) {
    if (const Unit* other = crowd_.met(unit, tile)) blocker = other;
  }
  unit.drop_route();
  Crowd::block(unit, blocker, watch);
}

/// Takes the plan's next step once all of the cast are ready. Returns whether there is more to do.
bool Jams::act(Jam& jam) {
  std::vector<int> cast;
  cast.reserve(jam.cast.size());
  for (const UnitId id : jam.cast) cast.push_back(crowd_.number(*crowd_.find(id)));
  if (std::ranges::any_of(cast, [&](int number) { return crowd_.units[number].mid_step(); })) return true;
  const Position next = Position(jam.script).last(cast.size());
  if (!steps_.force(cast, next)) return false;
  jam.starts.assign(next.begin(), next.end());
  jam.script.resize(jam.script.size() - cast.size());
  // Idle units could not both let the first one by and come back, so they stay where the plan leaves them.
  for (int i = 1; i < count(cast) && jam.selfish && jam.script.empty(); ++i) {
    if (Unit& unit = crowd_.units[cast[i]]; unit.idle()) Crowd::settle(unit, jam.starts[i]);
  }
  return !jam.script.empty();
}

}  // namespace reeve::traffic
