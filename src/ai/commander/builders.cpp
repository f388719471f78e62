// Workers: to their sites by the safest way, and out of harm's when they have none.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A worker gives up a building whose metal is further off than this.
constexpr int longest_saving = 20;

bool site_stands(Staff& staff, const WarUnit& worker) {
  const Task& task = *worker.task;
  const int cost = staff.rules().war.of(task.facility).cost;
  const Ground& ground = staff.walker.ground();
  if (ground.declined().has({OrderKind::construct, task.tile}) ||
      !ground.lets_stop(*worker.gait, worker.post))
    return false;
  if (!worker.builder || cost == 0 || !staff.marcher.reaches(worker, worker.post) ||
      staff.front.marked(worker.post, enemy_unit | enemy_city) ||
      site_fault(staff.world(), task.facility, task.tile) != nullptr)
    return false;
  if (!worker.biddable) return true;
  if (staff.treasury.stock[0] + std::int64_t{staff.treasury.accounts().income} * longest_saving < cost)
    return false;
  return task.facility == Facility::fortress || staff.front.threat()[worker.post] == 0;
}

/// Whether a building that is ordered on this turn may be in the way of another. The next review will tell.
bool clashes(const Staff& staff, const Construct& order, std::span<const Construct> earlier) {
  return std::ranges::any_of(earlier, [&](const Construct& other) {
    const bool cities = order.facility == Facility::city && other.facility == Facility::city;
    return staff.world().grid.steps(order.tile, other.tile) < (cities ? staff.rules().cities.spacing : 1);
  });
}

void take_cover(Staff& staff, WarUnit& worker) {
  const std::vector<int>& threat = staff.front.threat();
  const auto peril = [&](int tile) { return std::pair(threat[tile], -staff.front.steps_to_foe(tile)); };
  while (threat[worker.at] > 0 && !staff.front.marked(worker.at, own_city)) {
    int best = worker.at;
    for (const int next : staff.theatre.around(worker.at)) {
      if (staff.walker.can_step(worker, next) && peril(next) < peril(best)) best = next;
    }
    if (best == worker.at) return;
    staff.walker.step(worker, best);
  }
}

}  // namespace

void review_builders(Staff& staff) {
  for (WarUnit& unit : staff.army.units()) {
    if (!unit.at_sea && unit.doing(Aim::construct) && !site_stands(staff, unit)) staff.army.release(unit);
  }
  for (const Order& order : staff.walker.ground().declined().all()) {
    if (order.kind == OrderKind::construct) staff.front.mark(staff.front.index(order.tile), planned);
  }
}

Steps move_builders(Staff& staff) {
  std::vector<Construct> ordered;
  for (WarUnit& worker : staff.army.units()) {
    if (!worker.builder || worker.at_sea) continue;
    co_yield work_per_unit;
    if (worker.free()) take_cover(staff, worker);
    if (!worker.doing(Aim::construct)) continue;
    if (worker.at != worker.post)
      staff.marcher.walk(worker, staff.marcher.wary_route(worker, worker.post, staff.front.threat()));
    const Construct order{worker.real->id, worker.task->facility, worker.task->tile};
    const int cost = staff.rules().war.of(order.facility).cost;
    if (worker.at != worker.post || worker.left <= 0 || staff.treasury.stock[0] < cost ||
        clashes(staff, order, ordered))
      continue;
    staff.treasury.stock[0] -= cost;
    staff.walker.leave(worker);
    staff.walker.command(worker, ordered.emplace_back(order));
  }
}

}  // namespace reeve::war
