// Forces on the attack. The slowest member nearest to the target leads: it waits for the rest to gather, and
// they then follow in its steps.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A force weighs the enemies this near to its leader, with the help of the friends this near.
constexpr int watch_steps = 6;
constexpr int help_steps = 3;

using Members = std::span<Troop* const>;

/// Calls `body(members, leader)` for each force that has anyone ashore.
void for_each_force(Staff& staff, const auto& body) {
  std::vector<Troop*>& all = staff.roster;
  all.clear();
  for (Troop& troop : staff.troops) {
    if (troop.doing(Aim::attack)) all.push_back(&troop);
  }
  const auto banner = [](const Troop* troop) { return std::pair(troop->post, troop->task->unit); };
  std::ranges::sort(all, {}, [&](const Troop* troop) { return std::pair(banner(troop), troop); });
  for (auto first = all.begin(); first != all.end();) {
    const auto last =
        std::find_if(first, all.end(), [&](const Troop* troop) { return banner(troop) != banner(*first); });
    Troop* leader = least_by(Members(first, last), [&](const Troop* troop) {
      return std::tuple(troop->at_sea, troop->type->moves, staff.distance(*troop, troop->post));
    });
    if (!leader->at_sea) body(Members(first, last), *leader);
    first = last;
  }
}

bool is_prize(const Staff& staff, int tile) {
  return staff.marked(tile, enemy_city | enemy_structure) && !staff.marked(tile, enemy_unit | seized);
}

bool still_contested(const Staff& staff, int target) {
  return staff.marked(target, enemy_unit | enemy_city | enemy_structure) ||
         staff.steps_to_foe(target) <= help_steps;
}

/// It takes worse odds to turn a force back than to keep it at home.
bool outmatched(const Staff& staff, const Troop& leader, int steps) {
  if (!leader.biddable) return false;
  const Force foes = staff.foes_near(leader.at, steps);
  return !foes.empty() && !odds_reach(staff.rules(), staff.friends_near(leader.at, help_steps), foes,
                                      divide_up(staff.win_threshold, 2));
}

/// Whether every member can shoot from a tile at some armed enemy.
bool in_the_fight(const Staff& staff, int tile, int range) { return staff.steps_to_foe(tile) <= range; }

/// Steps to the furthest tile of the leader's trail that it can, for as long as it can.
void follow_trail(Staff& staff, Troop& troop, const std::vector<int>& trail) {
  while (troop.at != trail.back()) {
    const auto next = std::find_if(trail.rbegin(), trail.rend(),
                                   [&](int tile) { return staff.theatre.steps(tile, troop.at) <= 1; });
    if (next == trail.rend() || !staff.can_step(troop, *next)) return;
    staff.step(troop, *next);
  }
}

void advance(Staff& staff, Members members, Troop& leader) {
  int range = longest_range;
  for (const Troop* member : members) range = std::min(range, member->type->range);
  const int target = leader.post;
  std::vector<int>& trail = staff.trail;
  trail.assign(1, leader.at);
  const std::size_t before = staff.commands.size();
  if (!plunder(staff, leader) && !in_the_fight(staff, leader.at, range)) {
    Route route = staff.plain_route(leader, target);
    if (outmatched(staff, leader, watch_steps) || staff.next_step(leader, route) < 0)
      route = staff.wary_route(leader, target);
    for (int next = staff.next_step(leader, route); next >= 0; next = staff.next_step(leader, route)) {
      staff.step(leader, next);
      if (in_the_fight(staff, next, range)) break;
    }
  }
  for (const Command& command : std::span(staff.commands).subspan(before))
    trail.push_back(staff.index(std::get<Move>(command).to));
  for (Troop* member : members) follow_trail(staff, *member, trail);
}

}  // namespace

bool plunder(Staff& staff, Troop& troop) {
  if (troop.left <= 0) return false;
  const auto within_reach = [&](int tile) {
    if (!is_prize(staff, tile) || !(troop.biddable || tile == troop.post) ||
        staff.theatre.costs(troop.unit->type)[tile] == 0)
      return false;
    Troop ghost{.unit = troop.unit, .at = troop.at, .left = 1};
    while (ghost.at >= 0 && staff.theatre.steps(ghost.at, tile) > 1)
      ghost.at = staff.step_toward(ghost, tile);
    return ghost.at >= 0;
  };
  const std::span<const int> near = staff.theatre.disc(troop.at, std::min(troop.type->moves, help_steps));
  const auto prize = std::ranges::find_if(near, within_reach);
  if (prize == near.end()) return false;
  const int tile = *prize;
  while (troop.left > 0 && staff.theatre.steps(troop.at, tile) > 1)
    staff.step(troop, staff.step_toward(troop, tile));
  if (troop.left <= 0) return true;
  const auto place = staff.marked(tile, enemy_city) ? staff.captures.end() : staff.captures.begin();
  staff.captures.insert(place, Capture{troop.unit->id, staff.theatre.tile(tile)});
  staff.marks[tile] |= seized;
  troop.left = 0;
  return true;
}

void review_forces(Staff& staff) {
  for (Troop& troop : staff.troops) {
    if (troop.at_sea || !troop.doing(Aim::attack)) continue;
    if (!troop.armed || staff.distance(troop, troop.post) == no_way) staff.release(troop);
  }
  for_each_force(staff, [&](Members members, const Troop& leader) {
    const bool at_target = staff.theatre.steps(leader.at, leader.post) <= watch_steps;
    if (still_contested(staff, leader.post) &&
        !outmatched(staff, leader, at_target ? watch_steps : defence_steps))
      return;
    for (Troop* member : members) {
      if (!member->at_sea) staff.release(*member);
    }
  });
}

void move_forces(Staff& staff) {
  for_each_force(staff, [&](Members members, Troop& leader) {
    const auto straggles = [&](const Troop* member) {
      return member->at_sea || staff.theatre.steps(member->at, leader.at) > 1;
    };
    if (std::ranges::none_of(members, straggles)) return advance(staff, members, leader);
    const int rally = leader.at;
    int bare = -1;  // A tile that has no prize near it.
    for (Troop* member : members) {
      if (member->at_sea || (member->at != bare && plunder(staff, *member))) continue;
      bare = member->at;
      if (member->at != rally) staff.walk(*member, staff.plain_route(*member, rally));
    }
  });
}

}  // namespace reeve::war
