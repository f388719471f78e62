#include "traffic/shoves.hpp"

namespace reeve::traffic {
namespace {

constexpr int most_tries = 200;  ///< For one step. It bounds the stack, and the time lost in a packed crowd.

}  // namespace

void Shoves::decide(int number, const Shunned& shunned) {
  const int here = steps_.at(number);
  const Choices choices = steps_.choices(number, none);
  for (int i = 0; choices[i] != here; ++i) {
    if (step(number, choices[i], none, shunned)) return;
  }
  steps_.fix(number, here);
}

bool Shoves::step(int number, int to, int spared, const Shunned& shunned) {
  if (steps_.next(number) != none) return false;
  shunned_ = &shunned;
  spared_ = spared;
  tries_left_ = most_tries;
  moved_.clear();
  stuck_.clear();
  return try_step(number, to);
}

bool Shoves::can_push(const Unit& unit, int other) const {
  const bool gave_up = unit.blocked && moved_.empty() && spared_ == none;
  return !gave_up && other != spared_ && crowd_.units[other].can_make_way_for(unit) &&
         !contains(stuck_, other);
}

bool Shoves::try_step(int number, int to) {
  const Unit& unit = crowd_.units[number];
  const auto seat = [&](int part) { return crowd_.seats[unit.plane + part]; };
  const auto is_undecided = [&](int other) {
    return other != none && other != number && steps_.next(other) == none;
  };
  const auto is_shut = [&](int part) {
    return seat(part).taker != none ||
           (is_undecided(seat(part).occupant) && !can_push(unit, seat(part).occupant));
  };
  if (--tries_left_ < 0 || !steps_.allowed(number, to) || unit.floor->any_part(to, is_shut) ||
      steps_.swaps(number, to))
    return false;
  const int before = count(moved_);
  steps_.fix(number, to);
  moved_.push_back(number);
  const auto stays = [&](int part) {
    return is_undecided(seat(part).occupant) && !push(seat(part).occupant, number);
  };
  if (!unit.floor->any_part(to, stays)) return true;
  for (; count(moved_) > before; moved_.pop_back()) steps_.fix(moved_.back(), none);
  return false;
}

bool Shoves::push(int number, int pusher) {
  const Unit& unit = crowd_.units[number];
  const Choices choices = steps_.choices(number, pusher);
  for (const bool shunned : {false, true}) {
    for (int i = 0; i < choices.size(); ++i) {
      const int to = choices[i];
      if (to != unit.at && (*shunned_)(unit, to) == shunned && try_step(number, to)) return true;
    }
  }
  stuck_.push_back(number);
  return false;
}

}  // namespace reeve::traffic
