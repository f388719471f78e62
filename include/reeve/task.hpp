// What a unit means to do and why, and how a game steers its workers.
#pragma once

#include <optional>
#include <vector>

#include "reeve/grid.hpp"
#include "reeve/rules.hpp"

namespace reeve {

enum class Aim : std::uint8_t {
  go,      ///< Walk to the tile.
  work,    ///< Walk to the tile and do the job.
  settle,  ///< Travel to the tile and found a city. This and the next five are `EmpireAi`'s.
  travel,  ///< Get to the tile by land and sea.
  board,   ///< Walk to the tile, and step from it aboard `Task::unit`.
  land,    ///< Step off the ferry onto the tile.
  call,    ///< Sail up to the tile, where `Task::unit` gets on or off.
  wait,    ///< Stay until a way opens, or at most until `Task::finish`.
  attack,  ///< Clear the tile of enemies and take what stands there. This and the rest are `CommanderAi`'s.
  guard,   ///< Walk to the tile and hold it.
  construct,  ///< Walk to the tile and build `Task::facility`.
  pave,       ///< Build a road from where it is to the tile. `WorkerAi` turns it into jobs.
  escort,     ///< Keep with `Task::unit`. This is `EmpireAi`'s.
  toil,       ///< For a villager: do whatever there is to do at the tile.
  gather,     ///< Carry loads from the tile to a depot, until it runs out. This and the next are
              ///< `CommanderAi`'s.
  make,       ///< Walk up to the tile and make a `Task::type` on it.
};

enum class Why : std::uint8_t {
  ordered,    ///< The game asked for it.
  output,     ///< A city works the tile, or will.
  prepares,   ///< A later job needs it: it clears the ground or carries water.
  shortcut,   ///< The road shortens later trips.
  link,       ///< The road joins two cities.
  finishing,  ///< Nothing of more value is left.
  home,
  danger,
  passenger,  ///< It is part of a journey by ferry.
  explore,
  resource,    ///< The empire gains `Reason::resource`, or what the game's own function says.
  windfall,    ///< The job itself gives something.
  neighbours,  ///< The tiles beside it gain more than it does.
  saving,      ///< It keeps its charges: no job is worth one yet.
};

struct Reason {
  Why why = Why::ordered;
  CityId city;             ///< The city that gains, if one does.
  std::int64_t worth = 0;  ///< The weighted output, over the horizon, that would be lost without the task.
  int resource = -1;       ///< An index into `Rules::resources`.
  int trait = -1;          ///< One that is expected, and that the task waits for.
  std::int64_t cost = 0;   ///< Its price and upkeep over the horizon, weighted. `worth` is net of it.
  friend bool operator==(const Reason&, const Reason&) = default;
};

struct Task {
  Aim aim = Aim::go;
  Tile tile;
  int job = -1;    ///< An index into `Rules::jobs`.
  int arrive = 0;  ///< The turn on which the unit expects to be there with movement left.
  int finish = 0;  ///< The first turn on which the result counts.
  Reason reason;
  int terrain = -1;  ///< For a job that changes terrain, the one to start from, so that it is not done twice.
  /// A passenger's ferry, once it has one; a ferry's passenger; or the unit that names a force.
  UnitId unit;
  Facility facility = Facility::city;
  int type = -1;    ///< An index into `Rules::units`.
  int chance = -1;  ///< The win chance on which a commander sent the force, in percent.
  friend bool operator==(const Task&, const Task&) = default;
};

enum class WorkerMethod : std::uint8_t {
  planned,  ///< Forecasts the cities and schedules all workers together.
  staged,   ///< The nearest job: first links, then tiles around cities, then the rest.
  none,     ///< Workers follow the tasks that they have, and get no more.
};

/// How much work planning may take. Each step is some tens of times the one before.
enum class Effort : std::uint8_t { low, normal, high };

/// What workers do when no job adds output.
enum class Finish : std::uint8_t {
  all,       ///< They develop all the land that they can reach,
  workable,  ///< or only the links and the tiles that the player's cities may work,
  nothing,   ///< or only the links.
};

struct JobRequest {
  Tile tile;
  int job = 0;
};

/// One player's wishes for its automated workers. The next advice heeds any change.
struct WorkerPolicy {
  WorkerMethod method = WorkerMethod::planned;
  Effort effort = Effort::normal;
  /// What each yield is worth. Without it: the rules' weights, raised for the yields that are scarce.
  std::optional<Yields> weights;
  int horizon = 50;      ///< Turns of output that count, from 1 to `limits::horizon`.
  int link_worth = 0;    ///< Weighted output a turn that linking a city is worth, besides the rules' bonus.
  int steadiness = 4;    ///< A worker's next job changes only for a gain above this many turns of one yield.
  int leash = 0;         ///< The most steps from its home city at which a worker works; 0 for no limit.
  bool replace = false;  ///< Whether it may undo what others built. It may always better its own work.
  Set forbidden = 0;     ///< Jobs.
  std::vector<Tile> locked;          ///< Tiles to leave as they are.
  std::vector<Tile> avoided;         ///< Tiles never to enter.
  std::vector<JobRequest> requests;  ///< Done before all else, each by the nearest worker.
  Finish finish = Finish::all;
};

}  // namespace reeve
