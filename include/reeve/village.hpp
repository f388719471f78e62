// The rules and the state of villagers, as plain data; see docs/villagers.md. Items are those of
// `Rules::recipes`, and every list of amounts names an item at most once.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "reeve/craft.hpp"
#include "reeve/detail/notes.hpp"
#include "reeve/scenery.hpp"

namespace reeve {

namespace limits {
inline constexpr int needs = 8;
inline constexpr int load = 1000;
}  // namespace limits

/// A number for each need, in the order of `VillageRules::needs`.
using NeedLevels = std::array<int, limits::needs>;

struct Need {
  std::string name;
  int rate = 1;      ///< It grows by this each turn,
  int limit = 1000;  ///< and kills at this.
  Look look;
};

struct ItemKind {
  int item = 0;
  int weight = 1;
  int wear = 0;  ///< The uses that it lasts as a tool; 0 for ever.
  Look look;
};

/// A feature that runs out. Any other can be used without end.
struct SourceKind {
  int feature = 0;
  int stock = 1;   ///< Uses.
  int regrow = 0;  ///< Turns for one use to grow back. With 0, the feature goes with the last.
};

struct Building {
  int feature = 0;  ///< What it becomes.
  std::vector<Amount> takes;
  int work = 1;  ///< Turns, summed over the builders.
};

/// What a recipe means to a villager. Its time is in turns.
struct Practice {
  int at = -1;  ///< The feature that must be on or beside the villager's tile; -1 for none.
  NeedLevels relieves{};
  std::string doing;  ///< As in "felling a tree"; without it, the recipe's name serves.
};

struct VillageRules {
  Set units = 0;    ///< The unit types that are villagers.
  Set blocked = 0;  ///< Features, as if each had `Feature::blocks`.
  int load = 10;    ///< The weight that a villager can hold.
  std::vector<Need> needs;
  std::vector<ItemKind> items;  ///< Those that differ from the default.
  std::vector<SourceKind> sources;
  std::vector<Building> buildings;
  std::vector<Practice> practices;  ///< One for each recipe, if there are villagers.
};

/// What a villager can spend a turn on, besides walking.
enum class Deed : std::uint8_t {
  use,    ///< Work at a recipe.
  take,   ///< From the store on the tile.
  put,    ///< Into the store or the site on the tile.
  build,  ///< At a site that has all its materials.
  drop,   ///< Throw away.
};

/// A command. The tile is the villager's own or a neighbour; a deed that needs no place ignores it.
struct Toil {
  UnitId unit;
  Deed deed = Deed::use;
  Tile tile;
  int recipe = -1;  ///< For `use`.
  Amount amount;    ///< For `take`, `put` and `drop`.
};

/// The part of a `Unit` that only villagers use.
struct Villager {
  /// An index into its owner's `Village::hamlets`. With no such entry, it only sees to its needs.
  int hamlet = 0;
  NeedLevels needs{};
  std::vector<Amount> pack;
  std::vector<Amount> wear;  ///< Uses so far of each tool in hand.
  int recipe = -1;           ///< What it has begun,
  int progress = 0;          ///< and the turns that it has put in. Only another recipe forfeits them.
};

/// A source that is not full.
struct Harvest {
  Tile tile;
  int taken = 0;
  int growth = 0;  ///< Turns towards the next use that grows back.
};

struct BuildingSite {
  Tile tile;
  int building = 0;  ///< An index into `VillageRules::buildings`.
  std::vector<Amount> delivered;
  int progress = 0;
};

/// A store, and what its villagers work toward.
struct Hamlet {
  Tile store;
  std::vector<Amount> stock;
  std::vector<Amount> targets;
  std::vector<BuildingSite> sites;  ///< Supplied in order. A finished one leaves the list.
};

/// One player's.
struct Village {
  std::vector<Hamlet> hamlets;
  bool makes_tools = true;
  detail::VillageNotes notes;

  // Reeve's own turn keeps these.
  std::int64_t deaths = 0;
  std::int64_t tools_made = 0;
  std::int64_t built = 0;
  int met_on = -1;  ///< The first turn on which nothing was unmet.

  /// The targets that a store is short of, and the sites that are unfinished.
  [[nodiscard]] int unmet() const;
};

/// How a scenario sets villagers down: in hamlets spread over the land, each with the same goals.
struct VillageSettings {
  int hamlet_size = 10;  ///< The most villagers to one store.
  int store = -1;        ///< The feature that marks a store, if any.
  Set amenities = 0;     ///< The features to put near each store.
  std::vector<Amount> targets;
  std::vector<int> buildings;
  bool makes_tools = true;
};

}  // namespace reeve
