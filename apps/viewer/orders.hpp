// What the user can tell units to do. Every order is stored in the world, so a save keeps it.
#pragma once

#include <span>

#include "reeve/command.hpp"
#include "reeve/selection.hpp"

namespace reeve::view {

struct Order {
  std::string label;
  Task task;
};

/// What a unit could be told to do at a tile, the likeliest first.
[[nodiscard]] std::vector<Order> orders_at(const World& world, const Unit& unit, Tile tile);
/// Takes the units from automation; but villagers go back to their work afterwards, unless they are drafted.
/// A `queued` task comes after those that were ordered before.
[[nodiscard]] Result<> give(World& world, std::span<const UnitId> units, const Task& task, bool queued);
/// `start` is the world as it began, which says what the units did then.
[[nodiscard]] Result<> automate(World& world, std::span<const UnitId> units, const World& start);
[[nodiscard]] Result<> halt(World& world, std::span<const UnitId> units);
/// Whether the world has automated workers that choose among tiles, which can be locked against them.
[[nodiscard]] bool has_workers(const World& world);
[[nodiscard]] Result<> toggle_lock(World& world, int player, Tile tile);

/// Gives a side of a war to a commander, or with none to the user. Its units drop their tasks.
[[nodiscard]] Result<> seat(World& world, int player, const std::optional<Genome>& commander);
/// Queues a unit at the player's city on a tile, or else at the one with the shortest queue.
[[nodiscard]] Result<> enlist(World& world, int player, int type, std::optional<Tile> at);

/// Where units do not stack: one ship as `Selection` sees it, just after a click on it.
class Helm {
 public:
  Helm(const World& world, const Unit& ship);

  [[nodiscard]] const std::vector<Tile>& in_range() const { return selection_.in_range(); }
  [[nodiscard]] Click click(Tile tile) { return selection_.click(traffic_, tile); }

 private:
  Traffic traffic_;
  Selection selection_;
};

}  // namespace reeve::view
