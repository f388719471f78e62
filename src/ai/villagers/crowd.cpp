#include "ai/villagers/crowd.hpp"

#include <set>

#include "world/ground/maps.hpp"

namespace reeve::villagers {
namespace {

// A jam's search starts again from the notes in every turn, so it is kept short.
constexpr TrafficSettings traffic_settings{.work_per_tick = 60'000, .work_per_jam = 20'000};

/// Weights and tolls choose the way, but traffic takes a step in every tick. One whose step lasts longer is
/// held in the middle of it.
constexpr Cost a_step_a_turn = 4 * largest_extra;

/// What each pass of traffic over a villager costs, besides its searches.
constexpr int work_per_mover = 6;

}  // namespace

Crowd::Crowd(const Grid& grid) : adjacency_(grid), weights_(grid) {}

void Crowd::flee(std::vector<const Unit*>& crew) {
  fleeing_.clear();
  for (const Unit* unit : crew) {
    if (!unit->automated || !ground().dangerous(adjacency_.grid().index(unit->tile))) continue;
    MovingUnit& fugitive = fleeing_.emplace_back(ground().moving(*unit));
    if (ground().world().rules.village.pace > 0) fugitive.left = std::min(fugitive.left, 1);
    walker_.enrol(fugitive);
  }
  std::set<UnitId> gone;
  for (MovingUnit& unit : fleeing_) {
    if (!unit.moved) walker_.flee(unit);
  }
  for (const Command& command : walker_.commands) gone.insert(unit_of(command));
  std::erase_if(crew, [&](const Unit* unit) { return gone.contains(unit->id); });
}

void Crowd::survey_land(std::span<const Unit* const> crew) {
  const World& world = ground().world();
  Set present = 0;
  for (const Land& land : world.land) present |= land.features;
  present_ = present;
  ground().weigh_open(gait_, weights_);
  // Traffic can move only the crew. Where units stack, villagers still keep off each other's tiles.
  std::map<UnitId, Tile> others;
  auto member = crew.begin();
  for (const Unit& unit : world.units) {
    if (member != crew.end() && *member == &unit) {
      ++member;
    } else if (gait_.most == Gait::unlimited
                   ? unit.owner == ground().player() && is_villager(world.rules, unit)
                   : stack_of(world.rules, unit.type) == gait_.stack) {
      if (!unit.aboard) others[unit.id] = unit.tile;
    }
  }
  for (const Command& command : walker_.commands) others[unit_of(command)] = std::get<Move>(command).to;
  for (const auto& [id, tile] : others) weights_[tile] = wall;
}

void Crowd::mark_out_turfs(std::span<const Unit* const> crew) {
  const World& world = ground().world();
  const std::vector<AllowedArea>& areas = world.players[ground().player()].village.areas;
  std::set<std::pair<Set, Set>> kinds{{0, 0}};
  for (const Unit* unit : crew) kinds.insert(areas_of(world, *unit));
  turfs_.clear();
  for (const auto& kind : kinds) {
    Turf& turf = turfs_.emplace_back(Turf{kind});
    if (count(turfs_) == 1) continue;
    turf.allowed = Layer<std::uint8_t>(world.grid, kind.first == 0 ? 1 : 0);
    const auto paint = [&](Set which, std::uint8_t value) {
      for_each_in(which, [&](int area) {
        for (const Tile tile : areas[area].tiles) turf.allowed[tile] = value;
      });
    };
    paint(kind.first, 1);
    paint(kind.second, 0);
  }
}

Layer<Weight> Crowd::weights_on(int turf) const {
  Layer<Weight> weights = weights_;
  if (turf > 0)
    std::ranges::transform(weights_, turfs_[turf].allowed, weights.begin(), std::multiplies<Weight>());
  return weights;
}

void Crowd::update_maps() {
  const World& world = ground().world();
  const Set ways = world.rules.village.pace > 0 ? gait_.ways[0] & present_ : 0;
  std::optional layout = mix(turfs_.size(), static_cast<int>(gait_.corners));
  for_each_in(ways, [&](int way) { layout = mix(mix(*layout, gait_.steps[way]), world.rules.fragments); });
  for (int tile = 0; ways != 0 && tile < weights_.size(); ++tile) {
    if (const Set here = world.land[tile].features & ways; here != 0) layout = mix(mix(*layout, tile), here);
  }
  if (has_tolls(world, gait_)) layout.reset();
  if (std::exchange(layout_, layout) != layout || !layout) {
    const auto map_for = [&](int turf) {
      return ways != 0 ? map_with_ways(world, gait_, weights_on(turf))
                       : map_of(world, gait_, weights_on(turf));
    };
    traffic_.emplace(map_for(0), traffic_settings);
    for (int turf = 1; turf < count(turfs_); ++turf) static_cast<void>(traffic_->add_class(map_for(turf)));
    return;
  }
  for (int turf = 0; turf < count(turfs_); ++turf) {
    const Layer<Weight> weights = weights_on(turf);
    const Layer<Weight>& known = map(turf).weights();
    if (weights == known) continue;
    auto [now, before] = std::ranges::mismatch(weights, known);
    for (; now != weights.end(); std::tie(now, before) = std::mismatch(now + 1, weights.end(), before + 1))
      traffic_->set_weight(world.grid.tile(static_cast<int>(now - weights.begin())), *now, turf);
  }
}

MoverSettings Crowd::settings_of(const Unit& unit) const {
  return {.speed = a_step_a_turn, .movement_class = turf_of(unit)};
}

/// Restoring after the edits makes a kept `Traffic` the same as a new one.
void Crowd::take_up_notes(std::span<const Unit* const> crew) {
  const World& world = ground().world();
  const TrafficState& noted = world.players[ground().player()].village.notes.traffic;
  std::optional<TrafficState> held;
  if (std::ranges::any_of(crew, [](const Unit* unit) { return unit->spent > 0; })) {
    std::vector<UnitId> busy;
    for (const Unit* unit : crew) {
      if (unit->spent > 0) busy.push_back(unit->id);
    }
    for (Mover& mover : held.emplace(noted).movers) {
      if (!std::ranges::binary_search(busy, mover.id)) continue;
      mover.step_done = mover.step_delay = 0;
      mover.step_ticks = 1;
    }
  }
  if (!traffic_->restore(held ? *held : noted)) static_cast<void>(traffic_->restore({}));
  auto villager = crew.begin();
  for (const UnitId id : traffic_->units()) {
    while (villager != crew.end() && (*villager)->id < id) ++villager;
    const Mover& mover = *traffic_->find(id);
    const bool in_place = villager != crew.end() && (*villager)->id == id &&
                          (*villager)->tile == mover.tile && settings_of(**villager) == mover.settings;
    if (!in_place) traffic_->remove(id);
  }
  for (const Unit* unit : crew) {
    if (traffic_->at(unit->tile, 0) == nullptr) admit(*traffic_, *unit, settings_of(*unit));
  }
}

Steps Crowd::refresh(const World& world, int player, std::vector<const Unit*>& crew) {
  walker_.begin(world, player);
  gait_ = gait_of_all(world, player, world.rules.village.units);
  step_turns_ = turns_for_step(world.rules, world.rules.fragments, gait_.full);
  declined_.clear();
  for (const Order& order : ground().declined().all()) {
    if (order.kind == OrderKind::toil) declined_.push_back(order.tile);
  }
  flee(crew);
  co_yield count(world.units);
  survey_land(crew);
  co_yield scan_work(world.grid.size());
  mark_out_turfs(crew);
  update_maps();
  co_yield count(turfs_) * scan_work(world.grid.size());
  take_up_notes(crew);
  co_yield std::ssize(crew) * work_per_mover;
}

int Crowd::own_turf(const Unit& unit) const {
  if (count(turfs_) == 1) return 0;
  return static_cast<int>(
      std::ranges::lower_bound(turfs_, areas_of(ground().world(), unit), {}, &Turf::areas) - turfs_.begin());
}

int Crowd::turf_of(const Unit& unit) const {
  const int own = own_turf(unit);
  const bool free = own == 0 || !unit.automated || order_of(ground().world().rules, unit) != nullptr;
  return !free && allows(own, adjacency_.grid().index(unit.tile)) ? own : 0;
}

bool Crowd::serves(Tile stand, Tile tile) const {
  const Grid& grid = adjacency_.grid();
  return grid.steps(stand, tile) <= 1 && (stand == tile || touch(grid.index(stand), grid.index(tile))) &&
         !declined(tile);
}

/// Whether the open tiles across its sides lie in more than one run.
bool Crowd::is_narrow(int tile) const {
  const int sides = adjacency_.grid().is_hex() ? 6 : 4;
  unsigned open = 0;
  adjacency_.each(tile, [&](int next, int direction) {
    if (direction < sides && weights_[next] != wall && touch(tile, next)) open |= 1U << direction;
  });
  return std::popcount(open & ~(open << 1 | open >> (sides - 1))) > 1;
}

bool Crowd::is_passage(int tile) const {
  bool found = is_narrow(tile);
  adjacency_.around(tile, [&](int next, bool diagonal) {
    found = found || (!diagonal && weights_[next] != wall && is_narrow(next));
  });
  return found;
}

bool Crowd::under_way(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && !mover->waypoints.empty();
}

bool Crowd::stopped_short(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && mover->waypoints.empty() && mover->status == Status::partial;
}

bool Crowd::is_firm(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && mover->holding;
}

UnitId Crowd::blocker_of(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && mover->status == Status::unreachable ? mover->blocker : UnitId{};
}

void Crowd::send(const Unit& unit, Tile to) {
  const Mover* mover = traffic_->find(unit.id);
  if (mover != nullptr && (mover->waypoints.empty() || mover->waypoints.front().tile != to))
    traffic_->order(unit.id, to);
}

void Crowd::halt(const Unit& unit, bool firm) {
  if (traffic_->find(unit.id) != nullptr) firm ? traffic_->hold(unit.id) : traffic_->cancel(unit.id);
}

bool Crowd::stays(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && mover->tile == unit.tile;
}

void Crowd::take_steps(std::vector<std::pair<MovingUnit, int>> steps) {
  const auto taken = [&](std::pair<MovingUnit, int>& one) {
    const bool can = walker_.can_step(one.first, one.second);
    if (can) walker_.step(one.first, one.second);
    return can;
  };
  for (std::size_t before = 0; before != steps.size();) {
    before = steps.size();
    std::vector<std::pair<MovingUnit, int>> waiting;
    for (auto& one : steps) {
      if (!taken(one)) waiting.push_back(one);
    }
    steps = std::move(waiting);
  }
}

Steps Crowd::step(std::span<const Unit* const> crew, Advice& advice) {
  const World& world = ground().world();
  std::vector<std::pair<MovingUnit, int>> steps;
  const TrafficReport& report = traffic_->tick();
  co_yield report.work + std::ssize(crew) * work_per_mover;
  for (const UnitId id : report.stepped)
    steps.emplace_back(ground().moving(*world.find(id)), world.grid.index(traffic_->find(id)->tile));
  // Those whom a game has put on one tile join the traffic as they find room beside it.
  for (const Unit* unit : crew) {
    if (traffic_->find(unit->id) != nullptr || unit->spent > 0) continue;
    for (const auto [next, direction] : world.grid.neighbours(unit->tile)) {
      if (!touch(world.grid.index(unit->tile), world.grid.index(next)) ||
          !traffic_->add(unit->id, next, settings_of(*unit)))
        continue;
      steps.emplace_back(ground().moving(*unit), world.grid.index(next));
      break;
    }
  }
  take_steps(std::move(steps));
  advice.commands = std::move(walker_.commands);
  advice.village_notes->traffic = traffic_->state();
  co_yield std::ssize(crew) * work_per_mover;
}

Reach::Reach(const Crowd& crowd, int turf, Tile from)
    : crowd_(&crowd), map_(&crowd.map(turf)), turf_(turf), from_(map_->grid().index(from)) {
  const auto join = [&](int tile) { regions_[region_count_++] = map_->region(crowd.adjacency().tile(tile)); };
  if (open(from_)) {
    join(from_);
    return;
  }
  steps_around(
      crowd.adjacency(), crowd.gait().corners, from_, [&](int next) { return open(next); },
      [&](int next, bool steps) {
        if (steps && crowd.touch(from_, next)) join(next);
      });
}

bool Reach::to(int tile) const {
  return tile == from_ || (open(tile) && contains(std::span(regions_).first(region_count_),
                                                  map_->region(crowd_->adjacency().tile(tile))));
}

bool Reach::beside(Tile tile) const {
  const int index = map_->grid().index(tile);
  if (crowd_->declined(tile) || !crowd_->allows(turf_, index)) return false;
  bool found = to(index);
  if (!found)
    crowd_->adjacency().around(
        index, [&](int next, bool) { found = found || (to(next) && crowd_->touch(next, index)); });
  return found;
}

}  // namespace reeve::villagers
