#include "world/land.hpp"

#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/ground/edges.hpp"

namespace reeve {
namespace {

int changed(int yield, Change change, int amount) {
  switch (change) {
    case Change::add: return yield + amount;
    case Change::add_if_any: return yield > 0 ? yield + amount : yield;
    case Change::add_percent: return yield + yield * amount / 100;
    case Change::penalty_above: return yield > amount ? yield - 1 : yield;
    case Change::at_least: return std::max(yield, amount);
    case Change::replace: return amount;
  }
  return yield;
}

int times_beside(const Beside& beside, std::span<const Land> around) {
  const auto counted = std::ranges::count_if(around, [&](const Land& land) { return counts(beside, land); });
  return std::min(beside.most, static_cast<int>(counted) / beside.per);
}

Set edges_of(const World& world, Tile tile, const Neighbours& around) {
  Set kinds = 0;
  for (const auto& [next, direction] : around) {
    if (world.grid.is_diagonal(direction)) break;
    kinds |= direction < own_sides(world.grid) ? world.land[tile].edges[direction]
                                               : world.land[next].edges[world.grid.opposite(direction)];
  }
  return kinds;
}

bool is_fresh(const World& world, Tile tile, const Neighbours& around, Set edges) {
  const FreshWater& water = world.rules.fresh_water;
  const auto is_water = [&](Tile one) {
    return is_source({water.terrains, water.features}, world.land[one]);
  };
  return (edges & water.edges) != 0 || is_water(tile) ||
         std::ranges::any_of(around, is_water, &Neighbours::Entry::tile);
}

}  // namespace

Yields Rules::weights() const {
  Yields all{};
  for (int i = 0; i < count(yields); ++i) all[i] = yields[i].weight;
  return all;
}

bool has_fresh_water(const World& world, Tile tile) { return situation_of(world, tile, 0, false).fresh; }

Situation situation_of(const World& world, Tile tile, Set traits, bool city) {
  const bool waters = world.rules.fresh_water.defined();
  if (!waters && world.rules.edges.empty()) return {traits, city};
  const Neighbours around = world.grid.neighbours(tile);
  const Set edges = world.rules.edges.empty() ? 0 : edges_of(world, tile, around);
  return {traits, city, waters && is_fresh(world, tile, around, edges), static_cast<std::uint8_t>(edges)};
}

bool holds_rest(const Condition& when, const Land& land, const Situation& situation) {
  const auto passes = [&](const Condition& other) { return holds(other, land, situation); };
  return (when.with_any == 0 || (land.features & when.with_any) != 0) &&
         (when.edges == 0 || (situation.edges & when.edges) != 0) &&
         (!when.owned || *when.owned == (land.owner >= 0)) &&
         (!when.fresh || *when.fresh == situation.fresh) &&
         (when.any_of.empty() || std::ranges::any_of(when.any_of, passes));
}

Set traits_in(const Condition& when) {
  Set traits = when.traits | when.unless;
  for (const Condition& other : when.any_of) traits |= traits_in(other);
  return traits;
}

Around::Around(const World& world, Tile tile) {
  for (const auto& next : world.grid.neighbours(tile)) lands[size++] = world.land[next.tile];
}

bool has_adjacency(const Rules& rules) {
  return std::ranges::any_of(rules.effects, [](const Effect& effect) { return effect.beside.needed(); });
}

Yields yield_in(const Rules& rules, const Land& land, const Situation& situation,
                std::span<const Land> around) {
  // It keeps every weighted sum within an int, however the effects compound.
  constexpr int most = 1000;
  Yields yields = rules.terrains[land.terrain].yields;
  const int kinds = count(rules.yields);
  for (const Effect& effect : rules.effects) {
    if (!holds(effect.when, land, situation)) continue;
    for (int times = effect.beside.needed() ? times_beside(effect.beside, around) : 1; times > 0; --times) {
      for (int i = 0; i < kinds; ++i) {
        if (effect.amounts[i] != 0 || effect.change == Change::replace)
          yields[i] = std::clamp(changed(yields[i], effect.change, effect.amounts[i]), -most, most);
      }
    }
  }
  return yields;
}

Yields land_yield(const Rules& rules, const Land& land, Set traits, bool city_centre) {
  return yield_in(rules, land, {traits, city_centre});
}

Yields yield_at(const World& world, Tile tile, const Land& land, Set traits, bool city) {
  const Situation situation = situation_of(world, tile, traits, city);
  if (!has_adjacency(world.rules)) return yield_in(world.rules, land, situation);
  return yield_in(world.rules, land, situation, Around(world, tile).all());
}

Yields tile_yield(const World& world, Tile tile, int player) {
  const bool city = city_at(world, tile) != nullptr;
  return yield_at(world, tile, world.land[tile], world.players[player].traits, city);
}

Yields upkeep_of(const Rules& rules, const Land& land) {
  Yields sum{};
  for_each_in(land.features, [&](int feature) { add_yields(sum, rules.features[feature].upkeep); });
  return sum;
}

Land after_job(const Rules& rules, Land land, const Job& job) {
  const int growing = land.use > 0 ? growing_feature(rules, land) : -1;
  land.features = (land.features & ~job.removes) | job.builds;
  if (!job.becomes.empty() && job.becomes[land.terrain] >= 0) {
    land.terrain = static_cast<std::uint8_t>(job.becomes[land.terrain]);
    for_each_in(land.features, [&](int feature) {
      if (!has(rules.features[feature].terrains, land.terrain)) land.features &= ~only(feature);
    });
  }
  if (growing >= 0 && !has(land.features, growing)) land.use = 0;
  return land;
}

int growing_feature(const Rules& rules, const Land& land) {
  int found = -1;
  for_each_in(land.features,
              [&](int feature) { found = rules.features[feature].grows_into >= 0 ? feature : found; });
  return found;
}

Land matured(const Rules& rules, Land land) {
  const int feature = growing_feature(rules, land);
  land.features = (land.features & ~only(feature)) | only(rules.features[feature].grows_into);
  land.use = 0;
  return land;
}

bool job_fits(const Rules& rules, const Land& land, const Job& job, const Situation& situation) {
  if (job.work[land.terrain] == 0 || !holds(job.when, land, situation)) return false;
  if (job.builds != 0 && (land.features & job.builds) == job.builds) return false;
  return after_job(rules, land, job) != land;
}

bool is_apart(const World& world, Tile tile, const Job& job) {
  return job.apart == 0 ||
         std::ranges::none_of(world.grid.neighbours(tile), [&](const Neighbours::Entry& next) {
           return (world.land[next.tile].features & job.apart) != 0;
         });
}

std::vector<int> trait_turns(const World& world, int player) {
  const Player& owner = world.players[player];
  std::vector<int> turns;
  for (const Trait& trait : world.rules.traits)
    turns.push_back(trait.from_turn > world.turn ? trait.from_turn : never_gained);
  // One that is overdue is still to come.
  for (const auto [trait, turn] : owner.expected)
    turns[trait] = std::min(turns[trait], std::max(turn, world.turn + 1));
  for (int trait = 0; trait < count(turns); ++trait)
    turns[trait] = has(owner.traits, trait) ? world.turn : turns[trait];
  return turns;
}

bool has_source(const World& world, Tile tile, const Job& job) {
  if (!job.near.needed() || is_source(job.near, world.land[tile])) return true;
  return std::ranges::any_of(world.grid.neighbours(tile), [&](const Neighbours::Entry& next) {
    return (job.near.diagonal || !world.grid.is_diagonal(next.direction)) &&
           is_source(job.near, world.land[next.tile]);
  });
}

Set road_features(const Rules& rules) { return set_where(rules.features, &Feature::road); }

}  // namespace reeve
