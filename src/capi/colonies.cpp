// The player's say in a colony, the game's reports, and how the jobs stand.
#include "capi/rules.hpp"
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Designation::Kind::gather, Designation::Kind::haul, Designation::Kind::pull_down,
                        Designation::Kind::leave));
static_assert(counts_up(StandingOrder::Repeat::make, StandingOrder::Repeat::keep,
                        StandingOrder::Repeat::always));
static_assert(counts_up(VillageJob::Kind::gather, VillageJob::Kind::pull_down, VillageJob::Kind::build,
                        VillageJob::Kind::order, VillageJob::Kind::haul, VillageJob::Kind::target));
static_assert(counts_up(Hindrance::none, Hindrance::busy, Hindrance::nobody, Hindrance::unreachable,
                        Hindrance::out_of_bounds, Hindrance::left_alone, Hindrance::would_shut,
                        Hindrance::no_room, Hindrance::no_place, Hindrance::undesignated, Hindrance::growing,
                        Hindrance::in_use, Hindrance::no_recipe, Hindrance::too_heavy, Hindrance::enough,
                        Hindrance::declined));

const Village& village_in(const reeve_world* handle, std::int32_t player) {
  const World& world = handle->state();
  const Village& village = world.players[player_in(world, player)].village;
  if (!has_villagers(world.rules)) fail(REEVE_REFUSED, "the rules have no villagers");
  return village;
}

/// Once all else is checked.
Village& edited_village(reeve_world* handle, std::int32_t player) {
  village_in(handle, player);
  return handle->edit().players[player].village;
}

/// For one of the player's clicks, which changes nothing if it is refused.
World& clicked(reeve_world* handle, std::int32_t player) {
  village_in(handle, player);
  return handle->edit();
}

int priority_from(std::int32_t given) {
  return in_range("priority", given, -limits::priority, limits::priority);
}

reeve_designation designation_to_c(const Designation& designation) {
  return {.kind = static_cast<int>(designation.kind),
          .tile = to_c(designation.tile),
          .priority = designation.priority,
          .feature = designation.feature};
}

reeve_standing_order standing_order_to_c(const StandingOrder& order) {
  return {.recipe = order.recipe,
          .repeat = static_cast<int>(order.repeat),
          .count = order.count,
          .priority = order.priority,
          .item = order.item,
          .store = order.store ? to_c(*order.store) : no_store,
          .met = order.met,
          .tiles = count(order.tiles)};
}

reeve_village_job job_to_c(const VillageJob& job) {
  return {.kind = static_cast<int>(job.kind),
          .tile = to_c(job.tile),
          .what = job.what,
          .priority = job.priority,
          .worker = job.worker.value,
          .hindrance = static_cast<int>(job.hindrance),
          .obstacle = job.obstacle,
          .feature = job.feature,
          .work_kind = job.work_kind,
          .other = to_c(job.other)};
}

const auto& entry_in(const char* what, std::int32_t index, const auto& entries) {
  return entries[index_in(what, index, entries)];
}

std::optional<std::vector<Amount>> goods_if_given(const World& world, const reeve_amount* amounts,
                                                  std::int32_t length) {
  if (length == REEVE_NONE) return std::nullopt;
  return items_from(list_from("amounts", amounts, length), world.rules.recipes.items.size(),
                    limits::recipe_number);
}

}  // namespace

std::vector<Tile> reeve::capi::tiles_from(const Grid& grid, const reeve_tile* tiles, std::int32_t count) {
  std::vector<Tile> all;
  for (const reeve_tile tile : list_from("tiles", tiles, count)) all.push_back(tile_on(grid, tile));
  return all;
}

reeve_status reeve_designation_init(reeve_designation* out, int32_t size) {
  return init(out, size, designation_to_c({}));
}

reeve_status reeve_standing_order_init(reeve_standing_order* out, int32_t size) {
  return init(out, size, standing_order_to_c({}));
}

reeve_status reeve_world_designate(reeve_world* world, int32_t player, const reeve_tile* tiles, int32_t count,
                                   int32_t kind, int32_t priority, uint64_t features, int32_t* out) {
  return with(world, [&] {
    const std::vector<Tile> chosen = tiles_from(world->state().grid, tiles, count);
    const Designation::Kind what = up_to("kind", kind, Designation::Kind::leave);
    const int done = or_fail(designate(clicked(world, player), player, chosen, what, priority, features),
                             REEVE_BAD_ARGUMENT);
    if (out != nullptr) *out = done;
  });
}

reeve_status reeve_world_set_designations(reeve_world* world, int32_t player,
                                          const reeve_designation* designations, int32_t count) {
  return with(world, [&] {
    const World& state = world->state();
    std::vector<Designation> all;
    for (const reeve_designation& given :
         each_over(designation_to_c({}), designations, count, "designations")) {
      all.push_back({tile_on(state.grid, given.tile), up_to("kind", given.kind, Designation::Kind::leave),
                     priority_from(given.priority),
                     index_in("feature", given.feature, state.rules.features, REEVE_NONE)});
    }
    require_fields(all, designations_fields, world->scope());
    edited_village(world, player).designations = std::move(all);
  });
}

reeve_status reeve_world_designations(const reeve_world* world, int32_t player, reeve_designation* out,
                                      int32_t capacity, int32_t size, int32_t* count) {
  return with(world, [&] {
    give_sized(village_in(world, player).designations, out, capacity, size, count, designation_to_c);
  });
}

reeve_status reeve_world_place_blueprint(reeve_world* world, int32_t player, int32_t building,
                                         const reeve_tile* tiles, int32_t count, int32_t priority) {
  return with(world, [&] {
    const std::vector<Tile> chosen = tiles_from(world->state().grid, tiles, count);
    const int kind = index_in("building", building, world->state().rules.village.buildings);
    or_fail(place_blueprint(clicked(world, player), player, kind, chosen, priority_from(priority)),
            REEVE_REFUSED);
  });
}

reeve_status reeve_world_place_stockpile(reeve_world* world, int32_t player, const reeve_tile* tiles,
                                         int32_t count) {
  return with(world, [&] {
    const std::vector<Tile> chosen = tiles_from(world->state().grid, tiles, count);
    require(!chosen.empty(), "a stockpile needs a tile");
    const Hamlet stockpile{.store = chosen.front(), .also = {chosen.begin() + 1, chosen.end()}};
    or_fail(place_stockpile(clicked(world, player), player, stockpile), REEVE_REFUSED);
  });
}

reeve_status reeve_world_remove_stockpile(reeve_world* world, int32_t player, reeve_tile tile) {
  return with(world, [&] {
    const Tile chosen = tile_on(world->state().grid, tile);
    or_fail(remove_stockpile(clicked(world, player), player, chosen), REEVE_NOT_FOUND);
  });
}

reeve_status reeve_world_cancel_jobs(reeve_world* world, int32_t player, const reeve_tile* tiles,
                                     int32_t count, int32_t* out) {
  return with(world, [&] {
    const std::vector<Tile> chosen = tiles_from(world->state().grid, tiles, count);
    const int done = or_fail(cancel_jobs(clicked(world, player), player, chosen), REEVE_BAD_ARGUMENT);
    if (out != nullptr) *out = done;
  });
}

reeve_status reeve_world_put_standing_order(reeve_world* world, int32_t player, int32_t index,
                                            const reeve_standing_order* order, const reeve_tile* tiles,
                                            int32_t count) {
  return with(world, [&] {
    const Grid& grid = world->state().grid;
    const std::vector<StandingOrder>& known = village_in(world, player).orders;
    const bool adds = index_in("index", index, known, REEVE_NONE) == REEVE_NONE;
    const reeve_standing_order given =
        over(standing_order_to_c(adds ? StandingOrder{} : known[index]), order, "order");
    StandingOrder after{tiles_from(grid, tiles, count),
                        given.recipe,
                        up_to("repeat", given.repeat, StandingOrder::Repeat::always),
                        given.count,
                        given.priority,
                        given.item,
                        is_none(given.store) ? std::nullopt : std::optional(tile_on(grid, given.store)),
                        given.met != 0};
    require(!after.tiles.empty(), "a standing order needs a tile");
    const Scope& scope = world->scope();
    require_fields(after, order_fields, scope.rules, scope.recipes, scope.items);
    std::vector<StandingOrder>& orders = edited_village(world, player).orders;
    (adds ? orders.emplace_back() : orders[index]) = std::move(after);
  });
}

reeve_status reeve_world_remove_standing_order(reeve_world* world, int32_t player, int32_t index) {
  return with(world, [&] {
    index_in("index", index, village_in(world, player).orders);
    std::vector<StandingOrder>& orders = edited_village(world, player).orders;
    orders.erase(orders.begin() + index);
  });
}

reeve_status reeve_world_standing_orders(const reeve_world* world, int32_t player, reeve_standing_order* out,
                                         int32_t capacity, int32_t size, int32_t* count) {
  return with(world, [&] {
    give_sized(village_in(world, player).orders, out, capacity, size, count, standing_order_to_c);
  });
}

reeve_status reeve_world_standing_order_tiles(const reeve_world* world, int32_t player, int32_t index,
                                              reeve_tile* out, int32_t capacity, int32_t* count) {
  return with(world, [&] {
    give(entry_in("index", index, village_in(world, player).orders).tiles, out, capacity, count, to_c);
  });
}

reeve_status reeve_world_set_area(reeve_world* world, int32_t player, int32_t index, const char* name,
                                  const reeve_tile* tiles, int32_t count) {
  return with(world, [&] {
    require_range("index", index, 0, limits::areas - 1);
    require_utf8(name);
    AllowedArea area{name, tiles_from(world->state().grid, tiles, count)};
    std::vector<AllowedArea>& areas = edited_village(world, player).areas;
    areas.resize(std::max<std::size_t>(areas.size(), index + 1));
    areas[index] = std::move(area);
  });
}

reeve_status reeve_world_area_count(const reeve_world* world, int32_t player, int32_t* out) {
  return with(world, [&] { target(out) = count(village_in(world, player).areas); });
}

reeve_status reeve_world_area_tiles(const reeve_world* world, int32_t player, int32_t index, reeve_tile* out,
                                    int32_t capacity, int32_t* count) {
  return with(world, [&] {
    give(entry_in("index", index, village_in(world, player).areas).tiles, out, capacity, count, to_c);
  });
}

reeve_status reeve_world_area_name(const reeve_world* world, int32_t player, int32_t index, char* out,
                                   int32_t capacity, int32_t* count) {
  return with(world, [&] {
    give_text(entry_in("index", index, village_in(world, player).areas).name, out, capacity, count);
  });
}

reeve_status reeve_world_set_pile(reeve_world* world, int32_t player, reeve_tile tile,
                                  const reeve_amount* amounts, int32_t count) {
  return with(world, [&] {
    const World& state = world->state();
    ItemPile pile{tile_on(state.grid, tile),
                  items_from(list_from("amounts", amounts, count), state.rules.recipes.items.size())};
    std::vector<ItemPile>& piles = edited_village(world, player).piles;
    ItemPile* known = on_tile(piles, pile.tile);
    (known != nullptr ? *known : piles.emplace_back()) = std::move(pile);
    std::erase_if(piles, [](const ItemPile& one) { return one.goods.empty(); });
  });
}

reeve_status reeve_world_get_pile(const reeve_world* world, int32_t player, reeve_tile tile,
                                  reeve_amount* out, int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const ItemPile* pile = on_tile(village_in(world, player).piles, tile_on(world->state().grid, tile));
    give(pile != nullptr ? pile->goods : std::span<const Amount>(), out, capacity, count, amount_to_c);
  });
}

reeve_status reeve_world_piles(const reeve_world* world, int32_t player, reeve_tile* out, int32_t capacity,
                               int32_t* count) {
  return with(world, [&] {
    give(village_in(world, player).piles, out, capacity, count,
         [](const ItemPile& pile) { return to_c(pile.tile); });
  });
}

reeve_status reeve_world_report(reeve_world* world, int32_t player, const reeve_command* command,
                                const reeve_amount* gained, int32_t gained_count, const reeve_amount* lost,
                                int32_t lost_count, int32_t uses_left) {
  return with(world, [&] {
    const World& state = world->state();
    const Command order = command_from(state, command);
    require(std::holds_alternative<Toil>(order), "only a villager's deed is reported");
    const WorkDone done{std::get<Toil>(order), goods_if_given(state, gained, gained_count),
                        goods_if_given(state, lost, lost_count),
                        uses_left == REEVE_NONE ? std::nullopt : std::optional(uses_left)};
    village_in(world, player);
    world->require_sound();
    world->events = or_fail(report(world->play(), player, done), REEVE_REFUSED);
  });
}

reeve_status reeve_world_review_jobs(reeve_world* world, int32_t player, const reeve_tile* tile) {
  return with(world, [&] {
    village_in(world, player);
    const std::optional<Tile> chosen =
        tile != nullptr ? std::optional(tile_on(world->state().grid, *tile)) : std::nullopt;
    world->require_sound();
    world->jobs = village_jobs(world->state(), player, chosen);
  });
}

reeve_status reeve_world_jobs(const reeve_world* world, reeve_village_job* out, int32_t capacity,
                              int32_t size, int32_t* count) {
  return with(world, [&] { give_sized(world->jobs, out, capacity, size, count, job_to_c); });
}

reeve_status reeve_world_job_lacks(const reeve_world* world, int32_t index, int32_t* out, int32_t capacity,
                                   int32_t* count) {
  return with(world, [&] { give(entry_in("index", index, world->jobs).lacks, out, capacity, count); });
}

reeve_status reeve_world_describe_job(const reeve_world* world, int32_t index, char* out, int32_t capacity,
                                      int32_t* count) {
  return with(world, [&] {
    give_text(describe_job(world->state(), entry_in("index", index, world->jobs)), out, capacity, count);
  });
}
