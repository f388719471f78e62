// The part of the charter that needs no forecast: the next job that one tile plainly wants.
#include "ai/land/charter.hpp"
#include "world/cities.hpp"

namespace reeve {

int Charter::best_step(Set features) const {
  int best = std::numeric_limits<int>::max();
  for_each_in(features & roads_, [&](int road) {
    const int step = world_.rules.features[road].step;
    best = std::min(best, step < 0 ? std::numeric_limits<int>::max() - 1 : step);
  });
  return best;
}

int Charter::road_job(Tile tile, Set jobs) const {
  const Land& land = world_.land[tile];
  int best = -1;
  for_each_in(jobs & jobs_, [&](int job) {
    const Job& asked = world_.rules.jobs[job];
    if (best_step(asked.builds) >= best_step(land.features) || !allows_now(tile, land, job)) return;
    const bool quicker = best < 0 || asked.work[land.terrain] < world_.rules.jobs[best].work[land.terrain];
    if (quicker && has_source(world_, tile, asked)) best = job;
  });
  return best;
}

int Charter::running_cost(Tile tile, int job) const {
  const Land& land = world_.land[tile];
  const Job& asked = world_.rules.jobs[job];
  const Gain more = gain(tile, land, after_job(world_.rules, land, asked));
  const std::int64_t lost = (marks_[tile] & worked_mark) != 0 ? std::max<std::int64_t>(0, -more.yield) : 0;
  const std::int64_t cost = (more.upkeep + lost - std::min<std::int64_t>(0, more.empire)) * RoadTile::fine +
                            std::int64_t{weighted(asked.price, weights_)} * RoadTile::fine / policy_.horizon;
  return static_cast<int>(std::clamp<std::int64_t>(cost, 0, 1 << 24));
}

bool Charter::is_costly(int job, bool sparing) const {
  const Job& asked = world_.rules.jobs[job];
  return weighted(asked.price, weights_) > 0 || (asked.charges > 0 && (sparing || has(charged_, job)));
}

bool Charter::in_scope(Tile tile) const {
  return policy_.finish == Finish::all ||
         (policy_.finish == Finish::workable && (marks_[tile] & workable_mark) != 0);
}

int Charter::free_road_job(Tile tile, Set jobs, Charges charges) const {
  const int job = road_job(tile, jobs);
  if (job < 0 || is_costly(job, charges.has_value())) return -1;
  const Gain more =
      gain(tile, world_.land[tile], after_job(world_.rules, world_.land[tile], world_.rules.jobs[job]));
  return more.yield >= 0 && more.empire >= 0 && more.upkeep <= 0 && !more.loses_resource ? job : -1;
}

/// What a city would gain with today's citizens, who go by their own taste: one stays on the tile, or the
/// worst placed moves there.
std::int64_t Charter::gain_if_taken(Tile tile, const Land& after) const {
  if ((marks_[tile] & (workable_mark | worked_mark)) == 0) return 0;
  std::int64_t most = 0;
  for (const City& city : world_.cities) {
    if (city.owner != player_ ||
        world_.grid.distance_squared(city.tile, tile) > world_.rules.cities.radius_squared)
      continue;
    const auto rate = [&](Tile where, const Land& land) {
      const Yields yields = yield(where, land, situation(where), &city, neighbours_of(world_, where));
      return std::pair(worth_of(yields, city.taste.value_or(world_.rules.cities.taste)),
                       worth_of(yields, weights_));
    };
    const auto offered = rate(tile, after);
    if (tile == city.tile || contains(city.worked, tile)) {
      const auto now = rate(tile, world_.land[tile]);
      return tile == city.tile || offered.first >= now.first ? offered.second - now.second : 0;
    }
    if (city.worked.empty() || (marks_[tile] & worked_mark) != 0 || !may_harvest(world_, city, tile))
      continue;
    auto worst = offered;
    for (const Tile worked : city.worked) worst = std::min(worst, rate(worked, world_.land[worked]));
    if (worst.first < offered.first) most = std::max(most, offered.second - worst.second);
  }
  return most;
}

/// From the tile as it is, by way of the land `from`; 0 if the job is not to be done.
std::int64_t Charter::finishing_gain(Tile tile, const Land& from, int job, bool sparing) const {
  const Job& asked = world_.rules.jobs[job];
  if (!allows_now(tile, from, job)) return 0;
  const Land& land = world_.land[tile];
  const Land after = after_job(world_.rules, from, asked);
  // The planner may have had reasons that one tile does not show.
  if (reworks(land, after) && !plain_ && policy_.method == WorkerMethod::planned) return 0;
  const Gain more = gain(tile, land, after);
  if (more.all() <= 0 || more.loses_resource || !has_source(world_, tile, asked)) return 0;
  if (in_scope(tile) && more.upkeep <= 0 && more.empire >= 0 && !is_costly(job, sparing)) return more.all();
  // Only the planner asks the game's own forecast, which has the last word on what a city gains.
  const bool foreseen =
      deferring_ && (hooks_->forecast || more.upkeep > 0 || weighted(asked.price, weights_) > 0);
  const std::int64_t taken = foreseen ? 0 : std::min(more.yield, gain_if_taken(tile, after));
  const int turns = std::max(0, policy_.horizon - divide_up(asked.work[from.terrain], pace_));
  return (taken + more.empire - more.upkeep) * turns > weighted(asked.price, weights_) ? more.all() : 0;
}

/// One that only takes away what stands in the way of a gain.
int Charter::clearing_job(Tile tile, Set jobs, Charges charges) const {
  const Land& land = world_.land[tile];
  int best = -1;
  std::int64_t most = 0;
  for_each_in(jobs & jobs_, [&](int first) {
    const Job& asked = world_.rules.jobs[first];
    if (asked.builds != 0 || asked.work[land.terrain] == 0 || weighted(asked.price, weights_) > 0) return;
    const Land cleared = after_job(world_.rules, land, asked);
    if (cleared == land || undoes(land, cleared) || !allows_now(tile, land, first) ||
        !has_source(world_, tile, asked))
      return;
    // Forests are not felled for a little more food: that is for the planner to weigh.
    if (cleared.terrain != land.terrain && gain(tile, land, cleared).all() < 0) return;
    for_each_in(jobs & jobs_, [&](int second) {
      if (charges && *charges < asked.charges + std::max(1, world_.rules.jobs[second].charges)) return;
      const std::int64_t more = finishing_gain(tile, cleared, second, charges || is_costly(first, false));
      if (more > most) std::tie(best, most) = std::pair(first, more);
    });
  });
  return best;
}

int Charter::next_job(Tile tile, Set jobs, Charges charges) const {
  const Land& land = world_.land[tile];
  // Most of a large map is wilderness, in which nothing can repay a job.
  if (!in_scope(tile) && !hooked_ && land.owner != player_ &&
      (marks_[tile] & (workable_mark | worked_mark)) == 0 && (land.features & (improvements_ | roads_)) == 0)
    return -1;
  int best = -1;
  std::int64_t most = 0;
  for_each_in(jobs & jobs_, [&](int job) {
    if (const std::int64_t more = finishing_gain(tile, land, job, charges.has_value()); more > most)
      std::tie(best, most) = std::pair(job, more);
  });
  if (best < 0) best = clearing_job(tile, jobs, charges);
  const bool reshapes =
      best >= 0 && after_job(world_.rules, land, world_.rules.jobs[best]).terrain != land.terrain;
  // A first road speeds the rest of the work, unless the ground is about to become easier to build on.
  const bool road_first = in_scope(tile) && (best < 0 || (!reshapes && (land.features & roads_) == 0));
  const int road = road_first ? free_road_job(tile, jobs, charges) : -1;
  return road >= 0 ? road : best;
}

}  // namespace reeve
