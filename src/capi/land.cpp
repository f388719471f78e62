// A world's land, in and out: a tile at a time, or a layer at a time.
#include "world/land.hpp"

#include <ranges>

#include "capi/maps.hpp"
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Maker::unknown, Maker::automation, Maker::player));

constexpr reeve_land usual_land{.owner = REEVE_NONE};

auto harvest_place(auto& harvests, Tile tile) {
  return std::ranges::lower_bound(harvests, tile, {}, &Harvest::tile);
}

Harvest harvest_at(const World& world, Tile tile) {
  const auto place = harvest_place(world.harvests, tile);
  return place != world.harvests.end() && place->tile == tile ? *place : Harvest{tile};
}

reeve_land land_to_c(const World& world, Tile tile) {
  const Land& land = world.land[tile];
  const Harvest harvest = harvest_at(world, tile);
  return {.terrain = land.terrain,
          .tile = to_c(tile),
          .features = land.features,
          .owner = land.owner,
          .maker = static_cast<int>(land.maker),
          .taken = harvest.taken,
          .growth = harvest.growth,
          .use = land.use,
          .fresh_water = world.rules.fresh_water.defined() && has_fresh_water(world, tile)};
}

Land land_from(const World& world, const reeve_land& given, const Land& before) {
  return {.features = set_from("features", given.features, world.rules.features.size()),
          .terrain = static_cast<std::uint8_t>(index_in("terrain", given.terrain, world.rules.terrains)),
          .owner = static_cast<std::int8_t>(index_in("owner", given.owner, world.players, REEVE_NONE)),
          .maker = up_to("maker", given.maker, Maker::player),
          .edges = before.edges,
          .use = in_range<std::uint16_t>("use", given.use, 0, longest_growth)};
}

void put_harvest(std::vector<Harvest>& harvests, const Harvest& harvest) {
  const auto place = harvest_place(harvests, harvest.tile);
  if (place == harvests.end() || place->tile != harvest.tile) {
    if (harvest.taken > 0) harvests.insert(place, harvest);
  } else if (harvest.taken > 0) {
    *place = harvest;
  } else {
    harvests.erase(place);
  }
}

void require_all(const char* what, const auto& layer, std::int64_t low, std::int64_t high) {
  const auto [least, most] = std::ranges::minmax(layer);
  require_range(what, least, low, high);
  require_range(what, most, low, high);
}

template <class T>
void set_field(reeve_world& handle, T Land::* field, const char* what, std::span<const std::int32_t> layer,
               int low, int high) {
  require_all(what, layer, low, high);
  auto next = layer.begin();
  for (Land& land : handle.edit().land) land.*field = static_cast<T>(*next++);
}

/// A source from which nothing is taken has no growth either.
void set_harvests(reeve_world& handle, int Harvest::* field, const char* what,
                  std::span<const std::int32_t> layer) {
  require_all(what, layer, 0, limits::recipe_number);
  const World& world = handle.state();
  std::vector<Harvest> harvests;
  for (int index = 0; index < world.grid.size(); ++index) {
    Harvest harvest = harvest_at(world, world.grid.tile(index));
    harvest.*field = layer[index];
    put_harvest(harvests, harvest);
  }
  handle.edit().harvests = std::move(harvests);
}

std::int32_t layer_value(const World& world, int which, int index) {
  const Land& land = world.land[index];
  switch (which) {
    case REEVE_OWNER_LAYER: return land.owner;
    case REEVE_MAKER_LAYER: return static_cast<int>(land.maker);
    case REEVE_USE_LAYER: return land.use;
    case REEVE_TAKEN_LAYER: return harvest_at(world, world.grid.tile(index)).taken;
    default: return harvest_at(world, world.grid.tile(index)).growth;
  }
}

void give_layer(const World& world, auto* out, std::int32_t capacity, std::int32_t* length,
                const auto& value) {
  give(std::views::iota(0, world.grid.size()), out, capacity, length, value);
}

}  // namespace

reeve_status reeve_land_init(reeve_land* out, int32_t size) { return init(out, size, usual_land); }

reeve_status reeve_world_put_land(reeve_world* world, const reeve_land* land) {
  return with(world, [&] {
    const World& before = world->state();
    const Tile tile = tile_on(before.grid, over(usual_land, land, "land").tile);
    const reeve_land given = over(land_to_c(before, tile), land, "land");
    const Land ground = land_from(before, given, before.land[tile]);
    const Harvest harvest{tile, in_range("taken", given.taken, 0, limits::recipe_number),
                          in_range("growth", given.growth, 0, limits::recipe_number)};
    World& edited = world->edit();
    edited.land[tile] = ground;
    put_harvest(edited.harvests, harvest);
  });
}

reeve_status reeve_world_get_land(const reeve_world* world, reeve_tile tile, reeve_land* out, int32_t size) {
  return with(world, [&] { fill(out, size, land_to_c(world->state(), tile_on(world->state().grid, tile))); });
}

reeve_status reeve_world_set_terrain(reeve_world* world, const uint8_t* layer, int32_t count,
                                     const int32_t* legend, int32_t legend_count) {
  return with(world, [&] {
    const std::vector<Terrain>& terrains = world->state().rules.terrains;
    const std::span<const std::uint8_t> places = layer_from(world->state().grid, layer, count);
    std::vector<std::uint8_t> meant;
    for (const int terrain : list_from("legend", legend, legend_count))
      meant.push_back(static_cast<std::uint8_t>(index_in("a terrain of the legend", terrain, terrains)));
    while (legend_count == 0 && meant.size() < terrains.size())
      meant.push_back(static_cast<std::uint8_t>(meant.size()));
    require_all("a number of the layer", places, 0, std::ssize(meant) - 1);
    auto next = places.begin();
    for (Land& land : world->edit().land) land.terrain = meant[*next++];
  });
}

reeve_status reeve_world_get_terrain(const reeve_world* world, uint8_t* out, int32_t capacity,
                                     int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    give_layer(state, out, capacity, count, [&](int index) { return state.land[index].terrain; });
  });
}

reeve_status reeve_world_set_feature(reeve_world* world, int32_t feature, const uint8_t* layer,
                                     int32_t count) {
  return with(world, [&] {
    const Set bit = only(index_in("feature", feature, world->state().rules.features));
    auto next = layer_from(world->state().grid, layer, count).begin();
    for (Land& land : world->edit().land) land.features = (land.features & ~bit) | (*next++ != 0 ? bit : 0);
  });
}

reeve_status reeve_world_get_feature(const reeve_world* world, int32_t feature, uint8_t* out,
                                     int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    index_in("feature", feature, state.rules.features);
    give_layer(state, out, capacity, count,
               [&](int index) { return has(state.land[index].features, feature); });
  });
}

reeve_status reeve_world_set_layer(reeve_world* world, int32_t which, const int32_t* layer, int32_t count) {
  return with(world, [&] {
    const World& state = world->state();
    const std::span<const std::int32_t> given = layer_from(state.grid, layer, count);
    switch (in_range("which", which, 0, REEVE_GROWTH_LAYER)) {
      case REEVE_OWNER_LAYER:
        return set_field(*world, &Land::owner, "an owner", given, REEVE_NONE,
                         reeve::count(state.players) - 1);
      case REEVE_MAKER_LAYER: return set_field(*world, &Land::maker, "a maker", given, 0, REEVE_MAKER_PLAYER);
      case REEVE_USE_LAYER: return set_field(*world, &Land::use, "a use", given, 0, longest_growth);
      case REEVE_TAKEN_LAYER: return set_harvests(*world, &Harvest::taken, "what is taken", given);
      default: return set_harvests(*world, &Harvest::growth, "a growth", given);
    }
  });
}

reeve_status reeve_world_get_layer(const reeve_world* world, int32_t which, int32_t* out, int32_t capacity,
                                   int32_t* count) {
  return with(world, [&] {
    const World& state = world->state();
    require_range("which", which, 0, REEVE_GROWTH_LAYER);
    give_layer(state, out, capacity, count, [&](int index) { return layer_value(state, which, index); });
  });
}
