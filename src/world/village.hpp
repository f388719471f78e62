// Villagers as a system of the world: what they can do, and what time does to them and their sources.
#pragma once

#include "base/util.hpp"
#include "reeve/colony.hpp"

namespace reeve {

[[nodiscard]] inline bool has_villagers(const Rules& rules) { return rules.village.units != 0; }
[[nodiscard]] inline bool is_villager(const Rules& rules, const Unit& unit) {
  return has(rules.village.units, unit.type);
}

[[nodiscard]] std::int64_t count_of(std::span<const Amount> amounts, int item);
/// Adds, or takes away. The list stays in order of item, without zeros.
void add_to(std::vector<Amount>& amounts, Amount change);

[[nodiscard]] ItemKind item_kind(const Rules& rules, int item);
[[nodiscard]] std::int64_t weight_of(const Rules& rules, std::span<const Amount> amounts);
[[nodiscard]] bool is_tool(const Rules& rules, int item);
/// Null if the feature never runs out.
[[nodiscard]] const SourceKind* source_kind(const Rules& rules, int feature);
[[nodiscard]] int taken_from(const World& world, Tile tile);
/// The uses that a feature has left on a tile: 0 if it is not there, and a great many if it never runs out.
[[nodiscard]] int uses_left(const World& world, Tile tile, int feature);
/// How many may use a feature at once; 0 if the rules do not say.
[[nodiscard]] int room_at(const Rules& rules, int feature);

/// In percent of what the rules say. A kind of -1 is none.
[[nodiscard]] inline int speed_at(const Villager& self, int work_kind) {
  return 100 + (work_kind < 0 ? 0 : self.skills[work_kind]);
}
[[nodiscard]] inline bool may_do(const Villager& self, int work_kind) {
  return work_kind < 0 || !has(self.barred, work_kind);
}
[[nodiscard]] inline bool takes_time(Deed deed) {
  return deed == Deed::use || deed == Deed::build || deed == Deed::pull_down;
}
/// What one use takes a villager.
[[nodiscard]] int turns_for(const Rules& rules, const Villager& self, int recipe);
/// The work that its next turn adds to a building.
[[nodiscard]] int next_work(const Villager& self, const Building& building);
/// The turns that a villager's step of some cost takes.
[[nodiscard]] int turns_for_step(const Rules& rules, int cost, int full_moves);
/// Those of its owner's areas that it keeps to, and out of.
[[nodiscard]] std::pair<Set, Set> areas_of(const World& world, const Unit& unit);
/// The game's order that a villager is to carry out, or null.
[[nodiscard]] const Task* order_of(const Rules& rules, const Unit& unit);

/// Null if there is none.
[[nodiscard]] const Agenda* agenda_of(const World& world, const Unit& unit);
[[nodiscard]] const Hamlet* hamlet_of(const World& world, const Unit& unit);

[[nodiscard]] Result<> toil(World& world, Unit& unit, const Toil& command, Events& events);
/// Needs grow and kill, sources grow back, and what the player wanted and is done leaves the lists.
void run_villages(World& world, Events& events);
/// Takes the new turn's movement from those who are still busy with a step.
void keep_striding(World& world);

[[nodiscard]] Result<> check_village_rules(const Rules& rules);
[[nodiscard]] Result<> check_sowing(const Rules& rules, const Practice& practice);
/// Each mix of areas that a player's villagers have is a class of traffic, and those are limited.
[[nodiscard]] Result<> check_areas(const World& world);

}  // namespace reeve
