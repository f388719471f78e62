// What the rules let a class of unit walk on, and at what cost. Nothing else reads those keys of the rules.
#pragma once

#include "grid/body.hpp"
#include "world/land.hpp"

namespace reeve {

/// Stands for the cost of a step that cannot be taken.
inline constexpr int no_step = -1;

/// Where a class of unit can be, and what it pays to get there, ways aside. Costs are in fragments of a move.
struct Footing {
  struct Edge {
    int toll = 0;  ///< Or `no_step`.
    Set opens = 0;
    Set bridges = 0;
    friend bool operator==(const Edge&, const Edge&) = default;
  };

  Set terrains = 0;
  Set blocked = 0;                           ///< Features.
  Set rough = 0;                             ///< The features that cost moves,
  Set tolled = 0;                            ///< and the kinds of edge that count,
  Set walls = 0;                             ///< and those of them that block.
  std::array<int, limits::kinds> entries{};  ///< By terrain.
  std::vector<int> extras;                   ///< By feature, if any is rough.
  std::vector<Edge> edges;
  int size = 1;  ///< The functions here are each for one of the tiles that it covers.
  Corners corners = Corners::always_cut;

  /// Whether it can be on some land, where its owner has no city.
  [[nodiscard]] bool fits(const Land& land) const {
    return has(terrains, land.terrain) && (land.features & blocked) == 0;
  }
  /// Of a step onto some land, off any way.
  [[nodiscard]] int entry(const Land& land) const {
    int cost = entries[land.terrain];
    for_each_in(land.features & rough, [&](int feature) { cost += extras[feature]; });
    return cost;
  }
  friend bool operator==(const Footing&, const Footing&) = default;
};

/// How some unit types of one player move.
struct Gait : Footing {
  static constexpr int unlimited = limits::units;

  int player = 0;
  Set types = 0;
  int full = 0;               ///< For one turn. Any fragment that is left buys one more step.
  std::array<Set, 2> ways{};  ///< The features that speed a straight step, and a diagonal.
  std::array<std::int16_t, limits::kinds> steps{};  ///< By way.
  Set passing_terrains = 0;                         ///< These and the next it may not stop on.
  Set passing_features = 0;
  int stack = 0;         ///< Its class: an index into `Rules::stacks`, or one past them.
  int most = unlimited;  ///< Of that class, on a tile.
  bool passes = false;
  int level = 0;  ///< Only foreign units on the same one are in its way.
  Set gates = 0;  ///< The features that shut a foreign tile to it.
  Control control = Control::none;
  int step_time = 0;        ///< As in `Arms`. Such a unit takes one step at a time.
  bool trespasses = false;  ///< Even when wary it crosses borders, as soldiers and ferries do in a war.

  /// How long a step takes, by its cost.
  [[nodiscard]] int step_turns(int cost, int fragments) const {
    const std::int64_t turns = std::int64_t{step_time} * cost / fragments;
    return static_cast<int>(std::clamp<std::int64_t>(turns, 1, 1'000'000));
  }
  [[nodiscard]] bool stops_on(const Land& land) const {
    return !has(passing_terrains, land.terrain) && (land.features & passing_features) == 0;
  }
  /// Leaving aside the edge between the two.
  [[nodiscard]] int cost(const Land& from, const Land& to, bool diagonal) const {
    int least = entry(to);
    for_each_in(from.features & to.features & ways[diagonal ? 1 : 0],
                [&](int way) { least = std::min<int>(least, steps[way]); });
    return least;
  }
};

[[nodiscard]] Gait gait_of(const World& world, int player, int type);
/// It goes wherever any of some types can, at the pace of the first.
[[nodiscard]] Gait gait_of_any(const World& world, int player, Set types);
/// It goes only where all of them can.
[[nodiscard]] Gait gait_of_all(const World& world, int player, Set types);

/// A unit's `Gait::full`, far quicker.
[[nodiscard]] int full_moves(const World& world, const Unit& unit);
/// An index into `Rules::stacks`, or one past them.
[[nodiscard]] int stack_of(const Rules& rules, int type);
/// 0, or one more than its class of stacking if that is `apart`.
[[nodiscard]] int level_of(const Rules& rules, int type);
[[nodiscard]] inline int size_of(const World& world, const Unit& unit) {
  return world.rules.units[unit.type].size;
}
[[nodiscard]] inline bool has_large_units(const Rules& rules) {
  return std::ranges::any_of(rules.units, [](const UnitType& type) { return type.size > 1; });
}
/// The fewest steps from any tile of one to any of the other. Ranges are counted in these.
[[nodiscard]] inline int gap_between(const World& world, const Unit& one, const Unit& other) {
  return gap_between(world.grid, one.tile, size_of(world, one), other.tile, size_of(world, other));
}
/// The features that no unit enters, unless a speed lets it.
[[nodiscard]] Set blocking_features(const Rules& rules);
/// Whether any units get in their friends' way.
[[nodiscard]] inline bool is_crowded(const Rules& rules) { return !rules.stacking || !rules.stacks.empty(); }

}  // namespace reeve
