#include "reeve/craft.hpp"

#include <map>
#include <set>

#include "base/util.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using Stock = std::vector<std::int64_t>;

Stock stock_of(const RecipeBook& book, const std::vector<Amount>& amounts) {
  Stock stock(book.items.size());
  for (const auto [item, amount] : amounts) stock[item] += amount;
  return stock;
}

bool holds(const Stock& stock, const Stock& want) {
  return std::ranges::equal(stock, want, std::greater_equal{});
}

bool use(const Recipe& recipe, Stock& stock) {
  if (std::ranges::any_of(recipe.tools, [&](int tool) { return stock[tool] == 0; })) return false;
  for (const auto [item, amount] : recipe.takes) {
    if ((stock[item] -= amount) < 0) return false;
  }
  for (const auto [item, amount] : recipe.makes) stock[item] += amount;
  return true;
}

void expect_valid(const RecipeBook& book, const CraftQuery& query, const CraftPlan& plan) {
  ASSERT_EQ(plan.status, Status::reached);
  Stock stock = stock_of(book, query.have);
  std::int64_t time = 0;
  for (const CraftStep& step : plan.steps) {
    std::int64_t unpicked = 0;
    for (const AnyOf& choice : book.recipes[step.recipe].any_of) {
      unpicked += choice.count * step.times;
      for (const auto [item, amount] : step.picks) {
        if (!contains(choice.items, item)) continue;
        ASSERT_GE(stock[item] -= amount, 0);
        unpicked -= amount;
      }
    }
    ASSERT_EQ(unpicked, 0);
    for (int i = 0; i < step.times; ++i) ASSERT_TRUE(use(book.recipes[step.recipe], stock));
    time += step.times * book.recipes[step.recipe].time;
  }
  EXPECT_TRUE(holds(stock, stock_of(book, query.want)));
  EXPECT_EQ(plan.time, time);
}

constexpr std::int64_t no_plan = -1;

/// Dijkstra's algorithm over every stock. Nothing if there are too many.
std::optional<std::int64_t> exhaustive(const RecipeBook& book, const CraftQuery& query) {
  std::set<std::pair<std::int64_t, Stock>> open{{0, stock_of(book, query.have)}};
  std::set<Stock> closed;
  const Stock want = stock_of(book, query.want);
  while (!open.empty() && closed.size() < 300) {
    const auto [time, stock] = open.extract(open.begin()).value();
    if (holds(stock, want)) return time;
    if (!closed.insert(stock).second) continue;
    for (const Recipe& recipe : book.recipes) {
      if (Stock next = stock; use(recipe, next)) open.emplace(time + recipe.time, next);
    }
  }
  return open.empty() ? std::optional(no_plan) : std::nullopt;
}

std::vector<Amount> random_amounts(Random& random, int items, int kinds, int most) {
  std::vector<Amount> amounts(kinds);
  for (Amount& amount : amounts) amount = {random.below(items), random.between(1, most)};
  return amounts;
}

/// With cycles, by-products, steps that take no time and tools that are also ingredients.
RecipeBook random_book(Random& random) {
  RecipeBook book{std::vector<std::string>(random.between(2, 6)), std::vector<Recipe>(random.between(2, 9))};
  const int items = count(book.items);
  for (Recipe& recipe : book.recipes) {
    recipe.takes = random_amounts(random, items, random.below(3), 3);
    recipe.makes = random_amounts(random, items, random.chance(20) ? 2 : 1, 4);
    while (random.chance(30)) recipe.tools.push_back(random.below(items));
    recipe.time = random.chance(3) ? 0 : random.between(1, 9);
  }
  return book;
}

void expect_agreement(int seed, int& compared) {
  SCOPED_TRACE(seed);
  Random random{static_cast<std::uint64_t>(seed)};
  const RecipeBook book = random_book(random);
  CraftQuery query{.want = random_amounts(random, count(book.items), random.between(1, 2), 5),
                   .have = random_amounts(random, count(book.items), random.below(3), 4)};
  CraftPlanner planner(book);
  const CraftPlan plan = planner.plan(query);
  if (const auto quickest = exhaustive(book, query)) {
    ++compared;
    EXPECT_EQ(plan.status == Status::unreachable ? no_plan : plan.time, *quickest);
    EXPECT_EQ(plan.optimal, *quickest != no_plan);
  }
  if (plan.status != Status::reached) {
    query.have.insert(query.have.end(), plan.missing.begin(), plan.missing.end());
    expect_valid(book, query, planner.plan(query));
  } else {
    expect_valid(book, query, plan);
  }
}

TEST(Craft, AgreesWithExhaustiveSearchOnRandomBooks) {
  int compared = 0;
  for (int seed = 0; seed < 200; ++seed) expect_agreement(seed, compared);
  EXPECT_GT(compared, 100);
}

TEST(LongCraft, AgreesWithExhaustiveSearchOnManyRandomBooks) {
  int compared = 0;
  for (int seed = 200; seed < 1500; ++seed) expect_agreement(seed, compared);
  EXPECT_GT(compared, 700);
}

/// The same book with a recipe for each way to mix a choice of two items.
RecipeBook spelt_out(const RecipeBook& book) {
  RecipeBook plain{book.items, {}};
  for (Recipe recipe : book.recipes) {
    const std::vector<AnyOf> choices = std::exchange(recipe.any_of, {});
    if (choices.empty()) plain.recipes.push_back(recipe);
    for (int first = 0; !choices.empty() && first <= choices[0].count; ++first) {
      std::vector<Amount>& takes = plain.recipes.emplace_back(recipe).takes;
      takes.insert(takes.end(),
                   {{choices[0].items[0], first}, {choices[0].items[1], choices[0].count - first}});
    }
  }
  return plain;
}

TEST(Craft, AChoiceOfIngredientsIsAsGoodAsARecipeForEveryMix) {
  int mixed = 0;
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    RecipeBook book = random_book(random);
    const int items = count(book.items);
    for (Recipe& recipe : book.recipes) {
      const int first = random.below(items);
      if (recipe.tools.empty() && random.chance(60))
        recipe.any_of = {{{first, (first + 1) % items}, random.between(1, 3)}};
    }
    CraftQuery query{.want = random_amounts(random, items, 1, 6),
                     .have = random_amounts(random, items, 3, 3)};
    const CraftPlan plan = CraftPlanner(book).plan(query);
    if (const auto quickest = exhaustive(spelt_out(book), query))
      EXPECT_EQ(plan.status == Status::reached ? plan.time : no_plan, *quickest);
    mixed +=
        std::ranges::any_of(plan.steps, [](const CraftStep& step) { return step.picks.size() > 1; }) ? 1 : 0;
    query.have.insert(query.have.end(), plan.missing.begin(), plan.missing.end());
    expect_valid(book, query, CraftPlanner(book).plan(query));
  }
  EXPECT_GT(mixed, 0);
}

/// Adds a cycle that can go round for ever, and returns what it yields. It either returns some of what is
/// gathered for it, or lives on a seed that is in hand.
int add_cycle(Random& random, RecipeBook& book, CraftQuery& query) {
  const int seed = count(book.items);
  const int crop = seed + 1;
  const int yield = seed + 2;
  book.items.resize(seed + 3);
  const int sown = random.between(1, 6);
  const int grown = random.between(2, 50);
  const auto add = [&](std::vector<Amount> takes, std::vector<Amount> makes) {
    book.recipes.push_back(
        {.takes = std::move(takes), .makes = std::move(makes), .time = random.between(1, 500)});
  };
  if (random.chance(40)) {
    add({}, {{seed, 1}});
    add({{seed, sown + 1}}, {{seed, random.between(1, sown)}, {yield, grown}});
  } else {
    add({{seed, sown}}, {{crop, grown}});
    add({{crop, grown}}, {{seed, sown + random.below(2)}, {yield, random.between(1, 100)}});
    query.have.push_back({seed, sown * random.between(1, 5)});
  }
  return yield;
}

TEST(Craft, SeveralCyclesFeedOneProduct) {
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    RecipeBook book{{"product"}, {{.makes = {{0, 1}}}}};
    CraftQuery query{.want = {{0, random.between(1, 1000)}}};
    for (int cycles = random.between(2, 4); cycles > 0; --cycles) {
      const int yield = add_cycle(random, book, query);
      book.recipes[0].takes.push_back({yield, random.between(1, 12)});
    }
    const CraftPlan plan = CraftPlanner(book).plan(query);
    expect_valid(book, query, plan);
    EXPECT_TRUE(plan.optimal);
  }
}

TEST(Craft, ACycleIsNotStarvedByAnotherThatItFeeds) {
  enum : std::uint8_t { goal, ore, bar, slag, flux };
  const RecipeBook book{std::vector<std::string>(5),
                        {{.takes = {{flux, 6}, {goal, 6}}, .makes = {{slag, 9}, {flux, 8}}, .time = 23},
                         {.takes = {{bar, 3}}, .makes = {{goal, 10}}, .time = 93},
                         {.takes = {{slag, 2}, {bar, 4}}, .makes = {{ore, 12}}, .time = 95},
                         {.takes = {{ore, 1}}, .makes = {{bar, 2}}, .time = 97}}};
  const CraftQuery query{.want = {{goal, 532}}, .have = {{ore, 9}, {flux, 12}}};
  expect_valid(book, query, CraftPlanner(book).plan(query));
}

enum : int { stick, axe, wood, seed, gold };
enum : int { pick_up, make_axe, tear, fell, grow };

const RecipeBook woodland{{"stick", "axe", "wood", "seed", "gold"},
                          {{.name = "pick up", .makes = {{stick, 1}}, .time = 3},
                           {.name = "make axe", .takes = {{stick, 2}}, .makes = {{axe, 1}}, .time = 4},
                           {.name = "tear", .makes = {{wood, 1}}, .time = 4},
                           {.name = "fell", .tools = {axe}, .makes = {{wood, 1}}, .time = 1},
                           {.name = "grow", .takes = {{seed, 1}, {wood, 1}}, .makes = {{seed, 2}}}}};

CraftPlan planned(const CraftQuery& query) { return CraftPlanner(woodland).plan(query); }

TEST(Craft, AToolIsMadeOnlyWhenItPays) {
  EXPECT_THAT(planned({.want = {{wood, 3}}}).steps, testing::ElementsAre(CraftStep{tear, 3, {wood, 3}}));
  EXPECT_THAT(planned({.want = {{wood, 4}}}).steps,
              testing::ElementsAre(CraftStep{pick_up, 2, {stick, 2}, 1}, CraftStep{make_axe, 1, {axe, 1}, 2},
                                   CraftStep{fell, 4, {wood, 4}}));
}

TEST(Craft, ALargeAmountCostsNoMoreWorkThanASmallOne) {
  const CraftPlan plan = planned({.want = {{wood, limits::craft_amount}}});
  EXPECT_EQ(plan.time, limits::craft_amount + 10);
  EXPECT_TRUE(plan.optimal);
  EXPECT_LE(plan.work, 2 * planned({.want = {{wood, 20}}}).work);
}

TEST(Craft, ACycleMultipliesItsSeed) {
  const CraftQuery query{.want = {{seed, 1000}}, .have = {{seed, 1}}};
  expect_valid(woodland, query, planned(query));
  EXPECT_EQ(planned(query).time, 10 + 999 + 999);
  EXPECT_TRUE(planned(query).optimal);
}

TEST(Craft, ARefusalNamesWhatIsMissing) {
  const CraftPlan plan = planned({.want = {{seed, 5}, {gold, 2}, {wood, 1}}});
  EXPECT_EQ(plan.status, Status::unreachable);
  EXPECT_THAT(plan.missing, testing::UnorderedElementsAre(Amount{seed, 5}, Amount{gold, 2}));
}

TEST(Craft, WithoutABudgetThereIsAPlanButNoClaim) {
  const CraftQuery query{.want = {{wood, 50}}, .budget = {0}};
  expect_valid(woodland, query, planned(query));
  EXPECT_FALSE(planned(query).optimal);
}

TEST(Craft, EvenWithoutABudgetALargeYieldRepaysADearIngredient) {
  enum : std::uint8_t { food, berry, stew };
  const RecipeBook book{{"food", "berry", "stew"},
                        {{.name = "pick", .makes = {{berry, 1}}, .time = 1},
                         {.name = "cook", .takes = {{berry, 1}}, .makes = {{stew, 1}}, .time = 4},
                         {.name = "eat raw", .takes = {{berry, 1}}, .makes = {{food, 50}}, .time = 2},
                         {.name = "eat stew", .takes = {{stew, 1}}, .makes = {{food, 900}}, .time = 2}}};
  EXPECT_EQ(CraftPlanner(book).plan({.want = {{food, 600}}, .budget = {0}}).time, 7);
}

TEST(Craft, TheTimesOfAQueryReplaceThoseOfTheBook) {
  EXPECT_EQ(planned({.want = {{wood, 10}}, .times = {30, 4, 4, 1, 1}}).time, 40);
  EXPECT_EQ(planned({.want = {{wood, 1}}, .times = {3, 4, CraftQuery::forbidden, 1, 1}}).time, 11);
}

}  // namespace
}  // namespace reeve
