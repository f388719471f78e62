#include "ai/land/workload.hpp"

#include <map>
#include <tuple>

#include "ai/land/charter.hpp"
#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// Asks the charter once for each kind of tile.
class Assessor {
 public:
  Assessor(const World& world, int player)
      : world_(world), charter_(world, player), jobs_(jobs_of_workers(world.rules)) {}

  [[nodiscard]] const Charter& charter() const { return charter_; }

  bool unfinished(int index) {
    if (charter_.locked(index)) return false;
    const Tile tile = world_.grid.tile(index);
    if (charter_.peculiar(index) || charter_.workable(index) || neighbourly_) return ask(tile);
    const Land& land = world_.land[index];
    Set supplied = 0;
    for (int i = 0; i < count(world_.rules.jobs); ++i) {
      const Job& job = world_.rules.jobs[i];
      if (job.near.needed() && job.work[land.terrain] > 0 && !is_built(land, job) &&
          has_source(world_, tile, job))
        supplied |= only(i);
    }
    const auto [entry, added] =
        known_.try_emplace({land, supplied, charter_.standing(index), charter_.situation(tile)});
    if (added) entry->second = ask(tile);
    return entry->second;
  }

  int work = 0;  ///< Of asking.

 private:
  bool ask(Tile tile) {
    work += Charter::work_per_tile;
    return charter_.next_job(tile, jobs_) >= 0;
  }

  const World& world_;
  Charter charter_;
  Set jobs_;
  bool neighbourly_ = has_adjacency(world_.rules) || std::ranges::any_of(world_.rules.jobs, &Job::apart);
  std::map<std::tuple<Land, Set, int, Situation>, bool> known_;
};

}  // namespace

Workload Workload::counted(const World& world, int player, Atlas& atlas) {
  Workload load(world, player, atlas);
  load.count_jobs(world, player, atlas).finish();
  return load;
}

Workload::Workload(const World& world, int player, Atlas& atlas)
    : areas(atlas.areas(atlas.ground().gait_of_any(worker_types(world.rules)))), unfinished(world.grid) {
  for (const int network : atlas.networks(atlas.ground().gait_of_any(worker_types(world.rules))))
    provinces.push_back({.network = network, .duty = world.players[player].empire.develop_everything});
  for (const City& city : world.cities) {
    if (city.owner == player && at(city.tile) != nullptr) ++at(city.tile)->cities;
  }
  for (const Unit& unit : world.units) {
    if (unit.owner == player && is_worker(world.rules, unit) && !unit.aboard && at(unit.tile) != nullptr)
      ++at(unit.tile)->workers;
  }
  const auto in_doubt = [&](int area) { return !provinces[area].duty; };
  areas.for_each_tile(in_doubt, [&](int tile) {
    if (world.land[tile].owner == player) at(tile)->duty = true;
  });
  atlas.work += scan_work(world.grid.size());
}

Steps Workload::count_jobs(const World& world, int player, const Atlas& atlas) {
  std::vector<int> tiles;
  const auto counted = [&](int area) { return provinces[area].duty || provinces[area].workers > 0; };
  areas.for_each_tile(counted, [&](int tile) { tiles.push_back(tile); });
  Assessor assessor(world, player);
  co_yield scan_work(world.grid.size());
  co_yield assessor.charter().trace_links();
  const Gait& gait = atlas.ground().gait_of_any(worker_types(world.rules));
  for (const int tile : tiles) {
    if (atlas.ground().lets_stop(gait, tile) && assessor.unfinished(tile)) {
      unfinished[tile] = 1;
      ++at(tile)->jobs;
      at(tile)->own_jobs += world.land[tile].owner == player ? 1 : 0;
    }
    co_yield 1 + std::exchange(assessor.work, 0);
  }
}

}  // namespace reeve
