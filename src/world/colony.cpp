// The player's clicks on a colony. Each checks everything before it changes anything.
#include <map>
#include <set>

#include "world/fields/checker.hpp"
#include "world/lots.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

Result<> check_click(const World& world, [[maybe_unused]] int player, std::span<const Tile> tiles,
                     int priority = 0) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (!has_villagers(world.rules)) return Error{"the rules have no villagers"};
  for (const Tile tile : tiles) {
    if (!world.grid.contains(tile)) return Error{"the tile " + to_text(tile) + " is off the map"};
  }
  return check_range("the priority", priority, -limits::priority, limits::priority);
}

Result<> check_vacant(const Village& village, std::span<const Tile> tiles) {
  std::set<Tile> named;
  for (const Tile tile : tiles) {
    if (!named.insert(tile).second) return Error{"the tile " + to_text(tile) + " is named twice"};
    if (site_at(village, tile) != nullptr) return Error{"there is already a blueprint at " + to_text(tile)};
    if (store_at(village, tile) != nullptr) return Error{"there is already a store at " + to_text(tile)};
  }
  return {};
}

Result<> check_ground(const World& world, const BuildingSite& site, Tile tile) {
  const int index = feature_for(world.rules, site, tile);
  const Feature& feature = world.rules.features[index];
  const Land& land = world.land[tile];
  if (has(land.features, index)) return Error{to_text(tile) + " has its " + feature.name + " already"};
  if (has(feature.terrains, land.terrain)) return {};
  return Error{"no " + feature.name + " can stand on the " + world.rules.terrains[land.terrain].name +
               " at " + to_text(tile)};
}

}  // namespace

Result<int> designate(World& world, int player, std::span<const Tile> tiles, Designation::Kind kind,
                      int priority, Set features) {
  REEVE_TRY(check_click(world, player, tiles, priority));
  Village& village = world.players[player].village;
  const bool by_feature = kind == Designation::Kind::gather || kind == Designation::Kind::pull_down;
  const Set telling = features & (kind == Designation::Kind::gather ? source_features(world.rules)
                                                                    : removable_features(world.rules));
  std::map<Tile, Designation> fresh;
  for (const Tile tile : tiles) {
    const int feature = topmost(world.rules, world.land[tile].features & telling);
    const bool suits = by_feature ? feature >= 0
                       : kind == Designation::Kind::haul
                           ? on_tile(village.piles, tile) != nullptr
                           : features == everything || (world.land[tile].features & features) != 0;
    if (suits) fresh[tile] = {tile, kind, priority, kind == Designation::Kind::pull_down ? feature : -1};
  }
  std::erase_if(village.designations, [&](const Designation& old) { return fresh.contains(old.tile); });
  for (const auto& entry : fresh) village.designations.push_back(entry.second);
  return count(fresh);
}

Result<> place_blueprint(World& world, int player, int building, std::span<const Tile> tiles, int priority) {
  REEVE_TRY(check_click(world, player, tiles, priority));
  REEVE_TRY(check_range("the building", building, 0, count(world.rules.village.buildings) - 1));
  if (tiles.empty()) return Error{"a blueprint needs a tile"};
  Village& village = world.players[player].village;
  REEVE_TRY(check_vacant(village, tiles));
  const BuildingSite site{tiles.front(), building, {}, 0, priority, {tiles.begin() + 1, tiles.end()}};
  for (const Tile tile : tiles) REEVE_TRY(check_ground(world, site, tile));
  village.blueprints.push_back(site);
  return {};
}

Result<int> cancel_jobs(World& world, int player, std::span<const Tile> tiles) {
  REEVE_TRY(check_click(world, player, tiles));
  Village& village = world.players[player].village;
  const std::set<Tile> chosen(tiles.begin(), tiles.end());
  const auto is_chosen = [&](Tile tile) { return chosen.contains(tile); };
  std::size_t changed =
      std::erase_if(village.designations, [&](const Designation& one) { return is_chosen(one.tile); });
  for (StandingOrder& order : village.orders) changed += std::erase_if(order.tiles, is_chosen);
  std::erase_if(village.orders, [](const StandingOrder& order) { return order.tiles.empty(); });
  const auto is_hit = [&](const BuildingSite& site) {
    return is_chosen(site.tile) || std::ranges::any_of(site.also, is_chosen);
  };
  for_each_site(village, [&](const BuildingSite& site, int /*hamlet*/) {
    for (const Amount goods : is_hit(site) ? site.delivered : std::span<const Amount>())
      lay_down(village, site.tile, goods);
  });
  for (Hamlet& hamlet : village.hamlets) changed += std::erase_if(hamlet.sites, is_hit);
  return static_cast<int>(changed + std::erase_if(village.blueprints, is_hit));
}

Result<> place_stockpile(World& world, int player, const Hamlet& stockpile) {
  std::vector<Tile> tiles;
  for_each_tile(stockpile, [&](Tile tile) { tiles.push_back(tile); });
  REEVE_TRY(check_click(world, player, tiles));
  if (!stockpile.sites.empty()) return Error{"a new stockpile can have no sites: place blueprints instead"};
  REEVE_TRY(check_fields(stockpile, stockpile_fields, world.rules, Names{"item", world.rules.recipes.items}));
  Village& village = world.players[player].village;
  REEVE_TRY(check_vacant(village, tiles));
  REEVE_TRY(check_range("the number of stores", count(village.hamlets), 0, no_hamlet - 1));
  add_hamlet(world, player, stockpile);
  tidy_lots(world, village);
  return {};
}

Result<> remove_stockpile(World& world, int player, Tile tile) {
  REEVE_TRY(check_click(world, player, {&tile, 1}));
  Village& village = world.players[player].village;
  const Hamlet* store = store_at(village, tile);
  if (store == nullptr) return Error{"there is no store at " + to_text(tile)};
  const Hamlet gone = *store;
  erase_hamlet(world, player, static_cast<int>(store - village.hamlets.data()));
  for (const Amount goods : gone.stock) lay_down(village, gone.store, goods);
  village.blueprints.insert(village.blueprints.end(), gone.sites.begin(), gone.sites.end());
  return {};
}

}  // namespace reeve
