#include "ai/villagers/stock.hpp"

namespace reeve::villagers {
namespace {

constexpr int most_offers = 6;  ///< The heaps that one trip calls at for one item.

}  // namespace

Stock::Stock(const World& world, int player, const Places& places, const Claims& claims, Budget& budget)
    : world_(world),
      village_(world.players[player].village),
      places_(places),
      claims_(claims),
      budget_(budget),
      heaps_(world.rules.recipes.items.size()),
      held_(heaps_.size()),
      kept_(heaps_.size()),
      best_priorities_(heaps_.size()) {
  const auto add = [&](Tile tile, const std::vector<Amount>& goods, std::span<const Amount> targets) {
    if (places.at(tile).left_alone || places.at(tile).goods() != &goods) return;
    for (const auto [item, amount] : goods) {
      heaps_[item].add(tile, world.grid.index(tile));
      held_[item] += amount;
      kept_[item] += std::min(amount, count_of(targets, item));
    }
  };
  for (const Hamlet& hamlet : village_.hamlets) add(hamlet.store, hamlet.stock, hamlet.targets);
  for (const ItemPile& pile : village_.piles) add(pile.tile, pile.goods, {});
}

Offer Stock::at(Tile tile, int item) const {
  const Lot& lot = places_.at(tile);
  if (lot.goods() == nullptr || lot.left_alone) return {tile, {item, 0}};
  const std::int64_t free =
      std::max<std::int64_t>(0, count_of(*lot.goods(), item) - claims_.of(tile, item).out);
  const std::int64_t target = lot.store != nullptr ? count_of(lot.store->targets, item) : 0;
  return {tile, {item, free}, std::max<std::int64_t>(0, free - target), 0, lot.store};
}

bool Stock::within(const Reach& reach, const Hamlet& store) {
  return reach.beside(store.store) ||
         std::ranges::any_of(store.also, [&](Tile tile) { return reach.beside(tile); });
}

std::vector<Offer> Stock::offers(const Reach& reach, Tile from, int item) {
  const auto fit = [&](const Spots::Spot& spot) {
    const Offer offer = at(spot.tile, item);
    const bool open = offer.free.count > 0 &&
                      (offer.store != nullptr ? within(reach, *offer.store) : reach.beside(spot.tile));
    return open ? 0 : Spots::unfit;
  };
  std::vector<Offer> found;
  for (const Spots::Near& heap :
       heaps_[item].nearest(world_.grid, from, most_offers, Spots::anywhere, budget_, fit))
    found.emplace_back(at(heap.tile, item)).steps = heap.steps;
  return found;
}

std::int64_t Stock::room(const Hamlet& store, int item, std::int64_t more) const {
  const Lot& lot = places_.at(store.store);
  return lot.left_alone || lot.store != &store
             ? 0
             : room_in(world_.rules, store, item, claims_.weight_coming(store) + more);
}

int Stock::best_priority(int item) {
  std::optional<int>& best = best_priorities_[item];
  if (best) return *best;
  best = lowest_priority;
  for (const Hamlet& hamlet : village_.hamlets) {
    if (hamlet.priority > *best && room(hamlet, item) > 0) best = hamlet.priority;
  }
  return *best;
}

}  // namespace reeve::villagers
