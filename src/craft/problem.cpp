// Cycles are found as strongly connected components, by Kosaraju's two passes (Sharir, 1981).
#include "craft/problem.hpp"

namespace reeve::craft {
namespace {

std::vector<Flow> flows_of(const Recipe& recipe) {
  std::vector<Flow> flows;
  const auto flow = [&](int item) -> Flow& {
    const auto found = std::ranges::find(flows, item, &Flow::item);
    return found != flows.end() ? *found : flows.emplace_back(Flow{.item = item});
  };
  const auto checked = [](Amount amount) {
    REEVE_ASSERT(amount.count >= 0 && amount.count <= limits::recipe_number);
    return static_cast<int>(amount.count);
  };
  for (const Amount taken : recipe.takes) flow(taken.item).needs += checked(taken);
  for (Flow& taken : flows) taken.net = -taken.needs;
  for (const int tool : recipe.tools) flow(tool).needs = std::max(flow(tool).needs, 1);
  for (const Amount made : recipe.makes) flow(made.item).net += checked(made);
  return flows;
}

}  // namespace

Number Job::net(int item) const {
  const auto found = std::ranges::find(flows, item, &Flow::item);
  return found == flows.end() ? 0 : found->net;
}

bool covers(std::span<const Number> stock, std::span<const Number> need) {
  return std::ranges::equal(stock, need, std::greater_equal{});
}

Problem::Problem(const RecipeBook& book)
    : book_makers_(book.items.size()),
      local_(book.items.size(), -1),
      included_(book.recipes.size()),
      items_(book.items.size()) {
  std::size_t flows = 0;
  for (const Recipe& recipe : book.recipes) {
    for (const Flow flow : book_flows_.emplace_back(flows_of(recipe))) {
      REEVE_ASSERT(flow.item >= 0 && flow.item < count(book.items));
      if (flow.net > 0) book_makers_[flow.item].push_back(count(book_times_));
      ++flows;
    }
    book_times_.push_back(recipe.time);
  }
  flows_.resize(flows);
}

void Problem::pose(const CraftQuery& query) {
  for (int i = 0; i < items(); ++i) local_[items_[i].in_book] = -1;
  for (const Job& job : jobs) included_[job.recipe] = false;
  jobs.clear();
  have.clear();
  budget = query.budget;

  for (const Amount wanted : query.want) include(wanted.item);
  for (int i = 0; i < items(); ++i) include_makers(items_[i].in_book, query);
  want.assign(items(), 0);
  const auto add = [&](const std::vector<Amount>& amounts, Numbers& totals) {
    for (const auto [item, amount] : amounts) {
      REEVE_ASSERT(item >= 0 && item < count(local_) && amount >= 0 && amount <= limits::craft_amount);
      if (local_[item] >= 0) totals[local_[item]] += amount;
    }
  };
  add(query.want, want);
  add(query.have, have);
  link_jobs();
  sort_items();
  find_cycles();
  find_gates();
  budget.spend(size);
}

int Problem::include(int book_item) {
  REEVE_ASSERT(book_item >= 0 && book_item < count(local_));
  if (local_[book_item] >= 0) return local_[book_item];
  Item& item = items_[items()];
  item.in_book = book_item;
  item.makers.clear();
  item.users.clear();
  item.gates.clear();
  item.cycle = -1;
  item.cyclic = item.consumed = false;
  have.push_back(0);
  return local_[book_item] = items() - 1;
}

void Problem::include_makers(int book_item, const CraftQuery& query) {
  for (const int recipe : book_makers_[book_item]) {
    const int time = (recipe < count(query.times) ? query.times : book_times_)[recipe];
    REEVE_ASSERT(time >= CraftQuery::forbidden && time <= limits::recipe_number);
    if (time == CraftQuery::forbidden || included_[recipe]) continue;
    included_[recipe] = true;
    jobs.push_back({.recipe = recipe, .time = time});
    for (const Flow flow : book_flows_[recipe]) {
      if (flow.needs > 0) include(flow.item);
    }
  }
}

void Problem::link_jobs() {
  auto next = flows_.begin();
  for (int j = 0; j < count(jobs); ++j) {
    const auto first = next;
    for (Flow flow : book_flows_[jobs[j].recipe]) {
      flow.item = local_[flow.item];
      if (flow.item < 0) continue;
      if (flow.net > 0) items_[flow.item].makers.push_back(j);
      if (flow.needs > 0) items_[flow.item].users.push_back(j);
      if (flow.net < 0) items_[flow.item].consumed = true;
      *next++ = flow;
    }
    jobs[j].flows = {first, next};
  }
  size = 1 + (items() + static_cast<int>(next - flows_.begin())) / 4;
}

// Depth first through ingredients. A complemented entry on the stack is an item whose ingredients are done.
void Problem::sort_items() {
  order.clear();
  seen_.assign(items(), false);
  for (int i = items() - 1; i >= 0; --i) stack_.push_back(i);
  while (!stack_.empty()) {
    const int top = stack_.back();
    stack_.pop_back();
    if (top < 0) order.push_back(~top);
    if (top < 0 || seen_[top]) continue;
    seen_[top] = true;
    stack_.push_back(~top);
    for (const int maker : items_[top].makers) {
      for (const Flow flow : jobs[maker].flows) {
        if (flow.net < 0) stack_.push_back(flow.item);
      }
    }
  }
}

void Problem::find_cycles() {
  for (int place = items() - 1; place >= 0; --place) {
    const int root = order[place];
    if (items_[root].cycle >= 0) continue;
    items_[root].cycle = place;
    for (stack_.push_back(root); !stack_.empty();) {
      const int ingredient = stack_.back();
      stack_.pop_back();
      for (const int user : items_[ingredient].users) {
        if (jobs[user].net(ingredient) >= 0) continue;
        for (const Flow flow : jobs[user].flows) {
          if (flow.net <= 0 || items_[flow.item].cycle >= 0) continue;
          items_[flow.item].cycle = place;
          items_[flow.item].cyclic = items_[root].cyclic = true;
          stack_.push_back(flow.item);
        }
      }
    }
  }
}

void Problem::find_gates() {
  gates.clear();
  for (const Job& job : jobs) {
    for (Flow& flow : job.flows) {
      Item& item = items_[flow.item];
      if (flow.needs > 0 && flow.net > 0) item.cyclic = true;
      const auto feeds_back = [&](Flow made) {
        return made.net > 0 && items_[made.item].cycle == item.cycle;
      };
      flow.returns = flow.needs > 0 && std::ranges::any_of(job.flows, feeds_back);
      if (flow.needs <= have[flow.item] || (!flow.borrows() && !flow.returns)) continue;
      const auto same =
          std::ranges::find(item.gates, flow.needs, [&](int gate) { return gates[gate].count; });
      flow.gate = same == item.gates.end() ? count(gates) : *same;
      if (flow.gate < count(gates)) continue;
      item.gates.push_back(flow.gate);
      gates.push_back({flow.item, flow.needs});
    }
  }
}

bool Problem::has_cycles() const {
  const auto returns = [](Flow flow) { return flow.returns || (flow.net < 0 && flow.borrows()); };
  return std::ranges::any_of(jobs, [&](const Job& job) { return std::ranges::any_of(job.flows, returns); });
}

Number Problem::time(const Runs& runs) const {
  Number total = 0;
  for (const Run run : runs) total += run.times * jobs[run.job].time;
  return total;
}

void Problem::apply(Run run, Numbers& stock) const {
  for (const Flow flow : jobs[run.job].flows) stock[flow.item] += run.times * flow.net;
}

void Problem::regress(Run run, Numbers& need) const {
  for (const Flow flow : jobs[run.job].flows) need[flow.item] = flow.before(need[flow.item], run.times);
}

}  // namespace reeve::craft
