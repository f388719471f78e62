// The search for one jam's plan, by whichever method suits its cast.
#pragma once

#include <optional>

#include "traffic/crowd.hpp"
#include "traffic/joint_search.hpp"
#include "traffic/slide_search.hpp"

namespace reeve::traffic {

/// A cache: what it finds, and after how much work, follows from the jam and the floors alone.
class JamSearch {
 public:
  JamSearch(Crowd& crowd, const Jam& jam);

  /// Whether it was made for just this problem.
  [[nodiscard]] bool is_for(Crowd& crowd, const Jam& jam) const;
  [[nodiscard]] const std::vector<int>& area() const { return jam_.area; }

  /// Goes on until it has ended, or has done so much work in all. If it has ended within that, returns the
  /// work that it took. It may have been run further before.
  std::optional<std::int64_t> run_to(std::int64_t work);
  /// Once it has ended: as `Jam::script`, and empty if there is no plan.
  [[nodiscard]] std::vector<int> script() const;

 private:
  struct Joint {
    Joint(const Floor& floor, const Jam& jam);

    Graph graph;
    Distances distances;
    JointSearch search;
  };

  Jam jam_;
  std::vector<std::pair<int, int>> walkers_;  ///< The class and team of each of the cast.
  std::int64_t limit_;
  std::optional<Joint> joint_;
  std::optional<SlideSearch> slide_;
};

}  // namespace reeve::traffic
