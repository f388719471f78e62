// What the files of a Freeciv rule set say about land and workers, still in Freeciv's own terms.
#pragma once

#include <array>
#include <deque>
#include <map>
#include <optional>

#include "io/freeciv/data_path.hpp"
#include "io/freeciv/save.hpp"
#include "reeve/rules.hpp"

namespace reeve::freeciv {

/// The yields of a tile, which are also the mirror's.
inline constexpr std::array<std::string_view, 3> outputs{"food", "shield", "trade"};
inline constexpr int food = 0;
inline constexpr int shields = 1;
inline constexpr int trade = 2;

/// What a worker with one move adds to a job in a turn.
inline constexpr int work_per_turn = 10;

/// A type that Reeve knows is spelt in one way, and the range of a tile is "Local" in every version.
struct Requirement {
  std::string_view type;
  std::string_view name;
  std::string_view range;
  bool present = true;
};
using Requirements = std::vector<Requirement>;

/// One of Freeciv's effects. The values of those of one type whose requirements hold add up.
/// An action's enabler is one too, with the action for its type and a value of 1.
struct Bonus {
  int value = 0;
  Requirements needs;
};

/// What one kind of work does to a terrain.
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
  Alteration irrigation;
  Alteration mining;
  Alteration cultivation;
  Alteration planting;
  Alteration transform;
  Names resources;
  Names native_to;
  Names flags;
};

struct Road {
  int step = -1;
  bool diagonal = true;
  bool relaxed = false;  ///< A diagonal step costs two, where the road goes round the corner.
  Yields gain{};
  Yields fixed_gain{};
  Yields percent{};
  Names flags;
  Names joins;               ///< The other roads from which a step to it is as quick.
  Requirements first_needs;  ///< For a piece with no other beside it.
};

struct Extra {
  std::string_view name;
  Names causes;
  Names conflicts;
  Names bridged;    ///< The extras on which it needs a bridge.
  Names native_to;  ///< The classes of unit that it speeds.
  Names flags;
  Requirements needs;
  Requirements removal_needs;
  bool buildable = true;
  int build_turns = 0;  ///< 0 where the terrain's time holds, times the factor.
  int build_factor = 1;
  const Labour* cleaning = nullptr;  ///< What cleans it up, if anything,
  std::vector<int> cleaning_turns;   ///< and how long that takes on each terrain.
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
  bool stealthy = false;
  Names flags;
  Names class_flags;
  std::vector<Rank> ranks;
};

struct Building {
  std::string_view name;
  Requirements obsolete_by;  ///< Any one of them.
  int cost = 0;
};

struct Tech {
  std::string_view name;
  Names needs;
  int cost = 0;  ///< 0 where a formula gives it.
};

/// What techs cost.
struct Science {
  std::string_view style;
  int base_cost = 20;
  int least_cost = 0;
};

/// Its names are views of the files, which it holds.
class Ruleset {
 public:
  /// Reads the rule set that a save names, from the search path that `FreecivSettings::data` stands for.
  Ruleset(const Save& save, const std::filesystem::path& data);

  /// It need not be the save's.
  [[nodiscard]] const Version& version() const { return *version_; }
  /// Where its terrain is described.
  [[nodiscard]] const SectionFile& file() const { return files_.front(); }
  [[nodiscard]] std::span<const Bonus> bonuses(std::string_view type) const;

  std::vector<TerrainKind> terrains;
  std::vector<Extra> extras;
  std::vector<UnitKind> units;
  std::vector<Building> buildings;
  std::vector<Tech> techs;
  Science science;
  Names bridge_techs;
  Names specialists;
  int fragments = 3;
  int appetite = 2;
  std::vector<int> granary{20};  ///< For the first sizes; each one after them needs `granary_step` more.
  int granary_step = 10;
  int city_radius_squared = 5;
  int celebration_size = 3;
  Yields least_at_centre{};
  int granularity = 1;
  bool long_diagonals = false;

 private:
  struct ByName {
    bool operator()(std::string_view a, std::string_view b) const { return name_before(a, b); }
  };

  void read_land(const SectionFile& file);
  void read_units(const SectionFile& file);
  void read_bonuses(const SectionFile& file);
  void read_enablers(const SectionFile& file);
  void read_science(const SectionFile& game, const SectionFile& tree);
  void read_cities(const SectionFile& game, const SectionFile& cities);

  std::deque<SectionFile> files_;
  const Version* version_;
  std::map<std::string_view, std::vector<Bonus>, ByName> bonuses_;
};

/// The index of the entry with a name, or -1.
[[nodiscard]] int index_of(const auto& entries, std::string_view name) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (same_name(entries[i].name, name)) return static_cast<int>(i);
  }
  return -1;
}

/// A server loads only the rule sets of its own version, and each version has its own kinds of order.
[[nodiscard]] Ruleset ruleset_of(const Save& save, const std::filesystem::path& data);

}  // namespace reeve::freeciv
