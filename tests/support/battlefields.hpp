// Small worlds under the skirmish rules, drawn as text.
#pragma once

#include "reeve/ai/commander.hpp"
#include "reeve/text/genome.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"
#include "world/cities.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve::test {

/// ~ water, ^ hills, * a deposit, A to D a city of the first to fourth player; all else is plains.
inline World battlefield(const Drawing& rows, int players = 2, Shape shape = {}) {
  static const Rules rules = *builtin_rules("skirmish");
  shape.width = count(rows[0]);
  shape.height = count(rows);
  World world(rules, *Grid::create(shape), players);
  for (int i = 0; i < world.grid.size(); ++i) {
    const char letter = rows[i / shape.width][i % shape.width];
    world.land[i].terrain = named(rules.terrains, letter == '~'   ? "water"
                                                  : letter == '^' ? "hills"
                                                                  : "plains");
    if (letter == '*') world.land[i].features = only(rules.war.deposit);
    if (letter >= 'A' && letter <= 'D') found_city(world, letter - 'A', world.grid.tile(i));
  }
  return world;
}

inline const Drawing two_lands{
    "A*.......~..........", "..*......~..........", "....x....p....y...*B",
    ".........~..........", "......*..~..........",
};

inline const Drawing four_corners{
    "A..................*B", ".....................", ".....................", ".....................",
    ".....................", ".....................", ".....................", ".....................",
    ".....................", ".....................", "C*.................*D",
};

inline std::vector<UnitId> recruit(World& world, std::string_view type, Tile tile, int owner = 0,
                                   int number = 1) {
  std::vector<UnitId> ids;
  for (int i = 0; i < number; ++i) {
    Unit& unit = world.put(UnitId{});
    unit.type = named(world.rules.units, type);
    unit.tile = tile;
    unit.owner = owner;
    ids.push_back(unit.id);
  }
  return ids;
}

/// Far from everything, so that the player lacks no power.
inline void electrify(World& world, int player = 0, int plants = 1) {
  const Tile corner{world.grid.width() - 1, world.grid.height() - 1};
  world.structures.insert(world.structures.end(), plants, {Facility::plant, player, corner});
}

inline void fortify(World& world, Tile tile) { world.land[tile].features |= only(world.rules.war.fortress); }

inline Genome genome_of(const std::string& text) {
  const Result<Genome> genome = parse_genome("format = 1\n" + text);
  EXPECT_TRUE(genome) << genome.error().message();
  return *genome;
}

/// Has a player's commander advise, and carries that out. No command may be refused.
inline Events command(World& world, int player = 0) {
  const Advice advice = CommanderAi().advise(world, player);
  remember(world, advice);
  Events events = apply_all(world, player, advice.commands);
  for (const Event& event : events) EXPECT_NE(event.what, Happening::refused) << event.cause;
  return events;
}

/// Each player in order, and then the end of the turn.
inline void wage(World& world, int turns) {
  for (int turn = 0; turn < turns && !war_outcome(world).over; ++turn) {
    for (int player = 0; player < count(world.players); ++player) command(world, player);
    end_turn(world);
  }
}

/// Gives a player a commander that takes no action, and so only defends itself and finishes its tasks.
inline void stand_by(World& world, int player = 0) {
  world.players[player].side.genome = genome_of("default = 'nothing'");
}

/// Has the first player take one action, and returns the chain that followed.
inline std::string chain(World& world, const std::string& action,
                         const std::string& keys = "default = 'nothing'") {
  world.players[0].side.genome = genome_of(keys + "\n[[rule]]\ndo = ['" + action + "']");
  command(world);
  const std::string text = describe_decision(world, 0);
  return text.substr(text.find(": ") + 2);
}

}  // namespace reeve::test
