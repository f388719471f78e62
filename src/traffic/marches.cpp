#include "traffic/marches.hpp"

namespace reeve::traffic {
namespace {

constexpr int longest_halt =
    16;  ///< The steps' time for which a group may gain no ground before it disbands.
constexpr int work_per_band_tile = 1;

/// Half the side of a square that holds the group, rounded up.
int half_width(const Group& group) {
  int half = 1;
  while (4 * half * half < count(group.places)) ++half;
  return half;
}

/// How far into the group's places a tile lies, seen from where the group comes.
int depth_of(const Grid& grid, const Group& group, int tile) {
  const int approach = group.spine[std::min(count(group.spine) - 1, 4 * half_width(group))];
  return grid.steps(grid.tile(approach), grid.tile(tile));
}

/// Hands the slower pace on from each class of a group to the next.
void share_pace(auto entry, const auto& end) {
  for (auto before = entry; entry != end; before = entry++) {
    if (before->first.number == entry->first.number)
      entry->second.pace = std::min(entry->second.pace, before->second.pace);
  }
}

GroupKey key_of(const Unit& unit) { return {unit.group, unit.settings.movement_class}; }

}  // namespace

const Unit& central_member(const Crowd& crowd, std::span<const int> members) {
  const Tile origin = crowd.units[members.front()].tile;
  const auto offset = [&](int member) { return crowd.grid.offset(origin, crowd.units[member].tile); };
  Offset sum;
  for (const int member : members) sum = {sum.u + offset(member).u, sum.v + offset(member).v};
  const int size = count(members);
  return crowd.units[std::ranges::min(members, {}, [&](int member) {
    return std::abs(offset(member).u * size - sum.u) + std::abs(offset(member).v * size - sum.v);
  })];
}

Marches::Marches(Crowd& crowd, Router& router, Places& places)
    : crowd_(crowd), router_(router), places_(places), flood_(crowd.grid) {}

void Marches::survey() {
  for (auto& [key, group] : crowd_.groups) {
    group.size = 0;
    group.pace = impassable;
    group.marchers.clear();
    group.others.clear();
  }
  // Neighbours in the list are mostly in one group.
  auto last = crowd_.groups.end();
  const auto group_of = [&](int number, const Unit& member) -> Group& {
    const GroupKey key{number, member.settings.movement_class};
    if (last == crowd_.groups.end() || last->first != key) last = crowd_.groups.try_emplace(key).first;
    return last->second;
  };
  const auto enrol = [&](int number, const Unit& unit) -> Group& {
    Group& group = group_of(number, unit);
    ++group.size;
    group.pace = std::min(group.pace, unit.settings.speed);
    return group;
  };
  for (Unit& unit : crowd_.units) {
    unit.band = nullptr;
    unit.pace = unit.settings.speed;
    if (unit.group != 0 && !unit.idle()) {
      Group& group = enrol(unit.group, unit);
      (unit.marching() ? group.marchers : group.others).push_back(crowd_.number(unit));
    }
    for (int i = 1; i < count(unit.waypoints); ++i) {
      if (unit.waypoints[i].group != 0) enrol(unit.waypoints[i].group, unit);
    }
  }
  if (crowd_.floors.classes() > 1) {
    share_pace(crowd_.groups.begin(), crowd_.groups.end());
    share_pace(crowd_.groups.rbegin(), crowd_.groups.rend());
  }
  for (auto entry = crowd_.groups.begin(); entry != crowd_.groups.end();) {
    const auto& [key, group] = *entry;
    for (const int member : group.others) crowd_.units[member].pace = group.pace;
    if (group.size == 0) courses_.erase(key);
    entry = group.size == 0 ? crowd_.groups.erase(entry) : std::next(entry);
  }
}

void Marches::review() {
  for (auto& [key, group] : crowd_.groups) {
    if (group.marchers.empty()) continue;
    const bool fresh = group.spine.empty();
    if (fresh && !crowd_.budget.spent()) set_out(group);
    if (group.spine.empty()) continue;
    const Course& course = course_of(key, group);
    if (fresh) crowd_.budget.spend(work_per_band_tile * course.band.size());
    // In a loop of their own, the reads of the band wait for memory all at once.
    bool stepping = false;
    for (const int member : group.marchers) {
      Unit& unit = crowd_.units[member];
      unit.pace = group.pace;
      unit.band = &course.band;
      unit.spot = course.band.spot(unit.at);
      stepping |= unit.mid_step();
    }
    if (!stepping && !crowd_.budget.spent()) ++group.stalled;
    for (const int member : group.marchers) guide(crowd_.units[member], group, course);
  }
}

void Marches::map_changed(std::span<const int> tiles) {
  std::erase_if(courses_, [&](const auto& entry) {
    const Course& course = entry.second;
    bool touched = course.floor != &crowd_.floors.of(entry.first.movement_class, course.team);
    for (const int tile : tiles) {
      touched = touched || course.band.contains(tile);
      course.floor->each_beside(tile, [&](int beside) { touched = touched || course.band.contains(beside); });
    }
    return touched;
  });
  for (auto& [key, group] : crowd_.groups) {
    if (group.spine.empty()) continue;
    const Floor& floor = crowd_.floors.of(key.movement_class, group.team);
    const auto cuts = [&](int tile) { return !floor.walkable(tile) && contains(group.spine, tile); };
    if (std::ranges::any_of(tiles, cuts)) group.spine.clear();
  }
}

std::vector<int> Marches::way_on(const Unit& unit, int tile) {
  const auto group = crowd_.groups.find(key_of(unit));
  if (group == crowd_.groups.end() || group->second.spine.empty()) return {};
  const Band& band = course_of(key_of(unit), group->second).band;
  std::vector<int> way;
  while ((tile = band.downhill(*unit.floor, tile)) != none) way.push_back(tile);
  return way;
}

void Marches::set_out(Group& group) {
  const Unit& leader = central_member(crowd_, group.marchers);
  const Grid& grid = crowd_.grid;
  courses_.erase(key_of(leader));
  group.team = leader.settings.team;
  router_.resign_if_cut_off(leader, group.marchers);
  group.places = places_.around(leader, leader.goal, group.size);
  group.dealt = group.stalled = 0;
  if (!group.places.empty()) group.spine = router_.clear_way(leader, group.places.front());
  for (const int member : group.marchers) Crowd::aim(crowd_.units[member], none);
  if (group.spine.empty()) {
    for (const int member : group.marchers) break_ranks(crowd_.units[member], group);
    return;
  }
  std::ranges::sort(group.places, {},
                    [&](int tile) { return std::pair(-depth_of(grid, group, tile), tile); });
}

const Marches::Course& Marches::course_of(GroupKey key, const Group& group) {
  if (const auto found = courses_.find(key); found != courses_.end()) return found->second;
  const Floor& floor = crowd_.floors.of(key.movement_class, group.team);
  flood_.start(floor, group.spine);
  for (int ring = half_width(group) * floor.size(); ring > 0; --ring) flood_.spread();
  std::vector<int> tiles = flood_.tiles();
  tiles.insert(tiles.end(), group.places.begin(), group.places.end());
  Course course{Band(floor, tiles, group.spine.front(), open_), &floor, group.team};
  for (const int tile : group.places) {
    const Cost to_go = course.band[tile];
    if (to_go != impassable)
      course.near_goal = std::max(course.near_goal, to_go + floor.size() * straight_step);
  }
  return courses_.emplace(key, std::move(course)).first->second;
}

void Marches::guide(Unit& unit, Group& group, const Course& course) {
  const Band& band = course.band;
  if (unit.mid_step() || unit.scripted) return;
  const Cost to_go = unit.spot.to_go();
  // A member outside the band is further off than any inside it.
  constexpr int outside = 1 << 30;
  const Cost left = to_go == impassable ? outside + count(unit.route) : to_go / straight_step;
  if ((to_go != impassable || !unit.route.empty()) && Crowd::note_progress(unit, static_cast<int>(left))) {
    group.stalled = 0;
  }
  if (to_go <= course.near_goal && count(unit.waypoints) > 1) {
    crowd_.finish_order(unit);
  } else if (to_go <= course.near_goal || group.stalled > longest_halt) {
    break_ranks(unit, group);
  } else if (unit.route.empty() && !crowd_.budget.spent()) {
    to_go == impassable ? rejoin(unit, group, band) : avoid_obstacles(unit, group, band);
  }
}

void Marches::rejoin(Unit& unit, Group& group, const Band& band) {
  const Grid& grid = crowd_.grid;
  // As a rule it has only been pushed over the edge.
  std::pair<Cost, int> back{impassable, none};
  for (const int exit : unit.floor->exits(unit.at)) {
    const int to = unit.floor->next(unit.at, exit);
    if (band[to] != impassable && crowd_.obstacle(unit, to) == nullptr) back = std::min(back, {band[to], to});
  }
  if (back.second != none) {
    unit.route = {back.second};
    unit.reroute();
    return;
  }
  crowd_.budget.spend(count(group.spine) / 8);
  const int nearest = std::ranges::min(group.spine, {}, [&](int tile) {
    return steps_in(grid, unit.floor->offset(unit.tile, unit.floor->tile(tile)));
  });
  // Aiming a little way ahead keeps the members from all making for one tile.
  int target = nearest;
  for (int i = grid.steps(unit.tile, grid.tile(nearest)); i > 0 && band.downhill(*unit.floor, target) != none;
       --i) {
    target = band.downhill(*unit.floor, target);
  }
  router_.route(unit, target);
  const auto entry = std::find_if(unit.route.rbegin(), unit.route.rend(), [&](int tile) {
    return band[tile] != impassable || crowd_.obstacle(unit, tile) != nullptr;
  });
  if (entry == unit.route.rend() || crowd_.obstacle(unit, *entry) != nullptr) {
    break_ranks(unit, group);
    return;
  }
  unit.route.erase(unit.route.begin(), entry.base() - 1);
  unit.reroute();
}

/// Gives a member that is held up by a stranger a short route of its own past it.
void Marches::avoid_obstacles(Unit& unit, Group& group, const Band& band) {
  constexpr int length = 6;
  if (!unit.hindered) return;
  const int next = band.downhill(*unit.floor, unit.at);
  const Unit* other = next == none ? nullptr : crowd_.met(unit, next);
  if (other == nullptr || other->group == unit.group) return;
  const bool shut = crowd_.obstacle(unit, next) != nullptr;
  if (!shut && other->is_friend_of(unit) && other->pace >= group.pace) return;
  for (int tile = next; tile != none; tile = band.downhill(*unit.floor, tile)) {
    unit.route.push_back(tile);
    if (count(unit.route) >= length && crowd_.obstacle(unit, tile) == nullptr) break;
  }
  std::ranges::reverse(unit.route);
  unit.reroute();
  if (!router_.detour(unit) && shut) break_ranks(unit, group);
}

/// The member goes on alone, to the nearest of the deepest places left.
void Marches::break_ranks(Unit& unit, Group& group) {
  if (group.dealt == count(group.places)) {
    places_.assign(unit, unit.goal);
    return;
  }
  const Grid& grid = crowd_.grid;
  const auto first = group.places.begin() + group.dealt++;
  const auto is_shallower = [&](int tile) {
    return group.spine.empty() || depth_of(grid, group, tile) < depth_of(grid, group, *first);
  };
  const auto last = std::find_if(first + 1, group.places.end(), is_shallower);
  const auto apart = [&](int tile) { return grid.distance_squared(unit.tile, grid.tile(tile)); };
  const auto best = std::ranges::min_element(first, last, {}, apart);
  std::rotate(first, best, best + 1);
  places_.assign(unit, *first);
}

}  // namespace reeve::traffic
