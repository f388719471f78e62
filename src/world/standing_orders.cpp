#include "world/standing_orders.hpp"

#include "world/lots.hpp"

namespace reeve {
namespace {

/// The order's own recipe; or if that sows, the first that reaps its crop.
const Recipe& producer_of(const Rules& rules, const StandingOrder& order) {
  const std::vector<Practice>& practices = rules.village.practices;
  for (int i = 0; i < count(practices) && practices[order.recipe].sows >= 0; ++i) {
    if (practices[i].at == practices[order.recipe].sows && !rules.recipes.recipes[i].makes.empty())
      return rules.recipes.recipes[i];
  }
  return rules.recipes.recipes[order.recipe];
}

}  // namespace

int item_of(const Rules& rules, const StandingOrder& order) {
  const std::vector<Amount>& makes = producer_of(rules, order).makes;
  return order.item >= 0 || makes.empty() ? order.item : makes.front().item;
}

std::int64_t yield_of(const Rules& rules, const StandingOrder& order) {
  const int crop = rules.village.practices[order.recipe].sows;
  if (crop >= 0 && order.repeat == StandingOrder::Repeat::make) return 1;
  const std::int64_t each = count_of(producer_of(rules, order).makes, item_of(rules, order));
  return std::max<std::int64_t>(1, each * (crop >= 0 ? source_kind(rules, crop)->stock : 1));
}

std::int64_t in_stock(const World& world, const Village& village, const StandingOrder& order) {
  const int item = item_of(world.rules, order);
  const int crop = world.rules.village.practices[order.recipe].sows;
  std::int64_t sum = 0;
  for (const Tile tile : order.tiles) sum += crop >= 0 && has(world.land[tile].features, crop) ? 1 : 0;
  if (sum > 0) sum *= yield_of(world.rules, order);
  if (const Hamlet* store = order.store ? store_at(village, *order.store) : nullptr)
    return sum + count_of(store->stock, item);
  for (const Hamlet& hamlet : village.hamlets) sum += count_of(hamlet.stock, item);
  for (const ItemPile& pile : village.piles) sum += count_of(pile.goods, item);
  return sum;
}

void count_use(const Rules& rules, Village& village, int recipe, Tile tile) {
  const auto order = std::ranges::find_if(village.orders, [&](const StandingOrder& one) {
    return one.recipe == recipe && one.repeat == StandingOrder::Repeat::make && contains(one.tiles, tile);
  });
  if (order == village.orders.end()) return;
  // The order may be gone by the time that the crop is ripe.
  if (rules.village.practices[recipe].sows >= 0 && on_tile(village.designations, tile) == nullptr)
    village.designations.push_back({tile, Designation::Kind::gather, order->priority});
  order->count -= static_cast<int>(std::min<std::int64_t>(order->count, yield_of(rules, *order)));
  if (order->count == 0) village.orders.erase(order);
}

Result<> check_order(const Rules& rules, const StandingOrder& order) {
  if (order.recipe >= count(rules.village.practices))
    return Error{"a standing order needs rules with villagers"};
  const std::string name = '"' + rules.recipes.recipes[order.recipe].name + '"';
  if (rules.village.practices[order.recipe].at < 0)
    return Error{name +
                 " has no \"at\", so it has no place for a standing order: give a store a target instead"};
  if (order.item >= 0 && count_of(producer_of(rules, order).makes, order.item) == 0)
    return Error{name + " makes no " + rules.recipes.items[order.item]};
  if (order.repeat == StandingOrder::Repeat::keep && item_of(rules, order) < 0)
    return Error{name + " makes nothing to keep in stock"};
  return {};
}

}  // namespace reeve
