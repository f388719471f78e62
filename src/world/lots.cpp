#include "world/lots.hpp"

#include "grid/sparse_layer.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

constexpr int uprooting_turns = 5;  ///< For a source, once it is bare.

const BuildingSite* site_among(const std::vector<BuildingSite>& sites, Tile tile) {
  const auto found = std::ranges::find_if(sites, [&](const BuildingSite& site) {
    return site.tile == tile || (!site.also.empty() && contains(site.also, tile));
  });
  return found == sites.end() ? nullptr : &*found;
}

Set features_of(const Building& building) {
  return only(building.feature) | (building.rest >= 0 ? only(building.rest) : 0);
}

void add_within_limit(std::vector<Amount>& heap, Amount more) {
  add_to(heap, {more.item, std::min(more.count, limits::craft_amount - count_of(heap, more.item))});
}

void renumber_villagers(World& world, int owner, const auto& new_hamlet) {
  for (Unit& unit : world.units) {
    if (unit.owner == owner && is_villager(world.rules, unit) && unit.villager.hamlet != no_hamlet)
      unit.villager.hamlet = new_hamlet(unit.villager.hamlet);
  }
}

}  // namespace

const BuildingSite* site_at(const Village& village, Tile tile) {
  for (const Hamlet& hamlet : village.hamlets) {
    if (const BuildingSite* site = site_among(hamlet.sites, tile)) return site;
  }
  return site_among(village.blueprints, tile);
}

BuildingSite* site_at(Village& village, Tile tile) {
  return const_cast<BuildingSite*>(site_at(std::as_const(village), tile));
}

const Hamlet* store_at(const Village& village, Tile tile) {
  const auto found = std::ranges::find_if(village.hamlets, [&](const Hamlet& hamlet) {
    return hamlet.store == tile || contains(hamlet.also, tile);
  });
  return found == village.hamlets.end() ? nullptr : &*found;
}

Hamlet* store_at(Village& village, Tile tile) {
  return const_cast<Hamlet*>(store_at(std::as_const(village), tile));
}

void erase_site(Village& village, const BuildingSite& site) {
  const auto erase_from = [&](std::vector<BuildingSite>& sites) {
    const auto found = std::ranges::find_if(sites, [&](const BuildingSite& one) { return &one == &site; });
    if (found == sites.end()) return false;
    sites.erase(found);
    return true;
  };
  for (Hamlet& hamlet : village.hamlets) {
    if (erase_from(hamlet.sites)) return;
  }
  erase_from(village.blueprints);
}

void add_hamlet(World& world, int player, const Hamlet& hamlet) {
  std::vector<Hamlet>& hamlets = world.players[player].village.hamlets;
  renumber_villagers(world, player, [&](int index) { return index < count(hamlets) ? index : no_hamlet; });
  hamlets.push_back(hamlet);
}

void erase_hamlet(World& world, int player, int index) {
  std::vector<Hamlet>& hamlets = world.players[player].village.hamlets;
  hamlets.erase(hamlets.begin() + index);
  renumber_villagers(world, player,
                     [&](int own) { return own == index ? no_hamlet : own - (own > index ? 1 : 0); });
}

bool is_supplied(const Rules& rules, const BuildingSite& site) {
  return std::ranges::all_of(rules.village.buildings[site.building].takes, [&](Amount needed) {
    return count_of(site.delivered, needed.item) >= needed.count;
  });
}

int feature_for(const Rules& rules, const BuildingSite& site, Tile tile) {
  const Building& building = rules.village.buildings[site.building];
  return tile != site.tile && building.rest >= 0 ? building.rest : building.feature;
}

Set obstacles_to(const Rules& rules, const Building& building) {
  Set features = source_features(rules);
  for (const Building& other : rules.village.buildings)
    features |= other.floor == building.floor ? features_of(other) : 0;
  return features & ~features_of(building);
}

Set source_features(const Rules& rules) {
  Set features = 0;
  for (const SourceKind& source : rules.village.sources) features |= only(source.feature);
  return features;
}

Set removable_features(const Rules& rules) {
  Set features = source_features(rules);
  for (const Building& building : rules.village.buildings) features |= features_of(building);
  return features;
}

int topmost(const Rules& rules, Set features) {
  Set floors = 0;
  for (const Building& building : rules.village.buildings)
    floors |= building.floor ? features_of(building) : 0;
  for (const Set layer : {source_features(rules), ~floors, floors}) {
    if ((features & layer) != 0) return std::countr_zero(features & layer);
  }
  return -1;
}

Wrecking wrecking(const Rules& rules, int feature) {
  for (const Building& building : rules.village.buildings) {
    if (!has(features_of(building), feature)) continue;
    return {divide_up(building.work, 2), building.work_kind,
            building.feature == feature ? building.salvage : std::span<const Amount>()};
  }
  const auto use = std::ranges::find(rules.village.practices, feature, &Practice::at);
  return {uprooting_turns, use == rules.village.practices.end() ? -1 : use->work_kind};
}

bool accepts(const Hamlet& hamlet, int item) {
  return hamlet.accepts.empty() || contains(hamlet.accepts, item) || count_of(hamlet.targets, item) > 0;
}

std::int64_t room_in(const Rules& rules, const Hamlet& hamlet, int item, std::int64_t coming) {
  if (!accepts(hamlet, item)) return 0;
  const std::int64_t most = limits::craft_amount - count_of(hamlet.stock, item);
  const int weight = hamlet.capacity == 0 ? 0 : item_kind(rules, item).weight;
  if (weight == 0) return most;
  return std::clamp<std::int64_t>((hamlet.capacity - weight_of(rules, hamlet.stock) - coming) / weight, 0,
                                  most);
}

void lay_down(Village& village, Tile tile, Amount amount) {
  if (Hamlet* store = store_at(village, tile)) return add_within_limit(store->stock, amount);
  ItemPile* pile = on_tile(village.piles, tile);
  add_within_limit((pile != nullptr ? *pile : village.piles.emplace_back(ItemPile{tile, {}})).goods, amount);
}

bool is_void(const World& world, const Designation& designation, bool has_pile) {
  const Set features = world.land[designation.tile].features;
  switch (designation.kind) {
    case Designation::Kind::gather: return (features & source_features(world.rules)) == 0;
    case Designation::Kind::haul: return !has_pile;
    case Designation::Kind::pull_down:
      return (features & removable_features(world.rules) &
              (designation.feature < 0 ? everything : only(designation.feature))) == 0;
    case Designation::Kind::leave: break;
  }
  return false;
}

void tidy_lots(const World& world, Village& village) {
  if (village.piles.empty() && village.designations.empty()) return;
  enum Holds : std::uint8_t { nothing, store, pile };
  SparseLayer<Holds> tiles;
  tiles.clear(world.grid.size());
  for (const Hamlet& hamlet : village.hamlets)
    for_each_tile(hamlet, [&](Tile tile) { tiles.edit(world.grid.index(tile)) = store; });
  for (ItemPile& one : village.piles) {
    Holds& holds = tiles.edit(world.grid.index(one.tile));
    if (holds != store && !one.goods.empty()) holds = pile;
    if (holds != store) continue;
    for (const Amount goods : std::exchange(one.goods, {})) lay_down(village, one.tile, goods);
  }
  std::erase_if(village.piles, [](const ItemPile& one) { return one.goods.empty(); });
  std::erase_if(village.designations, [&](const Designation& designation) {
    return is_void(world, designation, tiles[world.grid.index(designation.tile)] == pile);
  });
}

}  // namespace reeve
