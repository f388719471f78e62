// The rules and the state of villagers, as plain data; see docs/villagers.md. Items are those of
// `Rules::recipes`, and every list of amounts names an item at most once.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "reeve/craft.hpp"
#include "reeve/detail/notes.hpp"
#include "reeve/scenery.hpp"

namespace reeve {

namespace limits {
inline constexpr int needs = 8;
inline constexpr int load = 1000;
inline constexpr int work_kinds = 32;
inline constexpr int areas = 64;    ///< For each player.
inline constexpr int priority = 9;  ///< Either way from 0, which is usual. The higher comes first.
inline constexpr int pace = 1000;
inline constexpr int least_skill = -90;
inline constexpr int most_skill = 900;
}  // namespace limits

/// A number for each need, in the order of `VillageRules::needs`.
using NeedLevels = std::array<int, limits::needs>;

/// A number for each kind of work, in the order of `VillageRules::work_kinds`.
using WorkLevels = std::array<int, limits::work_kinds>;

/// Such as mining or cooking. A villager has a priority and a skill for each.
struct WorkKind {
  std::string name;
};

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
  bool designated = false;  ///< Whether it stays on the ground until it is designated, or needed.
};

/// A feature that runs out. Any other can be used without end.
struct SourceKind {
  int feature = 0;
  int stock = 1;            ///< Uses.
  int regrow = 0;           ///< Turns for one use to grow back. With 0, the feature goes with the last.
  bool designated = false;  ///< Whether it is used only where the player says so.
  int ripens = 0;           ///< For a crop, which does not regrow: turns from sowing until it can be used.
};

/// A feature that only so many use at once. If its tile can be entered, the first of them stands on it.
struct StationKind {
  int feature = 0;
  int room = 1;
};

struct Building {
  int feature = 0;  ///< What it becomes.
  std::vector<Amount> takes;
  int work = 1;  ///< Turns, summed over the builders. Pulling it down takes half as many.
  int work_kind = -1;
  /// A floor is in the way only of another floor. Any other building is in the way of all but floors.
  bool floor = false;
  int rest = -1;                  ///< The feature for the further tiles of a site, if it is not the same.
  std::vector<Amount> salvage{};  ///< Left on the ground when its feature is pulled down.
};

/// What a recipe means to a villager. Its time is in turns.
struct Practice {
  int at = -1;  ///< The feature that must be on or beside the villager's tile; -1 for none.
  NeedLevels relieves{};
  std::string doing;   ///< As in "felling a tree"; without it, the recipe's name serves.
  int work_kind = -1;  ///< With none, everyone may do it, and equally well.
  int sows = -1;       ///< A source that it puts on the tile where it is used.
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
  std::vector<WorkKind> work_kinds{};
  std::vector<StationKind> stations{};
  int hauling = -1;    ///< The kind of work that carrying things is.
  bool piles = false;  ///< Whether what is dropped lies on the ground, or is gone.
  /// The turns that a whole turn's movement lasts, so that a step takes time by its cost. With 0, every step
  /// takes one turn.
  int pace = 0;
  Corners corners = Corners::always_cut;
};

/// What a villager can spend a turn on, besides walking.
enum class Deed : std::uint8_t {
  use,        ///< Work at a recipe.
  take,       ///< From the store or the pile on the tile.
  put,        ///< Into the store or the site on the tile.
  build,      ///< At a site that has all its materials.
  drop,       ///< On its own tile, if the rules have piles; or else away.
  pull_down,  ///< A building or a source.
};

/// A command. The tile is the villager's own or a neighbour; a deed that needs no place ignores it.
struct Toil {
  UnitId unit;
  Deed deed = Deed::use;
  Tile tile;
  int recipe = -1;     ///< For `use`.
  Amount amount;       ///< For `take`, `put` and `drop`.
  int feature = -1;    ///< For `pull_down`.
  bool counts = true;  ///< Whether a `use` counts toward a standing order on its tile.
};

/// The part of a `Unit` that only villagers use.
struct Villager {
  /// An index into its owner's `Village::hamlets`: the one whose targets and sites it works for, if any.
  int hamlet = 0;
  NeedLevels needs{};
  std::vector<Amount> pack;
  std::vector<Amount> wear;  ///< Uses so far of each tool in hand.
  int recipe = -1;           ///< What it has begun,
  int progress = 0;          ///< and the turns that it has put in. Only another recipe forfeits them.

  Set barred = 0;           ///< The kinds of work that it may not do.
  WorkLevels priorities{};  ///< A job's own priority is added to that of its kind.
  WorkLevels skills{};      ///< By how many percent it is quicker than the rules say.
  Set keeps_to = 0;         ///< Indexes into `Village::areas`. It stays within these, if there are any,
  Set keeps_out = 0;        ///< and out of these.
  int stride = 0;  ///< The turns after this one that its last step still takes. It has no movement in them.

  // Reeve's own turn keeps these.
  int effort = 0;           ///< Hundredths of a turn's building or pulling down that have yet to show.
  std::int64_t worked = 0;  ///< The turns that it has spent on deeds.
};

/// A source that is not full.
struct Harvest {
  Tile tile;
  int taken = 0;
  int growth = 0;  ///< Turns towards the next use that grows back.
};

/// A blueprint.
struct BuildingSite {
  Tile tile;
  int building = 0;  ///< An index into `VillageRules::buildings`.
  std::vector<Amount> delivered;
  int progress = 0;
  int priority = 0;
  std::vector<Tile> also{};  ///< The further tiles of a building that covers several.
};

/// A store, or stockpile, which serves all of a player's villagers; and what its own work toward. If it has
/// none of its own, all do.
struct Hamlet {
  Tile store;
  std::vector<Amount> stock;
  std::vector<Amount> targets;
  std::vector<BuildingSite> sites;  ///< A finished one leaves the list.
  std::vector<Tile> also{};         ///< Further tiles, at each of which its whole stock is at hand.
  std::vector<int> accepts{};       ///< The items that it takes, besides its targets. With none, all.
  std::int64_t capacity = 0;        ///< A weight; 0 for no limit.
  int priority = 0;                 ///< Things are hauled to the highest that has room, even from a lower.
};

/// Things on the ground.
struct ItemPile {
  Tile tile;
  std::vector<Amount> goods;
};

/// What the player wants done with a tile. It leaves the list when that is done.
struct Designation {
  enum class Kind : std::uint8_t {
    gather,     ///< Cut, mine or harvest its source, as the recipes have it, until that is bare.
    haul,       ///< Take its pile to a store.
    pull_down,  ///< Remove a building; or a source, once that is gathered.
    leave,      ///< Use, take and change nothing there. It stays until it is cancelled.
  };
  Tile tile;
  Kind kind = Kind::gather;
  int priority = 0;
  int feature = -1;  ///< The one to pull down; -1 for all that can be.
};

/// A recipe to be used at some benches or fields. What it sows is also reaped.
struct StandingOrder {
  enum class Repeat : std::uint8_t {
    make,  ///< Until `count` are made. The count goes down, and the order then leaves the list.
    keep,  ///< While the stores and piles hold fewer than `count`.
    always,
  };
  std::vector<Tile> tiles;
  int recipe = 0;
  Repeat repeat = Repeat::make;
  int count = 1;  ///< Of the item; but to `make` with a recipe that sows, of tiles.
  int priority = 0;
  int item = -1;  ///< The one that is counted; -1 for the first that the recipe or its crop makes.
  std::optional<Tile> store{};  ///< The only one that is counted, and the first that is filled.
  bool met = false;             ///< Reeve's own turn sets it, once there has been enough to `keep`.
};

/// Tiles that some villagers must keep to, or out of.
struct AllowedArea {
  std::string name;
  std::vector<Tile> tiles;
};

/// How a free villager chooses among the jobs of its highest priority.
enum class VillagerMethod : std::uint8_t {
  planned,  ///< By who is best at what, what holds up other work, and the walk.
  nearest,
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

  // The player's say. A tile has at most one site or store, one designation and one pile.
  std::vector<BuildingSite> blueprints{};  ///< Those that belong to no hamlet.
  std::vector<Designation> designations{};
  std::vector<StandingOrder> orders{};
  std::vector<AllowedArea> areas{};
  std::vector<ItemPile> piles{};
  VillagerMethod method = VillagerMethod::planned;
  /// Whether using a recipe, building and pulling down last until the game calls `report`.
  bool reports = false;

  /// The targets that a store is short of, the sites and designations that are unfinished, and the standing
  /// orders that have yet to be met.
  [[nodiscard]] int unmet() const;
};

/// What a letter of `VillageSettings::plan` stands for. All its tiles share one store, and each order.
struct PlanKey {
  char letter = '.';
  int feature = -1;     ///< It is there from the start.
  int building = -1;    ///< A blueprint.
  bool joined = false;  ///< Whether neighbours with this letter are one blueprint.
  std::optional<Designation::Kind> designation{};
  int priority = 0;  ///< Of the blueprint and the designation.
  std::optional<Hamlet> store{};
  std::vector<StandingOrder> orders{};
  std::vector<Amount> pile{};
};

/// How a scenario sets villagers down: in hamlets spread over the land, each with the same goals.
struct VillageSettings {
  int hamlet_size = 10;  ///< The most villagers to one store.
  int store = -1;        ///< The feature that marks a store, if any.
  Set amenities = 0;     ///< The features to put near each store.
  std::vector<Amount> targets;
  std::vector<int> buildings;
  bool makes_tools = true;
  /// Rows of letters that lay each hamlet out, in place of `store`, `amenities` and `buildings`. A space
  /// leaves the land as it is.
  std::vector<std::string> plan{};
  std::vector<PlanKey> keys{};
  std::vector<int> designate{};    ///< By feature: how many of the nearest to gather.
  std::vector<Villager> people{};  ///< Dealt to each hamlet's villagers in turn.
  VillagerMethod method = VillagerMethod::planned;
};

}  // namespace reeve
