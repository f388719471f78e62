// The chance that one force beats another.
#pragma once

#include "world/war/war.hpp"

namespace reeve::war {

/// Fighting units, summed by type.
class Force {
 public:
  struct Squad {
    int type = 0;
    int units = 0;
    std::int64_t health = 0;  ///< The damage that would kill them all, before their protection.
  };
  /// Further types count as the last.
  static constexpr int most_squads = 6;

  void add(const Squad& more);
  void add(const Force& other) {
    for (const Squad& squad : other.squads()) add(squad);
  }
  /// `exposure` is the percentage of damage that it takes.
  void add(const Rules& rules, const Unit& unit, int exposure = 100) {
    add({unit.type, 1, health_of(rules, unit) * 100 / exposure});
  }
  [[nodiscard]] std::span<const Squad> squads() const { return std::span(squads_).first(size_); }
  [[nodiscard]] bool empty() const { return size_ == 0; }

 private:
  std::array<Squad, most_squads> squads_{};
  int size_ = 0;
};

/// In percent: that the attackers kill all the defenders and survive.
[[nodiscard]] int odds(const Rules& rules, const Force& attackers, const Force& defenders);
/// Whether the odds are at least a percentage, from 1 to 100. It is several times as quick.
[[nodiscard]] bool odds_reach(const Rules& rules, const Force& attackers, const Force& defenders,
                              int percent);

}  // namespace reeve::war
