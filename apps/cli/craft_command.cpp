#include <charconv>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "base/spelling.hpp"
#include "base/util.hpp"
#include "command.hpp"
#include "memory.hpp"
#include "reeve/io/games.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::int64_t most_listed_steps = 10'000'000;

struct CraftArguments {
  std::string rules;
  std::vector<std::string> want;
  std::vector<std::string> have;
  std::int64_t budget = CraftQuery{}.budget.left;
  bool json = false;
};

/// Reads "ITEM=N", or "ITEM" for one.
Result<Amount> parse_amount(const std::string& text, const RecipeBook& book) {
  const std::size_t sign = text.rfind('=');
  const std::string name = text.substr(0, sign);
  const auto item = std::ranges::find(book.items, name);
  if (item == book.items.end()) return Error{unknown_name("item", name, book.items)};
  Amount amount{static_cast<int>(item - book.items.begin())};
  if (sign == std::string::npos) return amount;
  const char* end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data() + sign + 1, end, amount.count);
  if (failure == std::errc{} && stop == end && amount.count >= 0 && amount.count <= limits::craft_amount)
    return amount;
  return Error{fmt::format("\"{}\" needs a whole number from 0 to the limit of {}, as in {}=3", text,
                           limits::craft_amount, name)};
}

Result<> parse_amounts(const std::vector<std::string>& texts, const RecipeBook& book,
                       std::vector<Amount>& amounts) {
  for (const std::string& text : texts) {
    if (text.empty()) continue;
    const Result<Amount> amount = parse_amount(text, book);
    REEVE_TRY(amount);
    amounts.push_back(*amount);
  }
  return {};
}

Json by_name(const std::vector<Amount>& amounts, const RecipeBook& book) {
  Json counts = Json::object();
  for (const auto [item, amount] : amounts) counts[book.items[item]] = amount;
  return counts;
}

/// For each run of a recipe that has a choice: where in "steps" it starts, and what it takes.
Json picks_of(const CraftPlan& plan, const RecipeBook& book) {
  Json picks = Json::array();
  std::int64_t first = 0;
  for (const CraftStep& step : plan.steps) {
    if (!step.picks.empty())
      picks.push_back({{"step", first}, {"uses", step.times}, {"takes", by_name(step.picks, book)}});
    first += step.times;
  }
  return picks;
}

std::string in_words(const std::vector<Amount>& amounts, const RecipeBook& book) {
  std::vector<std::string> words;
  for (const auto [item, amount] : amounts) words.push_back(fmt::format("{} {}", amount, book.items[item]));
  return fmt::format("{}", fmt::join(words, ", "));
}

Result<> print_json(const CraftPlan& plan, const RecipeBook& book, double milliseconds) {
  std::int64_t uses = 0;
  for (const CraftStep& step : plan.steps) uses += step.times;
  if (uses > most_listed_steps) {
    return Error{fmt::format("the plan has {} steps, past the limit of {} for --json; the table has no limit",
                             uses, most_listed_steps)};
  }
  std::string head =
      json_text(Json{{"status", name(plan.status == Status::working ? Status::partial : plan.status)},
                     {"time", plan.time},
                     {"optimal", plan.optimal},
                     {"lower_bound", plan.lower_bound},
                     {"missing", by_name(plan.missing, book)},
                     {"picks", picks_of(plan, book)},
                     {"plan_ms", milliseconds}});
  // The steps are streamed into the object, since there may be millions.
  head.pop_back();
  show("{},\"steps\":[", head);
  for (const CraftStep& step : plan.steps) {
    const std::string quoted = json_text(Json(book.recipes[step.recipe].name));
    for (std::int64_t use = 0; use < step.times; ++use) fmt::print("{}{}", quoted, --uses > 0 ? "," : "");
  }
  show("]}}\n");
  return {};
}

void print_refusal(const CraftPlan& plan, const RecipeBook& book) {
  show("{}\n", plan.status == Status::unreachable ? "It cannot be made."
                                                  : "No plan was found within the budget and the limits.");
  if (!plan.missing.empty()) show("Missing: {}\n", in_words(plan.missing, book));
}

void print_table(const CraftPlan& plan, const RecipeBook& book) {
  if (plan.status != Status::reached) return print_refusal(plan, book);
  std::size_t width = 6;
  for (const CraftStep& step : plan.steps) width = std::max(width, book.recipes[step.recipe].name.size());
  if (!plan.steps.empty()) show("{:>6}  {:<{}}  {}\n", "uses", "recipe", width, "gives");
  for (const CraftStep& step : plan.steps) {
    const std::string reason =
        step.serves < 0 ? "" : ", for " + book.items[plan.steps[step.serves].gives.item];
    const std::string picks = step.picks.empty() ? "" : " (from " + in_words(step.picks, book) + ")";
    show("{:>6}  {:<{}}  {} {}{}{}\n", step.times, book.recipes[step.recipe].name, width, step.gives.count,
         book.items[step.gives.item], picks, reason);
  }
  show("Time {}, {}.\n", plan.time,
       plan.optimal ? "proved optimal" : fmt::format("and no plan takes less than {}", plan.lower_bound));
}

/// An item that one list of choices names, and nothing else does, may be a slip of the pen.
void note_strays(const RecipeBook& book) {
  std::vector<int> mentions(book.items.size());
  std::vector<std::string> made;
  for (const Recipe& recipe : book.recipes) {
    for (const Amount amount : recipe.takes) ++mentions[amount.item];
    for (const Amount amount : recipe.makes) made.push_back(book.items[amount.item]);
    for (const AnyOf& choice : recipe.any_of) {
      for (const int item : choice.items) ++mentions[item];
    }
  }
  for (const Recipe& recipe : book.recipes) {
    for (const AnyOf& choice : recipe.any_of) {
      for (const int item : choice.items) {
        const std::string& name = book.items[item];
        if (mentions[item] > 1 || contains(made, name)) continue;
        if (const std::optional<std::string> meant = near_miss(name, made))
          show_note(fmt::format(R"(nothing makes "{}", which "{}" can take; did you mean "{}"?)", name,
                                recipe.name, *meant));
      }
    }
  }
}

Result<Exit> craft(const CraftArguments& arguments) {
  const bool is_file =
      std::filesystem::is_regular_file(arguments.rules) && arguments.rules.find('/') == std::string::npos;
  blame_memory_on(fmt::format("the recipes of {} with a budget of {}", arguments.rules, arguments.budget));
  const Result<Rules> rules = read_rules(is_file ? "./" + arguments.rules : arguments.rules);
  REEVE_TRY(rules);
  const RecipeBook& book = rules->recipes;
  if (book.recipes.empty()) return Error{"there is no [[recipe]] in these rules", arguments.rules};
  note_strays(book);
  CraftQuery query{.budget = {arguments.budget}};
  REEVE_TRY(parse_amounts(arguments.want, book, query.want));
  REEVE_TRY(parse_amounts(arguments.have, book, query.have));
  const double start = cpu_milliseconds();
  CraftPlanner planner(book);
  const CraftPlan& plan = planner.plan(query);
  if (arguments.json) {
    REEVE_TRY(print_json(plan, book, cpu_milliseconds() - start));
  } else {
    print_table(plan, book);
  }
  return plan.status == Status::reached ? Exit::done : Exit::no_solution;
}

}  // namespace

Action craft_command(CLI::App& command) {
  const auto arguments = std::make_shared<CraftArguments>();
  command.description("Find the quickest way to make things from recipes");
  command.footer("Example:\n  reeve craft village --want wood=20,stone=10 --have stick=1");
  command.add_option("RULES", arguments->rules, "Built-in rules, a rules file or a file of recipes")
      ->required();
  command.add_option("--want", arguments->want, "ITEM=N,... to hold at the end")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->required();
  command.add_option("--have", arguments->have, "ITEM=N,... in hand at the start")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--budget", arguments->budget, "Work to spend on a better plan and its proof")
      ->check(CLI::Range(std::int64_t{0}, std::int64_t{1'000'000'000}))
      ->capture_default_str();
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return craft(*arguments); };
}

}  // namespace reeve::cli
