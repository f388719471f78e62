#include "ai/land/charter.hpp"

#include "base/util.hpp"
#include "world/land.hpp"
#include "world/work.hpp"

namespace reeve {

Charter::Charter(const World& world, int player, YieldOf yield_of, MayWork may_work)
    : world_(world),
      player_(player),
      yield_of_(std::move(yield_of)),
      may_work_(std::move(may_work)),
      weights_(world.players[player].workers.weights.value_or(world.rules.weights())),
      roads_(road_features(world.rules)),
      improvements_(improvements(world.rules)),
      marks_(world.grid) {
  const WorkerPolicy& policy = world.players[player].workers;
  for (int job = 0; job < count(world.rules.jobs); ++job) {
    if (!world.rules.jobs[job].on_request && !has(policy.forbidden, job)) jobs_ |= only(job);
  }
  for (const City& city : world.cities) marks_[city.tile] |= city.owner == player ? city_mark : locked_mark;
  for (const Tile tile : policy.locked) marks_[tile] |= locked_mark;
  for (const Order& order : declined_.all()) {
    if (order.kind == OrderKind::work) marks_[order.tile] |= declined_mark;
  }
}

Yields Charter::yield(Tile tile, const Land& land, const City* city) const {
  if (yield_of_) return yield_of_(tile, land, city);
  const Set traits = world_.players[player_].traits | (city != nullptr ? city->traits : 0);
  return land_yield(world_.rules, land, traits, own_city(world_.grid.index(tile)));
}

int Charter::gain(Tile tile, const Land& before, const Land& after) const {
  return weighted(yield(tile, after, nullptr), weights_) - weighted(yield(tile, before, nullptr), weights_);
}

bool Charter::allows(Tile tile, const Land& land, int job) const {
  const Player& player = world_.players[player_];
  const Job& asked = world_.rules.jobs[job];
  if (!has(jobs_, job) || (marks_[tile] & locked_mark) != 0 || is_foreign(world_, player_, land.owner) ||
      declined(tile, job))
    return false;
  if (!job_fits(world_.rules, land, asked,
                situation_of(world_, tile, player.traits, own_city(world_.grid.index(tile)))))
    return false;
  const Land after = after_job(world_.rules, land, asked);
  const bool reshapes = after.terrain != land.terrain;
  const bool undoes = (land.features & ~after.features & (improvements_ | roads_)) != 0;
  const bool anothers = undoes ? land.maker != Maker::automation : reshapes && land.maker == Maker::player;
  if (anothers && !player.workers.replace) return false;
  if (world_.rules.terrains[after.terrain].water != world_.rules.terrains[land.terrain].water) return false;
  if ((undoes || (reshapes && land.maker != Maker::unknown)) && gain(tile, land, after) <= 0) return false;
  return !may_work_ || may_work_(tile, land, job);
}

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
    if (best_step(asked.builds) >= best_step(land.features) || !allows(tile, land, job)) return;
    const bool quicker = best < 0 || asked.work[land.terrain] < world_.rules.jobs[best].work[land.terrain];
    if (quicker && has_source(world_, tile, asked)) best = job;
  });
  return best;
}

int Charter::next_job(Tile tile, Set jobs) const {
  const Land& land = world_.land[tile];
  int best = -1;
  int most = 0;
  bool reshapes = false;
  for_each_in(jobs & jobs_, [&](int job) {
    const Job& asked = world_.rules.jobs[job];
    if (!allows(tile, land, job)) return;
    const Land after = after_job(world_.rules, land, asked);
    const int more = gain(tile, land, after);
    if (more <= most || !has_source(world_, tile, asked)) return;
    best = job;
    most = more;
    reshapes = after.terrain != land.terrain;
  });
  // A first road speeds the rest of the work, unless the ground is about to become easier to build on.
  const bool road_first = best < 0 || (!reshapes && (land.features & roads_) == 0);
  const int road = road_first ? road_job(tile, jobs) : -1;
  return road >= 0 ? road : best;
}

bool in_leash(const World& world, const Unit& worker, Tile tile) {
  const int leash = world.players[worker.owner].workers.leash;
  const City* home = leash > 0 ? world.find(worker.home) : nullptr;
  return home == nullptr || world.grid.steps(home->tile, tile) <= leash;
}

}  // namespace reeve
