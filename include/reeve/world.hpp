// The state of a game, as plain data. A host game mirrors its own state by writing to it directly.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reeve/empire.hpp"
#include "reeve/grid.hpp"
#include "reeve/rules.hpp"
#include "reeve/scout.hpp"
#include "reeve/task.hpp"
#include "reeve/traffic.hpp"

namespace reeve {

/// Who last improved a tile. Automation may replace its own work, and keeps the terrain that a player made.
enum class Maker : std::uint8_t { unknown, automation, player };

struct Land {
  Set features = 0;
  std::uint8_t terrain = 0;
  std::int8_t owner = -1;  ///< A player, or -1.
  Maker maker = Maker::unknown;
  /// The kinds of edge on its sides in the first directions; its neighbours hold the rest. Use
  /// `edges_between` and `set_edges`.
  std::array<std::uint8_t, 3> edges{};
  std::uint16_t use = 0;  ///< Turns that citizens have worked it, toward a feature's `grows_after`.
  friend auto operator<=>(const Land&, const Land&) = default;
};

struct Unit {
  UnitId id;
  int owner = 0;
  int type = 0;  ///< An index into `Rules::units`.
  Tile tile;
  CityId home;
  int spent = 0;          ///< Fragments of a move used this turn.
  int job = -1;           ///< What it is working at, or -1.
  int progress = 0;       ///< The work that it has put into that.
  UnitId aboard;          ///< The unit that carries it, if any.
  bool automated = true;  ///< Otherwise it keeps the tasks that it is given, and the rest plan around them.
  std::vector<Task> tasks;
  bool patrols = false;  ///< Where units do not stack: it goes round its tasks for ever.
  Villager villager;
  int wounds = 0;              ///< Health that it has lost.
  UnitId target;               ///< What it will shoot at when the turn ends.
  std::optional<int> charges;  ///< Those left, in place of its type's.
  Activity activity{};
  int reloaded = 0;  ///< The first turn on which it can shoot again.
  Cargo cargo{};
};

struct City {
  CityId id;
  int owner = 0;
  std::string name;
  Tile tile;
  int size = 1;
  int food = 0;                   ///< In the granary.
  int upkeep = 0;                 ///< Food that it loses each turn, besides what its citizens eat.
  std::vector<int> reserve;       ///< Food left on turning size 1, 2 and so on. The last holds for the rest.
  std::vector<Tile> worked;       ///< Besides the centre.
  Set traits = 0;                 ///< Besides its owner's.
  std::optional<Yields> weights;  ///< In place of its owner's, for the workers.
  std::optional<Yields> taste;    ///< This and the next two stand in for those of `CityRules`.
  std::optional<int> max_size;
  std::optional<int> max_worked;
  int ready_on = 0;  ///< The first turn on which it can turn out a unit.
  std::vector<Tile>
      land;         ///< The tiles that are its own besides the centre, where the rules tell them apart.
  int culture = 0;  ///< Saved up for its next claim.
  int claims = 0;   ///< How many it has made.
  std::optional<int> culture_rate;  ///< In place of `BorderRules::culture`.
};

/// Running sums that Reeve's own turn keeps. A mirror has no need of them.
struct Tally {
  std::array<std::int64_t, limits::yields> yields{};
  std::array<std::int64_t, limits::kinds> jobs{};  ///< How many of each were finished.
  std::int64_t working = 0;                        ///< Turns, summed over the workers.
  std::int64_t walking = 0;
  std::int64_t idle = 0;
  std::int64_t waypoints = 0;  ///< The `go` tasks that traffic has finished.
};

/// What a player has seen, in a game with fog. `Game` lets that player's AIs use nothing else.
struct Chart {
  int sight = 2;             ///< In steps.
  Layer<Land> land;          ///< As last seen. An unknown tile has the terrain one past the rules' last.
  std::vector<Tile> cities;  ///< Those of other players, as last seen, like the next two.
  std::vector<Structure> structures;
  std::vector<Harvest> harvests;  ///< In order of tile.
  std::vector<KnownBuilding> buildings{};
};

/// A trait that a player is going to have from some turn on.
struct ExpectedTrait {
  int trait = 0;
  int turn = 0;
};

struct Player {
  std::string name;
  Set traits = 0;
  Set allies = 0;   ///< Players whose land and tiles its units may enter.
  Set enemies = 0;  ///< Players whose armed units it keeps away from.
  CityId capital;   ///< Without one, its first city.
  WorkerPolicy workers;
  detail::WorkerNotes worker_notes;
  EmpirePolicy empire;
  std::optional<Chart> chart;       ///< Without one, it sees everything.
  std::optional<ScoutTeam> scouts;  ///< Its units that move on a belief; each `Scout::id` names one.
  Tally tally;
  Village village;
  Side side;
  detail::OrderNotes order_notes;
  std::vector<ExpectedTrait> expected;  ///< Besides those that have a `Trait::from_turn`.
};

/// A step between neighbours, as the rules price it.
struct StepQuery {
  int player = 0;
  int type = 0;  ///< An index into `Rules::units`.
  Tile from;
  Tile to;
  int cost = 0;  ///< In fragments of a move.
};

/// A game's own price for a step that the rules allow, in fragments; below 0 forbids the step. It is asked
/// very often, from each thread that asks for advice, and must give one answer to one question throughout a
/// turn.
using StepCost = std::function<int(const StepQuery&)>;

struct World {
  /// A map of the first terrain, with nothing on it.
  World(Rules game_rules, const Grid& shape, int player_count = 1);

  Rules rules;
  Grid grid;
  Layer<Land> land;
  std::vector<Player> players;
  std::vector<City> cities;       ///< In order of id, which `put` and `remove` keep.
  std::vector<Unit> units;        ///< Likewise.
  std::vector<Harvest> harvests;  ///< In order of tile.
  std::vector<Structure> structures;
  int turn = 0;
  std::int64_t next_id = 0;  ///< Above every id that has been used.
  Random random;
  std::vector<TrafficState> traffic;  ///< Working notes, where units do not stack. It may be dropped.
  StepCost step_cost;                 ///< Optional. It is no part of a save or a hash.
  detail::TrafficNotes traffic_notes;
  std::vector<Lode> lodes;  ///< In order of tile.

  /// Null if there is none. Pointers and references last until the next `put` or `remove`.
  [[nodiscard]] Unit* find(UnitId id);
  [[nodiscard]] City* find(CityId id);
  [[nodiscard]] const Unit* find(UnitId id) const;
  [[nodiscard]] const City* find(CityId id) const;
  /// Finds one, or adds it with default values. The default id gets a new number.
  Unit& put(UnitId id);
  City& put(CityId id);
  void remove(UnitId id);
  void remove(CityId id);
};

/// The kinds of edge between two tiles, as indexes into `Rules::edges`. None unless they share a side.
[[nodiscard]] Set edges_between(const World& world, Tile one, Tile other);
/// Replaces them. It refuses two tiles that share no side, and a kind that the rules do not have.
[[nodiscard]] Result<> set_edges(World& world, Tile one, Tile other, Set kinds);

/// Says what is wrong with a world that was filled in by hand, such as a unit off the map or an index with no
/// entry in the rules. Every other function takes it for granted that this would pass.
[[nodiscard]] Result<> check(const World& world);

/// Of all that a save holds but the rules, and the same on every platform: compare it to find a multiplayer
/// game's first difference.
[[nodiscard]] std::uint64_t hash(const World& world);

/// A task and its reason in words: "irrigate at 12,7 by turn 31, for Ashford (420 output)".
[[nodiscard]] std::string describe_task(const World& world, const Task& task);

/// What some land gives when it is worked, under the traits of a player and a city. It is taken to have no
/// neighbours, edges or fresh water.
[[nodiscard]] Yields land_yield(const Rules& rules, const Land& land, Set traits = 0,
                                bool city_centre = false);

/// What a tile gives where it lies, to a player's city that has no traits of its own.
[[nodiscard]] Yields tile_yield(const World& world, Tile tile, int player);

/// What a player has besides its cities' tiles.
struct Estate {
  std::vector<int> copies;  ///< By resource.
  Yields resources{};       ///< What those give in a turn,
  Yields links{};           ///< what its links earn,
  Yields upkeep{};          ///< and what its features cost.
  int mood = 0;
};
/// It reads the whole map.
[[nodiscard]] Estate estate(const World& world, int player);

/// What a city's centre and worked tiles give in a turn.
[[nodiscard]] Yields city_yield(const World& world, const City& city);

/// For a world at war. It looks at every unit and building.
[[nodiscard]] Ledger ledger(const World& world, int player);

/// A war is over when only allies are left, when a side has the score to win, or at the turn limit. The
/// highest score wins, then most cities and bases, then most income; and with vital types, then most worth.
[[nodiscard]] WarOutcome war_outcome(const World& world);

/// How far a player's land is from fully developed. It follows from the rules, and floods the map.
struct Backlog {
  /// Tiles that a worker can reach, on foot or by ferry, and may work, and that lack their best road or have
  /// a job that would raise their weighted yield.
  int jobs_left = 0;
  /// Cities with no road to another of the player's, although one could be built.
  int unlinked_cities = 0;
  /// Workers that are not in their home city.
  int workers_away = 0;
};
[[nodiscard]] Backlog backlog(const World& world, int player);

}  // namespace reeve
