#include "craft/schedule.hpp"

namespace reeve::craft {
namespace {

// A cycle with a small seed goes round once for each run; past this, a plan is too long to hold.
constexpr int most_runs = 1 << 20;

}  // namespace

void Scheduler::start(const Problem& problem) {
  runs_.clear();
  stock_ = problem.have;
  open_.assign(problem.gates.size(), false);
}

bool Scheduler::unlocked(const Job& job) const {
  return std::ranges::all_of(job.flows, [&](Flow flow) { return flow.gate < 0 || open_[flow.gate]; });
}

Number Scheduler::possible(const Job& job, Number most) const {
  for (const Flow flow : job.flows) {
    const Number spare = stock_[flow.item] - flow.needs;
    if (spare < 0) return 0;
    if (flow.net < 0) most = std::min(most, 1 + spare / -flow.net);
  }
  return most;
}

// The first job that can run without eating a tool or seed that others still need; failing that, one use
// of the first that can run at all.
Run Scheduler::next_run(const Problem& problem, const Numbers& uses) const {
  Run reckless{.times = 0};
  for (const int index : pending_) {
    const Job& job = problem.jobs[index];
    const Number times = possible(job, uses[index]);
    Number safe = times;
    for (const Flow flow : job.flows) {
      if (flow.net < 0 && !flow.returns)
        safe = std::min(safe, (stock_[flow.item] - reserve_[flow.item]) / -flow.net);
    }
    if (safe > 0) return {index, safe};
    if (reckless.times == 0 && times > 0) reckless = {index, 1};
  }
  return reckless;
}

void Scheduler::add(const Problem& problem, Run run) {
  problem.apply(run, stock_);
  runs_.push_back(run);
}

bool Scheduler::run(Problem& problem, Numbers& uses) {
  pending_.clear();
  for (const int item : problem.order) {
    for (const int maker : problem.item(item).makers) {
      if (uses[maker] > 0 && !contains(pending_, maker)) pending_.push_back(maker);
    }
  }
  while (!pending_.empty() && !problem.budget.spent() && count(runs_) < most_runs) {
    problem.budget.spend(1 + count(pending_) / 2);
    reserve_.assign(problem.items(), 0);
    for (const int index : pending_) {
      for (const Flow flow : problem.jobs[index].flows) {
        if (!flow.borrows() && !flow.returns) continue;
        reserve_[flow.item] = std::max<Number>(reserve_[flow.item], flow.needs);
      }
    }
    const Run next = next_run(problem, uses);
    if (next.times == 0) break;
    add(problem, next);
    uses[next.job] -= next.times;
    if (uses[next.job] == 0) std::erase(pending_, next.job);
  }
  return pending_.empty();
}

bool Scheduler::run_abreast(Problem& problem, Numbers& uses, const Numbers& totals) {
  constexpr Number stride = 8;  // A run adds at most this part to a job's uses so far.
  const auto share_done = [&](int job) { return (totals[job] - uses[job]) * most_runs / totals[job]; };
  while (!problem.budget.spent() && count(runs_) < most_runs) {
    problem.budget.spend(1 + problem.size / 4);
    int last = -1;
    for (int job = 0; job < count(uses); ++job) {
      if (possible(problem.jobs[job], uses[job]) > 0 && (last < 0 || share_done(job) < share_done(last)))
        last = job;
    }
    if (last < 0) break;
    const Number most = std::min(uses[last], 1 + (totals[last] - uses[last]) / stride);
    add(problem, {last, possible(problem.jobs[last], most)});
    uses[last] -= runs_.back().times;
  }
  return std::ranges::count(uses, 0) == count(uses);
}

// Works back from the gate through unlocked jobs until nothing is short.
bool Scheduler::pick_share(Problem& problem, Gate gate, const Numbers& uses) {
  share_.assign(uses.size(), 0);
  balance_ = stock_;
  balance_[gate.item] -= gate.count;
  for (bool short_of_any = true; short_of_any;) {
    problem.budget.spend(1 + problem.size / 4);
    if (problem.budget.spent()) return false;
    short_of_any = false;
    for (auto item = problem.order.rbegin(); item != problem.order.rend(); ++item) {
      for (const int maker : problem.item(*item).makers) {
        if (balance_[*item] >= 0) break;
        const Job& job = problem.jobs[maker];
        if (uses[maker] == share_[maker] || !unlocked(job)) continue;
        const Number times =
            std::min(uses[maker] - share_[maker], divide_up(-balance_[*item], job.net(*item)));
        share_[maker] += times;
        problem.apply({maker, times}, balance_);
        short_of_any = true;
      }
      if (balance_[*item] < 0) return false;
    }
  }
  return true;
}

bool Scheduler::open(Problem& problem, int gate, Numbers& uses) {
  if (open_[gate] || !pick_share(problem, problem.gates[gate], uses)) return false;
  const int before = count(runs_);
  open_[gate] = run(problem, share_);
  for (int i = before; i < count(runs_); ++i) uses[runs_[i].job] -= runs_[i].times;
  return open_[gate];
}

bool Scheduler::open_gates(Problem& problem, Numbers& uses, std::span<const int> first) {
  closed_.assign(problem.gates.size(), false);
  for (int job = 0; job < count(uses); ++job) {
    for (const Flow flow : problem.jobs[job].flows) {
      if (uses[job] > 0 && flow.gate >= 0) closed_[flow.gate] = true;
    }
  }
  for (const int gate : first) {
    if (open(problem, gate, uses)) closed_[gate] = false;
  }
  for (bool progress = true; progress;) {
    progress = false;
    for (int gate = 0; gate < count(closed_); ++gate) {
      if (!closed_[gate] || !open(problem, gate, uses)) continue;
      closed_[gate] = false;
      progress = true;
    }
  }
  return !contains(closed_, char{true});
}

void Scheduler::finish(const Problem& problem, Best& best) {
  if (!covers(stock_, problem.want) || problem.time(runs_) >= best.time) return;
  best.runs = runs_;
  best.time = problem.time(runs_);
}

void Scheduler::explain(const Problem& problem, const Runs& runs, std::vector<CraftStep>& steps) {
  stock_ = problem.have;
  for (const Run run : runs) problem.apply(run, stock_);
  Numbers& need = balance_ = problem.want;
  next_user_.assign(problem.items(), -1);
  // The steps are gathered last first, so `serves` counts from the end until they are turned round.
  for (auto run = runs.rbegin(); run != runs.rend(); ++run) {
    problem.apply({run->job, -run->times}, stock_);
    const Job& job = problem.jobs[run->job];
    CraftStep step{.recipe = job.recipe, .times = 0};
    for (const Flow flow : job.flows) {
      const Number lack = need[flow.item] - stock_[flow.item];
      if (flow.net <= 0 || lack <= step.times * flow.net) continue;
      step.times = divide_up<Number>(lack, flow.net);
      step.gives = {problem.item(flow.item).in_book, step.times * flow.net};
      step.serves = next_user_[flow.item];
    }
    if (step.times == 0) continue;
    problem.regress({run->job, step.times}, need);
    for (const Flow flow : job.flows) {
      if (flow.needs > 0) next_user_[flow.item] = count(steps);
    }
    steps.push_back(step);
  }
  std::ranges::reverse(steps);
  for (CraftStep& step : steps) {
    if (step.serves >= 0) step.serves = count(steps) - 1 - step.serves;
  }
}

}  // namespace reeve::craft
