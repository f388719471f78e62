// The planned method: cuts a player's land into districts, and reviews those whose turn it is.
#pragma once

#include "ai/workers/review.hpp"
#include "ai/workers/surveyor.hpp"

namespace reeve {

class Planner {
 public:
  Planner(Crew& crew, bool review_all);

  /// Once the crew is hurried it hands over the review that is under way, or drafts the first. Districts that
  /// had none keep their tasks.
  Steps think();

 private:
  struct Cell {
    std::vector<const City*> cities;
    std::vector<Worker*> workers;
  };

  void divide(Cell cell, Random& random);
  void consider(Cell cell);
  [[nodiscard]] std::int64_t work_each(const Cell& cell) const;

  Crew& crew_;

  bool review_all_;
  Depth depth_;
  std::int64_t work_each_ = 0;
  int cells_ = 0;
  std::vector<Cell> due_;
};

}  // namespace reeve
