// Many queries, shared out among whichever threads come to help.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "reeve/path.hpp"

namespace reeve {

class PathCrew {
 public:
  /// Any more threads than this find nothing to do.
  static constexpr int most_threads = 64;

  /// The map and the queries must stay in place until all are answered.
  void begin(const CostMap& map, std::span<const PathQuery> queries);
  /// Answers queries until none is left to take. Any number of threads may call it at once.
  void help();

  /// Whether a call of `help` has not returned: it is still at work, or ran out of memory.
  [[nodiscard]] bool unfinished() const { return at_work_ > 0; }
  [[nodiscard]] const std::vector<Path>& paths() const { return paths_; }

 private:
  const CostMap* map_ = nullptr;
  std::span<const PathQuery> queries_;
  std::vector<Path> paths_;
  std::atomic<int> taken_ = 0;
  std::atomic<int> joined_ = 0;
  std::atomic<int> at_work_ = 0;
  /// In the order of joining. None leaves while queries remain, so there are no more than threads.
  std::array<std::unique_ptr<Pathfinder>, most_threads> finders_;
};

}  // namespace reeve
