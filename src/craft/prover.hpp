// The quickest plan with a proof, from how often each job must be used.
#pragma once

#include "craft/schedule.hpp"
#include "craft/tableau.hpp"

namespace reeve::craft {

/// Starts a program with a variable for the uses of each job, which must add up to `want`.
void count_jobs(const Problem& problem, std::span<const Number> want, Tableau& program);

class Prover {
 public:
  /// Improves `best`, and returns a time that no plan beats: that of `best` if the search was complete.
  Number prove(Problem& problem, Best& best);

 private:
  enum class Use : std::uint8_t { undecided, unused, used, staged };

  /// A variable for the uses of a job that go to opening one gate.
  struct Share {
    int variable = 0;
    int job = 0;
    int gate = 0;
  };

  /// Some of the plans: those that agree with the decisions so far.
  struct Branch {
    Tableau program;  ///< Its first variables are the uses of each job.
    std::vector<Use> gates;
    std::vector<int> stages;  ///< The gates that are opened first, in order.
    std::vector<Share> shares;
    Number bound = 0;
    int depth = 0;
    int cuts = 0;
  };

  void add_sums(Branch& root);
  void search(Branch& branch);
  bool divide(Branch& branch);
  void split_gate(Branch& branch, int gate);
  void split_number(Branch& branch, int variable);
  void split_order(const Branch& branch);
  void decide(Branch& branch, int gate, Use use);
  void keep_remainder(Branch& branch, int item, Number held);
  bool add_stage(Branch& branch, int gate);
  [[nodiscard]] std::vector<int> stage_jobs(const Branch& branch, int gate, std::vector<int>& items) const;
  [[nodiscard]] int undecided_gate(const Branch& branch) const;
  bool read_uses(const Branch& branch);
  bool run_by_stages(const Branch& branch);

  Problem* problem_ = nullptr;
  Best* best_ = nullptr;
  Number unsettled_ = never;  // The lowest bound of a branch that was given up.
  Scheduler scheduler_;
  std::vector<int> priorities_;  // The variables to make whole, in order.
  std::vector<Term> terms_;
  Numbers uses_;
};

}  // namespace reeve::craft
