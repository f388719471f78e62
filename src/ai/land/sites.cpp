#include "ai/land/sites.hpp"

#include <numeric>

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// A city is small for most of its life, so its best few tiles matter most.
constexpr int first_tiles = 6;

}  // namespace

Sites::Sites(const World& world, Set traits)
    : world_(world), traits_(traits), weights_(world.rules.weights()), radius_(world), marks_(world.grid) {
  if (const int food = world.rules.cities.food; food >= 0) weights_[food] = std::max(1, 2 * weights_[food]);
  for (const City& city : world.cities) plan_city(city.tile);
}

SiteScore Sites::score(Tile tile) {
  const Rules& rules = world_.rules;
  SiteScore score;
  values_.clear();
  for (const Tile near : radius_.around(tile)) {
    if (marks_[near].claimed != 0) {
      ++score.overlap;
    } else {
      values_.push_back(value(world_.land[near]));
    }
  }
  std::ranges::sort(values_, std::greater{});
  const auto best_end = values_.begin() + std::min(first_tiles, count(values_));
  std::int64_t sum = weighted(land_yield(rules, world_.land[tile], traits_, true), weights_);
  sum = std::accumulate(values_.begin(), best_end, std::accumulate(values_.begin(), values_.end(), sum));
  score.yield = static_cast<int>(std::clamp<std::int64_t>(sum, 0, std::numeric_limits<int>::max() / 2));
  score.coast = std::ranges::any_of(world_.grid.neighbours(tile), [&](const Neighbours::Entry& next) {
    return rules.terrains[world_.land[next.tile].terrain].water;
  });
  score.fresh_water = rules.fresh_water.defined()
                          ? has_fresh_water(world_, tile)
                          : std::ranges::any_of(rules.jobs, [&](const Job& job) {
                              return job.near.needed() && has_source(world_, tile, job);
                            });
  return score;
}

int Sites::value(Land land) {
  land = {land.features, land.terrain};
  Valued& slot = valued_[mix(land.terrain, land.features) % valued_.size()];
  if (slot.value < 0 || slot.land != land)
    slot = {land, std::max(0, weighted(land_yield(world_.rules, land, traits_), weights_))};
  return slot.value;
}

void Sites::mark(Tile tile, int change) {
  const auto add = [&](std::uint8_t& cities) { cities = static_cast<std::uint8_t>(cities + change); };
  add(marks_[tile].claimed);
  for (const Tile near : radius_.around(tile)) add(marks_[near].claimed);
  close_.around(tile, [&](Tile near) { add(marks_[near].close); });
  crowded_.around(tile, [&](Tile near) { add(marks_[near].crowded); });
}

}  // namespace reeve
