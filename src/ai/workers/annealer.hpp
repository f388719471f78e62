// Simulated annealing over all of a district's rounds (Kirkpatrick, Gelatt and Vecchi, 1983).
#pragma once

#include "ai/workers/guess.hpp"

namespace reeve {

class Annealer {
 public:
  /// Starts from the schedule's standing rounds, and cools over `allowance` units of work.
  Annealer(const District& district, const Projects& projects, Schedule& schedule, Rounds rounds,
           std::int64_t allowance, int heat);

  [[nodiscard]] bool cold() const { return schedule_.work >= end_; }
  /// Tries one change, or gets ready to.
  void step();
  [[nodiscard]] const Rounds& best() const { return best_; }

 private:
  /// The gap before a visit, or at the end of a round.
  struct Slot {
    int worker = 0;
    int position = 0;
  };

  /// Each move edits some rounds, or returns false before it edits any.
  bool propose();
  bool insert(bool replace);
  bool remove();
  bool relocate();
  bool exchange();
  bool transpose();
  bool reverse();
  bool cross();
  bool share();
  bool pave();

  [[nodiscard]] bool is_hopeful(Worth tolerated);
  Round& edit(int worker);
  [[nodiscard]] Slot any_slot(bool with_end);
  [[nodiscard]] Slot slot_near(int site, int except);
  [[nodiscard]] Slot slot_at_turn(int worker, int turn) const;
  [[nodiscard]] int site_before(Slot slot) const;
  [[nodiscard]] int turn_before(Slot slot) const;
  [[nodiscard]] int run_from(Slot slot);
  [[nodiscard]] int other_than(int worker, int site, int turn);
  [[nodiscard]] Worth tolerance();

  const District& district_;
  const Projects& projects_;
  Schedule& schedule_;
  Rounds rounds_;
  Rounds best_;
  std::optional<Guess> guess_;
  Worth best_score_;
  std::vector<std::pair<int, Round>> undo_;
  Set changed_ = 0;
  std::int64_t allowance_;
  std::int64_t end_;
  int heat_;
  Random random_;
};

}  // namespace reeve
