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

enum class Facility : std::uint8_t { city, plant, fortress, harvester };
inline constexpr int facility_kinds = 4;

/// A unit type's part in a war. `UnitType::range` says how far it shoots.
struct Arms {
  int health = 25;
  int damage = 0;
  int air_damage = 0;  ///< In place of `damage`, against a unit that flies.
  bool flies = false;  ///< Every step takes it one move, whatever the terrain.
  int power = 0;       ///< Its upkeep.
  int cost = 0;        ///< In metal; 0 if it cannot be queued.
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

  [[nodiscard]] const FacilityKind& of(Facility kind) const { return facilities[static_cast<int>(kind)]; }
};

/// A power plant or a harvester.
struct Structure {
  Facility kind = Facility::plant;
  int owner = 0;
  Tile tile;
  int income = 0;  ///< Metal a turn. Commands that build or capture keep it up to date.
};

/// One of a commander's 32 actions, by its five bits.
enum class Action : std::uint8_t;

struct Genome {
  /// The senses are bits, in the order in which docs/commanders.md lists them.
  struct Rule {
    std::uint64_t when = 0;       ///< Senses that must hold,
    std::uint64_t unless = 0;     ///< and that must not.
    std::vector<Action> actions;  ///< From one to five.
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
  friend bool operator==(const Genome&, const Genome&) = default;
};

/// What befell a player in one turn. A commander's senses read it, so a mirror fills in `Side::news`.
struct WarNews {
  Set attackers = 0;  ///< Players.
  Set lost = 0;       ///< Kinds of `Facility`.
  Set built = 0;
  int units_lost = 0;
};

/// Pays for a unit and queues it. Each city makes its first at the end of every turn.
struct Produce {
  CityId city;
  int type = 0;  ///< An index into `Rules::units`.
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
  bool out = false;              ///< It has lost its last city.
  std::optional<Genome> genome;  ///< Without one a person plays, and units only see their tasks through.
  detail::CommanderNotes notes;
  WarNews news;           ///< Of the last turn,
  WarNews fresh;          ///< and of this one so far.
  std::vector<int> made;  ///< How many units of each type; it may be shorter than the rules' list.
  std::array<int, facility_kinds> built{};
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
};

struct WarOutcome {
  bool over = false;
  int winner = -1;  ///< -1 for a draw, or while it is not over.
};

}  // namespace reeve
