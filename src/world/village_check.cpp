// The villagers' part of `check` and `hash`.
#include "base/util.hpp"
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
    if (verdict && (value < low || value > high)) {
      verdict = Error{what + (" is " + std::to_string(value)) + ", but must be from " + std::to_string(low) +
                      " to " + std::to_string(high)};
    }
  }
  void index(const char* what, int value, const auto& entries, int lowest = 0) {
    within(what, value, lowest, count(entries) - 1);
  }
  void amounts(const std::vector<Amount>& all, std::int64_t most = limits::craft_amount) {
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
    within("a recipe's time", recipe.time, 0, largest);
    index("a recipe's feature", practice.at, rules.features, -1);
    for (const int relief : practice.relieves) within("a relief", relief, 0, largest);
  }

  void kinds(const VillageRules& village) {
    within("the load", village.load, 1, limits::load);
    within("the number of needs", count(village.needs), 0, limits::needs);
    for (const Need& need : village.needs) {
      within("a need's rate", need.rate, 1, largest);
      within("a need's limit", need.limit, 1, largest);
    }
    for (const ItemKind& kind : village.items) {
      index("an item", kind.item, rules.recipes.items);
      within("an item's weight", kind.weight, 0, limits::load);
      within("an item's wear", kind.wear, 0, largest);
    }
    for (const SourceKind& source : village.sources) {
      index("a source's feature", source.feature, rules.features);
      within("a source's stock", source.stock, 1, largest);
      within("a source's regrow", source.regrow, 0, largest);
    }
    for (const Building& building : village.buildings) {
      index("a building's feature", building.feature, rules.features);
      within("a building's work", building.work, 1, largest);
      amounts(building.takes, largest);
    }
  }

  void villager(const Villager& self) {
    within("a villager's hamlet", self.hamlet, 0, limits::units);
    for (const int level : self.needs) within("a need", level, 0, largest);
    amounts(self.pack);
    amounts(self.wear);
    index("a villager's recipe", self.recipe, rules.recipes.recipes, -1);
    within("a villager's progress", self.progress, 0, largest);
  }

  void hamlet(const Hamlet& hamlet, const Grid& grid) {
    expect(grid.contains(hamlet.store), "a store is off the map");
    amounts(hamlet.stock);
    amounts(hamlet.targets);
    for (const BuildingSite& site : hamlet.sites) {
      expect(grid.contains(site.tile), "a site is off the map");
      expect(
          site.tile != hamlet.store && std::ranges::count(hamlet.sites, site.tile, &BuildingSite::tile) == 1,
          "a site shares its tile with a store or another site");
      index("a site's building", site.building, rules.village.buildings);
      within("a site's progress", site.progress, 0, largest);
      amounts(site.delivered);
    }
  }

  void errand(const Errand& errand, const Grid& grid) {
    const int items = count(rules.recipes.items);
    const int buildings = count(rules.village.buildings);
    const std::array subjects{count(rules.recipes.recipes), items, items, buildings, items};
    const std::array goals{items, buildings, count(rules.village.needs), 1};
    within("an errand's subject", errand.what, 0, subjects[static_cast<int>(errand.deed)] - 1);
    within("an errand's count", errand.count, 1, limits::craft_amount);
    within("an errand's goal", errand.purpose.which, 0, goals[static_cast<int>(errand.purpose.motive)] - 1);
    for (const int item : errand.purpose.through) within("an item", item, -1, items - 1);
    expect(grid.contains(errand.tile) && grid.contains(errand.stand), "an errand is off the map");
  }

  void village(const Village& village, const Grid& grid) {
    for (const Hamlet& one : village.hamlets) hamlet(one, grid);
    expect(std::ranges::is_sorted(village.notes.agendas, {}, &Agenda::unit),
           "the agendas must be in order of id");
    for (const Agenda& agenda : village.notes.agendas) {
      for (const Errand& one : agenda.errands) errand(one, grid);
    }
  }
};

}  // namespace

Result<> check_village_rules(const Rules& rules) {
  if (!has_villagers(rules)) return {};
  Inspector inspector{rules};
  const int recipes = count(rules.recipes.recipes);
  inspector.expect(count(rules.units) == limits::kinds || rules.village.units >> count(rules.units) == 0,
                   "the villagers include a unit type that the rules do not have");
  inspector.within("the number of practices", count(rules.village.practices), recipes, recipes);
  for (int i = 0; i < recipes && inspector.verdict; ++i)
    inspector.recipe(rules.recipes.recipes[i], rules.village.practices[i]);
  inspector.kinds(rules.village);
  return inspector.verdict;
}

Result<> check_villages(const World& world) {
  Inspector inspector{world.rules};
  for (const Unit& unit : world.units) inspector.villager(unit.villager);
  for (const Player& player : world.players) inspector.village(player.village, world.grid);
  for (const Harvest& harvest : world.harvests) {
    inspector.expect(world.grid.contains(harvest.tile), "a harvest is off the map");
    inspector.expect(&harvest == world.harvests.data() || (&harvest - 1)->tile < harvest.tile,
                     "the harvests must be in order of tile, each once");
    inspector.within("a harvest's taken", harvest.taken, 1, largest);
    inspector.within("a harvest's growth", harvest.growth, 0, largest);
  }
  return inspector.verdict;
}

std::uint64_t hash_villages(const World& world, std::uint64_t sum) {
  if (!has_villagers(world.rules)) return sum;
  const auto add = [&](auto... values) { ((sum = mix(sum, static_cast<std::uint64_t>(values))), ...); };
  const auto add_amounts = [&](const std::vector<Amount>& amounts) {
    add(amounts.size());
    for (const auto [item, amount] : amounts) add(item, amount);
  };
  for (const Harvest& harvest : world.harvests)
    add(harvest.tile.x, harvest.tile.y, harvest.taken, harvest.growth);
  for (const Unit& unit : world.units) {
    add(unit.villager.hamlet, unit.villager.recipe, unit.villager.progress);
    for (const int level : unit.villager.needs) add(level);
    add_amounts(unit.villager.pack);
    add_amounts(unit.villager.wear);
  }
  for (const Player& player : world.players) {
    for (const Hamlet& hamlet : player.village.hamlets) {
      add(hamlet.store.x, hamlet.store.y);
      add_amounts(hamlet.stock);
      add_amounts(hamlet.targets);
      for (const BuildingSite& site : hamlet.sites) {
        add(site.tile.x, site.tile.y, site.building, site.progress);
        add_amounts(site.delivered);
      }
    }
  }
  return sum;
}

}  // namespace reeve
