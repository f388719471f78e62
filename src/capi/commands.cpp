// Commands, each kind flattened into one struct; the turns that they are part of; and the events of both.
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Happening::moved, Happening::began_job, Happening::finished_job, Happening::caught,
                        Happening::grew, Happening::starved, Happening::refused, Happening::founded,
                        Happening::boarded, Happening::built, Happening::disbanded, Happening::used_recipe,
                        Happening::raised, Happening::died, Happening::shot, Happening::constructed,
                        Happening::captured, Happening::defeated, Happening::pulled_down, Happening::gathered,
                        Happening::unloaded));

constexpr reeve_command usual_command{
    .unit = REEVE_NONE, .city = REEVE_NONE, .target = REEVE_NONE, .what = REEVE_NONE, .count = 1};

/// Writes the fields that each kind has, besides its unit.
struct Flattener {
  reeve_command& out;

  void write(int kind, int what = REEVE_NONE, Tile tile = {}) const {
    out.kind = kind;
    out.what = what;
    out.tile = to_c(tile);
  }
  void at_unit(int kind, UnitId other) const {
    write(kind);
    out.target = other.value;
  }
  void for_city(int kind, CityId city, int type) const {
    write(kind, type);
    out.city = city.value;
  }

  void operator()(const Move& move) const { write(REEVE_MOVE, REEVE_NONE, move.to); }
  void operator()(const Work& work) const { write(REEVE_WORK, work.job); }
  void operator()(const Found& /*found*/) const { write(REEVE_FOUND); }
  void operator()(const Disband& /*disband*/) const { write(REEVE_DISBAND); }
  void operator()(const Board& board) const { at_unit(REEVE_BOARD, board.ferry); }
  void operator()(const Build& build) const { for_city(REEVE_BUILD, build.city, build.type); }
  void operator()(const Produce& order) const { for_city(REEVE_PRODUCE, order.city, order.type); }
  void operator()(const ClearQueue& /*clear*/) const { write(REEVE_CLEAR_QUEUE); }
  void operator()(const Attack& attack) const { at_unit(REEVE_ATTACK, attack.target); }
  void operator()(const Capture& capture) const { write(REEVE_CAPTURE, REEVE_NONE, capture.tile); }
  void operator()(const Make& make) const { write(REEVE_MAKE, make.type, make.tile); }
  void operator()(const Gather& gather) const { write(REEVE_GATHER, REEVE_NONE, gather.tile); }
  void operator()(const Unload& unload) const { write(REEVE_UNLOAD, REEVE_NONE, unload.tile); }
  void operator()(const Construct& order) const {
    write(REEVE_CONSTRUCT, static_cast<int>(order.facility), order.tile);
  }
  void operator()(const Toil& toil) const {
    out.count = toil.counts ? 1 : 0;
    if (toil.deed == Deed::pull_down) return write(REEVE_PULL_DOWN, toil.feature, toil.tile);
    if (toil.deed == Deed::use) return write(REEVE_USE, toil.recipe, toil.tile);
    if (toil.deed == Deed::build) return write(REEVE_RAISE, REEVE_NONE, toil.tile);
    const int kind = toil.deed == Deed::take ? REEVE_TAKE : toil.deed == Deed::put ? REEVE_PUT : REEVE_DROP;
    write(kind, toil.amount.item, toil.tile);
    out.count = static_cast<std::int32_t>(toil.amount.count);
  }
  /// No AI advises it, and a caller has `reeve_world_set_tasks`.
  void operator()(const Assign& /*assign*/) const { REEVE_ASSERT(false); }
};

reeve_command command_to_c(const Command& command) {
  reeve_command out = usual_command;
  out.unit = unit_of(command).value;
  std::visit(Flattener{out}, command);
  return out;
}

/// Ids are left for `apply_all` to refuse: one command may remove the unit of the next, or build it.
Command unflattened(const World& world, const reeve_command& given) {
  const Rules& rules = world.rules;
  const auto unit = id_from<UnitId>("unit", given.unit, REEVE_NONE);
  const auto tile = [&] { return tile_on(world.grid, given.tile); };
  const auto what = [&](const auto& table) { return index_in("what", given.what, table); };
  const auto goods = [&] {
    return Amount{what(rules.recipes.items), in_range("count", given.count, 1, limits::craft_amount)};
  };
  switch (in_range("kind", given.kind, 0, REEVE_UNLOAD)) {
    case REEVE_MOVE: return Move{unit, tile()};
    case REEVE_WORK: return Work{unit, what(rules.jobs)};
    case REEVE_FOUND: return Found{unit};
    case REEVE_DISBAND: return Disband{unit};
    case REEVE_BOARD: return Board{unit, {given.target}};
    case REEVE_BUILD: return Build{{given.city}, what(rules.units), unit};
    case REEVE_USE:
      return Toil{unit, Deed::use, tile(), what(rules.recipes.recipes), {}, REEVE_NONE, given.count != 0};
    case REEVE_PULL_DOWN: return Toil{unit, Deed::pull_down, tile(), REEVE_NONE, {}, what(rules.features)};
    case REEVE_TAKE: return Toil{unit, Deed::take, tile(), REEVE_NONE, goods()};
    case REEVE_PUT: return Toil{unit, Deed::put, tile(), REEVE_NONE, goods()};
    case REEVE_DROP: return Toil{unit, Deed::drop, {}, REEVE_NONE, goods()};
    case REEVE_RAISE: return Toil{unit, Deed::build, tile()};
    case REEVE_PRODUCE: return Produce{{given.city}, what(rules.units)};
    case REEVE_CLEAR_QUEUE: return ClearQueue{};
    case REEVE_CONSTRUCT: return Construct{unit, up_to("what", given.what, Facility::harvester), tile()};
    case REEVE_ATTACK: return Attack{unit, {given.target}};
    case REEVE_MAKE: return Make{unit, what(rules.units), tile()};
    case REEVE_GATHER: return Gather{unit, tile()};
    case REEVE_UNLOAD: return Unload{unit, tile()};
    default: return Capture{unit, tile()};
  }
}

reeve_event event_to_c(const Event& event) {
  return {.kind = static_cast<int>(event.what),
          .unit = event.unit.value,
          .city = event.city.value,
          .tile = to_c(event.tile),
          .value = event.value};
}

World& world_for_turn(reeve_world& world) {
  if (world.state().turn >= last_turn) fail(REEVE_REFUSED, "the game is at the limit of 1,000,000,000 turns");
  world.require_sound();
  return world.play();
}

}  // namespace

Command reeve::capi::command_from(const World& world, const reeve_command* given) {
  return unflattened(world, over(usual_command, given, "command"));
}

reeve_status reeve_command_init(reeve_command* out, int32_t size) { return init(out, size, usual_command); }

reeve_status reeve_world_commands(const reeve_world* world, reeve_command* out, int32_t capacity,
                                  int32_t size, int32_t* count) {
  return with(world, [&] { give_sized(world->commands, out, capacity, size, count, command_to_c); });
}

reeve_status reeve_world_apply(reeve_world* world, int32_t player, const reeve_command* commands,
                               int32_t count) {
  return with(world, [&] {
    const int seat = player_in(world->state(), player);
    std::vector<Command> orders;
    for (const reeve_command& command : each_over(usual_command, commands, count, "commands"))
      orders.push_back(unflattened(world->state(), command));
    world->require_sound();
    world->events = apply_all(world->play(), seat, orders);
    const auto refusal = std::ranges::find(world->events, Happening::refused, &Event::what);
    if (refusal != world->events.end()) fail(REEVE_REFUSED, refusal->cause);
  });
}

reeve_status reeve_world_end_turn(reeve_world* world) {
  return with(world, [&] { world->events = end_turn(world_for_turn(*world)); });
}

reeve_status reeve_world_step(reeve_world* world) {
  return with(world, [&] {
    const bool begun = world->stepping;
    World& state = world_for_turn(*world);
    world->events = act(state, begun ? world->game.finish() : world->game.advise(state));
  });
}

reeve_status reeve_world_begin_step(reeve_world* world) {
  return with(world, [&] {
    world->game.begin(world_for_turn(*world));
    world->stepping = true;
    world->thought = [&game = world->game](Budget budget) {
      Budget whole;
      return game.resume(budget.spent() ? whole : budget);
    };
  });
}

reeve_status reeve_world_events(const reeve_world* world, reeve_event* out, int32_t capacity, int32_t size,
                                int32_t* count) {
  return with(world, [&] { give_sized(world->events, out, capacity, size, count, event_to_c); });
}
