// The description of a world's state, part by part. docs/saves.md is its reference.
#pragma once

#include "world/fields/fields.hpp"

namespace reeve {

inline constexpr int last_turn = 1'000'000'000;
inline constexpr int largest_food = 100'000'000;
inline constexpr int most_citizens = 1000;
inline constexpr int most_tasks = 100'000;
inline constexpr int most_expected = 1000;

/// The words and bounds of one world, whose rules and number of players are known.
struct Scope {
  explicit Scope(const World& of);

  const World& world;
  const Rules& rules = world.rules;
  const Grid& grid = world.grid;
  Vocabulary names{rules};
  Names seats{"player", {}};
  Names needs = names_of("need", rules.village.needs);
  Names recipes = names_of("recipe", rules.recipes.recipes);
  Names items{"item", rules.recipes.items};
  Names work_kinds = names_of("kind of work", rules.village.work_kinds);
  Names buildings;
  Names facilities;
  Names supplies;
  Names activities{"activity", {"nothing", "stepping", "aiming", "making", "gathering", "unloading"}};
  Names aims{"aim",
             {"go", "work", "settle", "travel", "board", "land", "call", "wait", "attack", "guard",
              "construct", "pave", "escort", "toil", "gather", "make"}};
  Names reasons{"reason",
                {"ordered", "output", "prepares", "shortcut", "link", "finishing", "home", "danger",
                 "passenger", "explore", "resource", "windfall", "neighbours", "saving"}};
  Names makers{"maker", {"unknown", "automation", "player"}};
  Names deeds{"deed", {"use", "take", "put", "build", "drop", "pull_down"}};
  Names orders{
      "order",
      {"move", "work", "found", "board", "build", "disband", "toil", "produce", "construct", "capture"}};
  Names motives{"motive", {"target", "building", "need", "tidying", "designation", "order", "ingredient"}};
};

/// The counters and the number of players, which come before the rules;
void header_fields(Fields& form, World& world);
/// and all that comes after them.
void world_fields(Fields& form, World& world);

void task_fields(Fields& form, Task& task, const Scope& scope);
void unit_fields(Fields& form, Unit& unit, const Scope& scope);
void city_fields(Fields& form, City& city, const Scope& scope);

// Scenarios have these too.
void shape_fields(Fields& form, Shape& shape);
void policy_fields(Fields& form, WorkerPolicy& policy, const Vocabulary& names, const Grid& grid);
void empire_fields(Fields& form, EmpirePolicy& policy);
[[nodiscard]] Names building_names(const Rules& rules);
[[nodiscard]] inline Names designation_names() {
  return {"designation", {"gather", "haul", "pull_down", "leave"}};
}
[[nodiscard]] inline Names villager_method_names() { return {"method", {"planned", "nearest"}}; }
/// These three leave out the tiles.
void talents_fields(Fields& form, Villager& self, const Names& work_kinds);
void stockpile_fields(Fields& form, Hamlet& hamlet, const Rules& rules, const Names& items);
void order_fields(Fields& form, StandingOrder& order, const Rules& rules, const Names& recipes,
                  const Names& items);

// Each system's own file has its part.
void villager_fields(Fields& form, Villager& self, const Scope& scope);
void village_fields(Fields& form, Village& village, const Scope& scope);
void designations_fields(Fields& form, std::vector<Designation>& designations, const Scope& scope);
void village_notes_fields(Fields& form, VillageNotes& notes, const Scope& scope);
void harvests_fields(Fields& form, std::vector<Harvest>& harvests, const Scope& scope);
void side_fields(Fields& form, Side& side, const Scope& scope);
void combatant_fields(Fields& form, Unit& unit, const Scope& scope);
void lodes_fields(Fields& form, std::vector<Lode>& lodes, const Scope& scope);
void sightings_fields(Fields& form, std::vector<KnownBuilding>& sightings, const Scope& scope);
[[nodiscard]] Names supply_names(const Rules& rules);
void structures_fields(Fields& form, std::vector<Structure>& structures, const Scope& scope);

// These are also saved on their own.
[[nodiscard]] inline Names status_names() {
  return {"status", {"reached", "partial", "unreachable", "working"}};
}
[[nodiscard]] inline Names queueing_names() {
  return {"stage of queueing", {"none", "waiting", "called", "in_use", "leaving"}};
}
[[nodiscard]] inline Names behaviour_names() {
  return {"behaviour", {"idle", "travel", "explore", "search", "chase", "flee", "wander"}};
}
[[nodiscard]] inline Names formation_names() {
  return {"formation", {"loose", "line", "column", "box", "as_they_stand"}};
}
void scouts_fields(Fields& form, ScoutTeam& team, const Grid& grid);
void traffic_fields(Fields& form, TrafficState& state, const Grid& grid);

}  // namespace reeve
