#include "ai/villagers/claims.hpp"

namespace reeve::villagers {

Claims::Haul& Claims::edit(Tile tile, int what) {
  OnTile& here = edit(tile);
  for (int entry = here.first_entry; entry >= 0; entry = entries_[entry].next) {
    if (entries_[entry].what == what) return entries_[entry].haul;
  }
  entries_.push_back({what, std::exchange(here.first_entry, count(entries_))});
  return entries_.back().haul;
}

void Claims::reset(const World& world) {
  world_ = &world;
  tiles_.clear(world.grid.size());
  entries_.clear();
  totals_.assign(world.rules.recipes.items.size(), {});
  for (const Harvest& harvest : world.harvests) edit(harvest.tile).gone = harvest.taken;
}

void Claims::enter(const Errand& errand, int sign) {
  const Rules& rules = world_->rules;
  const Lot& lot = places_.at(errand.tile);
  const Tile first = places_.first_tile(errand);
  const std::int64_t amount = std::int64_t{sign} * errand.count;
  switch (errand.deed) {
    case Deed::use: {
      const int place = rules.village.practices[errand.what].at;
      if (place < 0 || (errand.due == 0 && !errand.fixed)) return;
      edit(errand.tile, ~errand.what).in += amount;
      if (source_kind(rules, place) != nullptr)
        edit(errand.tile).gone += sign * std::min(errand.count, limits::load);
      edit(errand.tile).workers += sign;
      return;
    }
    case Deed::build: edit(first).workers += sign; return;
    case Deed::pull_down: edit(errand.tile).workers += sign; return;
    case Deed::take:
      edit(first, errand.what).out += amount;
      totals_[errand.what].out += amount;
      return;
    case Deed::drop: totals_[errand.what].in += rules.village.piles ? amount : 0; return;
    case Deed::put: break;
  }
  Haul& haul = edit(first, errand.what);
  haul.in += amount;
  haul.bearers += sign;
  if (lot.store == nullptr) return;
  totals_[errand.what].in += amount;
  edit(lot.store->store).weight_coming += amount * item_kind(rules, errand.what).weight;
}

void Claims::enter(const Unit& unit, const Agenda& agenda, int sign) {
  const Errand* next = agenda.errands.empty() ? nullptr : &agenda.errands.front();
  const bool set_out = next != nullptr && next->due > 0 && needs_a_place(world_->rules, *next);
  (set_out ? edit(next->stand).standing : edit(unit.tile).resting) += sign;
  for (const Errand& errand : agenda.errands) enter(errand, sign);
}

Claims::Haul Claims::of(Tile place, int item) const {
  for (int entry = at(world_->grid.index(place)).first_entry; entry >= 0; entry = entries_[entry].next) {
    if (entries_[entry].what == item) return entries_[entry].haul;
  }
  return {};
}

}  // namespace reeve::villagers
