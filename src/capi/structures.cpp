// Plants, harvesters, stores and building sites. A world keeps them in lists that others index; a caller
// names each by its tile, which stays the same whatever comes and goes.
#include "capi/rules.hpp"
#include "capi/worlds.hpp"
#include "world/movement.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

constexpr reeve_structure usual_structure{.store = no_store, .building = REEVE_NONE};

/// Where a world keeps a structure.
struct Berth {
  int kind = 0;
  int owner = 0;
  int hamlet = 0;  ///< Of a store or a site; -1 for a site of none.
  int index = 0;   ///< Among the world's structures, or the hamlet's sites.

  [[nodiscard]] bool in_village() const { return kind >= REEVE_STRUCTURE_STORE; }
};

auto& hamlet_in(auto& world, const Berth& berth) {
  return world.players[berth.owner].village.hamlets[berth.hamlet];
}

auto& sites_in(auto& world, const Berth& berth) {
  return berth.hamlet < 0 ? world.players[berth.owner].village.blueprints : hamlet_in(world, berth).sites;
}

auto& footprint_in(auto& world, const Berth& berth) {
  require(berth.in_village(), "only a store or a site has several tiles");
  return berth.kind == REEVE_STRUCTURE_SITE ? sites_in(world, berth)[berth.index].also
                                            : hamlet_in(world, berth).also;
}

int hamlet_for(const World& world, const reeve_structure& site) {
  return is_none(site.store) ? -1 : hamlet_at(world, site.owner, site.store);
}

void for_each_structure(const World& world, const auto& visit) {
  for (int i = 0; i < count(world.structures); ++i) {
    const Structure& one = world.structures[i];
    const int kind = one.kind == Facility::plant ? REEVE_STRUCTURE_PLANT : REEVE_STRUCTURE_HARVESTER;
    visit(one.tile, Berth{kind, one.owner, 0, i});
  }
  for (int owner = 0; owner < count(world.players); ++owner) {
    const std::vector<Hamlet>& hamlets = world.players[owner].village.hamlets;
    for (int hamlet = 0; hamlet < count(hamlets); ++hamlet) {
      visit(hamlets[hamlet].store, Berth{REEVE_STRUCTURE_STORE, owner, hamlet});
      for (int i = 0; i < count(hamlets[hamlet].sites); ++i)
        visit(hamlets[hamlet].sites[i].tile, Berth{REEVE_STRUCTURE_SITE, owner, hamlet, i});
    }
    const std::vector<BuildingSite>& blueprints = world.players[owner].village.blueprints;
    for (int i = 0; i < count(blueprints); ++i)
      visit(blueprints[i].tile, Berth{REEVE_STRUCTURE_SITE, owner, -1, i});
  }
}

std::optional<Berth> find_berth(const World& world, Tile tile) {
  std::optional<Berth> found;
  for_each_structure(world, [&](Tile place, const Berth& berth) {
    if (place == tile && !found) found = berth;
  });
  return found;
}

Berth berth_at(const World& world, reeve_tile tile) {
  const std::optional<Berth> berth = find_berth(world, tile_on(world.grid, tile));
  if (!berth) fail(REEVE_NOT_FOUND, "there is no structure at " + to_text({tile.x, tile.y}));
  return *berth;
}

reeve_structure structure_to_c(const World& world, Tile tile, const Berth& berth) {
  reeve_structure out = usual_structure;
  out.kind = berth.kind;
  out.tile = to_c(tile);
  out.owner = berth.owner;
  if (!berth.in_village()) out.income = world.structures[berth.index].income;
  if (berth.kind == REEVE_STRUCTURE_STORE) {
    out.priority = hamlet_in(world, berth).priority;
    out.capacity = static_cast<std::int32_t>(hamlet_in(world, berth).capacity);
  }
  if (berth.kind != REEVE_STRUCTURE_SITE) return out;
  const BuildingSite& site = sites_in(world, berth)[berth.index];
  if (berth.hamlet >= 0) out.store = to_c(hamlet_in(world, berth).store);
  out.building = site.building;
  out.progress = site.progress;
  out.priority = site.priority;
  return out;
}

void check_structure(const World& world, const reeve_structure& given) {
  index_in("owner", given.owner, world.players);
  if (in_range("kind", given.kind, 0, REEVE_STRUCTURE_SITE) < REEVE_STRUCTURE_STORE) {
    if (!has_war(world.rules)) fail(REEVE_REFUSED, "a plant or a harvester needs rules with a war");
    return require_range("income", given.income, 0, war::largest_stat);
  }
  if (!has_villagers(world.rules)) fail(REEVE_REFUSED, "a store or a site needs rules with villagers");
  const std::vector<Hamlet>& hamlets = world.players[given.owner].village.hamlets;
  require_range("priority", given.priority, -limits::priority, limits::priority);
  require_range("capacity", given.capacity, 0, limits::craft_amount);
  if (given.kind == REEVE_STRUCTURE_STORE)
    return require_range("the number of stores", count(hamlets), 0, no_hamlet - 1);
  require(is_none(given.store) || hamlets[hamlet_for(world, given)].store != Tile{given.tile.x, given.tile.y},
          "a site cannot stand on its own store");
  index_in("building", given.building, world.rules.village.buildings);
  require_range("progress", given.progress, 0, limits::recipe_number);
}

void demolish(World& world, const Berth& berth) {
  const auto erase = [](auto& items, int index) { items.erase(items.begin() + index); };
  if (!berth.in_village()) return erase(world.structures, berth.index);
  if (berth.kind == REEVE_STRUCTURE_SITE) return erase(sites_in(world, berth), berth.index);
  erase_hamlet(world, berth.owner, berth.hamlet);
}

void erect(World& world, Tile tile, const reeve_structure& given) {
  if (given.kind == REEVE_STRUCTURE_SITE) {
    sites_in(world, {given.kind, given.owner, hamlet_for(world, given)})
        .push_back({tile, given.building, {}, given.progress, given.priority});
  } else if (given.kind == REEVE_STRUCTURE_STORE) {
    add_hamlet(world, given.owner, {.store = tile, .capacity = given.capacity, .priority = given.priority});
  } else {
    const Facility kind = given.kind == REEVE_STRUCTURE_PLANT ? Facility::plant : Facility::harvester;
    world.structures.push_back({kind, given.owner, tile, given.income});
  }
}

/// False if the change makes it another structure, which starts with empty lists.
bool update_structure(World& world, const Berth& berth, const reeve_structure& given) {
  if (berth.kind != given.kind) return false;
  if (!berth.in_village()) {
    world.structures[berth.index].owner = given.owner;
    world.structures[berth.index].income = given.income;
    return true;
  }
  if (berth.owner != given.owner) return false;
  if (berth.kind == REEVE_STRUCTURE_STORE) {
    hamlet_in(world, berth).priority = given.priority;
    hamlet_in(world, berth).capacity = given.capacity;
    return true;
  }
  BuildingSite& site = sites_in(world, berth)[berth.index];
  if (site.building != given.building || berth.hamlet != hamlet_for(world, given)) return false;
  site.progress = given.progress;
  site.priority = given.priority;
  return true;
}

Berth berth_with(const World& world, std::int32_t list, reeve_tile tile) {
  require_range("list", list, 0, REEVE_ACCEPTS);
  const Berth berth = berth_at(world, tile);
  require(berth.in_village(), "only a store or a site has goods");
  require(list == REEVE_STOCK || berth.kind == REEVE_STRUCTURE_STORE,
          "only a store has targets, or accepts items");
  return berth;
}

auto& goods_in(auto& world, const Berth& berth, std::int32_t list) {
  if (berth.kind == REEVE_STRUCTURE_SITE) return sites_in(world, berth)[berth.index].delivered;
  return list == REEVE_STOCK ? hamlet_in(world, berth).stock : hamlet_in(world, berth).targets;
}

}  // namespace

int reeve::capi::hamlet_at(const World& world, int player, reeve_tile store) {
  const Tile tile = tile_on(world.grid, store);
  const std::vector<Hamlet>& hamlets = world.players[player].village.hamlets;
  const auto hamlet = std::ranges::find(hamlets, tile, &Hamlet::store);
  if (hamlet == hamlets.end())
    fail(REEVE_NOT_FOUND, "player " + std::to_string(player) + " has no store at " + to_text(tile));
  return static_cast<int>(hamlet - hamlets.begin());
}

reeve_status reeve_structure_init(reeve_structure* out, int32_t size) {
  return init(out, size, usual_structure);
}

reeve_status reeve_world_put_structure(reeve_world* world, const reeve_structure* structure) {
  return with(world, [&] {
    const World& before = world->state();
    reeve_structure given = over(usual_structure, structure, "structure");
    const Tile tile = tile_on(before.grid, given.tile);
    const std::optional<Berth> berth = find_berth(before, tile);
    if (berth) given = over(structure_to_c(before, tile, *berth), structure, "structure");
    check_structure(before, given);
    World& edited = world->edit();
    if (berth && update_structure(edited, *berth, given)) return;
    if (berth) demolish(edited, *berth);
    erect(edited, tile, given);
  });
}

reeve_status reeve_world_remove_structure(reeve_world* world, reeve_tile tile) {
  return with(world, [&] {
    const Berth berth = berth_at(world->state(), tile);
    demolish(world->edit(), berth);
  });
}

reeve_status reeve_world_structures(const reeve_world* world, reeve_structure* out, int32_t capacity,
                                    int32_t size, int32_t* count) {
  return with(world, [&] {
    std::vector<reeve_structure> all;
    for_each_structure(world->state(), [&](Tile tile, const Berth& berth) {
      all.push_back(structure_to_c(world->state(), tile, berth));
    });
    give_sized(all, out, capacity, size, count);
  });
}

reeve_status reeve_world_set_goods(reeve_world* world, int32_t list, reeve_tile tile,
                                   const reeve_amount* amounts, int32_t count) {
  return with(world, [&] {
    const Berth berth = berth_with(world->state(), list, tile);
    const std::int64_t most =
        berth.kind == REEVE_STRUCTURE_SITE ? limits::recipe_number : limits::craft_amount;
    std::vector<Amount> goods =
        items_from(list_from("amounts", amounts, count), world->state().rules.recipes.items.size(), most);
    if (list != REEVE_ACCEPTS) {
      goods_in(world->edit(), berth, list) = std::move(goods);
      return;
    }
    std::vector<int>& accepts = hamlet_in(world->edit(), berth).accepts;
    accepts.clear();
    for (const reeve_amount amount : list_from("amounts", amounts, count)) {
      if (!contains(accepts, amount.index)) accepts.push_back(amount.index);
    }
  });
}

reeve_status reeve_world_get_goods(const reeve_world* world, int32_t list, reeve_tile tile, reeve_amount* out,
                                   int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const Berth berth = berth_with(world->state(), list, tile);
    if (list != REEVE_ACCEPTS)
      return give(goods_in(world->state(), berth, list), out, capacity, count, amount_to_c);
    give(hamlet_in(world->state(), berth).accepts, out, capacity, count,
         [](int item) { return reeve_amount{item, 1}; });
  });
}

reeve_status reeve_world_set_footprint(reeve_world* world, reeve_tile tile, const reeve_tile* tiles,
                                       int32_t count) {
  return with(world, [&] {
    const Berth berth = berth_at(world->state(), tile);
    std::vector<Tile> more = tiles_from(world->state().grid, tiles, count);
    footprint_in(world->edit(), berth) = std::move(more);
  });
}

reeve_status reeve_world_get_footprint(const reeve_world* world, reeve_tile tile, reeve_tile* out,
                                       int32_t capacity, int32_t* count) {
  return with(world, [&] {
    give(footprint_in(world->state(), berth_at(world->state(), tile)), out, capacity, count, to_c);
  });
}
