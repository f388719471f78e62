// Which workers cross the water, and to where.
#include "ai/empire/empire.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

using Province = Workload::Province;

constexpr int never = -1;
constexpr int whenever = std::numeric_limits<int>::max();

bool is_idle(const EmpireUnit& worker) {
  return !worker.real->tasks.empty() && worker.real->tasks[0].reason.why == Why::home;
}

/// About how long a worker takes over a tile: half of the jobs, each where it is easiest, and the walk.
int turns_a_tile(const Rules& rules, const UnitType& worker) {
  int work = 0;
  for (const Job& job : rules.jobs) {
    int least = 0;
    for (const int amount : job.work) least = least == 0 || (amount > 0 && amount < least) ? amount : least;
    work += job.on_request ? 0 : least;
  }
  return std::min(work / (2 * worker.work) + 2, 1000);
}

/// The longest trip for which a worker leaves one land for another. The other must have over twice the work
/// in hand for each worker, so a crossing never makes the way back worth while. One that is idle has nothing
/// to lose.
int longest_trip(const Province& from, const Province& to, int tile_turns, bool idle) {
  if (&from == &to || from.network != to.network || !to.duty || to.jobs <= to.workers) return never;
  if (idle && to.jobs > 3 * to.workers) return whenever;
  const bool spare = idle || from.workers > from.jobs;
  const bool last = from.workers == 1;
  if (to.workers == 0 && (spare || (to.own_jobs > 0 && (!last || from.own_jobs == 0)))) return whenever;
  if (last && !spare) return never;
  // Land that no city can work counts for a third, unless the worker has nothing else to do.
  const auto turns_of_work = [&](const Province& land, int workers) {
    const std::int64_t thirds = spare ? 3 * land.jobs : land.jobs + 2 * land.own_jobs;
    return thirds * tile_turns / (3 * std::max(workers, 1));
  };
  const std::int64_t gain =
      turns_of_work(to, to.workers + 1) - 2 * turns_of_work(from, from.workers) - tile_turns;
  return static_cast<int>(std::clamp<std::int64_t>(gain, never, whenever));
}

class Crossings {
 public:
  explicit Crossings(Empire& empire) : empire_(empire), load_(empire.workload()) {
    for (const Sea& sea : empire.tools.atlas.seas())
      places_ = std::max(places_, empire.world.rules.units[sea.type].carries);
    for (EmpireUnit& unit : empire.units) {
      if (unit.type->work > 0 && unit.doing(Aim::board) && !unit.tasks[0].unit) --places_;
    }
  }

  /// For one that is aboard or on foreign land, with nowhere to go.
  void rescue(EmpireUnit& worker) {
    const auto wanted = [&](int tile, int) { return load_.unfinished[tile] != 0 && load_.at(tile)->duty; };
    if (!leave(worker, nullptr, wanted, whenever) && !send_home(empire_, worker)) strand(empire_, worker);
  }

  /// Whether another from the same land might go too.
  bool consider(EmpireUnit& worker, Province& from) {
    const int tile_turns = turns_a_tile(empire_.world.rules, *worker.type);
    int longest = never;
    for (const Province& to : load_.provinces)
      longest = std::max(longest, longest_trip(from, to, tile_turns, is_idle(worker)));
    if (longest == never && from.cities == 0 && from.jobs == 0) return retire(worker, from);
    if (longest == never || (places_ <= 0 && !is_idle(worker))) return false;
    const auto worth_it = [&](int tile, int turns) {
      return load_.unfinished[tile] != 0 &&
             turns <= longest_trip(from, *load_.at(tile), tile_turns, is_idle(worker));
    };
    return leave(worker, &from, worth_it, longest);
  }

 private:
  bool leave(EmpireUnit& worker, Province* from, const std::function<bool(int, int)>& accept,
             int most_turns) {
    if (!send(empire_, worker, {.aim = Aim::travel, .reason = {Why::finishing}}, accept, most_turns))
      return false;
    Task& goal = *worker.goal();
    if (empire_.world.land[goal.tile].owner == empire_.player) goal.reason.why = Why::output;
    ++load_.at(goal.tile)->workers;
    if (from != nullptr) --from->workers;
    --places_;
    return true;
  }

  /// Nobody is left on a finished land that has no city.
  bool retire(EmpireUnit& worker, const Province& from) {
    const auto settled = [](const Province& land) { return land.cities > 0; };
    const auto in_reach = [&](const Province& land) { return settled(land) && land.network == from.network; };
    if (std::ranges::any_of(load_.provinces, in_reach)) return places_-- > 0 && send_home(empire_, worker);
    if (empire_.policy.disband && std::ranges::any_of(load_.provinces, settled)) {
      worker.advised = true;
      empire_.disband(worker);
    }
    return true;
  }

  Empire& empire_;
  Workload& load_;
  int places_ = 0;  ///< No more than a ferry's load leave their work to queue for one.
};

/// It is between jobs, and has no orders.
bool may_cross(const Empire& empire, const EmpireUnit& worker) {
  const Unit& unit = *worker.real;
  const auto pressing = [](const Task& task) {
    return task.reason.why == Why::ordered || task.reason.why == Why::danger;
  };
  const bool leashed = empire.world.players[empire.player].workers.leash > 0 && unit.home;
  return !worker.advised && unit.job < 0 && !leashed && std::ranges::none_of(unit.tasks, pressing);
}

/// No ferry has been sent for it, and it had better go back to the work that there is.
bool tired_of_waiting(const Empire& empire, EmpireUnit& worker) {
  constexpr int patience = 12;
  return worker.type->work > 0 && worker.doing(Aim::board) && !worker.tasks[0].unit &&
         worker.goal()->aim == Aim::travel && worker.goal()->reason.why != Why::ordered &&
         empire.world.turn >= worker.tasks[0].arrive + patience;
}

}  // namespace

Steps send_workers(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (tired_of_waiting(empire, unit)) unit.tasks.clear();
  }
  std::vector<EmpireUnit*> adrift;
  std::vector<EmpireUnit*> ashore;
  const bool reviewing =
      empire.reviewing() && empire.world.players[empire.player].workers.method != WorkerMethod::none;
  for (EmpireUnit& unit : empire.units) {
    if (unit.type->work == 0 || unit.type->carries > 0 || !unit.real->automated || unit.goal() != nullptr)
      continue;

    const bool lost = unit.real->aboard || empire.ground.foreign(unit.at);
    if (unit.advised && !lost && !unit.type->founds) unit.tasks.clear();
    if (unit.advised && lost && !unit.type->founds && due(empire, unit)) adrift.push_back(&unit);
    if (reviewing && may_cross(empire, unit)) (lost ? adrift : ashore).push_back(&unit);
  }
  if (adrift.empty() && ashore.empty()) co_return;
  co_yield empire.survey_workload();
  Crossings crossings(empire);
  for (EmpireUnit* worker : adrift) {
    co_yield Empire::work_per_unit;
    crossings.rescue(*worker);
  }
  std::ranges::stable_partition(ashore, [](const EmpireUnit* worker) { return is_idle(*worker); });
  std::vector<const Province*> done;
  for (EmpireUnit* worker : ashore) {
    co_yield Empire::work_per_unit;
    Province* from = empire.workload().at(worker->tile);
    if (from != nullptr && !contains(done, from) && !crossings.consider(*worker, *from)) done.push_back(from);
  }
}

}  // namespace reeve
