// Walks down a theatre's distance fields. Many units share each field, so an army needs few searches.
#pragma once

#include "world/ground/approach.hpp"
#include "world/ground/walker.hpp"

namespace reeve::war {

/// A way to a goal.
struct Route {
  int goal = 0;
  const Distances* field = nullptr;
  const Field* threat = nullptr;  ///< If it weighs that, it lasts only until the next such route.
};

class Marcher {
 public:
  Marcher(Theatre& theatre, Walker& walker) : theatre_(theatre), walker_(walker) {}

  /// Whole moves from a unit to a tile, or `no_way`.
  [[nodiscard]] int distance(const MovingUnit& unit, int goal) {
    return theatre_.distance(unit.real->type, unit.at, goal);
  }
  /// Whether it has such a distance. It needs no search.
  [[nodiscard]] bool reaches(const MovingUnit& unit, int goal) {
    return theatre_.connects(unit.real->type, unit.at, goal);
  }
  [[nodiscard]] Route plain_route(const MovingUnit& unit, int goal) {
    return {goal, &theatre_.field(unit.real->type, goal, unit.at)};
  }
  /// The plain one, unless its next few steps are blocked or under threat. Then the path of least resistance.
  [[nodiscard]] Route wary_route(const MovingUnit& unit, int goal, const Field& threat);
  /// -1 if it has no movement left, or no step takes it nearer.
  [[nodiscard]] int next_step(const MovingUnit& unit, const Route& route) const;
  /// The cheapest step that is nearer to a tile as the crow flies, or -1. It needs no search.
  [[nodiscard]] int step_toward(const MovingUnit& unit, int tile) const;
  /// As far as this turn allows, or until it is on a tile that is `far_enough`.
  void walk(MovingUnit& unit, const Route& route, const std::function<bool(int)>& far_enough = {});
  /// The tiles that `walk` would enter, on this turn and later ones. Where a step depends on more than the
  /// fields know, they only guide a search.
  [[nodiscard]] std::vector<int> find_way(const MovingUnit& unit, const Route& route,
                                          const std::function<bool(int)>& far_enough);
  /// A way to each other tile on which a unit can end this turn, if no friend moves first.
  [[nodiscard]] std::vector<std::vector<int>> short_ways(const MovingUnit& unit) const;
  /// Where it would end this turn on a way, likewise.
  [[nodiscard]] int stop_on(const MovingUnit& unit, std::span<const int> way) const;

  [[nodiscard]] Approach::Way approach(int type, int from, std::span<const int> goals, const Field& threat) {
    return approach_.find(theatre_, type, from, goals, threat);
  }

 private:
  /// The unit as if it had taken a step.
  [[nodiscard]] MovingUnit after_step(MovingUnit unit, int to) const;

  Theatre& theatre_;
  Walker& walker_;
  Distances wary_;
  Approach approach_;
};

}  // namespace reeve::war
