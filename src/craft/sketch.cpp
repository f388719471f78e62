// Each item gets its cheapest recipe by Knuth's generalization of Dijkstra's algorithm (1977), which never
// chooses a cycle; the amounts then follow as in a bill of materials.
#include "craft/sketch.hpp"

namespace reeve::craft {
namespace {

constexpr Number price_scale = 256;
constexpr Number dearest = Number{1} << 40;
constexpr int no_job = -1;

bool held_tool(Flow flow, const Numbers& stock) { return flow.net == 0 && stock[flow.item] >= flow.needs; }

// Which items to take as given when no recipe can go on, lowest first: those in hand, then the root causes.
int reluctance(const Item& item, bool in_hand) {
  if (item.makers.empty()) return in_hand ? 0 : 2;
  if (item.cyclic) return in_hand ? 1 : 3;
  return in_hand ? 4 : 5;
}
constexpr int reluctances = 6;

}  // namespace

void Sketcher::offer(const Problem& problem, int job, const Numbers& stock) {
  Number price = problem.jobs[job].time * price_scale;
  for (const Flow flow : problem.jobs[job].flows) {
    if (flow.needs > 0 && !held_tool(flow, stock)) {
      price = std::min(dearest, price + flow.needs * prices_[flow.item]);
    }
  }
  for (const Flow flow : problem.jobs[job].flows) {
    if (flow.net <= 0 || prices_[flow.item] != never) continue;
    offers_.push_back({problem.item(flow.item).cycle, price / flow.net, flow.item, job});
    std::ranges::push_heap(offers_, std::greater{});
  }
}

void Sketcher::settle(const Problem& problem, Offer chosen, const Numbers& stock) {
  if (prices_[chosen.item] != never) return;
  prices_[chosen.item] = chosen.price;
  if (chosen.job != no_job) choices_.push_back(chosen);
  for (const int user : problem.item(chosen.item).users) {
    const Flow flow = *std::ranges::find(problem.jobs[user].flows, chosen.item, &Flow::item);
    if (!held_tool(flow, stock) && --waiting_[user] == 0) offer(problem, user, stock);
  }
}

void Sketcher::choose_jobs(Problem& problem, const Numbers& stock) {
  problem.budget.spend(3 * problem.size);
  prices_.assign(problem.items(), never);
  waiting_.assign(problem.jobs.size(), 0);
  choices_.clear();
  for (int job = 0; job < count(problem.jobs); ++job) {
    for (const Flow flow : problem.jobs[job].flows)
      waiting_[job] += flow.needs > 0 && !held_tool(flow, stock);
    if (waiting_[job] == 0) offer(problem, job, stock);
  }
  const auto take_offers = [&] {
    while (!offers_.empty()) {
      std::ranges::pop_heap(offers_, std::greater{});
      const Offer cheapest = offers_.back();
      offers_.pop_back();
      settle(problem, cheapest, stock);
    }
  };
  take_offers();
  for (int rank = 0; rank < reluctances && count(choices_) < problem.items(); ++rank) {
    for (const int item : problem.order) {
      if (reluctance(problem.item(item), stock[item] > 0) != rank) continue;
      settle(problem, {.price = stock[item] > 0 ? 0 : price_scale, .item = item, .job = no_job}, stock);
      take_offers();
    }
  }
}

// Adds the runs that meet `need_`, and leaves there what they need at the start.
bool Sketcher::explode(Problem& problem, const std::vector<Offer>& choices, Numbers& stock, Runs& runs) {
  problem.budget.spend(problem.size);
  const int first = count(runs);
  Number uses = 0;
  for (const Run run : runs) uses += run.times;
  for (auto choice = choices.rbegin(); choice != choices.rend(); ++choice) {
    const Number lack = need_[choice->item] - stock[choice->item];
    if (lack <= 0) continue;
    const Run run{choice->job, divide_up(lack, problem.jobs[choice->job].net(choice->item))};
    uses += run.times;
    if (uses > limits::plan_uses) {
      need_ = stock;
      return false;
    }
    problem.regress(run, need_);
    runs.push_back(run);
  }
  if (!covers(stock, need_)) return false;
  std::reverse(runs.begin() + first, runs.end());
  for (int i = first; i < count(runs); ++i) problem.apply(runs[i], stock);
  return true;
}

bool Sketcher::supply(Problem& problem, const Numbers& need, const Numbers& stock, Runs& runs) {
  stock_ = stock;
  need_ = need;
  runs.clear();
  choose_jobs(problem, stock_);
  return explode(problem, choices_, stock_, runs);
}

void Sketcher::sketch(Problem& problem, Best& best, std::vector<Amount>& missing) {
  if (supply(problem, problem.want, problem.have, trial_)) {
    best.runs = trial_;
    best.time = problem.time(trial_);
    return;
  }
  for (const int item : problem.order) {
    if (need_[item] > stock_[item])
      missing.push_back({problem.item(item).in_book, need_[item] - stock_[item]});
  }
}

bool Sketcher::make_tool(Problem& problem, Gate tool, Numbers& stock, Runs& runs) {
  need_.assign(problem.items(), 0);
  need_[tool.item] = tool.count;
  return explode(problem, tool_choices_, stock, runs);
}

void Sketcher::invest(Problem& problem, Best& best) {
  stock_ = problem.have;
  invested_.clear();
  for (int round = 0; round < count(problem.gates) && !problem.budget.spent(); ++round) {
    choose_jobs(problem, stock_);
    tool_choices_ = choices_;
    const Gate* chosen = nullptr;
    Number quickest = never;
    for (const Gate& tool : problem.gates) {
      if (stock_[tool.item] >= tool.count || problem.item(tool.item).cyclic || problem.budget.spent())
        continue;
      trial_stock_ = stock_;
      trial_ = invested_;
      if (!make_tool(problem, tool, trial_stock_, trial_)) continue;
      choose_jobs(problem, trial_stock_);
      need_ = problem.want;
      if (!explode(problem, choices_, trial_stock_, trial_) || problem.time(trial_) >= quickest) continue;
      chosen = &tool;
      quickest = problem.time(trial_);
      if (quickest < best.time) {
        best.runs = trial_;
        best.time = quickest;
      }
    }
    if (chosen == nullptr || quickest > best.time) return;
    make_tool(problem, *chosen, stock_, invested_);
  }
}

}  // namespace reeve::craft
