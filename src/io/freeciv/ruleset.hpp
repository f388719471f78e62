// What the files of a Freeciv rule set say about land and workers, still in Freeciv's own terms.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "io/freeciv/section_file.hpp"
#include "reeve/rules.hpp"

namespace reeve::freeciv {

/// The yields of a tile, which are also the mirror's.
inline constexpr std::array<std::string_view, 3> outputs{"food", "shield", "trade"};
inline constexpr int food = 0;
inline constexpr int shields = 1;
inline constexpr int trade = 2;

/// What a worker with one move adds to a job in a turn.
inline constexpr int work_per_turn = 10;

struct Requirement {
  std::string_view type;
  std::string_view name;
  std::string_view range;
  bool present = true;
};
using Requirements = std::vector<Requirement>;

/// One of Freeciv's effects. The values of those of one type whose requirements hold add up.
struct Bonus {
  int value = 0;
  Requirements needs;
};

/// What irrigating, mining or transforming does to a terrain.
struct Alteration {
  int result = -1;  ///< The terrain itself if it builds an extra, another if it turns into that, or -1.
  int turns = 0;
  int gain = 0;
};

struct TerrainKind {
  std::string_view name;
  bool oceanic = false;
  int move = 1;
  Yields yields{};
  Yields road_percent{};  ///< How much of `Road::gain` it gets.
  int road_turns = 0;
  int pollution_turns = 0;
  int fallout_turns = 0;
  Alteration irrigation;
  Alteration mining;
  Alteration transform;
  Names resources;
  Names native_to;
  Names flags;
};

struct Road {
  int step = -1;
  bool diagonal = true;
  Yields gain{};
  Yields fixed_gain{};
  Yields percent{};
  Names flags;
};

struct Extra {
  std::string_view name;
  Names causes;
  Names removed_by;
  Names conflicts;
  Names flags;
  Requirements needs;
  Requirements removal_needs;
  bool buildable = true;
  int build_turns = 0;  ///< This and the next are 0 where the terrain's time holds, times the factor.
  int removal_turns = 0;
  int build_factor = 1;
  int removal_factor = 1;
  std::optional<Road> road;
  std::optional<Yields> resource;
};

struct Rank {
  int power_percent = 100;
  int extra_fragments = 0;
  bool rises_by_work = false;
};

struct UnitKind {
  std::string_view name;
  std::string_view unit_class;
  int moves = 1;
  int least_moves = 1;  ///< However hurt or hindered it is.
  int hit_points = 1;
  int vision = 0;  ///< A squared radius.
  int eats = 0;
  bool armed = false;
  Names flags;
  Names class_flags;
  std::vector<Rank> ranks;
};

struct Building {
  std::string_view name;
  Requirements obsolete_by;  ///< Any one of them.
};

/// Its names are views of the files, which it holds.
class Ruleset {
 public:
  /// Reads the folder `name` under Freeciv's data folder.
  Ruleset(const std::filesystem::path& data, std::string_view name);

  [[nodiscard]] std::span<const Bonus> bonuses(std::string_view type) const;

  std::vector<TerrainKind> terrains;
  std::vector<Extra> extras;
  std::vector<UnitKind> units;
  std::vector<Building> buildings;
  Names bridge_techs;
  Names specialists;
  int fragments = 3;
  int appetite = 2;
  std::vector<int> granary;  ///< For the first sizes; each one after them needs `granary_step` more.
  int granary_step = 0;
  int city_radius_squared = 5;
  int celebration_size = 3;
  Yields least_at_centre{};
  const Value* later_format = nullptr;  ///< Its `format_version`, if that is past Freeciv 3.0's.

 private:
  const SectionFile& open(const std::filesystem::path& path);
  void read_land(const SectionFile& file);
  void read_units(const SectionFile& file);
  void read_bonuses(const std::filesystem::path& data, const SectionFile& file);
  void read_cities(const SectionFile& game, const SectionFile& cities);

  std::deque<SectionFile> files_;
  std::map<std::string_view, std::vector<Bonus>> bonuses_;
};

/// The index of the entry with a name, or -1.
[[nodiscard]] int index_of(const auto& entries, std::string_view name) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (same_name(entries[i].name, name)) return static_cast<int>(i);
  }
  return -1;
}

}  // namespace reeve::freeciv
