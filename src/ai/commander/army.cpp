#include "ai/commander/army.hpp"

#include "world/expansion.hpp"

namespace reeve::war {

void Army::muster(Walker& walker, const Roster& roster) {
  const World& world = front_.world();
  units_.clear();
  buildings_.clear();
  types_ = 0;
  standing_.assign(world.rules.units.size(), 0);
  coming_.assign(world.rules.units.size(), 0);
  for (const Produce& order : treasury_.queue) ++coming_[order.type];
  for (const Unit& real : world.units) {
    if (real.owner != front_.player()) continue;
    types_ |= only(real.type);
    ++standing_[real.type];
    if (!has(roster.commanded, real.type)) continue;
    if (real.activity.what == Doing::making) {
      ++coming_[real.activity.type];
      if (has(roster.buildings, real.activity.type)) front_.mark(front_.index(real.activity.tile), planned);
    }
    WarUnit& unit = (has(roster.buildings, real.type) ? buildings_ : units_).emplace_back();
    static_cast<MovingUnit&>(unit) = walker.ground().moving(real);
    unit.armed = is_armed(*unit.type);
    unit.builder = real.type == world.rules.war.worker;
    unit.tactical = has(roster.tactical, real.type);
    unit.biddable = real.automated && world.players[real.owner].side.genome;
    unit.at_sea = real.aboard || (!real.tasks.empty() && is_journey(real.tasks.front()));
    if (unit.at_sea) unit.left = 0;
    if (const auto task = std::ranges::find_if_not(real.tasks, is_journey); task != real.tasks.end())
      take_up(unit, *task);
  }
  for (WarUnit& unit : units_) walker.enrol(unit);
}

const WarUnit* Army::find(const Unit& real) const {
  const auto found = std::ranges::lower_bound(units_, &real, {}, &WarUnit::real);
  return found != units_.end() && found->real == &real ? &*found : nullptr;
}

Set Army::types_coming() const {
  return set_where(coming_, [](int units) { return units > 0; });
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
    if (!unit.free() || !(armed ? unit.armed : unit.builder)) continue;
    const int moves = marcher_.distance(unit, tile);
    if (moves == no_way || divide_up(moves, unit.type->moves) >= least) continue;
    least = divide_up(moves, unit.type->moves);
    nearest = &unit;
  }
  return nearest;
}

int Army::count_free(bool armed) const {
  return static_cast<int>(std::ranges::count_if(
      units_, [&](const WarUnit& unit) { return unit.free() && (armed ? unit.armed : unit.builder); }));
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
  if (task.aim == Aim::construct || task.aim == Aim::make) provide_for(unit, 1);
}

void Army::provide_for(const WarUnit& unit, int more) {
  const Rules& rules = front_.world().rules;
  more > 0 ? front_.mark(unit.post, planned) : front_.unmark(unit.post, planned);
  if (unit.doing(Aim::construct)) {
    treasury_.set_aside[0] += more * rules.war.of(unit.task->facility).cost;
    return;
  }
  treasury_.set_aside_for(rules.units[unit.task->type], more);
  coming_[unit.task->type] += more;
}

void Army::assign(WarUnit& unit, Task task, int tile) {
  const World& world = front_.world();
  const int moves = marcher_.distance(unit, tile);
  task.tile = world.grid.tile(tile);
  const std::int64_t way = moves == no_way ? world.grid.steps(unit.tile, task.tile) : moves;
  const std::int64_t turns =
      unit.gait->step_time > 0 ? way * unit.gait->step_time : way / std::max(1, unit.type->moves);
  task.arrive = world.turn + static_cast<int>(std::min<std::int64_t>(turns, world.rules.war.turn_limit));
  task.finish = task.arrive + 1;
  take_up(unit, task);
  unit.retasked = true;
}

void Army::release(WarUnit& unit) {
  if (unit.doing(Aim::construct) || unit.doing(Aim::make)) provide_for(unit, -1);
  unit.task.reset();
  unit.post = -1;
  unit.retasked = true;
}

}  // namespace reeve::war
