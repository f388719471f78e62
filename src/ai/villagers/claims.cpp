#include "ai/villagers/claims.hpp"

#include "base/util.hpp"

namespace reeve::villagers {

Claims::OnTile& Claims::edit(Tile tile) {
  edited_.push_back(tile);
  return tiles_[tile];
}

void Claims::reset(const World& world) {
  world_ = &world;
  for (const Tile tile : edited_) tiles_[tile] = {};
  edited_.clear();
  goods_.clear();
  for (const Harvest& harvest : world.harvests) edit(harvest.tile).gone = harvest.taken;
}

void Claims::enter(const Unit& unit, const Agenda& agenda, int sign) {
  const bool set_out = !agenda.errands.empty() && agenda.errands.front().due > 0;
  edit(set_out ? agenda.errands.front().stand : unit.tile).standing += sign;
  for (const Errand& errand : agenda.errands) {
    const bool at_source =
        errand.deed == Deed::use && errand.due > 0 && world_->rules.village.practices[errand.what].at >= 0;
    if (at_source) edit(errand.tile).gone += sign * std::min(errand.count, limits::load);
    if (at_source || errand.deed == Deed::build) edit(errand.tile).workers += sign;
    if (errand.deed == Deed::take) goods_[{errand.tile, errand.what}].out += sign * errand.count;
    if (errand.deed != Deed::put) continue;
    Haul& haul = goods_[{errand.tile, errand.what}];
    haul.in += sign * errand.count;
    haul.bearers += sign;
  }
}

Claims::Haul Claims::of(Tile place, int item) const {
  const auto found = goods_.find({place, item});
  return found == goods_.end() ? Haul{} : found->second;
}

std::int64_t Claims::unreserved(const Hamlet& hamlet, int item) const {
  return std::max<std::int64_t>(0, count_of(hamlet.stock, item) - of(hamlet.store, item).out);
}

}  // namespace reeve::villagers
