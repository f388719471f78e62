// Games that mix the systems and the rules of movement at random.
#pragma once

#include "base/util.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"
#include "world/fog.hpp"

namespace reeve::test {

inline constexpr const char* edges_and_mud = R"(
[[edge]]
name = "stream"
move = 1
look = { colour = "#4f9fd8" }
[[edge]]
name = "rapids"
ends_turn = true
look = { colour = "#2f6fb8" }
[[edge]]
name = "wall"
blocks = true
look = { colour = "#8d9096" }
[[edge]]
name = "gate"
opens = ["wall", "stream", "rapids"]
look = { colour = "#c9a24d" }
[[feature]]
name = "mud"
move = 2
look = { colour = "#6b4f2a", symbol = "spot" }
[[feature]]
name = "boulder"
blocks = true
look = { colour = "#74787f", symbol = "rock" }
[[feature]]
name = "doorway"
stop = false
look = { colour = "#d8dde3", symbol = "spot" }
)";

/// Villagers who gather wood for a store, in any game.
inline constexpr const char* woodcutters = R"(
[villagers]
units = ["villager"]
load = 10
blocked = ["store"]
[[unit]]
name = "villager"
[[feature]]
name = "store"
look = { colour = "#b98a4e", symbol = "crates" }
[[feature]]
name = "copse"
look = { colour = "#3f7d3a", symbol = "tree" }
habitat = { zone = "scattered", share = 25 }
[[source]]
feature = "copse"
stock = 10
[[recipe]]
name = "cut"
at = "copse"
makes = { wood = 1 }
time = 2
)";

struct Mixture {
  Scenario scenario;
  bool obstacles = false;
  bool hook = false;
  std::string name;  ///< Says what is in it.
};

/// Without a scenario, the seed picks one.
inline Mixture draw_mixture(std::uint64_t seed, const std::string& base = "") {
  Random random{seed};
  const std::vector<std::string> games{"homeland", "archipelago", "archipelago-war", "skirmish", "village",
                                       "maze",     "fleet"};
  const std::string& game = base.empty() ? games[seed % games.size()] : base;
  Mixture mixture{*builtin_scenario(game), false, false, game};
  const auto with = [&](const char* part, int percent) {
    const bool chosen = random.chance(percent);
    mixture.name += chosen ? std::string(", ") + part : "";
    return chosen;
  };
  Scenario& scenario = mixture.scenario;
  const std::vector<UnitType>& types = scenario.rules.units;
  std::string rules = "format = 2\nextends = '" + game + "'\n";
  if (game != "fleet" && with("no stacking", 40)) rules += "stacking = false\n";
  if (with("classes", 30)) {
    rules += "[[stack]]\nunits = ['" + types[random.below(count(types))].name +
             "']\nmost = " + std::to_string(random.between(1, 2)) +
             (random.chance(50) ? "\npasses = false\n" : "\n");
  }
  if (with("zones", 35)) {
    rules += std::string("[zones]\nunits = ['") + types.back().name + "']\ncontrol = '" +
             std::array{"halts", "slows", "bars"}[random.below(3)] + "'\n";
  }
  if (with("speeds", 30)) rules += "[[speed]]\nmoves = 1\n";
  mixture.obstacles = with("obstacles", 50);
  if (mixture.obstacles) rules += edges_and_mud;
  const bool villagers = game != "village" && game != "maze" && game != "fleet" && with("villagers", 35);
  if (villagers) rules += woodcutters;
  mixture.hook = with("hook", 20);
  scenario.fog = game != "maze" && with("fog", 45);
  scenario.sight = game == "village" ? 6 : 3;

  const Result<Rules> parsed = parse_rules(rules, "mixture");
  EXPECT_TRUE(parsed) << parsed.error().message();
  scenario.rules = *parsed;
  if (villagers) {
    scenario.units.push_back({named(scenario.rules.units, "villager"), {3, 3}});
    scenario.village.store = named(scenario.rules.features, "store");
    scenario.village.targets = {{0, 40}};
  }
  const std::array layouts{Layout::square, Layout::square, Layout::hex_odd_rows, Layout::hex_even_columns};
  scenario.shape = {.width = 30, .height = 24, .layout = layouts[random.below(count(layouts))]};
  scenario.shape.diagonals = random.chance(70);
  scenario.shape.wrap_x = game != "skirmish" && random.chance(30);
  scenario.seed = seed;
  scenario.players = game == "village" ? random.between(1, 2) : 2;
  scenario.cities = {std::min(scenario.cities.low, 2), std::min(scenario.cities.low, 2)};
  scenario.map.islands = std::min(scenario.map.islands, 4);
  scenario.workers.effort = Effort::low;
  for (Muster& muster : scenario.units)
    muster.count = {std::min(muster.count.low, 5), std::min(muster.count.low, 5)};
  return mixture;
}

/// Makes one of the types that the game starts with larger, if any may be.
inline void enlarge(Mixture& mixture) {
  Random random{mixture.scenario.seed};
  Rules& rules = mixture.scenario.rules;
  std::vector<int> types;
  for (int type = 0; type < count(rules.units); ++type) {
    const bool mustered = std::ranges::count(mixture.scenario.units, type, &Muster::type) > 0;
    const bool made = has(rules.cities.builds, type) || rules.units[type].arms.cost > 0;
    if ((mustered || made) && rules.units[type].carries == 0 && !has(rules.village.units, type))
      types.push_back(type);
  }
  if (types.empty() || mixture.scenario.raid) return;
  UnitType& type = rules.units[types[random.below(count(types))]];
  type.size = random.chance(75) ? 2 : 3;
  mixture.name += ", " + type.name + " of size " + std::to_string(type.size);
}

/// Few enough to leave nothing walled in.
inline void scatter_obstacles(World& world, Random random) {
  std::vector<Tile> held;
  for (const Unit& unit : world.units) held.push_back(unit.tile);
  for (const City& city : world.cities) held.push_back(city.tile);
  for (int index = 0; index < world.grid.size(); ++index) {
    const Tile tile = world.grid.tile(index);
    Land& land = world.land[tile];
    if (world.rules.terrains[land.terrain].water) continue;
    if (land.features == 0 && !contains(held, tile) && random.chance(10)) {
      const char* name = std::array{"mud", "mud", "mud", "boulder", "doorway"}[random.below(5)];
      land.features = only(named(world.rules.features, name));
    }
    const std::optional<Tile> next = world.grid.step(tile, random.below(world.grid.is_hex() ? 6 : 4));
    const Set kinds = std::array<Set, 6>{1, 1, 2, 4, 4 | 8, 1 | 8}[random.below(6)];
    if (next && random.chance(15)) EXPECT_TRUE(set_edges(world, tile, *next, kinds));
  }
  update_charts(world);
}

inline Result<World> mixed_world(const Mixture& mixture) {
  Result<World> world = new_world(mixture.scenario);
  if (world && mixture.obstacles) scatter_obstacles(*world, {mixture.scenario.seed});
  if (world && mixture.hook) {
    world->step_cost = [](const StepQuery& step) {
      const int luck = (step.from.x * 7 + step.from.y * 13 + step.to.x * 29 + step.to.y * 31) % 37;
      return luck == 0 ? -1 : step.cost + (luck < 6 ? 2 : 0);
    };
  }
  return world;
}

}  // namespace reeve::test
