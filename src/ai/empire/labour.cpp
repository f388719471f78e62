#include "ai/empire/labour.hpp"

#include <numeric>

#include "ai/land/charter.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

constexpr int tiles_a_worker = 6;  ///< Work outruns workers beyond so many unfinished tiles for each.

/// Those that it has the charges for, on some terrain that it can enter.
Set jobs_within_means(const Rules& rules, const UnitType& type, const Gait& gait) {
  Set jobs = 0;
  for (int job = 0; job < count(rules.jobs); ++job) {
    if (!has(type.jobs, job) || (type.charges > 0 && rules.jobs[job].charges > type.charges)) continue;
    for (int terrain = 0; terrain < count(rules.terrains); ++terrain)
      jobs |= has(gait.terrains, terrain) && rules.jobs[job].work[terrain] > 0 ? only(job) : 0;
  }
  return jobs;
}

bool is_boat(const Rules& rules, const Gait& gait) {
  for (int terrain = 0; terrain < count(rules.terrains); ++terrain) {
    if (has(gait.terrains, terrain) && !rules.terrains[terrain].water) return false;
  }
  return true;
}

}  // namespace

void Labour::note(Tile tile, const auto& change) {
  if (areas_.of[tile] < 0) return;
  change(lands_[areas_.of[tile]]);
  change(networks_[network_of_[areas_.of[tile]]]);
}

Labour::Labour(Empire& empire, int type)
    : empire_(empire),
      rules_(empire.world.rules),
      type_(type),
      gait_(empire.ground.gait(type)),
      areas_(empire.tools.atlas.areas(gait_)),
      network_of_(empire.tools.atlas.networks(gait_)),
      lands_(areas_.sizes.size()),
      networks_(areas_.sizes.size()) {
  // No ferry takes a boat to other waters.
  if (is_boat(rules_, gait_)) std::iota(network_of_.begin(), network_of_.end(), 0);
  for (const City& city : empire.world.cities) {
    if (city.owner == empire.player) note(city.tile, [](Tally& tally) { ++tally.cities; });
  }
}

Steps Labour::survey() {
  co_yield empire_.survey_workload();
  co_yield count_jobs();
  count_workers();
}

bool Labour::stands_in(int type) const {
  const Gait& other = empire_.ground.gait(type);
  const Set jobs = jobs_within_means(rules_, rules_.units[type_], gait_);
  return rules_.units[type].work > 0 && (gait_.terrains & ~other.terrains) == 0 &&
         (jobs & ~jobs_within_means(rules_, rules_.units[type], other)) == 0;
}

Steps Labour::count_jobs() {
  const World& world = empire_.world;
  const Layer<std::uint8_t>& unfinished = empire_.workload().unfinished;
  const Set jobs = jobs_within_means(rules_, rules_.units[type_], gait_);
  // The workload has already asked about every tile for a type that is alone and lasts for ever.
  std::optional<Charter> charter;
  if (worker_types(rules_) != only(type_) || rules_.units[type_].charges > 0)
    charter.emplace(world, empire_.player);
  std::vector<int> tiles;
  const auto manned = [&](int area) { return networks_[network_of_[area]].cities > 0; };
  areas_.for_each_tile(manned, [&](int index) {
    if (unfinished[index] != 0) tiles.push_back(index);
  });
  co_yield scan_work(unfinished.size());
  if (charter && !tiles.empty()) co_yield charter->trace_links();
  for (const int index : tiles) {
    co_yield charter ? Charter::work_per_tile : 1;
    const Tile tile = world.grid.tile(index);
    const int job = charter && gait_.fits(world.land[tile]) ? charter->next_job(tile, jobs) : -1;
    if (charter && job < 0) continue;
    const int charges = charter ? rules_.jobs[job].charges : 0;
    const int own = world.land[tile].owner == empire_.player ? 1 : 0;
    cheapest_job_ = std::min(cheapest_job_, charges);
    note(tile, [&](Tally& tally) {
      ++tally.jobs;
      tally.own_jobs += own;
      tally.charges_short = std::min(tally.charges_short + own * charges, limits::units);
    });
  }
}

void Labour::count_workers() {
  const Set hands = types_where(
      rules_, [&](const UnitType& type) { return stands_in(static_cast<int>(&type - rules_.units.data())); });
  for (EmpireUnit& unit : empire_.units) {
    const Task* goal = unit.goal();
    if (!has(hands, unit.real->type) || unit.gone || (goal == nullptr && unit.ferry)) continue;
    const std::vector<Task>& tasks = unit.plan();
    const Why why = tasks.empty() ? Why::ordered : tasks.back().reason.why;
    add_worker(goal != nullptr ? goal->tile : unit.tile, charges_of(rules_, *unit.real),
               !unit.ferry && (why == Why::home || why == Why::saving));
  }
}

/// One that has too few charges left for any job is no help, and its idleness says nothing.
void Labour::add_worker(Tile tile, std::optional<int> charges, bool idle) {
  if (charges && *charges < cheapest_job_) return;
  note(tile, [&](Tally& tally) {
    ++tally.workers;
    tally.charges_short = charges ? tally.charges_short - *charges : 0;
    tally.idlers = tally.idlers || idle;
  });
}

void Labour::hire(int type, Tile city) {
  if (stands_in(type)) add_worker(city, charges_of(rules_, {.type = type}), false);
}

int Labour::need(Tile city, int percent) const {
  if (areas_.of[city] < 0) return 0;
  const Tally& land = lands_[areas_.of[city]];
  const Tally& network = networks_[network_of_[areas_.of[city]]];
  if (network.idlers || network.workers * 100 >= network.cities * percent) return 0;
  const auto is_outrun = [&](const Tally& tally) {
    return tally.jobs > tally.workers * tiles_a_worker ||
           (rules_.units[type_].charges > 0 && tally.charges_short > 0);
  };
  if (!is_outrun(land) || !is_outrun(network)) return network.workers == 0 && network.jobs > 0 ? 1 : 0;
  return 1 + (land.jobs + 2 * land.own_jobs) / (land.workers + 1);
}

}  // namespace reeve
