// A game's rules as data. Things refer to each other by their index in these lists; see docs/rules.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reeve/craft.hpp"
#include "reeve/scenery.hpp"
#include "reeve/village.hpp"
#include "reeve/war.hpp"

namespace reeve {

namespace limits {
inline constexpr int yields = 16;
inline constexpr int kinds = 64;  ///< Of terrains; and again of features, jobs, traits and units.
inline constexpr int city_radius_squared = 50;  ///< Five rings, corners and all.
inline constexpr int horizon = 250;
inline constexpr int sight = 32;
inline constexpr int edge_kinds = 8;
inline constexpr int stacks = 8;
inline constexpr int resources = 64;
inline constexpr int unit_type_size = 4;
}  // namespace limits

/// A number for each kind of yield, in the order of `Rules::yields`.
using Yields = std::array<int, limits::yields>;

struct YieldKind {
  std::string name;
  int weight = 1;  ///< What one of it counts for in output.
};

/// Something true of a player or a city: a technology, a government, a building.
struct Trait {
  std::string name;
  int from_turn = -1;  ///< In Reeve's own games, every player gains it on this turn; -1 for never.
};

struct Terrain {
  std::string name;
  Yields yields{};
  int move = 1;  ///< Whole moves to enter it.
  bool water = false;
  bool cities = true;                ///< Whether a city may be founded on it.
  bool unknown = false;              ///< It stands for tiles not yet seen, to which explorers go.
  std::vector<std::string> aliases;  ///< Its names in other programs' maps.
  Look look;
  Habitat habitat;
  bool stop = true;  ///< Whether a unit may end its turn on it, or only pass.
  std::optional<bool>
      opaque;  ///< Whether it blocks a scout's view. Without it: if the scout cannot be there.
};

/// Something on a tile: a river, a resource or an improvement.
struct Feature {
  std::string name;
  Set terrains = everything;  ///< It is lost when its tile turns into any other.
  int step = -1;         ///< Fragments of a move between two tiles that both have it; -1 if it is no way.
  bool diagonal = true;  ///< Whether `step` holds for diagonal steps too.
  bool road = false;     ///< It links cities. The best road is the one with the lowest `step`.
  std::vector<std::string> aliases;
  Look look;
  Habitat habitat;
  int move = 0;  ///< Whole moves to enter its tile, on top of the terrain's. A way spares them.
  bool blocks = false;
  bool stop = true;     ///< Whether a unit may end its turn on its tile, or only pass.
  Yields upkeep{};      ///< Paid each turn for each tile that has it and no city, worked or not.
  int grows_into = -1;  ///< The feature that takes its place
  int grows_after = 0;  ///< once citizens have worked its tile for so many turns.
  int appeal = 0;       ///< What it adds to a tile's weighted yield when a border chooses where to grow.
  std::optional<bool> opaque;  ///< As for a terrain.
  bool gate = false;  ///< Only the owner of its tile and that player's allies may enter, even in a war.
  int dock = 0;  ///< If above 0, the units that are sent to its tile queue, and each stays so many turns.
};

/// Something on the edge between two tiles: a river, a wall, or a bridge or gate in one. It holds for all but
/// the units that fly.
struct EdgeKind {
  std::string name;
  int move = 0;  ///< Whole moves to cross it, on top of the step's.
  bool ends_turn = false;
  bool blocks = false;
  Set opens = 0;    ///< The other kinds that count for nothing on the same edge.
  Set bridges = 0;  ///< It counts for nothing between two tiles that both have one of these features,
  Set traits = 0;   ///< for a player that has all of these.
  Look look;
  Habitat habitat;
};

/// A change to how some unit types move, for the players that have some traits.
struct Speed {
  Set units = everything;
  Set traits = 0;         ///< The player has every one of these,
  Set unless = 0;         ///< and none of these.
  int moves = 0;          ///< Whole moves a turn, on top of the type's.
  std::vector<int> move;  ///< By terrain, in place of its own; 0 or absent for no change.
  std::vector<int> step;  ///< By feature, in place of its own; -1 or absent for no change.
  Set enters = 0;         ///< Terrains, besides the type's.
  Set ignores = 0;        ///< Features that do not slow it, block it or keep it from stopping.
  Set crosses = 0;        ///< Kinds of edge that count for nothing.
};

/// Unit types of which a tile holds only so many. Units of different classes share a tile freely.
struct StackClass {
  std::string name;
  Set units = 0;
  int most = 1;
  bool passes = true;  ///< Whether a unit may go through a tile that is full, without stopping.
  /// Whether it is on a level of its own, as aircraft are: it shares tiles with foreign units of other
  /// classes.
  bool apart = false;
};

/// What the tiles beside an enemy do to a step.
enum class Control : std::uint8_t {
  none,
  halts,  ///< A step onto one ends the turn.
  slows,  ///< A step from one to another ends the turn.
  bars,   ///< No step leads from one to another, but from or to an own city, or to a friend.
};

struct ZoneRules {
  Control control = Control::none;
  Set units = 0;  ///< The types that exert it. With none, all those that have a range.
  Set ignored_by = 0;
};

enum class Place : std::uint8_t { anywhere, city, country };

/// A test of one tile. The default passes every tile.
struct Condition {
  Set terrains = everything;
  Set with = 0;     ///< Every one of these features.
  Set without = 0;  ///< None of these.
  Set traits = 0;   ///< The player or the city has every one of these.
  Set unless = 0;   ///< And none of these.
  Place place = Place::anywhere;
  Set with_any = 0;               ///< One of these features at least, if there are any.
  Set edges = 0;                  ///< Likewise, one of these kinds of edge on some side.
  std::optional<bool> owned;      ///< Whether it lies within a border.
  std::optional<bool> fresh;      ///< Whether it has `Rules::fresh_water`.
  std::vector<Condition> any_of;  ///< It passes one of these as well, if there are any.
};

/// A tile has fresh water if one of these is on it or beside it. An edge must be on one of its own sides.
struct FreshWater {
  Set terrains = 0;
  Set features = 0;
  Set edges = 0;

  [[nodiscard]] bool defined() const { return (terrains | features | edges) != 0; }
};

/// The neighbours that an effect counts. It is applied once for each `per` of them.
struct Beside {
  Set terrains = 0;  ///< A neighbour counts if it is one of these,
  Set features = 0;  ///< or has one of these,
  Set without = 0;   ///< and has none of these.
  int per = 1;
  int most = 8;  ///< Times.

  [[nodiscard]] bool needed() const { return (terrains | features) != 0; }
};

/// What an effect does to each yield for which its amount is not 0.
enum class Change : std::uint8_t {
  add,
  add_if_any,     ///< Adds only to a yield that is above 0.
  add_percent,    ///< Rounded down.
  penalty_above,  ///< Takes 1 from a yield that is above the amount.
  at_least,
  replace,  ///< Sets every yield, those whose amount is 0 too.
};

/// A tile's yield is its terrain's, changed by each effect in turn.
struct Effect {
  Condition when;
  Change change = Change::add;
  Yields amounts{};
  Beside beside;
};

/// What must be on or beside a tile, as water must for irrigation. Any one of them will do.
struct Source {
  Set terrains = 0;
  Set features = 0;
  bool diagonal = true;

  [[nodiscard]] bool needed() const { return (terrains | features) != 0; }
};

/// What a worker can do to a tile.
struct Job {
  std::string name;
  std::vector<int> work;     ///< For each terrain; 0 where the job cannot be done.
  std::vector<int> becomes;  ///< Empty, or for each terrain the one that it turns into; -1 for no change.
  Set builds = 0;
  Set removes = 0;
  Condition when;
  // <windows.h> defines the word as nothing.
#pragma push_macro("near")
#undef near
  Source near;
  bool on_request = false;  ///< Automation does it only where the game asks.

  Set apart = 0;    ///< Features that no neighbour may have.
  Yields gives{};   ///< Once, when it is finished,
  Yields price{};   ///< which is also when this is paid.
  int charges = 1;  ///< What it takes from a unit that has charges.

  /// `near`, for a program that cannot say that.
  [[nodiscard]] Source& source() { return near; }
  [[nodiscard]] const Source& source() const { return near; }
#pragma pop_macro("near")
};

struct UnitType {
  std::string name;
  int moves = 1;      ///< Whole moves a turn. Any fragment that is left buys one more step.
  Set terrains = 0;   ///< Those that it can enter, besides its owner's cities.
  bool roads = true;  ///< Whether `Feature::step` holds for it.
  int work = 0;       ///< Work done in a turn. Units on one tile and job add theirs up.
  Set jobs = everything;
  bool founds = false;    ///< It can turn into a city.
  int carries = 0;        ///< Passengers.
  bool explores = false;  ///< Under fog, its work is to uncover the map.
  int range = 0;          ///< How many steps away it can strike; 0 if it is unarmed.
  Look look;
  Arms arms;
  int charges = 0;  ///< It is used up after so many jobs; with 0, never.
  /// How many tiles across it is, up to `limits::unit_type_size`. It covers them as on a `CostMap`.
  int size = 1;
};

/// Something that the whole empire gains by. Each of a player's tiles that passes the test is one copy,
/// whether or not a city works it.
struct Resource {
  std::string name;
  Condition when;
  Yields first{};       ///< Each turn, for the first copy,
  Yields further{};     ///< and for each of the rest.
  bool linked = false;  ///< A copy counts only while a road joins it to the capital.
};

/// The tiles that a city may work.
enum class Tenure : std::uint8_t {
  open,    ///< Any but another player's.
  player,  ///< Its player's.
  city,    ///< Those of its `City::land`.
};

/// How a city's land grows, one tile at a time. Without `prices` it takes its whole radius when it is
/// founded.
struct BorderRules {
  int first_radius_squared = 2;  ///< What it takes when it is founded,
  int radius_squared = 9;        ///< and how far it ever reaches.
  int culture = 1;               ///< Gained each turn.
  std::vector<int> prices;  ///< The culture for its first claim, its second and so on. The last holds on.
  int per_step = 0;  ///< It claims the tile of most weighted yield and appeal, less this for each step away.
};

/// A limit on the growth of a whole empire. Its mood is the sum of the first five.
struct MoodRules {
  int yield = -1;  ///< What its resources give of this counts. With -1 there is no mood.
  int base = 0;
  int per_city = 0;
  int per_citizen = 0;
  std::vector<int> per_city_with;  ///< By trait of the player.
  int slow_percent = 100;          ///< Below 0, cities store this much of their spare food,
  int stop = -10;                  ///< and from here down none.
};

/// How cities grow, and how their citizens choose tiles.
struct CityRules {
  int radius_squared = 5;
  int spacing = 3;  ///< The fewest steps between two cities.
  int food = -1;    ///< The yield that they grow on; -1 if they do not grow.
  int appetite = 2;
  std::vector<int> granary{20};  ///< Food to grow from size 1, 2 and so on. The last holds for the rest.
  int max_size = 20;
  int max_worked = 20;     ///< Tiles besides the centre, which is worked for free.
  Yields taste{};          ///< Citizens work the tiles that score most by these weights.
  int first_hunger = 100;  ///< At size 1, their taste for food is this percentage of the usual.
  int least_taste = 0;     ///< They leave a tile that scores less, unless they need its food.
  int surplus = 1;         ///< They give up taste to have this much food over, or else to have enough.
  bool restless = true;    ///< They choose afresh every turn, or only when the size changes.
  Set features = 0;        ///< What a new city's tile gets for free.
  Yields link_bonus{};     ///< Earned each turn by a city that a road links to the capital.
  Set builds = 0;          ///< The unit types that they can turn out,
  int build_turns = 5;     ///< and the turns from one to the next.
  std::vector<std::string> names;
  Tenure works = Tenure::open;
  bool wastes_food = false;     ///< At its largest size, the food that a city does not eat is worth nothing.
  bool keeps_overflow = false;  ///< The food beyond a full granary stays when it grows.
  Set clears = 0;               ///< The features that a new city's tile loses.
  Yields link_per_citizen{};    ///< Hundredths on top of `link_bonus`, for each of its citizens,
  Yields link_per_capital_citizen{};  ///< and for each of the capital's.
  /// Of two tiles that score the same, citizens take the one that fewer others outdo in the first four
  /// yields. Failing that, or without it, they take the one with more food.
  bool ties_by_rank = false;
};

struct Rules {
  std::string name;
  int fragments = 3;  ///< In one move.
  /// Whether the units that are in none of the `stacks` may share a tile. If not, they are one more class,
  /// with one unit a tile and no passing.
  bool stacking = true;
  std::vector<YieldKind> yields;
  std::vector<Trait> traits;
  std::vector<Terrain> terrains;
  std::vector<Feature> features;
  std::vector<Effect> effects;
  std::vector<Job> jobs;
  std::vector<UnitType> units;
  CityRules cities;
  RecipeBook recipes;
  VillageRules village;
  WarRules war;
  std::vector<EdgeKind> edges;
  std::vector<Speed> speeds;  ///< Each in turn.
  std::vector<StackClass> stacks;
  ZoneRules zones;
  std::vector<Resource> resources;
  FreshWater fresh_water;
  BorderRules borders;
  MoodRules mood;

  /// Each yield's `weight`.
  [[nodiscard]] Yields weights() const;
};

/// The index of the entry with a name, or -1: `named(rules.jobs, "mine")`.
template <class T>
[[nodiscard]] int named(const std::vector<T>& entries, std::string_view name) {
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (entries[i].name == name) return static_cast<int>(i);
  }
  return -1;
}

[[nodiscard]] constexpr int weighted(const Yields& yields, const Yields& weights) {
  int sum = 0;
  for (int i = 0; i < limits::yields; ++i) sum += yields[i] * weights[i];
  return sum;
}

}  // namespace reeve
