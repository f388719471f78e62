// Branch and bound (Land and Doig, 1960) on an operator-counting program (Pommerening and others, 2014): what
// is made, less what is taken, must cover what is wanted. The counts alone would let an axe fell the wood for
// its own handle, so the search also decides which tools are used and, only if that is not enough, in what
// order.
#include "craft/prover.hpp"

#include <map>

namespace reeve::craft {
namespace {

constexpr int deepest = 200;
constexpr int most_cuts = 8;

bool behind(const Job& job, int gate) {
  return std::ranges::find(job.flows, gate, &Flow::gate) != job.flows.end();
}

int first_fraction(const Tableau& program, auto&& variables) {
  for (const int variable : variables) {
    if (!program.value(variable).whole()) return variable;
  }
  return -1;
}

void end_with(const Problem& problem, int item, Number least, Tableau& program, std::vector<Term>& terms) {
  terms.clear();
  for (const int maker : problem.item(item).makers) terms.push_back({maker, problem.jobs[maker].net(item)});
  for (const int user : problem.item(item).users) {
    if (const Number net = problem.jobs[user].net(item); net < 0) terms.push_back({user, net});
  }
  program.at_least(terms, least - problem.have[item]);
}

}  // namespace

void count_jobs(const Problem& problem, std::span<const Number> want, Tableau& program) {
  Numbers times;
  for (const Job& job : problem.jobs) times.push_back(job.time);
  program.reset(times);
  std::vector<Term> terms;
  for (int item = 0; item < problem.items(); ++item) {
    if (want[item] > problem.have[item] || problem.item(item).consumed)
      end_with(problem, item, want[item], program, terms);
  }
}

Number Prover::prove(Problem& problem, Best& best) {
  problem_ = &problem;
  best_ = &best;
  unsettled_ = never;
  Branch root{.gates = std::vector(problem.gates.size(), Use::undecided)};
  count_jobs(problem, problem.want, root.program);
  add_sums(root);
  search(root);
  return std::min(unsettled_, best.time);
}

// Where jobs stand in for each other, as the planks of a dozen woods do, making one whole only moves the
// fraction to the next. So their sum is made whole first.
void Prover::add_sums(Branch& root) {
  std::map<std::vector<int>, std::vector<Term>> alike;
  std::vector<int> jobs;
  priorities_.clear();
  for (auto item = problem_->order.rbegin(); item != problem_->order.rend(); ++item) {
    terms_.clear();
    for (const int maker : problem_->item(*item).makers) {
      const Job& job = problem_->jobs[maker];
      terms_.push_back({maker, job.net(*item)});
      if (contains(jobs, maker)) continue;
      jobs.push_back(maker);
      alike[{job.time, static_cast<int>(job.net(*item)), count(job.flows)}].push_back({maker, 1});
    }
    if (!terms_.empty())
      priorities_.push_back(count(terms_) > 1 ? root.program.add_sum(terms_) : terms_[0].variable);
  }
  std::vector<int> sums;
  for (const auto& [shape, terms] : alike) {
    if (count(terms) > 2) sums.push_back(root.program.add_sum(terms));
  }
  priorities_.insert(priorities_.begin(), sums.begin(), sums.end());
  priorities_.insert(priorities_.end(), jobs.begin(), jobs.end());
}

// A split searches one side on a copy, and leaves the other in `branch`.
void Prover::search(Branch& branch) {
  do {
    const auto outcome = branch.program.solve(best_->time, problem_->budget);
    if (outcome == Tableau::Outcome::hopeless) return;
    if (outcome == Tableau::Outcome::gave_up || ++branch.depth > deepest || !read_uses(branch)) {
      unsettled_ = std::min(unsettled_, branch.bound);
      return;
    }
    branch.bound = branch.program.cost().ceiling();
  } while (divide(branch));
}

// Rounds up. False if the plan would be past the limit.
bool Prover::read_uses(const Branch& branch) {
  uses_.resize(problem_->jobs.size());
  Number total = 0;
  for (int job = 0; job < count(uses_) && total <= limits::plan_uses; ++job) {
    total += uses_[job] = branch.program.value(job).ceiling();
  }
  return total <= limits::plan_uses;
}

int Prover::undecided_gate(const Branch& branch) const {
  for (int job = 0; job < count(uses_); ++job) {
    if (uses_[job] == 0) continue;
    for (const Flow flow : problem_->jobs[job].flows) {
      if (flow.gate >= 0 && branch.gates[flow.gate] == Use::undecided) return flow.gate;
    }
  }
  return -1;
}

// False when nothing of the branch is left to search.
bool Prover::divide(Branch& branch) {
  if (const int gate = undecided_gate(branch); gate >= 0) {
    split_gate(branch, gate);
    return true;
  }
  int fraction = first_fraction(branch.program, priorities_);
  scheduler_.start(*problem_);
  const bool opened = scheduler_.open_gates(*problem_, uses_, branch.stages);
  if (opened && fraction < 0 && scheduler_.run(*problem_, uses_)) {
    scheduler_.finish(*problem_, *best_);
    return false;
  }
  if ((!opened || fraction < 0) && contains(branch.gates, Use::used)) {
    split_order(branch);
    return false;
  }
  for (const Share share : branch.shares) {
    if (fraction < 0 && !branch.program.value(share.variable).whole()) fraction = share.variable;
  }
  if (fraction >= 0) {
    split_number(branch, fraction);
    return true;
  }
  if (!run_by_stages(branch)) unsettled_ = std::min(unsettled_, branch.bound);
  return false;
}

bool Prover::run_by_stages(const Branch& branch) {
  read_uses(branch);
  scheduler_.start(*problem_);
  for (const int gate : branch.stages) {
    Numbers stage(uses_.size());
    for (const Share share : branch.shares) {
      if (share.gate == gate)
        uses_[share.job] -= stage[share.job] = branch.program.value(share.variable).floor();
    }
    if (!scheduler_.run(*problem_, stage)) return false;
  }
  if (!scheduler_.run(*problem_, uses_)) return false;
  scheduler_.finish(*problem_, *best_);
  return true;
}

void Prover::split_gate(Branch& branch, int gate) {
  Branch with = branch;
  decide(with, gate, Use::used);
  search(with);
  decide(branch, gate, Use::unused);
}

void Prover::split_number(Branch& branch, int variable) {
  if (branch.cuts < most_cuts && branch.program.cut(variable)) {
    ++branch.cuts;
    return;
  }
  const Number fewer = branch.program.value(variable).floor();
  Branch more = branch;
  more.program.at_least(std::array{Term{variable, 1}}, fewer + 1);
  search(more);
  branch.program.at_least(std::array{Term{variable, -1}}, -fewer);
}

// One side for each gate that could be the next to open.
void Prover::split_order(const Branch& branch) {
  for (const Use kind : {Use::used, Use::undecided}) {
    for (int gate = 0; gate < count(branch.gates) && branch.bound < best_->time; ++gate) {
      if (branch.gates[gate] != kind) continue;
      Branch next = branch;
      if (!add_stage(next, gate)) continue;
      if (kind == Use::undecided) decide(next, gate, Use::used);
      next.gates[gate] = Use::staged;
      search(next);
    }
  }
}

void Prover::decide(Branch& branch, int gate, Use use) {
  branch.gates[gate] = use;
  const auto [item, held] = problem_->gates[gate];
  terms_.clear();
  for (const int user : problem_->item(item).users) {
    if (behind(problem_->jobs[user], gate)) terms_.push_back({user, use == Use::used ? 1 : -1});
  }
  branch.program.at_least(terms_, use == Use::used ? 1 : 0);
  if (use != Use::used) return;
  terms_.clear();
  for (const int maker : problem_->item(item).makers) {
    if (!behind(problem_->jobs[maker], gate)) terms_.push_back({maker, problem_->jobs[maker].net(item)});
  }
  branch.program.at_least(terms_, held - problem_->have[item]);
  keep_remainder(branch, item, held);
}

// Once an item has been held, what the last job to take some gives back is still there at the end.
void Prover::keep_remainder(Branch& branch, int item, Number held) {
  Number remainder = held;
  for (const int user : problem_->item(item).users) {
    const Flow flow = *std::ranges::find(problem_->jobs[user].flows, item, &Flow::item);
    if (flow.net < 0) remainder = std::min<Number>(remainder, flow.needs + flow.net);
  }
  if (problem_->item(item).consumed && remainder > problem_->want[item])
    end_with(*problem_, item, remainder, branch.program, terms_);
}

// The jobs that are free to run and that supply the gate's item or what goes into it; `items` gets those.
// Any other job can as well wait for a later stage.
std::vector<int> Prover::stage_jobs(const Branch& branch, int gate, std::vector<int>& items) const {
  const auto locked = [&](Flow flow) { return flow.gate >= 0 && branch.gates[flow.gate] != Use::staged; };
  std::vector<int> jobs;
  items = {problem_->gates[gate].item};
  for (int i = 0; i < count(items); ++i) {
    for (const int maker : problem_->item(items[i]).makers) {
      const Job& job = problem_->jobs[maker];
      if (contains(jobs, maker) || std::ranges::any_of(job.flows, locked)) continue;
      jobs.push_back(maker);
      for (const Flow flow : job.flows) {
        if (flow.net < 0 && !contains(items, flow.item)) items.push_back(flow.item);
      }
    }
  }
  return jobs;
}

// Sets apart the uses that come before the gate opens. False if none can open it.
bool Prover::add_stage(Branch& branch, int gate) {
  problem_->budget.spend(problem_->size);
  std::vector<int> items;
  const std::vector<int> jobs = stage_jobs(branch, gate, items);
  const auto supplies = [&](Share share) { return problem_->jobs[share.job].net(items[0]) > 0; };
  if (jobs.empty() && std::ranges::none_of(branch.shares, supplies)) return false;
  branch.stages.push_back(gate);
  int variable = branch.program.add_variables(count(jobs));
  for (const int job : jobs) {
    branch.shares.push_back({variable++, job, gate});
    terms_ = {{job, 1}};
    for (const Share share : branch.shares) {
      if (share.job == job) terms_.push_back({share.variable, -1});
    }
    branch.program.at_least(terms_, 0);
  }
  for (const int item : items) {
    terms_.clear();
    for (const Share share : branch.shares) {
      if (const Number net = problem_->jobs[share.job].net(item); net != 0)
        terms_.push_back({share.variable, net});
    }
    branch.program.at_least(terms_,
                            (item == items[0] ? problem_->gates[gate].count : 0) - problem_->have[item]);
  }
  return true;
}

}  // namespace reeve::craft
