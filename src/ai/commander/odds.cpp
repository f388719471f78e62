// The fight is played out between whole squads, with mean damage. Luck is a factor on the attackers' damage,
// about normal and narrower in a larger fight; the chance is the share of its quantiles at which they win.
#include "ai/commander/odds.hpp"

#include <numeric>

#include "ai/commander/roster.hpp"

namespace reeve::war {
namespace {

constexpr std::int64_t whole = 1024;  ///< One unit, or full strength.
constexpr int longest_fight = 200;
/// The middles of equal shares of a standard normal distribution, times 100.
constexpr std::array quantiles{-183, -128, -97, -73, -52, -34, -17, 0, 17, 34, 52, 73, 97, 128, 183};

using Strengths = std::array<std::int64_t, Force::most_squads>;

/// Most processors divide short numbers several times as fast.
std::int64_t quotient(std::int64_t dividend, std::int64_t divisor) {
  if ((dividend | divisor) >> 32 != 0) return dividend / divisor;
  return static_cast<std::uint32_t>(dividend) / static_cast<std::uint32_t>(divisor);
}

std::int64_t total(const Strengths& strengths) {
  return std::accumulate(strengths.begin(), strengths.end(), std::int64_t{0});
}

/// One side's fire on the other.
class Battery {
 public:
  Battery(const Rules& rules, const Force& from, const Force& to, int round) : size_(count(from.squads())) {
    int their_range = 0;
    int their_heads = 0;
    for (const Force::Squad& target : to.squads()) {
      their_range = std::max(their_range, rules.units[target.type].range);
      their_heads += target.units;
    }
    for (int i = 0; i < size_; ++i) {
      const UnitType& type = rules.units[from.squads()[i].type];
      Gun& gun = guns_[i];
      gun.delay = type.range >= their_range ? 0
                  : type.arms.step_time > 0
                      ? std::max(1, (their_range - type.range) * type.arms.step_time / round)
                      : 1;
      gun.rate = round == period_of(type) ? whole : whole * round / period_of(type);
      gun.frontage = rules.stacking ? limits::units : 2 + their_heads / 2 + 3 * (type.range - 1) * type.range;
      gun.size = 0;
      for (int j = 0; j < count(to.squads()); ++j)
        guns_[i].sight(type, rules.units[to.squads()[j].type], to.squads()[j], j);
    }
  }

  /// At first those that are outranged are still closing in: in the first round, as likely as not.
  void fire(const Strengths& own, Strengths& enemy, std::int64_t luck, int round) const {
    for (int i = 0; i < size_; ++i) {
      std::int64_t shots =
          std::min(divide_up(own[i], whole), guns_[i].frontage) * luck * guns_[i].rate / whole;
      if (2 * round < guns_[i].delay) shots = 2 * round + 1 < guns_[i].delay ? 0 : shots / 2;
      for (const Mark& mark : std::span(guns_[i].marks).first(guns_[i].size)) {
        const std::int64_t kills = shots * mark.kills / whole;
        if (kills <= enemy[mark.squad]) {
          enemy[mark.squad] -= kills;
          break;
        }
        if (enemy[mark.squad] > 0) shots -= quotient(std::exchange(enemy[mark.squad], 0) * whole, mark.kills);
      }
    }
  }

  /// The round by which all are firing.
  [[nodiscard]] int last_to_close() const {
    int delay = 0;
    for (int i = 0; i < size_; ++i) delay = std::max(delay, guns_[i].delay);
    return delay / 2;
  }

 private:
  struct Mark {
    int squad;
    std::int64_t kills;  ///< For each shot, in parts of a `whole`.
    std::int64_t priority;
  };
  struct Gun {
    std::array<Mark, Force::most_squads> marks;  ///< In the order in which `Gunnery` would take them.
    int size;
    int delay;              ///< In half rounds.
    std::int64_t rate;      ///< Shots in a round, in parts of a `whole`.
    std::int64_t frontage;  ///< The most that get to shoot.

    void sight(const UnitType& own, const UnitType& other, const Force::Squad& squad, int index) {
      const int damage = divide_up(mean_damage(own, other), 2);
      if (damage == 0) return;
      // The shot that kills wastes half its damage, on the mean.
      // Where health is a few shots' worth and luck is small, what it wastes is less.
      const std::int64_t waste = damage <= 4 ? damage - 1 : damage;
      const std::int64_t kills = quotient(2 * whole * damage * squad.units,
                                          std::max<std::int64_t>(1, 2 * squad.health + waste * squad.units));
      const Mark mark{index, std::clamp<std::int64_t>(kills, 1, whole), kills * menace(other, own)};
      int place = size++;
      for (; place > 0 && marks[place - 1].priority < mark.priority; --place) marks[place] = marks[place - 1];
      marks[place] = mark;
    }
  };

  std::array<Gun, Force::most_squads> guns_;  ///< Only those in use are set, which is far quicker.
  int size_;
};

Strengths strengths_of(const Force& force) {
  Strengths strengths{};
  for (int i = 0; i < count(force.squads()); ++i) strengths[i] = force.squads()[i].units * whole;
  return strengths;
}

int heads(const Force& force) {
  int sum = 0;
  for (const Force::Squad& squad : force.squads()) sum += squad.units;
  return sum;
}

/// The turns of a round: those between the shots of the quickest.
int round_of(const Rules& rules, const Force& attackers, const Force& defenders) {
  int turns = longest_action;
  for (const Force* force : {&attackers, &defenders}) {
    for (const Force::Squad& squad : force->squads())
      turns = std::min(turns, period_of(rules.units[squad.type]));
  }
  return turns;
}

class Battle {
 public:
  Battle(const Rules& rules, const Force& attackers, const Force& defenders)
      : attackers_(attackers),
        defenders_(defenders),
        assault_(rules, attackers, defenders, round_of(rules, attackers, defenders)),
        reply_(rules, defenders, attackers, round_of(rules, attackers, defenders)),
        deviation_(60 + 6 * rules.war.luck / (1 + std::min(heads(attackers), heads(defenders)))) {}

  [[nodiscard]] bool lost(int quantile) const {
    const std::int64_t luck = std::max<std::int64_t>(1, whole + deviation_ * quantile / 100);
    Strengths ours = strengths_of(attackers_);
    Strengths theirs = strengths_of(defenders_);
    for (int turn = 0; turn < longest_fight && total(ours) > 0 && total(theirs) > 0; ++turn) {
      const Strengths before = theirs;
      assault_.fire(ours, theirs, luck, turn);
      if (total(theirs) == total(before) && turn >= assault_.last_to_close()) return true;
      reply_.fire(before, ours, whole, turn);
    }
    return total(ours) == 0 || total(theirs) > 0;
  }

 private:
  const Force& attackers_;
  const Force& defenders_;
  Battery assault_;
  Battery reply_;
  std::int64_t deviation_;
};

}  // namespace

void Force::add(const Squad& more) {
  int place = 0;
  while (place < size_ && place < most_squads - 1 && squads_[place].type != more.type) ++place;
  if (place == size_) squads_[size_++].type = more.type;
  squads_[place].units += more.units;
  squads_[place].health += more.health;
}

int odds(const Rules& rules, const Force& attackers, const Force& defenders) {
  if (attackers.empty() || defenders.empty()) return attackers.empty() ? 0 : 100;
  const Battle battle(rules, attackers, defenders);
  const auto wins = quantiles.end() - std::ranges::partition_point(
                                          quantiles, [&](int quantile) { return battle.lost(quantile); });
  return static_cast<int>(wins) * 100 / count(quantiles);
}

bool odds_reach(const Rules& rules, const Force& attackers, const Force& defenders, int percent) {
  if (attackers.empty() || defenders.empty()) return !attackers.empty();
  const int wins = divide_up(std::clamp(percent, 1, 100) * count(quantiles), 100);
  return !Battle(rules, attackers, defenders).lost(quantiles[count(quantiles) - wins]);
}

}  // namespace reeve::war
