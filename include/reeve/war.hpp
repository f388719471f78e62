// War as data: its rules, a player's side in it, its commands, and a commander's genome. See
// docs/commanders.md.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "reeve/detail/notes.hpp"
#include "reeve/grid.hpp"

namespace reeve {

namespace limits {
inline constexpr int supplies = 16;
}  // namespace limits

enum class Facility : std::uint8_t { city, plant, fortress, harvester };
inline constexpr int facility_kinds = 4;

/// A unit type's part in a war. `UnitType::range` says how far it shoots. One with no moves is a building.
/// Times are in turns. A list by supply or by class may be shorter than the rules' own.
struct Arms {
  int health = 25;
  int damage = 0;
  int air_damage = 0;  ///< In place of `damage`, against a unit that flies.
  bool flies = false;  ///< Every step takes it one move, whatever the terrain.
  int power = 0;       ///< Its upkeep.
  int cost = 0;        ///< In metal. With no `price` either, it cannot be made.

  std::vector<int> price{};  ///< By supply, on top of `cost`.
  int build_time = 1;
  Set made_by = 0;  ///< The unit types that `Make` it. With none, cities `Produce` it.
  Set needs = 0;    ///< The side must have a unit of each of these types.

  int armour = 0;            ///< Taken off each shot at it, down to 1.
  Set classes = 0;           ///< Of `WarRules::classes`.
  std::vector<int> bonus{};  ///< By class: added to its damage for each that the target is in.
  int scatter = 0;           ///< A shot does up to so much less, at random.
  int least_range = 0;
  int reload = 1;                ///< From one shot to the next.
  bool moves_or_shoots = false;  ///< It does not shoot on a turn on which it has moved.
  int aim_time = 0;   ///< If above 0, a shot takes so long, and hits whoever is then on the tile aimed at.
  int step_time = 0;  ///< If above 0, a step takes so long for each move that it costs, and holds both tiles.
  int sight = 0;      ///< Under fog, if it is more than the chart's.

  Set gathers = 0;  ///< Supplies.
  int load = 1;     ///< What it carries at a time.
  int gather_time = 1;
  int unload_time = 1;
  Set stores = 0;             ///< The supplies for which it is a depot. A city is one for all.
  std::vector<int> income{};  ///< By supply, in each turn.
  int provides = 0;           ///< Power.
};

/// One of a war's resources. The first is what the rest of this file calls metal.
struct Supply {
  std::string name;
  int start = 0;     ///< For each player.
  int income = 0;    ///< For each player, in each turn.
  int feature = -1;  ///< What it is gathered from,
  int amount = 0;    ///< and how much a tile of that holds; with 0 it never runs out.
};

/// What is left on a tile that has been gathered from. The others hold their `Supply::amount`.
struct Lode {
  Tile tile;
  int left = 0;
};

enum class Doing : std::uint8_t { nothing, stepping, aiming, making, gathering, unloading };

/// An action that takes several turns, during which a unit takes no other.
struct Activity {
  Doing what = Doing::nothing;
  Tile tile{};    ///< It is held for one that steps there, or is made there.
  int until = 0;  ///< The first turn on which it is done.
  int type = -1;  ///< What is being made.
};

struct Cargo {
  int supply = 0;
  int amount = 0;
};

/// Another player's building, as last seen.
struct KnownBuilding {
  UnitId id;
  int owner = 0;
  int type = 0;
  Tile tile;
};

struct FacilityKind {
  int cost = 0;        ///< In metal; 0 if it cannot be built.
  int power = 0;       ///< What it supplies.
  int protection = 0;  ///< The percentage of damage that units on its tile are spared.
  int income = 0;      ///< Metal a turn. A harvester's is divided by the square of its steps from a city.
};

/// Each index is -1 where the rules have no such thing.
struct WarRules {
  int turn_limit = 0;  ///< 0 if there is no war.
  int worker = -1;     ///< This and the next three are the unit types that fill a commander's roles.
  int tank = -1;
  int air = -1;
  int anti_air = -1;
  std::array<FacilityKind, facility_kinds> facilities{};
  int deposit = -1;    ///< The feature on which a harvester stands.
  int fortress = -1;   ///< The feature that a fortress is. It protects whoever stands in it.
  int fortify = -1;    ///< The job by which `WorkerAi` builds one, where it is not bought.
  int yield = -1;      ///< What cities collect of this yield is income too.
  int metal = 0;       ///< For each player, at the start.
  int luck = 20;       ///< Damage varies by this percentage, up or down.
  int brownout = 50;   ///< The percentage of their damage that units do while their side is short of power.
  int most_units = 0;  ///< That a player may have or queue at a cost; 0 for no limit.

  std::vector<Supply> supplies{};      ///< With none, there is only metal.
  std::vector<std::string> classes{};  ///< Of armour.
  bool round_ranges = false;           ///< Ranges are straight distances, and not steps.
  Set vital = 0;                       ///< The unit types that keep a side in the game, as a city does.
  int objective = -1;  ///< A feature. A side scores in each turn for each such tile that its units stand on,
  int score_to_win = 0;  ///< and wins with so much; with 0, by having most at the turn limit.

  [[nodiscard]] const FacilityKind& of(Facility kind) const { return facilities[static_cast<int>(kind)]; }
};

/// A power plant or a harvester.
struct Structure {
  Facility kind = Facility::plant;
  int owner = 0;
  Tile tile;
  int income = 0;  ///< Metal a turn. Commands that build or capture keep it up to date.
};

/// One of a commander's actions. The first 32 go by their five bits; 64 + i makes a `Genome::types[i]`.
enum class Action : std::uint8_t;

struct Genome {
  /// The senses are bits, in the order in which docs/commanders.md lists them.
  struct Rule {
    /// It holds if the side has at least so many of a type, those under way included.
    struct Count {
      int type = 0;  ///< An index into `Genome::types`.
      int number = 1;
      bool fewer = false;  ///< It holds otherwise.
      bool enemy = false;  ///< It counts what its enemies have been seen to have.
      friend bool operator==(const Count&, const Count&) = default;
    };
    std::uint64_t when = 0;       ///< Senses that must hold,
    std::uint64_t unless = 0;     ///< and that must not.
    std::vector<Action> actions;  ///< From one to five.
    std::vector<Count> counts{};  ///< These must hold too.
    friend bool operator==(const Rule&, const Rule&) = default;
  };
  std::string name;
  int win_threshold = 60;     ///< The win chance that a force must have, in percent.
  int turns_threshold = 100;  ///< `ending` holds with fewer turns left.
  int metal_threshold = 300;  ///< `rich` holds with so much to spend.
  int queue_threshold = 2;    ///< `queue-long` holds with so many units queued.
  int army_threshold = 6;     ///< `army-ready` holds with so many free fighting units.
  int city_threshold = 3;     ///< `many-cities` holds with so many, built or under way.
  int spread = 2;             ///< Standard deviations by which a strategic location stands out.
  int whim = 0;               ///< The percentage of turns on which it takes one action at random.
  Action fallback{1};         ///< The default action.
  std::vector<Rule> rules;
  std::vector<std::string> types{};  ///< The names of the unit types that it speaks of.
  int gatherers = 0;                 ///< For each depot; with 0, as many as keep two makers busy.
  int near_threshold = 12;  ///< `enemy-near` holds with an enemy base within so many steps of its own.
  int boldness = 100;       ///< What an enemy's losses count for in a fight, in percent of its own.
  int foresight = 3;        ///< The steps for which a unit plays a fight out before it acts.
  int rehearses = 0;        ///< If 1, it settles close fights by `win_chance`, and not by its quick estimate.
  friend bool operator==(const Genome&, const Genome&) = default;
};

/// What befell a player in one turn. A commander's senses read it, so a mirror fills in `Side::news`.
struct WarNews {
  Set attackers = 0;  ///< Players.
  Set lost = 0;       ///< Kinds of `Facility`.
  Set built = 0;
  int units_lost = 0;
};

/// Pays for a unit and queues it. Each city works on its first at the end of every turn.
struct Produce {
  CityId city;
  int type = 0;      ///< An index into `Rules::units`.
  int progress = 0;  ///< In a queue: the turns of its build time that have passed.
};

/// Pays for a unit or a building, which stands on the tile once its build time is over. The tile is at hand.
struct Make {
  UnitId unit;
  int type = 0;
  Tile tile;
};

/// Takes a load from a tile at hand.
struct Gather {
  UnitId unit;
  Tile tile;
};

/// Hands the unit's cargo to the depot on a tile at hand.
struct Unload {
  UnitId unit;
  Tile tile;
};

/// Empties all of the player's queues, and refunds them.
struct ClearQueue {};

/// Pays for a building, and turns a worker that stands on the tile with movement left into it.
struct Construct {
  UnitId unit;
  Facility facility = Facility::plant;
  Tile tile;
};

/// Picks a unit's target. All shots fall together at the end of the turn; a unit whose target is by then dead
/// or out of range, or that has none, picks the best that it can reach.
struct Attack {
  UnitId unit;
  UnitId target;
};

/// Takes an enemy city or harvester, or destroys a plant, on the unit's tile or the next. No enemy may stand
/// there. The unit steps in, which takes the rest of its turn.
struct Capture {
  UnitId unit;
  Tile tile;
};

/// A player in a war. All who are not its allies are its enemies.
struct Side {
  int metal = 0;
  std::vector<Produce> queue;
  bool out = false;              ///< It has lost its last city and vital unit.
  std::optional<Genome> genome;  ///< Without one a person plays, and units only see their tasks through.
  detail::CommanderNotes notes;
  WarNews news;           ///< Of the last turn,
  WarNews fresh;          ///< and of this one so far.
  std::vector<int> made;  ///< How many units of each type; it may be shorter than the rules' list.
  std::array<int, facility_kinds> built{};
  std::vector<int> stock{};  ///< Of each supply after the first, which is `metal`; it may be shorter.
  int score = 0;             ///< For holding objectives.
};

/// A side's accounts. Queued units count for `power_used` and `units`.
struct Ledger {
  int cities = 0;
  int income = 0;
  int power = 0;
  int power_used = 0;
  int military = 0;  ///< The cost of its fighting units.
  int units = 0;     ///< Of the types that have a cost,
  int workers = 0;   ///< and of those, the workers.
  int bases = 0;     ///< Buildings that are depots or vital.
  int gatherers = 0;
  int worth = 0;  ///< The cost of all its units and buildings, summed over the supplies.
};

struct WarOutcome {
  bool over = false;
  int winner = -1;  ///< -1 for a draw, or while it is not over.
};

}  // namespace reeve
