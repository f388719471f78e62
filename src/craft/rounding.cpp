// The counting program says about how often to use each job. This rounds that up and plays it. A job that
// stalls is supplied by a sketch; where none can be, the count is made again to leave more over.
#include "craft/rounding.hpp"

#include "craft/prover.hpp"
#include "craft/sketch.hpp"

namespace reeve::craft {
namespace {

constexpr int most_tries = 24;

class Rounding {
 public:
  Rounding(Problem& problem, Best& best) : problem_(problem), best_(best), banned_(problem.jobs.size()) {}

  void run() {
    Numbers spare(problem_.items());
    int suspect = -1;
    for (int tries = 0; tries < most_tries && !problem_.budget.spent(); ++tries) {
      if (count_uses(spare)) {
        if (play(false) || play(true)) return scheduler_.finish(problem_, best_);
        suspect = stalled(spare);
        if (suspect < 0 || started_[suspect]) continue;
      }
      // The counts rest on a job that cannot start, or cannot be kept going.
      if (suspect < 0) return;
      banned_[std::exchange(suspect, -1)] = true;
      spare.assign(spare.size(), 0);
    }
  }

 private:
  bool count_uses(const Numbers& spare) {
    Numbers want = problem_.want;
    for (int item = 0; item < count(want); ++item) want[item] += spare[item];
    problem_.budget.spend(problem_.size);
    count_jobs(problem_, want, program_);
    for (int job = 0; job < count(banned_); ++job) {
      if (banned_[job]) program_.at_least(std::array{Term{job, -1}}, 0);
    }
    if (program_.solve(best_.time, problem_.budget) != Tableau::Outcome::solved) return false;
    counts_.clear();
    Number total = 0;
    for (int job = 0; job < count(banned_) && total <= limits::plan_uses; ++job)
      total += counts_.emplace_back(program_.value(job).ceiling());
    return total <= limits::plan_uses;
  }

  bool play(bool abreast) {
    uses_ = counts_;
    scheduler_.start(problem_);
    while (!covers(scheduler_.stock(), problem_.want) && !problem_.budget.spent()) {
      const bool done =
          abreast ? scheduler_.run_abreast(problem_, uses_, counts_) : scheduler_.run(problem_, uses_);
      if (done || !unstall()) break;
    }
    started_.clear();
    for (int job = 0; job < count(uses_); ++job) started_.push_back(uses_[job] < counts_[job]);
    return supply(problem_.want);
  }

  bool supply(const Numbers& need) {
    Runs runs;
    if (!sketcher_.supply(problem_, need, scheduler_.stock(), runs)) return false;
    for (const Run run : runs) scheduler_.add(problem_, run);
    return true;
  }

  /// Supplies one use of a stalled job, and runs it.
  bool unstall() {
    for (int job = 0; job < count(uses_); ++job) {
      if (uses_[job] == 0) continue;
      Numbers need(problem_.items());
      problem_.regress({job, 1}, need);
      if (!supply(need)) continue;
      scheduler_.add(problem_, {job, 1});
      --uses_[job];
      return true;
    }
    return false;
  }

  /// Adds what was lacking to `spare`, and returns a job that is left over, or -1.
  int stalled(Numbers& spare) const {
    Numbers need = problem_.want;
    int suspect = -1;
    for (int job = 0; job < count(uses_); ++job) {
      if (uses_[job] == 0) continue;
      if (suspect < 0 || !started_[job]) suspect = job;
      for (const Flow flow : problem_.jobs[job].flows)
        need[flow.item] = std::max<Number>(need[flow.item], flow.needs);
    }
    for (int item = 0; item < count(need); ++item) {
      const Number lack = need[item] - scheduler_.stock()[item];
      if (lack > 0 && (suspect < 0 || problem_.want[item] < need[item])) spare[item] += lack;
    }
    return suspect;
  }

  Problem& problem_;
  Best& best_;
  Flags banned_;
  Flags started_;  // For each job, whether the last play ran it.
  Numbers counts_;
  Numbers uses_;  // What is left of the counts.
  Tableau program_;
  Scheduler scheduler_;
  Sketcher sketcher_;
};

}  // namespace

void round_counts(Problem& problem, Best& best) { Rounding(problem, best).run(); }

}  // namespace reeve::craft
