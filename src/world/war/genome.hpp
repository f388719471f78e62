// The words of a genome: its actions and senses, their names, and the bounds of its numbers.
#pragma once

#include <string>
#include <vector>

#include "base/util.hpp"
#include "reeve/rules.hpp"

namespace reeve {

enum class Action : std::uint8_t {
  seize_location,
  seize_metal,
  attack_1,
  attack_2,
  attack_3,
  attack_strongest_military,
  attack_strongest_economy,
  attack_weakest_military,
  attack_weakest_economy,
  harass_1,
  harass_2,
  harass_3,
  harass_strongest_military,
  harass_strongest_economy,
  harass_weakest_military,
  harass_weakest_economy,
  make_worker,
  make_tank,
  make_air,
  make_anti_air,
  fortify_location,
  fortify_resource,
  fortify_city,
  clear_queue,
  raise_win_threshold,
  lower_win_threshold,
  reset_win_threshold,
  raise_turns_threshold,
  lower_turns_threshold,
  reset_turns_threshold,
  found_city,
  nothing,
  // These have no five bits.
  make_best,
  assault,
  make_named,  ///< In a decision's notes. A genome has one of the next.
  first_named = 64,
};

}  // namespace reeve

namespace reeve::war {

/// Checkpoints and the hashes of saves hold these numbers, so a new sense goes last.
enum class Sense : std::uint8_t {
  economy_first,
  economy_last,
  military_first,
  military_last,
  attacked_by_1,
  attacked_by_2,
  attacked_by_3,
  lost_harvester,
  lost_plant,
  lost_city,
  lost_unit,
  built_harvester,
  built_plant,
  built_city,
  rich,
  queue_long,
  ending,
  enemy_mostly_tanks,
  enemy_mostly_air,
  enemy_mostly_anti_air,
  cities_first,
  cities_last,
  many_cities,
  army_ready,
  dominant,
  outmatched,
  no_income,
  low_power,
  worker_free,
  expanding,
  threatened,
  army_full,
  in_danger,
  // These take a search, and so are asked last.
  deposit_free,
  site_free,
  can_win,
  can_attack,
  can_harass,
  locations_first,
  locations_last,
  can_expand,
  enemy_near,
  gatherer_wanted,
  can_assault,
};

inline constexpr int action_kinds = 32;
/// The senses that a genome of the first format has, and all.
inline constexpr int first_sense_kinds = static_cast<int>(Sense::can_expand) + 1;
inline constexpr int sense_kinds = static_cast<int>(Sense::can_assault) + 1;
inline constexpr int most_actions = 5;
inline constexpr int most_counts = 8;
inline constexpr int most_steps = 1000;  ///< In the notes of one decision.
inline constexpr int most_rules = 200;

/// One of a genome's numbers.
struct Gene {
  const char* name;
  int Genome::* value;
  int low;
  int high;
  int usual_high;  ///< A random genome starts no higher.
};

inline constexpr Gene win_gene{"win_threshold", &Genome::win_threshold, 1, 100, 100};
inline constexpr Gene turns_gene{"turns_threshold", &Genome::turns_threshold, 1, 1'000'000, 300};
inline constexpr std::array genes{win_gene,
                                  turns_gene,
                                  Gene{"metal_threshold", &Genome::metal_threshold, 0, 1'000'000, 800},
                                  Gene{"queue_threshold", &Genome::queue_threshold, 0, 1000, 5},
                                  Gene{"army_threshold", &Genome::army_threshold, 0, 1000, 16},
                                  Gene{"city_threshold", &Genome::city_threshold, 0, 1000, 6},
                                  Gene{"spread", &Genome::spread, 1, 100, 6}};

/// Format 2 added them.
inline constexpr std::array roster_genes{Gene{"gatherers", &Genome::gatherers, 0, 100, 12},
                                         Gene{"near_threshold", &Genome::near_threshold, 0, 10'000, 32},
                                         Gene{"boldness", &Genome::boldness, 10, 1000, 250},
                                         Gene{"foresight", &Genome::foresight, 1, 16, 6},
                                         Gene{"rehearses", &Genome::rehearses, 0, 1, 1}};

/// The place in `Genome::types` of the type that an action makes, or -1.
[[nodiscard]] constexpr int named_by(Action action) {
  return std::max(-1, static_cast<int>(action) - static_cast<int>(Action::first_named));
}
/// A type's place in `Genome::types`, to which it is added if need be.
int mention(Genome& genome, std::string_view type);
[[nodiscard]] constexpr Action make_named(int place) {
  return static_cast<Action>(static_cast<int>(Action::first_named) + place);
}

[[nodiscard]] constexpr Set sense_bit(Sense sense) { return only(static_cast<int>(sense)); }

/// Whether the rules give a commander's workers such a building to make.
[[nodiscard]] inline bool is_buildable(const WarRules& rules, Facility kind) {
  return rules.worker >= 0 && rules.of(kind).cost > 0;
}

/// In the order of their enums.
[[nodiscard]] std::vector<std::string> action_names();
[[nodiscard]] std::vector<std::string> sense_names();
/// A rule's senses as a file has them: "rich", "!military-last", "enemy knight >= 2".
[[nodiscard]] std::vector<std::string> conditions_of(const Genome& genome, const Genome::Rule& rule);
/// Whether a turn for which no rule held began with the genome's default, and not with a whim.
[[nodiscard]] inline bool is_default(const Genome& genome, Action first) {
  return first == std::min(genome.fallback, Action::make_named);
}
/// Likewise: "seize-metal", "make:archer".
[[nodiscard]] std::string word_for(const Genome& genome, Action action);
/// One step of a decision: "make:barracks", "make-best (archer)".
[[nodiscard]] std::string word_for(const Rules& rules, const CommanderNotes::Step& step);

[[nodiscard]] Result<> check_genome(const Genome& genome);
/// Refuses a genome that names a unit type which the rules lack.
[[nodiscard]] Result<> check_genome(const Genome& genome, const Rules& rules);

}  // namespace reeve::war
