// What lies between a world's tiles, and the game's own price for a step.
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

void require_side(const Grid& grid, Tile one, Tile other) {
  const std::optional<int> direction = grid.direction(one, other);
  if (!direction || grid.is_diagonal(*direction))
    fail(REEVE_BAD_ARGUMENT, to_text(one) + " and " + to_text(other) + " share no side");
}

}  // namespace

reeve_status reeve_world_set_edges(reeve_world* world, reeve_tile one, reeve_tile other, uint64_t kinds) {
  return with(world, [&] {
    const World& state = world->state();
    const Tile from = tile_on(state.grid, one);
    const Tile to = tile_on(state.grid, other);
    require_side(state.grid, from, to);
    const Set edges = set_from("kinds", kinds, state.rules.edges.size());
    or_fail(set_edges(world->edit(), from, to, edges), REEVE_BAD_ARGUMENT);
  });
}

reeve_status reeve_world_get_edges(const reeve_world* world, reeve_tile one, reeve_tile other,
                                   uint64_t* out) {
  return with(world, [&] {
    const World& state = world->state();
    target(out) = edges_between(state, tile_on(state.grid, one), tile_on(state.grid, other));
  });
}

reeve_status reeve_world_set_step_cost(reeve_world* world, reeve_step_cost hook, void* context) {
  return with(world, [&] {
    const auto price = [ask = asked_by(world, hook, context)](const StepQuery& query) {
      const reeve_step step{sizeof(reeve_step), query.player,     query.type,
                            query.cost,         to_c(query.from), to_c(query.to)};
      return ask(&step);
    };
    world->edit().step_cost = hook != nullptr ? StepCost(price) : StepCost();
  });
}
