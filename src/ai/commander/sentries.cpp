// Fighting units that are in no force. Guards hold their posts; free units fall back on a city, the
// threatened ones first; and both go out to meet an intruder that they can beat.
#include "ai/commander/staff.hpp"
#include "world/expansion.hpp"

namespace reeve::war {
namespace {

/// A free unit marches at most so many turns to a threatened city.
constexpr int relief_turns = 8;
constexpr int sally_steps = 5;
constexpr int sally_odds = 70;
/// A sally weighs the enemies this near to the intruder against the friends this near to the sentry.
constexpr int intruder_steps = 3;
constexpr int backing_steps = 2;

/// What those of one type on one tile, with one post, should do.
struct Stance {
  int at = -1;
  int type = -1;
  int post = -1;
  int goal = -1;
  bool sally = false;
  bool prizes = true;  ///< Until one of them has looked, and found none.
};

int refuge(Staff& staff, const WarUnit& unit) {
  const int threatened =
      nearest_by_walk(staff, unit, staff.front.threatened(), relief_turns * unit.type->moves);
  return threatened >= 0 ? threatened : nearest_by_walk(staff, unit, staff.front.homes());
}

bool can_hurt(const Staff& staff, const WarUnit& unit, const Camp& foe) {
  return foe.force.empty() || std::ranges::any_of(foe.force.squads(), [&](const Force::Squad& squad) {
           return damage_to(*unit.type, staff.rules().units[squad.type]) > 0;
         });
}

/// The nearest enemy that is worth leaving a post for, or -1.
int intruder(Staff& staff, const WarUnit& unit, int post) {
  const bool guard = unit.doing(Aim::guard);
  const Camp* nearest = nullptr;
  int least = sally_steps + 1;
  for (const Camp& foe : staff.front.foes()) {
    const int steps = staff.front.gap(foe, unit.at, unit.type->size);
    // A guard leaves its post only for one who can shoot at it.
    if (steps >= least || staff.front.gap(foe, post, unit.type->size) > (guard ? foe.range : alarm_steps) ||
        !can_hurt(staff, unit, foe))
      continue;
    least = steps;
    nearest = &foe;
  }
  if (nearest == nullptr) return -1;
  const bool outshot = least <= nearest->range && staff.theatre.steps(unit.at, post) <= 1;
  if (outshot) return nearest->tile;
  const Force foes = staff.front.foes_near(nearest->tile, intruder_steps);
  return odds_reach(staff.rules(), staff.front.friends_near(unit.at, backing_steps), foes, sally_odds)
             ? nearest->tile
             : -1;
}

Stance stance_of(Staff& staff, const WarUnit& unit) {
  Stance stance{unit.at, unit.real->type, unit.post};
  stance.goal = unit.task ? unit.post : refuge(staff, unit);
  const int foe = unit.biddable ? intruder(staff, unit, stance.goal < 0 ? unit.at : stance.goal) : -1;
  stance.sally = foe >= 0;
  if (stance.sally) stance.goal = foe;
  return stance;
}

/// It is aboard a ferry, and its journey has been given up.
bool is_adrift(const WarUnit& unit) {
  return unit.real->aboard && (unit.real->tasks.empty() || !is_journey(unit.real->tasks.front()));
}

void close_in(Staff& staff, WarUnit& unit, int foe) {
  const auto camp = std::ranges::find(staff.front.foes(), foe, &Camp::tile);
  const Camp target = camp != staff.front.foes().end() ? *camp : Camp{foe};
  const auto in_range = [&](int tile) {
    return staff.front.gap(target, tile, unit.type->size) <= unit.type->range;
  };
  while (!in_range(unit.at)) {
    const int next = staff.marcher.step_toward(unit, foe);
    if (next < 0) break;
    staff.walker.step(unit, next);
  }

  if (!in_range(unit.at) && !staff.walker.ground().simple(*unit.gait))
    staff.marcher.walk(unit, staff.marcher.plain_route(unit, foe), in_range);
}

/// Where its post is full, it stands among those around it.
void fall_in(Staff& staff, WarUnit& unit, int post) {
  const bool full = !staff.walker.ground().has_room(*unit.gait, post);
  const int room = full ? 1 + crowd_steps(unit, staff.army.count_free(true)) : 0;
  const auto there = [&](int tile) { return staff.theatre.steps(tile, post) <= room; };
  if (!there(unit.at)) staff.marcher.walk(unit, staff.marcher.plain_route(unit, post), there);
}

}  // namespace

Steps review_sentries(Staff& staff) {
  for (WarUnit& unit : staff.army.units()) {
    if (unit.biddable && is_adrift(unit) && !staff.front.cities().empty()) {
      staff.army.release(unit);
      unit.landing = std::ranges::min(staff.front.cities(), {},
                                      [&](int city) { return staff.theatre.steps(city, unit.at); });
    }
    if (unit.at_sea || !(unit.doing(Aim::guard) || unit.doing(Aim::go) || unit.doing(Aim::work))) continue;
    const bool lost = unit.doing(Aim::guard) && staff.front.marked(unit.post, enemy_unit | enemy_city);
    const bool arrived = unit.doing(Aim::go) && unit.at == unit.post;
    if (lost || arrived || unit.doing(Aim::work) || !staff.marcher.reaches(unit, unit.post))
      staff.army.release(unit);
  }
  co_yield count(staff.army.units());
}

Steps move_sentries(Staff& staff) {
  std::vector<Stance> stances;
  stances.reserve(staff.army.units().size());
  std::vector<int> kept;  // Cities that have their keeper.
  int passed = 0;         // Most stay where they are, and are not worth a pause each.
  const auto owed = [&] { return std::int64_t{work_per_unit} * std::exchange(passed, 0); };
  for (WarUnit& unit : staff.army.units()) {
    if (unit.at_sea || unit.scouting) continue;
    constexpr int most_passed = 64;
    if (++passed == most_passed) co_yield owed();
    if (unit.doing(Aim::go) || (!unit.armed && unit.doing(Aim::guard))) {
      const Route plain = staff.marcher.plain_route(unit, unit.post);
      staff.marcher.walk(unit, staff.marcher.next_step(unit, plain) < 0
                                   ? staff.marcher.wary_route(unit, unit.post, staff.front.threat())
                                   : plain);
      co_yield owed();
      continue;
    }
    if (!unit.armed || unit.tactical || !(unit.free() || unit.doing(Aim::guard))) continue;
    if (unit.biddable && staff.front.needs_keeper(unit.at) && !contains(kept, unit.at)) {
      kept.push_back(unit.at);
      unit.left = 0;
      continue;
    }
    auto stance = std::ranges::find_if(stances, [&](const Stance& one) {
      return one.at == unit.at && one.type == unit.real->type && one.post == unit.post;
    });
    if (stance == stances.end()) {
      stance = stances.insert(stance, stance_of(staff, unit));
      co_yield owed();
    }
    stance->prizes = stance->prizes && plunder(staff, unit);
    if (stance->prizes || stance->goal < 0 || stance->goal == unit.at) continue;
    if (stance->sally) {
      close_in(staff, unit, stance->goal);
    } else {
      fall_in(staff, unit, stance->goal);
    }
    co_yield owed();
  }
  co_yield owed();
}

}  // namespace reeve::war
