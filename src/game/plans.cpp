#include "game/plans.hpp"

#include <map>

#include "game/pieces.hpp"
#include "world/ground/gait.hpp"
#include "world/lots.hpp"
#include "world/standing_orders.hpp"

namespace reeve {
namespace {

enum Taken : std::uint8_t { by_a_plan = 1, by_a_villager = 2, by_a_designation = 4 };

/// A key with a blueprint or a designation leaves what grows there for the villagers to clear.
void prepare_ground(World& world, const PlanKey& key, std::span<const Tile> tiles, std::uint8_t dry_terrain) {
  const Set terrains = gait_of_all(world, 0, world.rules.village.units).terrains;
  for (const Tile tile : tiles) {
    Land& land = world.land[tile];
    const bool wet = !has(terrains, land.terrain);
    if (wet) land.terrain = dry_terrain;
    if (wet || key.feature >= 0 || (key.building < 0 && !key.designation)) land.features = 0;
    if (key.feature >= 0) land.features = only(key.feature);
  }
}

/// Each tile by itself; or if they are `joined`, those that share sides together.
std::vector<std::vector<Tile>> footprints(const Grid& grid, std::vector<Tile> tiles, bool joined) {
  std::vector<std::vector<Tile>> all;
  if (joined) {
    for (std::ranges::reverse(tiles); !tiles.empty();) all.push_back(take_piece(grid, tiles));
  } else {
    for (const Tile tile : tiles) all.emplace_back(1, tile);
  }
  return all;
}

Result<> lay_key(World& world, int player, const PlanKey& key, const std::vector<Tile>& tiles) {
  Village& village = world.players[player].village;
  if (key.store) {
    Hamlet& store = village.hamlets.emplace_back(*key.store);
    store.store = tiles.front();
    store.also.assign(tiles.begin() + 1, tiles.end());
  }
  for (const Tile tile : tiles) {
    for (const Amount goods : key.pile) lay_down(village, tile, goods);
  }
  for (const std::vector<Tile>& site :
       footprints(world.grid, key.building >= 0 ? tiles : std::vector<Tile>(), key.joined))
    village.blueprints.push_back(
        {site.front(), key.building, {}, 0, key.priority, {site.begin() + 1, site.end()}});
  if (key.designation) REEVE_TRY(designate(world, player, tiles, *key.designation, key.priority));
  for (const StandingOrder& order : key.orders) village.orders.emplace_back(order).tiles = tiles;
  return {};
}

/// Each plan keeps its own stock: in the best of its stores that takes it.
void tie_orders(const Rules& rules, std::span<StandingOrder> orders, std::span<const Hamlet> stores) {
  for (StandingOrder& order : orders) {
    if (order.repeat != StandingOrder::Repeat::keep || !check_order(rules, order)) continue;
    const auto merit = [&](const Hamlet& store) {
      return std::pair(accepts(store, item_of(rules, order)), store.priority);
    };
    const auto best = std::ranges::max_element(stores, {}, merit);
    if (best != stores.end() && merit(*best).first) order.store = best->store;
  }
}

}  // namespace

Result<LaidPlan> lay_plan(World& world, const VillageSettings& settings, int player, Tile middle,
                          Layer<std::uint8_t>& taken) {
  const int height = count(settings.plan);
  const int width = count(std::ranges::max(settings.plan, {}, &std::string::size));
  const Error cramped{"the land has no room for so many plans of " + std::to_string(width) + "x" +
                      std::to_string(height) + " tiles: make the map larger, or hamlet_size"};
  if (width > world.grid.width() || height > world.grid.height())
    return Error{"the plan needs a map of at least " + std::to_string(width) + "x" + std::to_string(height)};
  const Tile corner{std::clamp(middle.x - width / 2, 0, world.grid.width() - width),
                    std::clamp(middle.y - height / 2, 0, world.grid.height() - height)};
  std::map<char, std::vector<Tile>> drawn;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < count(settings.plan[y]); ++x) {
      if (settings.plan[y][x] == ' ') continue;
      const Tile tile = drawn[settings.plan[y][x]].emplace_back(Tile{corner.x + x, corner.y + y});
      if (std::exchange(taken[tile], by_a_plan) != 0) return cramped;
    }
  }
  Village& village = world.players[player].village;
  const int stores = count(village.hamlets);
  const int orders = count(village.orders);
  const std::uint8_t dry_terrain = world.land[middle].terrain;
  for (const PlanKey& key : settings.keys) {
    if (key.feature >= count(world.rules.features))
      return Error{"a key of the plan has a feature that the rules do not"};
    if (!drawn.contains(key.letter)) continue;
    prepare_ground(world, key, drawn[key.letter], dry_terrain);
    REEVE_TRY(lay_key(world, player, key, drawn[key.letter]));
  }
  const bool has_store = count(village.hamlets) > stores;
  if (!has_store && !settings.targets.empty()) return Error{"the plan has no store for the targets"};
  for (const Amount target : settings.targets) add_to(village.hamlets[stores].targets, target);
  tie_orders(world.rules, std::span(village.orders).subspan(orders),
             std::span(village.hamlets).subspan(stores));
  LaidPlan laid{player, {corner.x + width / 2, corner.y + height / 2}, has_store ? stores : no_hamlet, {}};
  for (const auto& [letter, tiles] : drawn) laid.tiles.insert(laid.tiles.end(), tiles.begin(), tiles.end());
  return laid;
}

Result<> man_plan(World& world, const VillageSettings& settings, const LaidPlan& plan,
                  std::span<const Tile> land, std::span<Unit* const> villagers, Layer<std::uint8_t>& taken) {
  std::vector<std::pair<int, Tile>> nearest;
  for (const Tile tile : land) nearest.emplace_back(world.grid.distance_squared(plan.middle, tile), tile);
  std::ranges::make_heap(nearest, std::greater{});
  std::vector<int> wanted = settings.designate;
  wanted.resize(world.rules.features.size());
  Village& village = world.players[plan.player].village;
  auto villager = villagers.begin();
  for (; !nearest.empty(); nearest.pop_back()) {
    std::ranges::pop_heap(nearest, std::greater{});
    const Tile tile = nearest.back().second;
    if (villager != villagers.end() && (taken[tile] & by_a_villager) == 0 &&
        site_at(village, tile) == nullptr) {
      taken[tile] |= by_a_villager;
      (*villager)->tile = tile;
      (*villager++)->villager.hamlet = plan.hamlet;
    }
    for (const auto [next, direction] : world.grid.neighbours(tile)) {
      const int feature = topmost(world.rules, world.land[next].features);
      if (feature < 0 || wanted[feature] == 0 || (taken[next] & ~by_a_villager) != 0) continue;
      --wanted[feature];
      taken[next] |= by_a_designation;
      village.designations.push_back({next});
    }
    if (villager == villagers.end() && std::ranges::count(wanted, 0) == count(wanted)) break;
  }
  if (villager == villagers.end()) return {};
  return Error{"the land has no room for so many villagers"};
}

}  // namespace reeve
