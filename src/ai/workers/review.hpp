// One district's search, from its workers' old tasks to their new ones.
#pragma once

#include "ai/workers/annealer.hpp"

namespace reeve {

/// How thorough a review is.
struct Depth {
  int towns = 0;         ///< The most in one district.
  int extent = 0;        ///< Sites for each town.
  int longest_walk = 0;  ///< In turns.
  int lookahead = 0;     ///< Turns that the greedy draft fills.
  int period = 0;        ///< Turns between reviews.
  /// Annealing for each worker is its share of `crew_work`, within the first two.
  std::int64_t least_work = 0;
  std::int64_t most_work = 0;
  std::int64_t crew_work = 0;
  int heat = 0;  ///< The first temperature, in `District::unit`.
  /// So many times the work goes into a review that the game has asked for, if no worker has a plan yet.
  /// Where they first walk decides much of the rest, and later reviews cannot take it back.
  int first_factor = 1;
};

class Review {
 public:
  Review(District district, const Depth& depth);
  Review(const Review&) = delete;
  Review& operator=(const Review&) = delete;
  ~Review() = default;

  /// Searches until its work is done or it is `hurried`, and gives the workers the best tasks so far, each
  /// with its reason.
  Steps think(std::int64_t work_each, const bool& hurried);

 private:
  Steps hand_over(Rounds& rounds);
  Steps prune(Rounds& rounds);
  [[nodiscard]] Worth net_gain(const Visit& visit);
  [[nodiscard]] int awaited(const Visit& visit) const;
  [[nodiscard]] std::optional<Reason> gain_of(const Visit& visit, CityId city);
  [[nodiscard]] bool would_idle(int worker, const Round& round);
  [[nodiscard]] Reason reason_for(Rounds& rounds, int worker, int position);

  const Depth& depth_;
  District district_;
  Schedule schedule_;
  Projects projects_;
};

}  // namespace reeve
