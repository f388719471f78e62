#include "ai/villagers/places.hpp"

#include "world/land.hpp"

namespace reeve::villagers {

/// A store or a site is left alone as a whole.
void Places::leave_alone(Tile tile) {
  const Lot lot = at(tile);
  const auto mark = [&](Tile part) { edit(part).left_alone = true; };
  if (lot.left_alone) return;
  mark(tile);
  if (lot.store != nullptr) for_each_tile(*lot.store, mark);
  if (lot.site != nullptr) for_each_tile(*lot.site, mark);
}

Tile Places::first_tile(const Errand& errand) const {
  const Lot& lot = at(errand.tile);
  if (lot.store != nullptr && (errand.deed == Deed::take || errand.deed == Deed::put))
    return lot.store->store;
  return lot.site != nullptr && (errand.deed == Deed::put || errand.deed == Deed::build) ? lot.site->tile
                                                                                         : errand.tile;
}

void Places::survey(const World& world, int player) {
  world_ = &world;
  useful_ = designated_ = stations_ = 0;
  for (const StationKind& station : world.rules.village.stations) stations_ |= only(station.feature);
  for (const Practice& practice : world.rules.village.practices)
    useful_ |= practice.at >= 0 ? only(practice.at) : 0;
  for (const SourceKind& source : world.rules.village.sources)
    designated_ |= source.designated ? only(source.feature) : 0;
  lots_.clear(world.grid.size());
  features_.clear();
  const Player& owner = world.players[player];
  const Village& village = owner.village;
  // Where two share a tile, the first in its list counts.
  const auto offer = [](auto*& held, const auto& thing) { held = held != nullptr ? held : &thing; };
  for (const Hamlet& hamlet : village.hamlets)
    for_each_tile(hamlet, [&](Tile tile) { offer(edit(tile).store, hamlet); });
  for_each_site(village, [&](const BuildingSite& site, int /*hamlet*/) {
    for_each_tile(site, [&](Tile tile) { offer(edit(tile).site, site); });
  });
  for (const ItemPile& pile : village.piles) {
    if (Lot& lot = edit(pile.tile); lot.store == nullptr) lot.pile = &pile;
  }
  for (const Designation& designation : village.designations) {
    edit(designation.tile).designation = &designation;
    if (designation.kind == Designation::Kind::leave) leave_alone(designation.tile);
  }
  for (const StandingOrder& order : village.orders) {
    for (const Tile tile : order.tiles) edit(tile).ordered = true;
  }
  for (const Tile tile : owner.workers.locked) leave_alone(tile);
  for (const Tile tile : owner.workers.avoided) leave_alone(tile);
}

Spots& Places::with(int feature) {
  if (!features_.empty()) return features_[feature];
  features_.resize(world_->rules.features.size());
  const Land* land = &world_->land[0];
  for (int y = 0, tile = 0; y < world_->grid.height(); ++y) {
    for (int x = 0; x < world_->grid.width(); ++x, ++tile) {
      for_each_in(land[tile].features & useful_, [&](int one) {
        if (permits(tile, one)) features_[one].add({x, y}, tile);
      });
    }
  }
  return features_[feature];
}

}  // namespace reeve::villagers
