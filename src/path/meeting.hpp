// A* from both ends of a trip, with the mean of the two estimates (Ikeda and others, VNIS 1994).
#pragma once

#include <optional>
#include <vector>

#include "path/estimate.hpp"
#include "path/landmarks.hpp"
#include "path/search.hpp"

namespace reeve {

/// The two searches share one label for each tile, so the backward one stops when they first touch. The tiles
/// whose cost it has settled by then become goals of the forward one.
class Meeting {
 public:
  explicit Meeting(Search& forward) : forward_(forward) {}

  /// For two different walkable tiles, on a map with no links. `visited` may be null.
  void begin(const MoveGraph& graph, int start, int goal, const Estimate& estimate,
             const std::optional<Landmarks::Bound>& bound, std::vector<int>* visited);
  /// False if it has to pause.
  bool run(Budget& budget);

  /// `impassable` if there is no way.
  [[nodiscard]] Cost cost() const { return cost_; }
  /// Lists the way from the start to the goal.
  void trace(std::vector<Tile>& tiles) const;

 private:
  bool run(Budget& budget, const auto& outward, const auto& inward);
  void make_keys(Flow flow, std::span<const int> tiles, std::span<Cost> costs) const;
  [[nodiscard]] bool over();
  void join(const Batch::Contact& contact);

  Search& forward_;
  Search backward_;
  const MoveGraph* graph_ = nullptr;
  const Estimate* estimate_ = nullptr;
  std::optional<Landmarks::Bound> bound_;
  int start_ = 0;
  int goal_ = 0;
  int head_start_ = 0;  ///< How many more tiles the forward search may expand than the backward one.
  bool touched_ = false;
  Batch::Contact best_{};
  Cost cost_ = impassable;
};

}  // namespace reeve
