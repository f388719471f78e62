// What the rules of villagers must satisfy.
#include <set>

#include "base/util.hpp"
#include "world/fields/checker.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

constexpr int largest = limits::recipe_number;

/// Keeps the first fault that it is shown.
struct Inspector {
  const Rules& rules;
  Result<> verdict{};

  void expect(bool sound, const char* fault) {
    if (!sound && verdict) verdict = Error{fault};
  }
  void within(const char* what, std::int64_t value, std::int64_t low, std::int64_t high) {
    if (verdict) verdict = check_range(what, value, low, high);
  }
  void index(const char* what, int value, const auto& entries, int lowest = 0) {
    within(what, value, lowest, count(entries) - 1);
  }
  void work_kind(int kind) { index("a kind of work", kind, rules.village.work_kinds, -1); }
  void amounts(const std::vector<Amount>& all, std::int64_t most) {
    for (const Amount& amount : all) {
      index("an item", amount.item, rules.recipes.items);
      within("an item's count", amount.count, 1, most);
      expect(&*std::ranges::find(all, amount.item, &Amount::item) == &amount, "a list names an item twice");
    }
  }

  void recipe(const Recipe& recipe, const Practice& practice) {
    amounts(recipe.takes, largest);
    amounts(recipe.makes, largest);
    for (const int tool : recipe.tools) index("a tool", tool, rules.recipes.items);
    for (const AnyOf& choice : recipe.any_of) {
      expect(!choice.items.empty(), "a recipe takes any of no items");
      within("an item's count", choice.count, 1, largest);
      for (const int item : choice.items) index("an item", item, rules.recipes.items);
    }
    within("a recipe's time", recipe.time, 0, largest);
    index("a recipe's feature", practice.at, rules.features, -1);
    for (const int relief : practice.relieves) within("a relief", relief, 0, largest);
    work_kind(practice.work_kind);
    index("what a recipe sows", practice.sows, rules.features, -1);
    if (verdict) verdict = check_sowing(rules, practice);
  }

  void kinds(const VillageRules& village) {
    within("the load", village.load, 1, limits::load);
    within("the number of needs", count(village.needs), 0, limits::needs);
    within("the number of kinds of work", count(village.work_kinds), 0, limits::work_kinds);
    within("the villagers' pace", village.pace, 0, limits::pace);
    work_kind(village.hauling);
    for (const Need& need : village.needs) {
      within("a need's rate", need.rate, 1, largest);
      within("a need's limit", need.limit, 1, largest);
    }
    for (const ItemKind& kind : village.items) {
      index("an item", kind.item, rules.recipes.items);
      within("an item's weight", kind.weight, 0, limits::load);
      within("an item's wear", kind.wear, 0, largest);
    }
  }

  void features(const VillageRules& village) {
    for (const StationKind& station : village.stations) {
      index("a station's feature", station.feature, rules.features);
      within("a station's room", station.room, 1, largest);
    }
    for (const SourceKind& source : village.sources) {
      index("a source's feature", source.feature, rules.features);
      within("a source's stock", source.stock, 1, largest);
      within("a source's regrow", source.regrow, 0, largest);
      within("a source's ripens", source.ripens, 0, largest);
      expect(source.ripens == 0 || source.regrow == 0, "a source that ripens cannot also regrow");
    }
    for (const Building& building : village.buildings) {
      index("a building's feature", building.feature, rules.features);
      within("a building's work", building.work, 1, largest);
      amounts(building.takes, largest);
      amounts(building.salvage, largest);
      work_kind(building.work_kind);
      index("a building's rest", building.rest, rules.features, -1);
    }
  }
};

}  // namespace

Result<> check_sowing(const Rules& rules, const Practice& practice) {
  if (practice.sows < 0) return {};
  if (source_kind(rules, practice.sows) == nullptr) return Error{"what a recipe sows must be a source"};
  if (practice.at < 0 || source_kind(rules, practice.at) != nullptr)
    return Error{"a recipe that sows must be used at a feature that is no source, such as a field"};
  return {};
}

Result<> check_areas(const World& world) {
  std::vector<std::set<std::pair<Set, Set>>> mixes(world.players.size(), {{0, 0}});
  for (const Unit& unit : world.units) {
    mixes[unit.owner].insert(areas_of(world, unit));
    if (count(mixes[unit.owner]) > Traffic::most_classes)
      return Error{"a player's villagers may have at most " + std::to_string(Traffic::most_classes - 1) +
                   " different mixes of areas"};
  }
  return {};
}

Result<> check_village_rules(const Rules& rules) {
  Inspector inspector{rules};
  inspector.kinds(rules.village);
  inspector.features(rules.village);
  if (!has_villagers(rules)) return inspector.verdict;
  const int recipes = count(rules.recipes.recipes);
  inspector.expect(count(rules.units) == limits::kinds || rules.village.units >> count(rules.units) == 0,
                   "the villagers include a unit type that the rules do not have");
  inspector.within("the number of practices", count(rules.village.practices), recipes, recipes);
  for (int i = 0; i < recipes && inspector.verdict; ++i)
    inspector.recipe(rules.recipes.recipes[i], rules.village.practices[i]);
  return inspector.verdict;
}

}  // namespace reeve
