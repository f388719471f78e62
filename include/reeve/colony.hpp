// What a player's clicks on a colony mean, and what a game tells of work that it has finished by its own
// rules. All of it can also be written to `Village` directly. See docs/colonies.md.
#pragma once

#include <span>

#include "reeve/command.hpp"

namespace reeve {

/// Designates those of some tiles that have something of the kind: a source, a pile, or a building. Only
/// these `features` count. It replaces their designations, and returns how many there were.
Result<int> designate(World& world, int player, std::span<const Tile> tiles, Designation::Kind kind,
                      int priority = 0, Set features = everything);

/// One building on one tile or several. It refuses a tile that is taken by a site or a store, that has the
/// building already, or whose terrain cannot have it.
Result<> place_blueprint(World& world, int player, int building, std::span<const Tile> tiles,
                         int priority = 0);

/// Drops the designations and blueprints on some tiles, and takes those out of standing orders. Materials
/// that were delivered are left on the ground. Returns how many things it changed.
Result<int> cancel_jobs(World& world, int player, std::span<const Tile> tiles);

/// Adds it to `Village::hamlets`, with any piles that lie there. It refuses a tile that a site or a store
/// has.
Result<> place_stockpile(World& world, int player, const Hamlet& stockpile);
/// The one that covers a tile. Its stock is left on the ground, and its sites join `Village::blueprints`.
Result<> remove_stockpile(World& world, int player, Tile tile);

/// A deed that a game has finished, and what came of it.
struct WorkDone {
  Toil toil;  ///< As it was advised: to `use`, `build` or `pull_down`.
  /// What the villager has gained and lost, such as a tool that broke. Without them, what the rules say; but
  /// no tool wears. What it cannot carry is left on the ground.
  std::optional<std::vector<Amount>> gained{};
  std::optional<std::vector<Amount>> lost{};
  std::optional<int> uses_left{};  ///< At the source. Without it, one fewer than before.
};

/// Records it in the world, and moves the villager's plan on. The player's `Village::reports` must be set.
/// One that is refused changes nothing.
Result<Events> report(World& world, int player, const WorkDone& done);

}  // namespace reeve
