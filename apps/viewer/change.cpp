#include "change.hpp"

#include "base/util.hpp"
#include "world/war/war.hpp"

namespace reeve::view {
namespace {

/// Adds those that the other world lacks, or has elsewhere.
template <class Thing>
void add_differing(std::vector<Thing>& differing, const std::vector<Thing>& things, const World& other) {
  for (const Thing& thing : things) {
    const Thing* twin = other.find(thing.id);
    if (twin == nullptr || twin->tile != thing.tile) differing.push_back(thing);
  }
}

template <class Thing>
void exchange_things(World& world, const std::vector<Thing>& from, const std::vector<Thing>& to) {
  for (const Thing& thing : from) {
    if (!std::ranges::binary_search(to, thing.id, {}, &Thing::id)) world.remove(thing.id);
  }
  for (const Thing& thing : to) {
    const auto was = std::ranges::find(from, thing.id, &Thing::id);
    Thing* now = world.find(thing.id);
    if (was == from.end() || (now != nullptr && now->tile == was->tile)) world.put(thing.id) = thing;
  }
}

void add_missing(std::vector<Structure>& missing, const World& world, const World& other) {
  for (const Structure& one : world.structures) {
    if (war::structure_at(other, one.tile) == nullptr) missing.push_back(one);
  }
}

}  // namespace

Change::Change(const World& before, const World& after) {
  for (int tile = 0; tile < before.land.size(); ++tile) {
    if (before.land[tile] == after.land[tile]) continue;
    before_.land.emplace_back(tile, before.land[tile]);
    after_.land.emplace_back(tile, after.land[tile]);
  }
  add_differing(before_.units, before.units, after);
  add_differing(after_.units, after.units, before);
  add_differing(before_.cities, before.cities, after);
  add_differing(after_.cities, after.cities, before);
  add_missing(before_.structures, before, after);
  add_missing(after_.structures, after, before);
}

bool Change::empty() const {
  const auto blank = [](const State& state) {
    return state.land.empty() && state.units.empty() && state.cities.empty() && state.structures.empty();
  };
  return blank(before_) && blank(after_);
}

void Change::apply(World& world, const State& from, const State& to) {
  for (int i = 0; i < count(to.land); ++i) {
    const Land& was = from.land[i].second;
    const Land& wanted = to.land[i].second;
    Land& land = world.land[to.land[i].first];
    if (was.terrain != wanted.terrain) land.terrain = wanted.terrain;
    if (was.owner != wanted.owner) land.owner = wanted.owner;
    if (was.edges != wanted.edges) land.edges = wanted.edges;
    const Set touched = was.terrain != wanted.terrain ? everything : was.features ^ wanted.features;
    land.features = (land.features & ~touched) | (wanted.features & touched);
  }
  exchange_things(world, from.units, to.units);
  exchange_things(world, from.cities, to.cities);
  for (const Structure& gone : from.structures)
    std::erase_if(world.structures, [&](const Structure& one) { return one.tile == gone.tile; });
  for (const Structure& one : to.structures) {
    if (war::structure_at(world, one.tile) == nullptr) world.structures.push_back(one);
  }
}

}  // namespace reeve::view
