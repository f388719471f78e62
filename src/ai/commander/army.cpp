#include "ai/commander/army.hpp"

#include "world/expansion.hpp"

namespace reeve::war {

void Army::muster(Walker& walker) {
  const World& world = front_.world();
  units_.clear();
  for (const Unit& real : world.units) {
    if (real.owner != front_.player() || !is_commanded(world.rules, real.type)) continue;
    WarUnit& unit = units_.emplace_back(WarUnit{walker.ground().moving(real)});
    unit.armed = is_armed(*unit.type);
    unit.biddable = real.automated && world.players[real.owner].side.genome;
    unit.at_sea = real.aboard || (!real.tasks.empty() && is_journey(real.tasks.front()));
    if (unit.at_sea) unit.left = 0;
    if (const auto task = std::ranges::find_if_not(real.tasks, is_journey); task != real.tasks.end())
      take_up(unit, *task);
  }
  for (WarUnit& unit : units_) walker.enrol(unit);
}

std::vector<Advice::Plan> Army::plans() const {
  std::vector<Advice::Plan> all;
  for (const WarUnit& unit : units_) {
    if (!unit.retasked) continue;
    std::vector<Task>& tasks = all.emplace_back(Advice::Plan{unit.real->id}).tasks;
    if (unit.landing >= 0)
      tasks.push_back({.aim = Aim::travel, .tile = front_.world().grid.tile(unit.landing)});
    if (unit.task) tasks.push_back(*unit.task);
    if (unit.real->tasks.size() > 1)
      tasks.insert(tasks.end(), unit.real->tasks.begin() + 1, unit.real->tasks.end());
  }
  return all;
}

WarUnit* Army::nearest_free(int tile, bool armed) {
  WarUnit* nearest = nullptr;
  int least = no_way;
  for (WarUnit& unit : units_) {
    if (!unit.free() || unit.armed != armed || unit.type->moves == 0) continue;
    const int moves = marcher_.distance(unit, tile);
    if (moves == no_way || divide_up(moves, unit.type->moves) >= least) continue;
    least = divide_up(moves, unit.type->moves);
    nearest = &unit;
  }
  return nearest;
}

int Army::count_free(bool armed) const {
  return static_cast<int>(
      std::ranges::count_if(units_, [&](const WarUnit& unit) { return unit.free() && unit.armed == armed; }));
}

Force Army::free_force() const {
  Force force;
  for (const WarUnit& unit : units_) {
    if (unit.free() && unit.armed) force.add(front_.world().rules, *unit.real);
  }
  return force;
}

void Army::take_up(WarUnit& unit, const Task& task) {
  unit.task = task;
  unit.post = front_.index(task.tile);
  if (task.aim != Aim::construct) return;
  treasury_.set_aside += front_.world().rules.war.of(task.facility).cost;
  front_.mark(unit.post, planned);
}

void Army::assign(WarUnit& unit, Task task, int tile) {
  const World& world = front_.world();
  const int moves = marcher_.distance(unit, tile);
  task.tile = world.grid.tile(tile);
  task.arrive = world.turn + (moves == no_way ? world.grid.steps(unit.tile, task.tile) : moves) /
                                 std::max(1, unit.type->moves);
  task.finish = task.arrive + 1;
  take_up(unit, task);
  unit.retasked = true;
}

void Army::release(WarUnit& unit) {
  if (unit.doing(Aim::construct)) {
    treasury_.set_aside -= front_.world().rules.war.of(unit.task->facility).cost;
    front_.unmark(unit.post, planned);
  }
  unit.task.reset();
  unit.post = -1;
  unit.retasked = true;
}

}  // namespace reeve::war
