// A world's answers to "why", and the edits that keep it fit to play on.
#include "capi/maps.hpp"
#include "capi/rules.hpp"
#include "capi/worlds.hpp"
#include "edit/edits.hpp"
#include "explain/facts.hpp"
#include "world/check.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Brush::Kind::terrain, Brush::Kind::feature, Brush::Kind::edge, Brush::Kind::unit,
                        Brush::Kind::city, Brush::Kind::eraser));

reeve_status give_facts(const reeve_world* world, char* out, std::int32_t capacity, std::int32_t* length,
                        const auto& explain) {
  return with(world, [&] {
    require_buffer(out, capacity, length);
    Facts facts;
    explain(facts, world->sound_state());
    give_text(facts_text(facts), out, capacity, length);
  });
}

int brush_index(const Rules& rules, Brush::Kind kind, std::int32_t what) {
  switch (kind) {
    case Brush::Kind::terrain: return index_in("what", what, rules.terrains);
    case Brush::Kind::feature: return index_in("what", what, rules.features);
    case Brush::Kind::edge: return index_in("what", what, rules.edges);
    case Brush::Kind::unit: return index_in("what", what, rules.units);
    default: return 0;
  }
}

}  // namespace

reeve_status reeve_world_explain_unit(const reeve_world* world, int64_t id, char* out, int32_t capacity,
                                      int32_t* count) {
  return give_facts(world, out, capacity, count, [&](Facts& facts, const World& state) {
    explain_unit(facts, state, unit_in(state, id));
  });
}

reeve_status reeve_world_explain_tile(const reeve_world* world, reeve_tile tile, int32_t player, char* out,
                                      int32_t capacity, int32_t* count) {
  return give_facts(world, out, capacity, count, [&](Facts& facts, const World& state) {
    const Tile place = tile_on(state.grid, tile);
    explain_tile(facts, state, place, player_in(state, player));
  });
}

reeve_status reeve_world_explain_players(const reeve_world* world, char* out, int32_t capacity,
                                         int32_t* count) {
  return give_facts(world, out, capacity, count, explain_players);
}

reeve_status reeve_world_paint(reeve_world* world, int32_t brush, int32_t what, const reeve_tile* tiles,
                               int32_t count, int32_t owner) {
  return with(world, [&] {
    const World& state = world->state();
    const Brush::Kind kind = up_to("brush", brush, Brush::Kind::eraser);
    const Brush chosen{kind, brush_index(state.rules, kind, what), player_in(state, owner)};
    const std::vector<Tile> stroke = tiles_on(state.grid, list_from("tiles", tiles, count));
    world->require_sound();
    if (stroke.empty()) return;
    or_fail(world->try_edit([&](World& edited) { return paint(edited, chosen, stroke); }), REEVE_REFUSED);
  });
}

reeve_status reeve_world_set_rules(reeve_world* world, const reeve_rules* rules) {
  return with(world, [&] {
    or_fail(check_rules(checked(rules).tables), REEVE_REFUSED);
    World carried = or_fail(under_rules(world->sound_state(), rules->tables), REEVE_REFUSED);
    world->edit() = std::move(carried);
    // These have indexes into the old rules.
    world->commands.clear();
    world->events.clear();
    world->jobs.clear();
  });
}
