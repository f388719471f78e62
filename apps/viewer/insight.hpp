// Answers to "why": what the user has picked, in words, numbers and routes. They are found in the background.
#pragma once

#include "explain/facts.hpp"
#include "reeve/path.hpp"

namespace reeve::view {

/// A search between two ends that the user drags.
struct Probe {
  Tile from;
  Tile to;
  int type = 0;  ///< The unit that travels.
  friend bool operator==(const Probe&, const Probe&) = default;
};

struct Question {
  int player = 0;
  std::vector<UnitId> units;
  std::optional<Tile> tile;
  std::optional<Probe> probe;
  friend bool operator==(const Question&, const Question&) = default;
};

struct Insight {
  Facts facts;
  std::vector<std::vector<Tile>> routes;  ///< Of the units, through all their ordered waypoints.
  std::vector<Tile> range;                ///< Of one own ship.
  std::shared_ptr<const Path> probe;
};

[[nodiscard]] Insight study(const World& world, const Question& question);

}  // namespace reeve::view
