// How citizens choose tiles and how a city grows. The turn and the workers' forecast share it, so they agree.
#pragma once

#include <bit>
#include <span>

#include "base/util.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// A tile as citizens see it.
struct Plot {
  int taste = 0;
  int food = 0;
  int place = 0;             ///< In the city's radius, the nearest first.
  std::uint32_t basket = 0;  ///< From `basket_of`.
  std::int64_t value = 0;    ///< Its weighted yield, which plays no part in their choice.
};

/// The first four yields, in seven bits of a byte each, so that one subtraction compares them all.
[[nodiscard]] inline std::uint32_t basket_of(const Yields& yields) {
  std::uint32_t basket = 0;
  for (int i = 0; i < 4; ++i)
    basket = basket << 8 | static_cast<std::uint32_t>(std::clamp(yields[i], 0, 127));
  return basket;
}

/// The rules as they hold for one city.
struct CityWays {
  CityWays(const Rules& all, const City& city)
      : rules(&all.cities),
        taste(city.taste.value_or(all.cities.taste)),
        max_size(city.max_size.value_or(all.cities.max_size)),
        max_worked(city.max_worked.value_or(all.cities.max_worked)),
        upkeep(city.upkeep),
        reserves(city.reserve) {}

  [[nodiscard]] int food(const Yields& yields) const { return rules->food < 0 ? 0 : yields[rules->food]; }
  [[nodiscard]] int eaten(int size) const { return rules->food < 0 ? 0 : size * rules->appetite + upkeep; }
  [[nodiscard]] int granary(int size) const {
    return rules->granary[std::min(size, count(rules->granary)) - 1];
  }
  [[nodiscard]] int reserve(int size) const {
    return reserves.empty() ? 0 : reserves[std::min(size, count(reserves)) - 1];
  }
  [[nodiscard]] bool wastes(int size) const {
    return rules->wastes_food && rules->food >= 0 && size >= max_size;
  }
  /// What each food adds to a tile's taste at some size, besides the usual.
  [[nodiscard]] int hunger(int size) const {
    if (wastes(size)) return -food(taste);
    return size == 1 ? food(taste) * (rules->first_hunger - 100) / 100 : 0;
  }

  const CityRules* rules;
  Yields taste;
  int max_size;
  int max_worked;
  int upkeep;
  std::span<const int> reserves;
};

[[nodiscard]] inline bool tastier(const Plot& a, const Plot& b) {
  if (a.taste != b.taste) return a.taste > b.taste;
  return a.food != b.food ? a.food > b.food : a.place < b.place;
}

/// A city chooses among so many at most.
inline constexpr int most_plots = 63;

/// Which of some plots, sorted by `tastier`, a city of some size works: a bit for each position.
[[nodiscard]] Set choose_plots(const CityWays& ways, std::span<const Plot> plots, int size, int centre_food);

struct Growth {
  int size = 1;
  int food = 0;
};

/// The percentage of their spare food that an empire's cities store.
[[nodiscard]] inline int growth_percent(const MoodRules& rules, int mood) {
  return rules.yield < 0 || mood >= 0 ? 100 : mood <= rules.stop ? 0 : rules.slow_percent;
}

/// What a city stores of one turn's surplus. The fractions that a percentage leaves come in by turns.
[[nodiscard]] inline int stored(int surplus, int percent, int turn) {
  if (surplus <= 0) return surplus;
  const std::int64_t each = std::int64_t{surplus} * percent;
  return static_cast<int>(each * (turn % 100 + 1) / 100 - each * (turn % 100) / 100);
}

/// A city after one turn's surplus. A full or empty granary changes its size, and leaves the reserve.
[[nodiscard]] inline Growth grown(const CityWays& ways, Growth city, int surplus) {
  const int food = city.food + surplus;
  const int full = ways.granary(city.size);
  if (food < 0) return city.size > 1 ? Growth{city.size - 1, ways.reserve(city.size - 1)} : Growth{};
  if (food < full) return {city.size, food};
  if (city.size >= ways.max_size) return {city.size, full};
  return {city.size + 1, ways.reserve(city.size + 1) + (ways.rules->keeps_overflow ? food - full : 0)};
}

}  // namespace reeve
