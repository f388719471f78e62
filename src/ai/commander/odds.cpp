// The fight is played out between whole squads, with mean damage. Luck is a factor on the attackers' damage,
// about normal and narrower in a larger fight; the chance is the share of its quantiles at which they win.
#include "ai/commander/odds.hpp"

#include <numeric>

#include "reeve/ai/commander.hpp"

namespace reeve::war {
namespace {

constexpr std::int64_t whole = 1024;  ///< One unit, or full strength.
constexpr int longest_fight = 60;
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
  Battery(const Rules& rules, const Force& from, const Force& to) : size_(count(from.squads())) {
    int their_range = 0;
    for (const Force::Squad& target : to.squads())
      their_range = std::max(their_range, rules.units[target.type].range);
    for (int i = 0; i < size_; ++i) {
      const UnitType& type = rules.units[from.squads()[i].type];
      guns_[i].outranged = type.range < their_range;
      for (int j = 0; j < count(to.squads()); ++j)
        guns_[i].sight(type, rules.units[to.squads()[j].type], to.squads()[j], j);
    }
  }

  /// On the first turn, those that are outranged are as likely as not to be still closing in.
  void fire(const Strengths& own, Strengths& enemy, std::int64_t luck, bool first) const {
    for (int i = 0; i < size_; ++i) {
      std::int64_t shots = divide_up(own[i], whole) * luck;
      if (first && guns_[i].outranged) shots /= 2;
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

 private:
  struct Mark {
    int squad = 0;
    std::int64_t kills = 0;  ///< For each shot, in parts of a `whole`.
    std::int64_t priority = 0;
  };
  struct Gun {
    std::array<Mark, Force::most_squads> marks{};  ///< In the order in which `Gunnery` would take them.
    int size = 0;
    bool outranged = false;

    void sight(const UnitType& own, const UnitType& other, const Force::Squad& squad, int index) {
      const int damage = damage_to(own, other);
      if (damage == 0) return;
      // The shot that kills wastes half its damage, on the mean.
      const std::int64_t kills =
          quotient(2 * whole * damage * squad.units, 2 * squad.health + std::int64_t{damage} * squad.units);
      const Mark mark{index, std::clamp<std::int64_t>(kills, 1, whole), kills * menace(other, own)};
      int place = size++;
      for (; place > 0 && marks[place - 1].priority < mark.priority; --place) marks[place] = marks[place - 1];
      marks[place] = mark;
    }
  };

  std::array<Gun, Force::most_squads> guns_{};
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

class Battle {
 public:
  Battle(const Rules& rules, const Force& attackers, const Force& defenders)
      : attackers_(attackers),
        defenders_(defenders),
        assault_(rules, attackers, defenders),
        reply_(rules, defenders, attackers),
        deviation_(60 + 6 * rules.war.luck / (1 + std::min(heads(attackers), heads(defenders)))) {}

  [[nodiscard]] bool lost(int quantile) const {
    const std::int64_t luck = std::max<std::int64_t>(1, whole + deviation_ * quantile / 100);
    Strengths ours = strengths_of(attackers_);
    Strengths theirs = strengths_of(defenders_);
    for (int turn = 0; turn < longest_fight && total(ours) > 0 && total(theirs) > 0; ++turn) {
      const Strengths before = theirs;
      assault_.fire(ours, theirs, luck, turn == 0);
      if (total(theirs) == total(before)) return true;
      reply_.fire(before, ours, whole, turn == 0);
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

namespace reeve {

int win_chance(const World& world, std::span<const UnitId> force, std::span<const UnitId> defenders) {
  const auto muster = [&](std::span<const UnitId> ids, bool sheltered) {
    war::Force sum;
    for (const UnitId id : ids) {
      const Unit* unit = world.find(id);
      if (unit == nullptr || !is_armed(world.rules.units[unit->type])) continue;
      sum.add(world.rules, *unit, sheltered ? war::exposure(world, unit->tile) : 100);
    }
    return sum;
  };
  return war::odds(world.rules, muster(force, false), muster(defenders, true));
}

}  // namespace reeve
