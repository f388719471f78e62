#include "reeve/command.hpp"

#include "base/util.hpp"
#include "world/expansion.hpp"
#include "world/fields/checker.hpp"
#include "world/movement.hpp"
#include "world/orders.hpp"
#include "world/turn.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

/// Hands each kind of command to its system.
struct Clerk {
  World& world;
  int player;
  Ground& ground;
  Events& events;
  std::size_t last = 0;

  Result<> carry_out(Unit& unit, const Move& command) {
    return move(world, ground, unit, command.to, events);
  }
  Result<> carry_out(Unit& unit, const Work& command) {
    return begin_job(world, ground, unit, command.job, events);
  }
  Result<> carry_out(Unit& unit, const Toil& command) { return toil(world, unit, command, events); }
  Result<> carry_out(Unit& unit, const Assign& command) const {
    const Scope scope(world);
    for (const Task& task : command.tasks) REEVE_TRY(check_fields(task, task_fields, scope));
    unit.tasks = command.tasks;
    unit.automated = command.automated;
    return {};
  }
  Result<> carry_out(Unit& unit, const Found& /*command*/) {
    REEVE_TRY(found(world, unit, events));
    ground.look(world, player);
    return {};
  }
  Result<> carry_out(Unit& unit, const Board& command) {
    return war::is_busy(unit) ? Error{"it is busy"} : board(world, unit, command.ferry, events);
  }
  Result<> carry_out(Unit& unit, const Disband& /*command*/) { return disband(world, unit, events); }
  Result<> carry_out(Unit& unit, const Attack& command) { return war::aim(world, unit, command.target); }
  Result<> carry_out(Unit& unit, const Make& command) { return war::make(world, ground, unit, command); }
  Result<> carry_out(Unit& unit, const Gather& command) { return war::gather(world, unit, command.tile); }
  Result<> carry_out(Unit& unit, const Unload& command) { return war::unload(world, unit, command.tile); }
  Result<> carry_out(Unit& unit, const Construct& command) {
    REEVE_TRY(war::construct(world, unit, command, events));
    if (command.facility == Facility::city) ground.look(world, player);
    return {};
  }
  Result<> carry_out(Unit& unit, const Capture& command) {
    REEVE_TRY(war::capture(world, unit, command.tile, events));
    ground.look(world, player);
    return {};
  }

  /// After a command that may have put a unit on a tile or taken one off, other than by a step.
  template <class Kind>
  Result<> recount(const Kind& /*command*/) {
    constexpr bool shifts = std::is_same_v<Kind, Board> || std::is_same_v<Kind, Build> ||
                            std::is_same_v<Kind, Disband> || std::is_same_v<Kind, Construct>;
    if (shifts && ground.counts_friends()) ground.look(world, player);
    return {};
  }

  /// A unit's commands mostly come together, and after those of one a little before it.
  Unit* find(UnitId id) {
    constexpr std::size_t near = 4;
    for (const std::size_t end = std::min(last + near, world.units.size());
         last + 1 < end && world.units[last].id < id;)
      ++last;
    if (last >= world.units.size() || world.units[last].id != id) {
      const Unit* unit = world.find(id);
      if (unit == nullptr) return nullptr;
      last = unit - world.units.data();
    }
    return &world.units[last];
  }

  Result<> for_city(CityId city, const Result<>& outcome) {
    if (outcome) return {};
    const std::string cause = "city " + std::to_string(city.value) + ": " + outcome.error().cause;
    events.push_back({.what = Happening::refused, .city = city, .cause = cause});
    return Error{cause};
  }
  Result<> operator()(const Build& command) {
    REEVE_TRY(for_city(command.city, build(world, player, command, events)));
    return recount(command);
  }
  Result<> operator()(const Produce& command) {
    return for_city(command.city, war::produce(world, player, command));
  }
  Result<> operator()(const ClearQueue& /*command*/) {
    war::clear_queue(world, player);
    return {};
  }

  Result<> operator()(const auto& command) {
    Unit* unit = find(command.unit);
    Result<> outcome = unit != nullptr && unit->owner == player ? carry_out(*unit, command)
                                                                : Error{"the player has no such unit"};
    if (outcome) return recount(command);
    const std::string cause = "unit " + std::to_string(command.unit.value) + ": " + outcome.error().cause;
    events.push_back({.what = Happening::refused, .unit = command.unit, .cause = cause});
    return Error{cause};
  }
};

}  // namespace

UnitId unit_of(const Command& command) {
  const auto of = [](const auto& one) {
    if constexpr (requires { one.unit; }) return one.unit;
    return UnitId{};
  };
  return std::visit(of, command);
}

Result<Events> apply(World& world, int player, const Command& command) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  Ground ground(world, player);
  Events events;
  REEVE_TRY(std::visit(Clerk{world, player, ground, events}, command));
  note_applied(world, player, {&command, 1});
  return events;
}

void apply_all(World& world, int player, std::span<const Command> commands, Workbench& bench,
               Events& events) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (commands.empty()) return;
  bench.ground.look(world, player);
  Clerk clerk{world, player, bench.ground, events};
  for (const Command& command : commands) static_cast<void>(std::visit(clerk, command));
  note_applied(world, player, commands);
}

Events apply_all(World& world, int player, std::span<const Command> commands) {
  Workbench bench;
  Events events;
  events.reserve(commands.size());
  apply_all(world, player, commands, bench, events);
  return events;
}

}  // namespace reeve
