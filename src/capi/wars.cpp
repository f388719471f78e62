// What a roster adds to a world, and the commander's fighting and win chance on their own.
#include "capi/worlds.hpp"
#include "world/movement.hpp"
#include "world/war/war.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Doing::nothing, Doing::stepping, Doing::aiming, Doing::making, Doing::gathering,
                        Doing::unloading));

void require_war(const World& world) {
  if (!has_war(world.rules)) fail(REEVE_REFUSED, "the rules have no war");
}

reeve_combatant combatant_to_c(const World& world, const Unit& unit) {
  return {.doing = static_cast<int>(unit.activity.what),
          .id = unit.id.value,
          .tile = to_c(unit.activity.tile),
          .until = unit.activity.until,
          .type = unit.activity.type,
          .supply = unit.cargo.supply,
          .cargo = unit.cargo.amount,
          .reloaded = unit.reloaded,
          .health = war::health_of(world.rules, unit)};
}

int supply_in(const World& world, std::int32_t supply) {
  require_war(world);
  return in_range("supply", supply, REEVE_NONE, war::supply_kinds(world.rules) - 1);
}

std::vector<UnitId> units_in(const World& world, const char* what, const std::int64_t* ids,
                             std::int32_t length) {
  std::vector<UnitId> units;
  for (const std::int64_t id : list_from(what, ids, length)) units.push_back(unit_in(world, id).id);
  return units;
}

}  // namespace

reeve_status reeve_world_get_combatant(const reeve_world* world, int64_t id, reeve_combatant* out,
                                       int32_t size) {
  return with(world, [&] { fill(out, size, combatant_to_c(world->state(), unit_in(world->state(), id))); });
}

reeve_status reeve_world_put_combatant(reeve_world* world, const reeve_combatant* combatant) {
  return with(world, [&] {
    Unit unit = unit_in(world->state(), over({}, combatant, "combatant").id);
    require_war(world->state());
    const reeve_combatant given = over(combatant_to_c(world->state(), unit), combatant, "combatant");
    const Doing doing = up_to("doing", given.doing, Doing::unloading);
    unit.activity =
        doing == Doing::nothing
            ? Activity{}
            : Activity{
                  doing, {given.tile.x, given.tile.y}, given.until, doing == Doing::making ? given.type : -1};
    unit.cargo = {given.supply, given.cargo};
    unit.reloaded = given.reloaded;
    require_fields(unit, combatant_fields, world->scope());
    *world->edit().find(unit.id) = unit;
  });
}

reeve_status reeve_world_set_supply(reeve_world* world, int32_t player, int32_t supply, int32_t amount) {
  return with(world, [&] {
    const int seat = player_in(world->state(), player);
    const int kind = supply_in(world->state(), supply);
    require_range("amount", amount, 0, war::most_metal);
    Side& side = world->edit().players[seat].side;
    kind < 0 ? void(side.score = amount) : war::credit(side, kind, amount - war::purse_of(side)[kind]);
  });
}

reeve_status reeve_world_get_supply(const reeve_world* world, int32_t player, int32_t supply, int32_t* out) {
  return with(world, [&] {
    const Side& side = world->state().players[player_in(world->state(), player)].side;
    const int kind = supply_in(world->state(), supply);
    target(out) = kind < 0 ? side.score : war::purse_of(side)[kind];
  });
}

reeve_status reeve_world_set_lode(reeve_world* world, reeve_tile tile, int32_t left) {
  return with(world, [&] {
    const World& state = world->state();
    const Tile place = tile_on(state.grid, tile);
    if (left != REEVE_NONE) require_range("left", left, 1, war::most_metal - 1);
    if (left != REEVE_NONE && war::supply_on(state.rules, state.land[place]) < 0)
      fail(REEVE_REFUSED, "there is nothing to gather at " + to_text(place));
    std::vector<Lode>& lodes = world->edit().lodes;
    std::erase_if(lodes, [&](const Lode& lode) { return lode.tile == place; });
    if (left != REEVE_NONE)
      lodes.insert(std::ranges::lower_bound(lodes, place, {}, &Lode::tile), {place, left});
  });
}

reeve_status reeve_world_get_lode(const reeve_world* world, reeve_tile tile, int32_t* out) {
  return with(world, [&] { target(out) = war::left_on(world->state(), tile_on(world->state().grid, tile)); });
}

reeve_status reeve_world_fight(reeve_world* world, int32_t player, const int64_t* units, int32_t count) {
  return with(world, [&] {
    const int seat = player_in(world->state(), player);
    const std::vector<UnitId> ids = units_in(world->state(), "units", units, count);
    require_war(world->state());
    world->require_sound();
    world->commands = world->commander.fight(world->state(), seat, ids).commands;
  });
}

reeve_status reeve_world_win_chance(reeve_world* world, const int64_t* force, int32_t force_count,
                                    const int64_t* defenders, int32_t defender_count, int32_t* out) {
  return with(world, [&] {
    const std::vector<UnitId> ours = units_in(world->state(), "force", force, force_count);
    const std::vector<UnitId> theirs = units_in(world->state(), "defenders", defenders, defender_count);
    require_pointer(out, "out");
    require_war(world->state());
    world->require_sound();
    *out = win_chance(world->state(), ours, theirs);
  });
}
