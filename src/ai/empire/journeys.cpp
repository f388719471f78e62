// What every traveller shares. Its tasks are a `board` and a `land` for each crossing and then its goal, and
// they stay as they are until the world makes one impossible: that is why nobody turns back in mid-ocean.
#include "ai/empire/escorts.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"

namespace reeve {
namespace {

/// It differs between units, so that of two that block each other one gives way first.
Task pause(const Empire& empire, const EmpireUnit& unit) {
  const int turns = 4 + static_cast<int>(mix(empire.world.turn, unit.real->id.value) % 4);
  return {.aim = Aim::wait,
          .tile = unit.tile,
          .arrive = empire.world.turn,
          .finish = empire.world.turn + turns,
          .reason = {Why::passenger}};
}

/// Its goal and the tasks that were to follow.
std::vector<Task> from_goal(EmpireUnit& unit) {
  return {unit.tasks.begin() + (unit.goal() - unit.tasks.data()), unit.tasks.end()};
}

bool goal_stands(const Empire& empire, const EmpireUnit& unit, const Task& goal) {
  const World& world = empire.world;
  const int tile = world.grid.index(goal.tile);
  if (empire.ground.off_limits(*unit.gait, tile) || !unit.gait->fits(world.land[tile]) ||
      !empire.ground.lets_stop(*unit.gait, tile))
    return false;
  if (goal.reason.why == Why::explore) return unit.ferry || empire.ground.frontier(tile);
  if (goal.aim != Aim::settle) return true;
  if (empire.ground.declined().has({OrderKind::found, goal.tile})) return false;
  return unit.type->founds && world.rules.terrains[world.land[tile].terrain].cities &&
         city_too_near(world, goal.tile) == nullptr;
}

bool legs_stand(const Empire& empire, const EmpireUnit& unit) {
  // A friend that is still on the tile when it is due is not going to make way.
  const auto open = [&](const Task& task) {
    const int tile = empire.world.grid.index(task.tile);
    return empire.ground.vacant(*unit.gait, tile) &&
           (empire.world.turn <= task.finish + 1 || empire.ground.has_room(*unit.gait, tile));
  };
  const std::vector<Task>& tasks = unit.tasks;
  if (unit.ferry) return unit.doing(Aim::land) && open(tasks[0]);
  if (!unit.doing(Aim::board)) return unit.doing(Aim::settle) || unit.doing(Aim::travel);
  if (empire.ground.declined().has({OrderKind::board, tasks[0].tile})) return false;
  return tasks[1].aim == Aim::land && open(tasks[1]) && (tasks[0].tile == unit.tile || open(tasks[0]));
}

/// A worker that crosses for work is handed back as soon as it is on the right land.
bool ends_ashore(const EmpireUnit& unit) {
  return unit.type->work > 0 && unit.real->automated && unit.doing(Aim::travel) &&
         unit.tasks[0].reason.why != Why::ordered;
}

}  // namespace

std::vector<Service> services(Empire& empire, Tile near) {
  const World& world = empire.world;
  std::vector<Service> all;
  for (const Sea& sea : empire.tools.atlas.seas()) {
    const int speed = world.rules.units[sea.type].moves;
    std::optional<Service> best;
    const auto offer = [&](Tile from, int turns) {
      const auto steps = [&](const Service& one) {
        return one.turns * speed + world.grid.steps(one.from, near);
      };
      if (const Service other{&sea, from, turns}; !best || steps(other) < steps(*best)) best = other;
    };
    for (const Unit* ferry : sea.ferries) {
      if (!ferry->automated) continue;
      const auto is_call = [](const Task& task) { return task.aim == Aim::call; };
      const bool busy = !ferry->tasks.empty() && is_call(ferry->tasks.back());
      offer(ferry->tile, busy ? Empire::review_turns : 0);
    }
    for (const City* port : sea.ports) offer(port->tile, world.rules.cities.build_turns + 1);
    if (best) all.push_back(*best);
  }
  return all;
}

void set_out(Empire& empire, const EmpireUnit& unit, bool by_sea) {
  Voyager& voyager = empire.tools.voyager;
  voyager.start(unit.real->type, by_sea ? services(empire, unit.tile) : std::vector<Service>());
  voyager.set_out(unit.tile, 0, unit.ferry ? empire.world.find(unit.ferry)->type : -1);
}

std::optional<Tile> nearest(Empire& empire, const Gait& gait, Tile from,
                            const std::function<bool(int)>& suits) {
  const Grid& grid = empire.world.grid;
  const Areas& areas = empire.tools.atlas.areas(gait);
  const std::vector<int>& networks = empire.tools.atlas.networks(gait);
  const int home = areas.of[from];
  empire.tools.atlas.work += grid.size() / 8;
  std::pair best(std::numeric_limits<int>::max(), -1);
  const auto joined = [&](int area) { return home < 0 || networks[area] == networks[home]; };
  areas.for_each_tile(joined, [&](int tile) {
    if (!suits(tile)) return;
    const std::pair rank(grid.steps(from, grid.tile(tile)), tile);
    if (rank < best && empire.ground.open(gait, tile)) best = rank;
  });
  return best.second < 0 ? std::nullopt : std::optional(grid.tile(best.second));
}

bool send(Empire& empire, EmpireUnit& unit, Task goal, const std::function<bool(int, int)>& accept,
          int most_turns) {
  int found = -1;
  int latest = 0;
  const auto visit = [&](int tile, int turns) {
    latest = turns;
    if (turns <= most_turns && empire.ground.open(*unit.gait, tile) && accept(tile, turns)) found = tile;
    return found >= 0 || turns > most_turns ? Voyager::Verdict::stop : Voyager::Verdict::go_on;
  };
  set_out(empire, unit);
  const auto lead = [&] {
    return nearest(empire, *unit.gait, unit.tile, [&](int tile) { return accept(tile, latest); });
  };
  empire.tools.voyager.search_with_lead(visit, lead).finish();
  if (found < 0) return false;
  goal.tile = empire.world.grid.tile(found);
  unit.tasks = empire.tools.voyager.tasks(goal);
  unit.advised = true;
  return true;
}

bool send_home(Empire& empire, EmpireUnit& unit) {
  const Task goal{.aim = Aim::travel, .reason = {Why::home}};

  const auto own_city = [&](int tile, int) {
    return empire.ground.own_city(tile) && !empire.ground.barred(tile);
  };
  return send(empire, unit, goal, own_city) ||
         (unit.ferry && send(empire, unit, goal, [](int, int) { return true; }));
}

void reroute(Empire& empire, EmpireUnit& unit, bool by_sea) {
  const World& world = empire.world;
  Task wait = unit.doing(Aim::wait) ? unit.tasks[0] : pause(empire, unit);
  if (unit.doing(Aim::board)) wait.arrive = std::min(wait.arrive, unit.tasks[0].arrive);
  std::vector<Task> rest = from_goal(unit);
  const int goal = world.grid.index(rest[0].tile);
  bool found = false;
  set_out(empire, unit, by_sea);
  if (empire.ground.open(*unit.gait, goal)) {
    const auto visit = [&](int tile, int) {
      found = tile == goal;
      return found ? Voyager::Verdict::stop : Voyager::Verdict::go_on;
    };
    const auto lead = [&] {
      return nearest(empire, *unit.gait, unit.tile, [&](int tile) { return tile == goal; });
    };
    empire.tools.voyager.search_with_lead(visit, lead).finish();
  }
  if (found) {
    unit.tasks = empire.tools.voyager.tasks(rest[0]);
    unit.tasks.insert(unit.tasks.end(), rest.begin() + 1, rest.end());
  } else if (unit.type->work > 0 && !unit.ferry && rest[0].aim == Aim::travel && unit.real->automated &&
             rest[0].reason.why != Why::ordered) {
    unit.tasks.clear();  // Any work will do, so it does not wait for this.
  } else {
    unit.tasks = std::move(rest);
    unit.tasks.insert(unit.tasks.begin(), wait);
    if (world.turn >= wait.finish) unit.tasks.clear();
  }
}

void strand(Empire& empire, EmpireUnit& unit) {
  unit.advised = true;
  if (unit.doing(Aim::wait) && empire.world.turn < unit.tasks[0].finish) return;
  if (unit.doing(Aim::wait) && empire.policy.disband) empire.disband(unit);
  if (unit.gone) return;
  unit.tasks = {pause(empire, unit)};
}

bool due(const Empire& empire, const EmpireUnit& unit) {
  return !unit.doing(Aim::wait) || empire.world.turn >= unit.tasks[0].finish;
}

bool holds_back(const Empire& empire, const EmpireUnit& unit, Tile goal, int steps) {
  const World& world = empire.world;
  if (steps <= world.grid.steps(unit.tile, goal) + 2) return false;
  if (Random{mix(world.turn, unit.real->id.value)}.chance(50)) return false;
  return std::ranges::any_of(world.units, [&](const Unit& other) {
    return other.type == unit.real->type && is_foreign(world, empire.player, other.owner) &&
           world.grid.steps(other.tile, unit.tile) <= unit.type->moves &&
           city_at(world, other.tile) == nullptr;
  });
}

void drop_lost_goals(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (unit.doing(Aim::escort)) continue;
    // A ferry is nobody's passenger, and lists its calls anew.
    if (unit.type->carries > 0) {
      std::erase_if(unit.tasks,
                    [](const Task& task) { return task.aim == Aim::board || task.aim == Aim::land; });
      continue;
    }
    const Task* goal = unit.goal();
    if (goal != nullptr ? !goal_stands(empire, unit, *goal) : !unit.doing(Aim::wait)) unit.tasks.clear();
    if (goal == nullptr) unit.tasks.resize(std::min(count(unit.tasks), 1));
  }
}

Steps mend_journeys(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (unit.type->carries > 0 || unit.goal() == nullptr) continue;
    co_yield Empire::work_per_unit;
    const Courage courage(empire, is_escorted(empire, unit));
    if (legs_stand(empire, unit)) continue;
    // A search that fails covers the map, so one that waits tries only on every other turn.
    if (!unit.doing(Aim::wait) || (unit.tasks[0].finish - empire.world.turn) % 2 == 0) reroute(empire, unit);
  }
}

void walk(Empire& empire, EmpireUnit& unit) {
  if (unit.ferry || unit.type->carries > 0 || unit.goal() == nullptr || unit.doing(Aim::wait)) return;
  const World& world = empire.world;
  Walker& walker = empire.walker;
  const Courage courage(empire, is_escorted(empire, unit));
  const auto way_on = [&] { return walker.reach(unit, world.grid.index(unit.tasks[0].tile)); };
  if (!way_on()) {
    reroute(empire, unit);
    if (unit.tasks.empty() || unit.doing(Aim::wait) || !way_on()) return;
  }
  if (ends_ashore(unit)) return unit.tasks.clear();
  const std::vector<int> way = walker.way_to(world.grid.index(unit.tasks[0].tile));
  if (holds_back(empire, unit, unit.tasks[0].tile, count(way))) return;
  walker.follow(unit, in_step(empire, unit, way));
  if (unit.tile != unit.tasks[0].tile || unit.doing(Aim::board)) return;
  if (unit.doing(Aim::settle)) {
    if (unit.left <= 0) return;
    walker.command(unit, Found{unit.real->id});
  }
  unit.tasks.erase(unit.tasks.begin());
}

}  // namespace reeve
