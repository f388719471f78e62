#include "ai/villagers/places.hpp"

#include "world/land.hpp"

namespace reeve::villagers {

Lot& Places::edit(Tile tile) {
  int& index = index_.edit(world_->grid.index(tile));
  if (index == 0) {
    index = count(lots_);
    lots_.emplace_back();
  }
  return lots_[index];
}

void Places::survey(const World& world, int player) {
  world_ = &world;
  useful_ = designated_ = stations_ = 0;
  for (const StationKind& station : world.rules.village.stations) stations_ |= only(station.feature);
  for (const Practice& practice : world.rules.village.practices)
    useful_ |= practice.at >= 0 ? only(practice.at) : 0;
  for (const SourceKind& source : world.rules.village.sources)
    designated_ |= source.designated ? only(source.feature) : 0;
  index_.clear(world.grid.size());
  lots_.assign(1, {});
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
    Lot& lot = edit(designation.tile);
    lot.designation = &designation;
    lot.left_alone = designation.kind == Designation::Kind::leave;
  }
  for (const StandingOrder& order : village.orders) {
    for (const Tile tile : order.tiles) edit(tile).ordered = true;
  }
  for (const Tile tile : owner.workers.locked) edit(tile).left_alone = true;
  for (const Tile tile : owner.workers.avoided) edit(tile).left_alone = true;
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
