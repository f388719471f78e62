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

constexpr reeve_structure usual_structure{.store = {REEVE_NONE, REEVE_NONE}, .building = REEVE_NONE};

/// Where a world keeps a structure.
struct Berth {
  int kind = 0;
  int owner = 0;
  int hamlet = 0;  ///< Of a store or a site.
  int index = 0;   ///< Among the world's structures, or the hamlet's sites.

  [[nodiscard]] bool in_village() const { return kind >= REEVE_STRUCTURE_STORE; }
};

auto& hamlet_in(auto& world, const Berth& berth) {
  return world.players[berth.owner].village.hamlets[berth.hamlet];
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
  if (berth.kind != REEVE_STRUCTURE_SITE) return out;
  const Hamlet& hamlet = hamlet_in(world, berth);
  out.store = to_c(hamlet.store);
  out.building = hamlet.sites[berth.index].building;
  out.progress = hamlet.sites[berth.index].progress;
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
  if (given.kind == REEVE_STRUCTURE_STORE)
    return require_range("the number of stores", count(hamlets), 0, no_hamlet - 1);
  require(hamlets[hamlet_at(world, given.owner, given.store)].store != Tile{given.tile.x, given.tile.y},
          "a site cannot stand on its own store");
  index_in("building", given.building, world.rules.village.buildings);
  require_range("progress", given.progress, 0, limits::recipe_number);
}

void renumber_villagers(World& world, int owner, const auto& new_hamlet) {
  for (Unit& unit : world.units) {
    if (unit.owner == owner && is_villager(world.rules, unit) && unit.villager.hamlet != no_hamlet)
      unit.villager.hamlet = new_hamlet(unit.villager.hamlet);
  }
}

void demolish(World& world, const Berth& berth) {
  const auto erase = [](auto& items, int index) { items.erase(items.begin() + index); };
  if (!berth.in_village()) return erase(world.structures, berth.index);
  if (berth.kind == REEVE_STRUCTURE_SITE) return erase(hamlet_in(world, berth).sites, berth.index);
  erase(world.players[berth.owner].village.hamlets, berth.hamlet);
  renumber_villagers(world, berth.owner, [&](int hamlet) {
    return hamlet == berth.hamlet ? no_hamlet : hamlet - (hamlet > berth.hamlet ? 1 : 0);
  });
}

void erect(World& world, Tile tile, const reeve_structure& given) {
  std::vector<Hamlet>& hamlets = world.players[given.owner].village.hamlets;
  if (given.kind == REEVE_STRUCTURE_SITE) {
    hamlets[hamlet_at(world, given.owner, given.store)].sites.push_back(
        {tile, given.building, {}, given.progress});
  } else if (given.kind == REEVE_STRUCTURE_STORE) {
    // Those who had no store do not come by one.
    renumber_villagers(world, given.owner,
                       [&](int hamlet) { return hamlet < count(hamlets) ? hamlet : no_hamlet; });
    hamlets.push_back({.store = tile});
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
  if (berth.kind == REEVE_STRUCTURE_STORE) return true;
  BuildingSite& site = hamlet_in(world, berth).sites[berth.index];
  if (site.building != given.building || berth.hamlet != hamlet_at(world, given.owner, given.store))
    return false;
  site.progress = given.progress;
  return true;
}

Berth berth_with(const World& world, std::int32_t list, reeve_tile tile) {
  require_range("list", list, 0, REEVE_TARGETS);
  const Berth berth = berth_at(world, tile);
  require(berth.in_village(), "only a store or a site has goods");
  require(list == REEVE_STOCK || berth.kind == REEVE_STRUCTURE_STORE, "only a store has targets");
  return berth;
}

auto& goods_in(auto& world, const Berth& berth, std::int32_t list) {
  auto& hamlet = hamlet_in(world, berth);
  if (berth.kind == REEVE_STRUCTURE_SITE) return hamlet.sites[berth.index].delivered;
  return list == REEVE_STOCK ? hamlet.stock : hamlet.targets;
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
    goods_in(world->edit(), berth, list) = std::move(goods);
  });
}

reeve_status reeve_world_get_goods(const reeve_world* world, int32_t list, reeve_tile tile, reeve_amount* out,
                                   int32_t capacity, int32_t* count) {
  return with(world, [&] {
    const Berth berth = berth_with(world->state(), list, tile);
    give(goods_in(world->state(), berth, list), out, capacity, count, amount_to_c);
  });
}
