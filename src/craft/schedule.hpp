// From how often each job is used to an order that works, and from an order to its reasons.
#pragma once

#include "craft/problem.hpp"

namespace reeve::craft {

class Scheduler {
 public:
  /// Begins a plan from what is in hand.
  void start(const Problem& problem);
  /// Opens every gate that the jobs in `uses` stand behind, those in `first` first, by running no more of
  /// the jobs than each gate takes. Deducts what it ran. False if it finds no way.
  bool open_gates(Problem& problem, Numbers& uses, std::span<const int> first);
  /// Runs as many of `uses` as it can, and deducts them. True if that is all.
  bool run(Problem& problem, Numbers& uses);
  /// The same in short runs that keep the jobs abreast, so that no cycle eats what another lives on.
  bool run_abreast(Problem& problem, Numbers& uses, const Numbers& totals);
  /// Appends a run that can be made.
  void add(const Problem& problem, Run run);
  [[nodiscard]] const Numbers& stock() const { return stock_; }
  /// Offers the plan, if it has reached the goal.
  void finish(const Problem& problem, Best& best);

  /// Drops the uses that nothing needs from a valid plan, and says what the others are for.
  void explain(const Problem& problem, const Runs& runs, std::vector<CraftStep>& steps);

 private:
  [[nodiscard]] bool unlocked(const Job& job) const;
  [[nodiscard]] Number possible(const Job& job, Number most) const;
  [[nodiscard]] Run next_run(const Problem& problem, const Numbers& uses) const;
  bool pick_share(Problem& problem, Gate gate, const Numbers& uses);
  bool open(Problem& problem, int gate, Numbers& uses);

  Runs runs_;
  Numbers stock_;
  Flags open_;
  Flags closed_;
  Numbers share_;  // The uses that go to opening one gate.
  Numbers balance_;
  Numbers reserve_;
  std::vector<int> pending_;
  std::vector<int> next_user_;
};

}  // namespace reeve::craft
