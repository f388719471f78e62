// Which ferry fetches which passenger. A booking is the `unit` of the passenger's `board` task, and is kept
// until it is met or cannot be. Those who have waited longest are served first.
#include "ai/empire/empire.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

constexpr int detour_steps = 8;  ///< How far a ferry goes out of its way for one more passenger,
constexpr int delay_turns = 4;   ///< and how long it holds up the others.
constexpr int far_turns = 4;     ///< A port that is this much sooner than any free ferry builds a new one,
constexpr int order_turns = 9;   ///< unless the passenger has waited this long for it.

/// After a search for a shore has failed: no start that it came to has a course either.
void rule_out_seen(Empire& empire, const Sea& sea, std::span<const Sailing> starts, Tile shore) {
  for (const Sailing start : starts) {
    if (empire.walker.trail().seen(empire.world.grid.index(start.from)))
      empire.courses.try_emplace({sea.type, start.from, shore}, -1);
  }
}

/// Borders can make a course several times the distance, so each start that might win is searched.
std::optional<Sailing> soonest(Empire& empire, const Sea& sea, std::vector<Sailing> starts, Tile shore) {
  const Grid& grid = empire.world.grid;
  const int moves = empire.ground.gait(sea.type).full / empire.world.rules.fragments;
  const auto earliest = [&](Sailing start) {
    return start.turn + (grid.steps(start.from, shore) - 1) / moves;
  };
  const auto beside = [&](int tile) { return grid.steps(grid.tile(tile), shore) <= 1; };
  std::ranges::stable_sort(starts, {}, earliest);
  std::optional<Sailing> best;
  for (const Sailing start : starts) {
    if (best && earliest(start) >= best->turn) break;
    const Unit ferry{.type = sea.type, .tile = start.from};
    // An army waits on one shore, and a search that fails covers the sea.
    const auto [known, added] = empire.courses.try_emplace({sea.type, start.from, shore}, -1);
    if (added) {
      const auto course = empire.walker.course(empire.ground.moving(ferry), beside, shore);
      if (course) known->second = count(*course);
      if (!course) rule_out_seen(empire, sea, starts, shore);
    }
    if (known->second < 0) continue;
    const int turn = start.turn + known->second / moves;
    if (!best || turn < best->turn) best = {start.from, turn};
  }
  return best;
}

class Dispatcher {
 public:
  explicit Dispatcher(Empire& empire) : empire_(empire), world_(empire.world), atlas_(empire.tools.atlas) {}

  void serve(EmpireUnit& passenger) {
    const Tile shore = passenger.tasks[0].tile;
    const Tile beach = passenger.tasks[1].tile;
    bool served = false;
    for (const Sea& sea : atlas_.seas()) {
      if (!atlas_.touches(sea, shore) || !atlas_.touches(sea, beach)) continue;
      served = true;
      if (pool(sea, passenger) || hail(sea, passenger)) return;
    }
    const Areas& lands = atlas_.areas(*passenger.gait);
    // A short cut is not worth a wait or a new ferry.
    const bool short_cut = lands.of[passenger.tile] == lands.of[passenger.goal()->tile] &&
                           empire_.walker.reach(passenger, world_.grid.index(passenger.goal()->tile));
    if (short_cut || !served) reroute(empire_, passenger, !short_cut);
  }

 private:
  [[nodiscard]] int steps(Tile from, Tile to) const { return world_.grid.steps(from, to); }

  [[nodiscard]] bool same_way(const EmpireUnit& first, const EmpireUnit& second) const {
    const Tile shore = first.tasks[0].tile;
    const int to_first = steps(shore, first.tasks[1].tile);
    const int to_second = steps(shore, second.tasks[1].tile);
    const int detour = steps(first.tasks[1].tile, second.tasks[1].tile) - std::abs(to_first - to_second);
    return steps(shore, second.tasks[0].tile) <= detour_steps && detour <= detour_steps &&
           second.tasks[0].arrive <= std::max(first.tasks[0].finish, world_.turn) + delay_turns;
  }

  /// Joins someone for whom a ferry is already coming.
  bool pool(const Sea& sea, EmpireUnit& passenger) {
    for (const Unit* unit : sea.ferries) {
      const std::vector<EmpireUnit*> others = riders(empire_, *empire_.find(unit->id));
      if (count(others) >= world_.rules.units[sea.type].carries) continue;
      const auto companion = std::ranges::find_if(others, [&](const EmpireUnit* other) {
        return other->doing(Aim::board) && same_way(*other, passenger);
      });
      if (companion == others.end()) continue;
      book(passenger, unit->id, (*companion)->tasks[0].finish);
      return true;
    }
    return false;
  }

  /// Calls the nearest ferry that has nothing to do, once it is time that it set out.
  bool hail(const Sea& sea, EmpireUnit& passenger) {
    const Task& boarding = passenger.tasks[0];
    const UnitType& type = world_.rules.units[sea.type];
    std::vector<const Unit*> free;
    for (const Unit* unit : sea.ferries) {
      const EmpireUnit& ferry = *empire_.find(unit->id);
      const std::vector<EmpireUnit*> others = riders(empire_, ferry);
      if (ferry.advised && count(others) < type.carries && std::ranges::none_of(others, &EmpireUnit::advised))
        free.push_back(unit);
    }
    std::vector<Sailing> starts;
    for (const Unit* unit : free) starts.push_back({unit->tile, world_.turn});
    const std::optional<Sailing> best = soonest(empire_, sea, std::move(starts), boarding.tile);
    if (!best) return false;
    const int in_time = std::max(boarding.arrive, world_.turn) + 2 * far_turns;
    if (best->turn > in_time && world_.turn < boarding.arrive + order_turns && may_add_ferry(sea)) {
      const std::optional<Sailing> port = soonest_port(empire_, sea, boarding.tile);
      if (port && port->turn + queue_turns + far_turns < best->turn) return false;
    }
    if (best->turn + delay_turns >= boarding.arrive)
      book(passenger, (*std::ranges::find(free, best->from, &Unit::tile))->id, best->turn);
    return true;
  }

  static void book(EmpireUnit& passenger, UnitId ferry, int turn) {
    Task& boarding = passenger.tasks[0];
    boarding.unit = ferry;
    const int delay = std::max(turn, boarding.arrive) - boarding.finish;
    boarding.finish += delay;
    for (Task* task = &passenger.tasks[1]; task <= passenger.goal(); ++task) {
      task->arrive = std::max(turn, task->arrive + delay);
      task->finish = std::max(turn, task->finish + delay);
    }
  }

  Empire& empire_;
  const World& world_;
  Atlas& atlas_;
};

/// One that changes its goal while it waits on a shore keeps its place in the queue.
void keep_place(EmpireUnit& passenger) {
  if (passenger.real->tasks.empty()) return;
  const Task& before = passenger.real->tasks[0];
  Task& boarding = passenger.tasks[0];
  if ((before.aim == Aim::board || before.aim == Aim::wait) && before.tile == boarding.tile)
    boarding.arrive = std::min(boarding.arrive, before.arrive);
}

}  // namespace

std::vector<EmpireUnit*> riders(Empire& empire, const EmpireUnit& ferry) {
  std::vector<EmpireUnit*> all;
  for (EmpireUnit& unit : empire.units) {
    const UnitId booked = unit.doing(Aim::board) ? unit.tasks[0].unit : UnitId{};
    if ((unit.ferry ? unit.ferry : booked) == ferry.real->id) all.push_back(&unit);
  }
  return all;
}

std::optional<Sailing> soonest_port(Empire& empire, const Sea& sea, Tile shore) {
  std::vector<Sailing> starts;
  for (const City* port : sea.ports)
    starts.push_back({port->tile, std::max(port->ready_on, empire.world.turn) + 1});
  return soonest(empire, sea, std::move(starts), shore);
}

bool may_add_ferry(const Sea& sea) {
  return !sea.ports.empty() && count(sea.ferries) < 2 + count(sea.ports) / 2;
}

Steps book_ferries(Empire& empire) {
  std::vector<EmpireUnit*> waiting;
  for (EmpireUnit& unit : empire.units) {
    if (!unit.doing(Aim::board) || unit.type->carries > 0) continue;
    keep_place(unit);
    const EmpireUnit* ferry = empire.find(unit.tasks[0].unit);
    if (ferry != nullptr && ferry->advised && count(riders(empire, *ferry)) <= ferry->type->carries) continue;
    unit.tasks[0].unit = {};
    waiting.push_back(&unit);
  }
  std::ranges::stable_sort(waiting, {}, [](const EmpireUnit* unit) { return unit->tasks[0].arrive; });
  Dispatcher dispatcher(empire);
  for (EmpireUnit* passenger : waiting) {
    dispatcher.serve(*passenger);
    co_yield Empire::work_per_unit;
  }
}

}  // namespace reeve
