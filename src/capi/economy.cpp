// What tiles, cities and whole empires yield.
#include "capi/rules.hpp"
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

std::vector<Amount> part_of(const Rules& rules, const Estate& holdings, int list) {
  switch (list) {
    case REEVE_ESTATE_COPIES: return numbered(holdings.copies);
    case REEVE_ESTATE_RESOURCES: return by_yield(rules, holdings.resources);
    case REEVE_ESTATE_LINKS: return by_yield(rules, holdings.links);
    default: return by_yield(rules, holdings.upkeep);
  }
}

}  // namespace

reeve_status reeve_world_tile_yield(const reeve_world* world, reeve_tile tile, int32_t player,
                                    reeve_amount* out, int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    const Tile place = tile_on(state.grid, tile);
    give(by_yield(state.rules, tile_yield(state, place, player_in(state, player))), out, capacity, count,
         amount_to_c);
  });
}

reeve_status reeve_world_city_yield(const reeve_world* world, int64_t id, reeve_amount* out, int32_t capacity,
                                    int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    give(by_yield(state.rules, city_yield(state, city_in(state, id))), out, capacity, count, amount_to_c);
  });
}

reeve_status reeve_world_estate(const reeve_world* world, int32_t list, int32_t player, reeve_amount* out,
                                int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    require_range("list", list, 0, REEVE_ESTATE_UPKEEP);
    give(part_of(state.rules, estate(state, player_in(state, player)), list), out, capacity, count,
         amount_to_c);
  });
}

reeve_status reeve_world_mood(const reeve_world* world, int32_t player, int32_t* out) {
  return with(world, [&] { target(out) = estate(world->state(), player_in(world->state(), player)).mood; });
}
