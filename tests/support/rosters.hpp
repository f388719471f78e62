// Small worlds under rules with a roster, drawn as text.
#pragma once

#include "reeve/game.hpp"
#include "support/battlefields.hpp"

namespace reeve::test {

/// Four directions, and every action takes time. The capital letter of a type is its name's first.
inline const std::string timed_rules = R"(format = 2
fragments = 1
stacking = false
terrain = [{ name = "ground" }, { name = "wall", water = true }]
feature = [{ name = "ore", blocks = true }, { name = "flag" }]
[war]
turn_limit = 3000
luck = 0
vital = ["depot", "yard", "miner", "guard", "sniper"]
resource = [{ name = "ore", feature = "ore", amount = 20 }]
[[unit]]
name = "depot"
moves = 0
health = 10
cost = 10
build_time = 40
made_by = ["miner"]
stores = ["ore"]
[[unit]]
name = "yard"
moves = 0
health = 4
cost = 4
build_time = 20
made_by = ["miner"]
[[unit]]
name = "miner"
health = 1
damage = 1
range = 1
cost = 1
build_time = 10
made_by = ["depot"]
step_time = 4
aim_time = 2
gathers = ["ore"]
gather_time = 5
unload_time = 2
[[unit]]
name = "guard"
health = 8
damage = 2
range = 1
cost = 2
build_time = 20
made_by = ["yard"]
step_time = 4
aim_time = 2
[[unit]]
name = "sniper"
health = 1
damage = 1
range = 3
cost = 2
build_time = 20
made_by = ["yard"]
step_time = 4
aim_time = 2
)";

inline Rules rules_of(const std::string& text) {
  const Result<Rules> rules = parse_rules(text, "rules");
  EXPECT_TRUE(rules) << rules.error().message();
  return *rules;
}

/// A letter is a unit of the first type whose name begins so: the first player's in capitals, and the
/// second's otherwise. # is the first terrain that is water, and a digit is the feature of that index.
inline World roster_field(const Rules& rules, const Drawing& rows, bool diagonals = false) {
  World world(rules, *Grid::create({count(rows[0]), count(rows), Layout::square, diagonals}), 2);
  const auto terrain = [&](bool water) {
    return std::ranges::find(rules.terrains, water, &Terrain::water) - rules.terrains.begin();
  };
  for (int index = 0; index < world.grid.size(); ++index) {
    const Tile tile = world.grid.tile(index);
    const char letter = rows[tile.y][tile.x];
    world.land[index].terrain = terrain(letter == '#');
    if (std::isdigit(letter) != 0) world.land[index].features = only(letter - '0');
    if (std::isalpha(letter) == 0) continue;
    const auto is_it = [&](const UnitType& type) { return type.name[0] == std::tolower(letter); };
    recruit(world, std::ranges::find_if(rules.units, is_it)->name, tile, std::isupper(letter) != 0 ? 0 : 1);
  }
  return world;
}

inline int heads(const World& world, int player, std::string_view type = "") {
  return static_cast<int>(std::ranges::count_if(world.units, [&](const Unit& unit) {
    return unit.owner == player && (type.empty() || world.rules.units[unit.type].name == type);
  }));
}

inline int made_of(const World& world, int player, std::string_view type) {
  const std::vector<int>& made = world.players[player].side.made;
  return made.empty() ? 0 : made[named(world.rules.units, type)];
}

}  // namespace reeve::test
