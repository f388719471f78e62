// How a world changes: commands that are checked and applied, the end of a turn, and the events of both.
#pragma once

#include <span>
#include <variant>
#include <vector>

#include "reeve/world.hpp"

namespace reeve {

/// One step to a neighbouring tile. It forfeits any work in progress.
struct Move {
  UnitId unit;
  Tile to;
};

/// Starts or joins a job on the unit's own tile. A unit with no movement left adds no work this turn.
struct Work {
  UnitId unit;
  int job = 0;
};

/// Replaces a unit's tasks, and takes it from automation or hands it back.
struct Assign {
  UnitId unit;
  std::vector<Task> tasks;
  bool automated = false;
};

using Command = std::variant<Move, Work, Assign, Found, Board, Build, Disband, Toil, Produce, ClearQueue,
                             Construct, Attack, Capture, Make, Gather, Unload>;

/// The unit that a command is for; none for one to a city or to the whole side.
[[nodiscard]] UnitId unit_of(const Command& command);

enum class Happening : std::uint8_t {
  moved,  ///< By traffic, `Event::value` is the tick of the turn. The steps of one tick are taken at once.
  began_job,     ///< `Event::value` is the job.
  finished_job,  ///< `Event::value` is the job.
  caught,        ///< A fugitive, by its hunters.
  grew,          ///< A city.
  starved,
  refused,  ///< A command.
  founded,
  boarded,
  built,  ///< A city or another unit turned out the unit.
  disbanded,
  used_recipe,  ///< `Event::value` is the recipe.
  raised,       ///< Villagers finished a building, which is `Event::value`.
  died,
  shot,         ///< The unit fired at the tile. `Event::value` is the damage.
  constructed,  ///< `Event::value` is the `Facility`.
  captured,     ///< `Event::value` is the `Facility`.
  defeated,     ///< `Event::value` is the player.
  pulled_down,  ///< By a villager. `Event::value` is the feature.
  gathered,     ///< From the tile. `Event::value` is the amount, as for the next.
  unloaded,
};

struct Event {
  Happening what = Happening::moved;
  UnitId unit;
  CityId city;
  Tile tile;
  int value = -1;
  std::string cause;  ///< Of a refusal or a death.
};
using Events = std::vector<Event>;

/// Checks a player's command and applies it. One that is refused changes nothing.
[[nodiscard]] Result<Events> apply(World& world, int player, const Command& command);

/// Applies many in order, far quicker than one by one. Each refusal becomes an event.
Events apply_all(World& world, int player, std::span<const Command> commands);

/// Cities collect and grow, the turn advances, work is done and movement is refilled. So a job of k turns
/// that is begun on turn t with movement left counts from turn t + k.
Events end_turn(World& world);

/// An AI's answer for one player and turn.
struct Advice {
  struct Plan {
    UnitId unit;
    std::vector<Task> tasks;
  };
  int player = 0;
  std::vector<Plan> plans;  ///< In order of id.
  /// This turn's part of the plans. The game carries out as many as it likes.
  std::vector<Command> commands;
  std::optional<detail::WorkerNotes> worker_notes;
  std::optional<ScoutTeam> scouts;
  std::optional<detail::VillageNotes> village_notes;
  std::optional<detail::CommanderNotes> commander_notes;
  std::vector<JobRequest> requests;  ///< To add to those of the player's `WorkerPolicy`.
};

/// Stores the plans and notes in the world, for the next advice to start from. It moves nothing. A unit's
/// first command that has left no trace by a later turn counts as declined, and is not advised again for a
/// while.
void remember(World& world, const Advice& advice);

}  // namespace reeve
