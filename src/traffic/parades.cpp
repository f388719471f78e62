#include "traffic/parades.hpp"

#include "traffic/formation.hpp"
#include "traffic/marches.hpp"
#include "traffic/straight.hpp"

namespace reeve::traffic {
namespace {

constexpr int look_along =
    4;  ///< The steps of the route, before and behind, that give a formation its facing.
/// The steps' time for which the middle waits for those that lag. It keeps a formation creeping through a
/// gap.
constexpr int longest_pause = 4;
/// In its own lengths. A member that is further from its post has not passed the waypoint with the others.
constexpr int longest_lag = 4;

Offset way_at(const Grid& grid, const Parade& parade) {
  const int behind = std::min(parade.middle + look_along, count(parade.spine) - 1);
  const int before = std::max(behind - 2 * look_along, 0);
  Offset way;
  for (int i = behind; i > before; --i) {
    const Offset step = grid.offset(grid.tile(parade.spine[i]), grid.tile(parade.spine[i - 1]));
    const bool by_link = std::abs(step.u) > 1 || std::abs(step.v) > 1;
    if (!by_link) way = {way.u + step.u, way.v + step.v};
  }
  return way;
}

/// Sends the unit on with its group, but in no formation.
void fall_out(Unit& unit) {
  unit.errand = Errand::go;
  Crowd::aim(unit, none);
}

}  // namespace

void Parades::review() {
  std::map<int, Members> rolls;
  for (const int number : crowd_.on_errands) {
    if (crowd_.units[number].errand == Errand::parade) rolls[crowd_.units[number].group].push_back(number);
  }
  std::erase_if(crowd_.parades, [&](const auto& entry) { return !rolls.contains(entry.first); });
  for (auto& [number, members] : rolls) {
    if (crowd_.budget.spent()) return;
    Parade& parade = crowd_.parades[number];
    const auto is_new = [&](int member) { return crowd_.units[member].sighted == none; };
    const auto can_go_on = [&](int member) {
      return crowd_.units[member].floor->walkable(parade.spine[parade.middle - 1]);
    };
    if (parade.spine.empty() || std::ranges::any_of(members, is_new) ||
        std::ranges::none_of(members, can_go_on)) {
      if (!form_up(parade, members)) {
        parade = {};
        continue;
      }
    } else if (++parade.waited; is_ready(parade, members)) {
      --parade.middle;
      trade_slots(members);
    } else {
      continue;
    }
    post(parade, members);
    if (parade.middle > 0) continue;
    halt(members);
    parade = {};
  }
}

std::vector<int> Parades::way_on(const Unit& unit, int tile) const {
  const auto found = crowd_.parades.find(unit.group);
  if (found == crowd_.parades.end() || unit.sighted == none) return {};
  std::vector<int> way;
  for (Parade parade = found->second; parade.middle-- > 0;) {
    parade.facing = facing_of(crowd_.grid, way_at(crowd_.grid, parade), parade.facing);
    const int post = post_of(parade, unit).first;
    // At a turn or a gap its post jumps, and it has yet to find the way there.
    if (post != tile && unit.floor->exit_to(tile, post) == none) break;
    if (post != tile) way.push_back(tile = post);
  }
  return way;
}

/// The route is that of the largest class, from the middle of the group. Returns false if there is none.
bool Parades::form_up(Parade& parade, Members& members) {
  const Grid& grid = crowd_.grid;
  const auto unit = [&](int member) -> Unit& { return crowd_.units[member]; };
  const auto lead = [&](int member) {
    return std::pair(-unit(member).floor->size(), unit(member).settings.movement_class);
  };
  const auto leading = lead(std::ranges::min(members, {}, lead));
  Members leaders;
  std::ranges::copy_if(members, std::back_inserter(leaders),
                       [&](int member) { return lead(member) == leading; });
  const Unit& leader = central_member(crowd_, leaders);
  router_.resign_if_cut_off(leader, members);
  for (const int member : members) places_.assign(unit(member), unit(member).at);
  const int end = places_.nearest_free(leader, leader.goal);
  parade = {.spine = router_.clear_way(leader, end)};
  parade.middle = count(parade.spine) - 1;
  const int spacing = leader.floor->size();
  std::erase_if(members, [&](int member) {
    const bool joins = !parade.spine.empty() && (unit(member).resigned || !leader.resigned) &&
                       unit(member).floor->connected(unit(member).at, end);
    if (!joins) fall_out(unit(member));
    return !joins;
  });
  if (members.empty()) return false;
  parade.first_facing = parade.facing = facing_of(grid, way_at(grid, parade), none);
  std::vector<Offset> offsets;
  for (const int member : members) offsets.push_back(grid.offset(leader.tile, unit(member).tile));
  const Formation formation = unit(members.front()).options().formation;
  const std::vector<Offset> slots = deal_slots(grid, formation, parade.facing, spacing, offsets);
  for (int i = 0; i < count(members); ++i) unit(members[i]).slot = slots[i];
  return true;
}

bool Parades::is_ready(const Parade& parade, const Members& members) const {
  bool some_wait = false;
  bool some_lag = false;
  for (const int member : members) {
    const Unit& unit = crowd_.units[member];
    some_wait |= unit.resting() && !unit.mid_step();
    some_lag |= !unit.blocked && !unit.resting();
  }
  const Unit& first = crowd_.units[members.front()];
  const Cost step = straight_step * std::max(first.floor->map().weight(first.tile), plain);
  const Cost ticks_per_step = (step - 1) / first.pace + 1 + first.settings.turn_ticks;
  return (some_wait && !some_lag) || parade.waited >= longest_pause * ticks_per_step;
}

/// Two members of one class exchange slots if one is in the other's way and that leaves both less to go.
void Parades::trade_slots(const Members& members) {
  for (const int member : members) {
    Unit& unit = crowd_.units[member];
    if (unit.route.empty() || unit.options().formation == Formation::as_they_stand) continue;
    Unit* mate = crowd_.met(unit, unit.route.back());
    if (mate == nullptr || mate->errand != Errand::parade || mate->group != unit.group ||
        mate->settings.movement_class != unit.settings.movement_class)
      continue;
    const auto apart = [&](const Unit& a, const Unit& b) {
      return crowd_.grid.distance_squared(a.tile, crowd_.grid.tile(b.place));
    };
    if (apart(unit, *mate) + apart(*mate, unit) >= apart(unit, unit) + apart(*mate, *mate)) continue;
    std::swap(unit.slot, mate->slot);
    std::swap(unit.place, mate->place);
  }
}

void Parades::post(Parade& parade, const Members& members) {
  parade.waited = 0;
  parade.facing = facing_of(crowd_.grid, way_at(crowd_.grid, parade), parade.facing);
  for (const int member : members) Crowd::aim(crowd_.units[member], none);
  Members crowded_out;
  for (const int member : members) {
    Unit& unit = crowd_.units[member];
    const auto [tile, whole] = post_of(parade, unit);
    unit.sighted = tile;
    crowd_.budget.spend(1 + std::abs(unit.slot.u));
    whole&& places_.is_free(unit, tile) ? places_.assign(unit, tile) : crowded_out.push_back(member);
  }
  for (const int member : crowded_out) {
    Unit& unit = crowd_.units[member];
    places_.assign(unit, places_.nearest_free(unit, unit.sighted));
  }
}

std::pair<int, bool> Parades::post_of(const Parade& parade, const Unit& unit) const {
  const Grid& grid = crowd_.grid;
  const Floor& floor = *unit.floor;
  const Formation formation = unit.options().formation;
  const bool as_they_stand = formation == Formation::as_they_stand;
  // Each rank is measured out from the tile of the route that it is passing, which a column simply follows.
  const int back = as_they_stand ? 0 : unit.slot.v;
  const int rank = std::clamp(parade.middle + back, 0, count(parade.spine) - 1);
  int tile = parade.spine[rank];
  Offset rest = as_they_stand ? turned(grid, unit.slot, parade.facing - parade.first_facing)
                              : slot_offset(grid, unit.slot, parade.facing);
  if (formation == Formation::column) {
    rest = slot_offset(grid, {0, parade.middle + back - rank}, parade.facing);
  } else if (const Offset behind = grid.offset(grid.tile(parade.spine[parade.middle]), grid.tile(tile));
             std::max(std::abs(behind.u), std::abs(behind.v)) <= std::abs(back)) {
    rest = {rest.u - behind.u, rest.v - behind.v};
  } else {
    rest = slot_offset(grid, {unit.slot.u, 0}, parade.facing);  // A link lies between it and the middle.
  }
  Line line(grid, rest);
  for (int step = 0; step < line.steps(); ++step) {
    const int exit = line.next_exit();
    if ((floor.exits(tile).mask >> exit & 1) == 0) return {tile, false};
    tile = floor.next(tile, exit);
  }
  return {tile, true};
}

/// The posts become the members' places. With more waypoints to come, those that have kept up go straight on.
void Parades::halt(const Members& members) {
  for (const int member : members) {
    Unit& unit = crowd_.units[member];
    unit.errand = Errand::go;
    const bool goes_on = count(unit.waypoints) > 1;
    const int behind = crowd_.grid.steps(unit.tile, crowd_.grid.tile(unit.sighted));
    if (unit.blocked || (goes_on && behind > longest_lag * unit.floor->size())) {
      fall_out(unit);
    } else if (goes_on) {
      crowd_.finish_order(unit);
    }
  }
}

}  // namespace reeve::traffic
