// The crafting planner on the workshop puzzles, beside a plain search, and on every item of Minecraft.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "clock.hpp"
#include "reeve/io/games.hpp"

namespace {

using namespace reeve;
using Stock = std::vector<std::int64_t>;

std::vector<Amount> amounts_in(std::string text, const RecipeBook& book) {
  std::ranges::replace_if(text, [](char c) { return c == '=' || c == ','; }, ' ');
  std::istringstream in(text);
  std::vector<Amount> amounts;
  std::string name;
  for (std::int64_t count = 0; in >> name >> count;) {
    amounts.push_back({static_cast<int>(std::ranges::find(book.items, name) - book.items.begin()), count});
  }
  return amounts;
}

bool holds(const Stock& stock, const std::vector<Amount>& amounts) {
  return std::ranges::all_of(amounts, [&](Amount amount) { return stock[amount.item] >= amount.count; });
}

bool use(const Recipe& recipe, Stock& stock) {
  if (!holds(stock, recipe.takes)) return false;
  if (std::ranges::any_of(recipe.tools, [&](int tool) { return stock[tool] == 0; })) return false;
  for (const auto [item, count] : recipe.takes) stock[item] -= count;
  for (const auto [item, count] : recipe.makes) stock[item] += count;
  return true;
}

Stock start_of(const RecipeBook& book, const CraftQuery& query) {
  Stock stock(book.items.size());
  for (const auto [item, count] : query.have) stock[item] += count;
  return stock;
}

bool works(const RecipeBook& book, const CraftQuery& query, const CraftPlan& plan) {
  Stock stock = start_of(book, query);
  for (const CraftStep& step : plan.steps) {
    for (int i = 0; i < step.times; ++i) {
      if (!use(book.recipes[step.recipe], stock)) return false;
    }
  }
  return holds(stock, query.want);
}

/// The peer: Dijkstra's algorithm over stocks, as goal-oriented action planners search. It gets one second.
std::string plain_search(const RecipeBook& book, const CraftQuery& query) {
  const double start = cpu_milliseconds();
  std::set<std::pair<std::int64_t, Stock>> open{{0, start_of(book, query)}};
  std::set<Stock> closed;
  while (!open.empty() && (closed.size() % 256 != 0 || cpu_milliseconds() < start + 1000)) {
    const auto [time, stock] = open.extract(open.begin()).value();
    if (holds(stock, query.want)) return fmt::format("{:.2f}", cpu_milliseconds() - start);
    if (!closed.insert(stock).second) continue;
    for (const Recipe& recipe : book.recipes) {
      if (Stock next = stock; use(recipe, next)) open.emplace(time + recipe.time, next);
    }
  }
  return "over 1000";
}

void workshop(const RecipeBook& book, const std::string& table) {
  std::ifstream in(table);
  std::string have, want, cost, length;
  std::getline(in, have);
  const auto row = [](const auto&... cells) { fmt::print("{:<20}{:>6}{:>6}{:>8}{:>8.4}{:>18}\n", cells...); };
  row("goal", "best", "time", "proved", "ms", "plain search, ms");
  while (in >> have >> want >> cost >> length) {
    const CraftQuery query{.want = amounts_in(want, book), .have = amounts_in(have, book)};
    // Untimed, or the planner would pay for tidying the heap that the peer left.
    static_cast<void>(CraftPlanner(book).plan(query));
    const double start = cpu_milliseconds();
    const CraftPlan plan = CraftPlanner(book).plan(query);
    const double taken = cpu_milliseconds() - start;
    row(want, cost, plan.time, plan.optimal && works(book, query, plan), taken, plain_search(book, query));
  }
}

void every_item(const RecipeBook& book, int amount) {
  int valid = 0, proved = 0, refused = 0;
  std::vector<double> times;
  CraftPlanner planner(book);
  for (int item = 0; item < std::ssize(book.items); ++item) {
    const CraftQuery query{.want = {{item, amount}}};
    const double start = cpu_milliseconds();
    const CraftPlan& plan = planner.plan(query);
    times.push_back(cpu_milliseconds() - start);
    valid += plan.status == Status::reached && works(book, query, plan);
    proved += plan.optimal;
    refused += plan.status == Status::unreachable && !plan.missing.empty();
  }
  std::ranges::sort(times);
  fmt::print(
      "Minecraft, {} of each of {} items: {} valid plans ({} proved optimal), {} proved refusals; "
      "median {:.2f} ms, slowest {:.1f} ms\n",
      amount, times.size(), valid, proved, refused, times[times.size() / 2], times.back());
}

}  // namespace

int main() {
  const char* data = std::getenv("REEVE_DATA");
  if (data == nullptr) {
    fmt::print("Skipped: REEVE_DATA is not set.\n");
    return 0;
  }
  const std::string folder = std::string(data) + "/crafting/";
  const Result<Rules> small = read_rules(folder + "workshop.toml");
  const Result<Rules> large = read_rules(folder + "minecraft.toml");
  if (!small || !large) {
    fmt::print(stderr, "{}\n", (small ? large : small).error().message());
    return 2;
  }
  workshop(small->recipes, folder + "workshop-optimal.tsv");
  for (const int amount : {1, 1000}) every_item(large->recipes, amount);
}
