// Forces on the attack, of units that stack. The slowest unit nearest to the target leads: it waits for the
// rest to gather, and they then follow in its steps.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A force weighs the enemies this near to its leader, with the help of the friends this near.
constexpr int watch_steps = 6;
constexpr int help_steps = 3;

using Group = std::span<WarUnit* const>;

/// Calls `body` for each force that has anyone ashore, with its leader.
Steps for_each_force(Staff& staff, Steps (*body)(Staff&, Group, WarUnit&)) {
  std::vector<WarUnit*> all;
  all.reserve(staff.army.units().size());
  for (WarUnit& unit : staff.army.units()) {
    if (unit.doing(Aim::attack)) all.push_back(&unit);
  }
  const auto banner = [](const WarUnit* unit) { return std::pair(unit->post, unit->task->unit); };
  std::ranges::sort(all, {}, [&](const WarUnit* unit) { return std::pair(banner(unit), unit); });
  for (auto first = all.begin(); first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](const WarUnit* unit) { return banner(unit) != banner(*first); });
    WarUnit* leader = last - first == 1 ? *first : least_by(Group(first, last), [&](const WarUnit* unit) {
      return std::tuple(unit->at_sea, unit->type->moves, staff.marcher.distance(*unit, unit->post));
    });
    if (!leader->at_sea) co_yield body(staff, Group(first, last), *leader);
    co_yield work_per_unit*(last - first);
    first = last;
  }
}

bool is_prize(const Staff& staff, int tile) {
  return staff.front.marked(tile, enemy_city | enemy_structure) &&
         !staff.front.marked(tile, enemy_unit | seized);
}

bool still_contested(const Staff& staff, int target) {
  if (contains(staff.front.objectives(), target) && !is_held(staff, target)) return true;
  return staff.front.marked(target, enemy_unit | enemy_city | enemy_structure) ||
         staff.front.steps_to_foe(target) <= help_steps;
}

/// It takes worse odds to turn a force back than to keep it at home.
bool outmatched(const Staff& staff, const WarUnit& leader, int steps) {
  if (!leader.biddable) return false;
  // Those who fight tile by tile are strung out, and fall back on each other by themselves.
  if (leader.tactical && leader.task->chance >= 0 && leader.task->chance < staff.resolve.win_threshold)
    return false;
  const Force foes = staff.front.foes_near(leader.at, steps);
  return !foes.empty() &&
         !odds_reach(staff.rules(),
                     staff.front.friends_near(leader.at, leader.tactical ? 2 * watch_steps : help_steps),
                     foes, divide_up(staff.resolve.win_threshold, 2));
}

/// Whether every unit can shoot from a tile at some armed enemy.
bool in_the_fight(const Staff& staff, int tile, int range, int size) {
  return staff.front.steps_to_foe(tile, size) <= range;
}

/// Steps to the furthest tile of the leader's trail that it can, for as long as it can.
void follow_trail(Staff& staff, WarUnit& unit, const std::vector<int>& trail) {
  while (unit.at != trail.back()) {
    const auto next = std::find_if(trail.rbegin(), trail.rend(),
                                   [&](int tile) { return staff.theatre.steps(tile, unit.at) <= 1; });
    if (next == trail.rend() || !staff.walker.can_step(unit, *next)) return;
    staff.walker.step(unit, *next);
  }
}

/// Where they cannot all take the leader's steps, each makes for the target until it is level or can shoot.
Steps keep_up(Staff& staff, Group group, const WarUnit& leader) {
  for (WarUnit* unit : group) {
    if (unit == &leader || unit->at_sea || plunder(staff, *unit)) continue;
    const Route route = staff.marcher.plain_route(*unit, leader.post);
    const bool engaged = in_the_fight(staff, leader.at, leader.type->range, leader.type->size);
    const auto far_enough = [&](int tile) {
      return in_the_fight(staff, tile, unit->type->range, unit->type->size) ||
             (!engaged && (*route.field)[tile] <= (*route.field)[leader.at]);
    };
    if (!far_enough(unit->at)) staff.marcher.walk(*unit, route, far_enough);
    co_yield 1;
  }
}

Steps advance(Staff& staff, Group group, WarUnit& leader) {
  int range = longest_range;
  for (const WarUnit* unit : group) range = std::min(range, unit->type->range);
  const int target = leader.post;
  const int start = leader.at;
  const std::size_t before = staff.walker.commands.size();
  if (!plunder(staff, leader) && !in_the_fight(staff, leader.at, range, leader.type->size)) {
    Route route = staff.marcher.plain_route(leader, target);
    if (outmatched(staff, leader, watch_steps) || staff.marcher.next_step(leader, route) < 0)
      route = staff.marcher.wary_route(leader, target, staff.front.threat());
    staff.marcher.walk(leader, route,
                       [&](int tile) { return in_the_fight(staff, tile, range, leader.type->size); });
  }
  if (!staff.walker.ground().simple(*leader.gait)) return keep_up(staff, group, leader);
  if (group.size() == 1) return {};
  std::vector<int> trail{start};
  for (const Command& command : std::span(staff.walker.commands).subspan(before))
    trail.push_back(staff.front.index(std::get<Move>(command).to));
  for (WarUnit* unit : group) follow_trail(staff, *unit, trail);
  return {};
}

Steps review_force(Staff& staff, Group group, WarUnit& leader) {
  const bool at_target = staff.theatre.steps(leader.at, leader.post) <= watch_steps;
  if (still_contested(staff, leader.post) &&
      !outmatched(staff, leader, at_target ? watch_steps : defence_steps))
    return {};
  for (WarUnit* unit : group) {
    if (!unit->at_sea) staff.army.release(*unit);
  }
  return {};
}

Steps move_force(Staff& staff, Group all, WarUnit& first) {
  std::vector<WarUnit*> stacked;
  if (staff.roster.tactical != 0)
    std::ranges::copy_if(all, std::back_inserter(stacked),
                         [](const WarUnit* unit) { return !unit->tactical; });
  const Group group = staff.roster.tactical != 0 ? stacked : all;
  if (group.empty() || (first.tactical && group[0]->at_sea)) co_return;
  WarUnit& leader = first.tactical ? *group[0] : first;
  const int rally = leader.at;
  const int room = crowd_steps(leader, count(group));
  const auto straggles = [&](const WarUnit* unit) {
    return unit->at_sea || staff.theatre.steps(unit->at, rally) > std::max(1, room);
  };
  if (std::ranges::none_of(group, straggles)) {
    co_yield advance(staff, group, leader);
    co_return;
  }
  const auto gathered = [&](int tile) { return staff.theatre.steps(tile, rally) <= room; };
  int bare = -1;  // A tile that has no prize near it.
  for (WarUnit* unit : group) {
    if (unit->at_sea || (unit->at != bare && plunder(staff, *unit))) continue;
    bare = unit->at;
    if (gathered(unit->at)) continue;
    staff.marcher.walk(*unit, staff.marcher.plain_route(*unit, rally), gathered);
    co_yield 1;
  }
  // A column in a pass is as gathered as it can be.
  const auto is_coming = [](const WarUnit* unit) { return unit->at_sea || unit->moved; };
  if (room > 0 && std::ranges::none_of(group, is_coming)) co_yield advance(staff, group, leader);
}

}  // namespace

bool plunder(Staff& staff, WarUnit& unit) {
  if (unit.left <= 0) return false;
  const bool large = unit.gait->size > 1;  // It takes what it can lay hands on, without a step.
  const auto within_reach = [&](int prize) {
    if (!is_prize(staff, prize) || !(unit.biddable || prize == unit.post)) return false;
    if (large) {
      return unit.gait->fits(staff.world().land[prize]) &&
             is_at_hand_from(staff.world(), *unit.real, unit.tile, staff.theatre.tile(prize));
    }
    if (staff.theatre.costs(unit.real->type)[prize] == 0) return false;
    MovingUnit ghost = unit;
    while (ghost.at >= 0 && staff.theatre.steps(ghost.at, prize) > 1)
      ghost.at = staff.marcher.step_toward(ghost, prize);
    const Ground& ground = staff.walker.ground();
    return ghost.at == prize || (ghost.at >= 0 && ground.has_room(*unit.gait, prize) &&
                                 !ground.parts(*unit.gait, ghost.at, prize));
  };
  int tile = -1;
  staff.theatre.within(unit.at, large ? unit.gait->size + 1 : std::min(unit.type->moves, help_steps),
                       [&](int near) {
                         if (tile < 0 && within_reach(near)) tile = near;
                       });
  if (tile < 0) return false;
  while (!large && unit.left > 0 && staff.theatre.steps(unit.at, tile) > 1)
    staff.walker.step(unit, staff.marcher.step_toward(unit, tile));
  if (unit.left <= 0) return true;
  const auto place =
      staff.front.marked(tile, enemy_city) ? staff.resolve.captures.end() : staff.resolve.captures.begin();
  staff.resolve.captures.insert(place, Capture{unit.real->id, staff.theatre.tile(tile)});
  staff.front.mark(tile, seized);
  if (!large) staff.walker.reserve(unit, tile);
  unit.left = 0;
  return true;
}

Steps review_forces(Staff& staff) {
  for (WarUnit& unit : staff.army.units()) {
    if (unit.at_sea || !unit.doing(Aim::attack)) continue;
    if (!unit.armed || !staff.marcher.reaches(unit, unit.post)) staff.army.release(unit);
  }
  co_yield count(staff.army.units());
  co_yield for_each_force(staff, review_force);
}

Steps move_forces(Staff& staff) { return for_each_force(staff, move_force); }

}  // namespace reeve::war
