// Villagers as a system of the world: what they can do, and what time does to them and their sources.
#pragma once

#include "base/util.hpp"
#include "reeve/command.hpp"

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
[[nodiscard]] bool is_supplied(const Rules& rules, const BuildingSite& site);
/// Null if there is none.
[[nodiscard]] const Agenda* agenda_of(const World& world, const Unit& unit);
[[nodiscard]] const Hamlet* hamlet_of(const World& world, const Unit& unit);

[[nodiscard]] Result<> toil(World& world, Unit& unit, const Toil& command, Events& events);
/// Needs grow and kill, and sources grow back.
void run_villages(World& world, Events& events);

[[nodiscard]] Result<> check_village_rules(const Rules& rules);

}  // namespace reeve
