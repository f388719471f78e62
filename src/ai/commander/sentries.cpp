// Fighting units that are in no force. Guards hold their posts; free units fall back on a city, the
// threatened ones first; and both go out to meet an intruder that they can beat.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A free unit marches at most so many turns to a threatened city.
constexpr int relief_turns = 8;
constexpr int sally_steps = 5;
constexpr int sally_odds = 70;

/// What those of one type on one tile, with one post, should do.
struct Stance {
  int at = -1;
  int type = -1;
  int post = -1;
  int goal = -1;
  bool sally = false;
  bool prizes = true;  ///< Until one of them has looked, and found none.
};

int refuge(Staff& staff, const Troop& troop) {
  const auto nearest = [&](const std::vector<int>& cities, int most) {
    int best = -1;
    for (const int city : cities) {
      if (const int moves = staff.distance(troop, city); moves < most)
        std::tie(best, most) = std::pair(city, moves);
    }
    return best;
  };
  const int threatened = nearest(staff.threatened, relief_turns * troop.type->moves);
  return threatened >= 0 ? threatened : nearest(staff.cities, no_way);
}

bool can_hurt(const Staff& staff, const Troop& troop, const Camp& foe) {
  return foe.force.empty() || std::ranges::any_of(foe.force.squads(), [&](const Force::Squad& squad) {
           return damage_to(*troop.type, staff.rules().units[squad.type]) > 0;
         });
}

/// The nearest enemy that is worth leaving a post for, or -1.
int intruder(Staff& staff, const Troop& troop, int post) {
  const bool guard = troop.doing(Aim::guard);
  const Camp* nearest = nullptr;
  int least = sally_steps + 1;
  for (const Camp& foe : staff.foes) {
    const int steps = staff.theatre.steps(foe.tile, troop.at);
    // A guard leaves its post only for one who can shoot at it.
    if (steps >= least || staff.theatre.steps(foe.tile, post) > (guard ? foe.range : alarm_steps) ||
        !can_hurt(staff, troop, foe))
      continue;
    least = steps;
    nearest = &foe;
  }
  if (nearest == nullptr) return -1;
  const bool outshot = least <= nearest->range && staff.theatre.steps(troop.at, post) <= 1;
  if (outshot) return nearest->tile;
  const Force foes = staff.foes_near(nearest->tile, 3);
  return odds_reach(staff.rules(), staff.friends_near(troop.at, 2), foes, sally_odds) ? nearest->tile : -1;
}

Stance stance_of(Staff& staff, const Troop& troop) {
  Stance stance{troop.at, troop.unit->type, troop.post};
  stance.goal = troop.task ? troop.post : refuge(staff, troop);
  const int foe = troop.biddable ? intruder(staff, troop, stance.goal < 0 ? troop.at : stance.goal) : -1;
  stance.sally = foe >= 0;
  if (stance.sally) stance.goal = foe;
  return stance;
}

/// It is aboard a ferry, and its journey has been given up.
bool is_adrift(const Troop& troop) { return troop.unit->aboard && troop.unit->tasks.empty(); }

void close_in(Staff& staff, Troop& troop, int foe) {
  while (staff.theatre.steps(troop.at, foe) > troop.type->range) {
    const int next = staff.step_toward(troop, foe);
    if (next < 0) return;
    staff.step(troop, next);
  }
}

}  // namespace

void review_sentries(Staff& staff) {
  for (Troop& troop : staff.troops) {
    if (troop.biddable && is_adrift(troop) && !staff.cities.empty()) {
      staff.release(troop);
      troop.landing =
          std::ranges::min(staff.cities, {}, [&](int city) { return staff.theatre.steps(city, troop.at); });
    }
    if (troop.at_sea || !(troop.doing(Aim::guard) || troop.doing(Aim::go) || troop.doing(Aim::work)))
      continue;
    const bool lost = troop.doing(Aim::guard) && staff.marked(troop.post, enemy_unit | enemy_city);
    const bool arrived = troop.doing(Aim::go) && troop.at == troop.post;
    if (lost || arrived || troop.doing(Aim::work) || staff.distance(troop, troop.post) == no_way)
      staff.release(troop);
  }
}

void move_sentries(Staff& staff) {
  std::vector<Stance> stances;
  stances.reserve(staff.troops.size());
  std::vector<int> kept;  // Cities that have their keeper.
  for (Troop& troop : staff.troops) {
    if (troop.at_sea) continue;
    if (troop.doing(Aim::go) || (!troop.armed && troop.doing(Aim::guard))) {
      const Route plain = staff.plain_route(troop, troop.post);
      staff.walk(troop, staff.next_step(troop, plain) < 0 ? staff.wary_route(troop, troop.post) : plain);
      continue;
    }
    if (!troop.armed || !(troop.free() || troop.doing(Aim::guard))) continue;
    // One stays in a threatened city, which any enemy could otherwise walk into.
    if (troop.biddable && contains(staff.threatened, troop.at) && !contains(kept, troop.at)) {
      kept.push_back(troop.at);
      continue;
    }
    auto stance = std::ranges::find_if(stances, [&](const Stance& one) {
      return one.at == troop.at && one.type == troop.unit->type && one.post == troop.post;
    });
    if (stance == stances.end()) stance = stances.insert(stance, stance_of(staff, troop));
    stance->prizes = stance->prizes && plunder(staff, troop);
    if (stance->prizes || stance->goal < 0 || stance->goal == troop.at) continue;
    if (stance->sally) {
      close_in(staff, troop, stance->goal);
    } else {
      staff.walk(troop, staff.plain_route(troop, stance->goal));
    }
  }
}

}  // namespace reeve::war
