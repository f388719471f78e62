#include "world/crowding.hpp"

#include <map>
#include <set>

#include "base/util.hpp"
#include "world/ground/maps.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

/// Types that enter the same terrains share one traffic, which goes by the first of them.
int class_of(const Rules& rules, int type) {
  const auto first = std::ranges::find(rules.units, rules.units[type].terrains, &UnitType::terrains);
  return static_cast<int>(first - rules.units.begin());
}

CostMap costs_for(const World& world, int type) {
  return {world.grid, world_moves, weights_of(world, gait_of(world.rules, type))};
}

/// Its own tile if no tile suits.
Tile nearest(const Grid& grid, Tile centre, const auto& suits) {
  for (int radius = 1; radius < 2 * (grid.width() + grid.height()); radius *= 2) {
    for (const Tile tile : grid.within(centre, radius * radius)) {
      if (suits(tile)) return tile;
    }
  }
  return centre;
}

/// One class of units for one turn. Units of other classes are in its traffic too, holding their tiles.
class Mirror {
 public:
  Mirror(World& world, int type) : world_(world), type_(type), traffic_(costs_for(world, type)) {
    for (const UnitType& each : world.rules.units) ticks_ = std::max(ticks_, each.moves);
    // A state that does not fit is dropped: the tasks hold all that matters.
    static_cast<void>(traffic_.restore(world.traffic[type]));
  }

  void play(Events& events) {
    catch_up();
    give_orders();
    for (int tick = 0; tick < ticks_; ++tick) {
      const TrafficReport& report = traffic_.tick();
      for (const UnitId id : report.stepped) step(*world_.find(id), events);
      for (const UnitId id : report.arrived) arrive(*world_.find(id));
    }
    world_.traffic[type_] = traffic_.state();
  }

 private:
  [[nodiscard]] bool moves_here(const Unit& unit) const {
    return class_of(world_.rules, unit.type) == type_ && world_.rules.units[unit.type].moves > 0;
  }

  void catch_up() {
    for (const UnitId id : traffic_.units()) {
      const Unit* unit = world_.find(id);
      if (unit == nullptr || unit->aboard || unit->tile != traffic_.find(id)->tile) traffic_.remove(id);
    }
    for (const Unit& unit : world_.units) {
      const Cost speed = std::max(1, world_.rules.units[unit.type].moves) * straight_step;
      const MoverSettings settings{.team = unit.owner, .speed = divide_up<Cost>(speed, ticks_)};
      if (traffic_.find(unit.id) != nullptr) {
        traffic_.change(unit.id, settings);
      } else if (!unit.aboard) {
        static_cast<void>(traffic_.add(unit.id, unit.tile, settings));
      }
    }
  }

  /// Patrolling units of one player and type set out together, once none of them is still under way.
  void give_orders() {
    std::set<std::pair<int, int>> under_way;
    std::map<std::tuple<int, int, Tile>, std::vector<UnitId>> waiting;
    for (Unit& unit : world_.units) {
      const Mover* mover = traffic_.find(unit.id);
      if (mover == nullptr) continue;
      const bool sent =
          !unit.tasks.empty() && !mover->waypoints.empty() && mover->waypoints[0].tile == unit.tasks[0].tile;
      const bool there =
          !unit.tasks.empty() && unit.tasks[0].aim != Aim::go && unit.tasks[0].tile == unit.tile;
      if (!moves_here(unit) || there || (unit.job >= 0 && unit.tasks.empty())) {
        traffic_.hold(unit.id);
      } else if (unit.tasks.empty()) {
        if (mover->holding || !mover->waypoints.empty()) traffic_.cancel(unit.id);
      } else if (!unit.patrols) {
        if (!sent) traffic_.order(unit.id, unit.tasks[0].tile);
      } else if (!sent) {
        waiting[{unit.owner, unit.type, unit.tasks[0].tile}].push_back(unit.id);
      } else if (mover->status == Status::unreachable) {
        traffic_.cancel(unit.id);
        end_task(unit);
      } else {
        under_way.emplace(unit.owner, unit.type);
      }
    }
    for (const auto& [key, squadron] : waiting) {
      const auto& [owner, type, goal] = key;
      if (!under_way.contains({owner, type})) traffic_.order(squadron, goal);
    }
  }

  void step(Unit& unit, Events& events) {
    relocate(world_, unit, traffic_.find(unit.id)->tile);
    events.push_back({.what = Happening::moved, .unit = unit.id, .tile = unit.tile});
  }

  void arrive(Unit& unit) {
    if (unit.tasks.empty() || unit.tasks[0].aim != Aim::go) return;
    ++world_.players[unit.owner].tally.waypoints;
    end_task(unit);
  }

  static void end_task(Unit& unit) {
    std::rotate(unit.tasks.begin(), unit.tasks.begin() + 1, unit.tasks.end());
    if (!unit.patrols) unit.tasks.pop_back();
  }

  World& world_;
  int type_;
  Traffic traffic_;
  int ticks_ = 1;  ///< In a turn: as many as the fastest type has moves.
};

}  // namespace

void spread_units(World& world) {
  std::set<Tile> taken;
  std::vector<Unit*> misplaced;
  const Ground ground(world, 0);
  const auto is_free_for = [&](const Unit& unit, Tile tile) {
    return ground.gait(unit.type).fits(world.land[tile]) && !taken.contains(tile);
  };
  for (Unit& unit : world.units) {
    if (unit.aboard) continue;
    is_free_for(unit, unit.tile) ? static_cast<void>(taken.insert(unit.tile)) : misplaced.push_back(&unit);
  }
  for (Unit* unit : misplaced) {
    relocate(world, *unit,
             nearest(world.grid, unit->tile, [&](Tile tile) { return is_free_for(*unit, tile); }));
    taken.insert(unit->tile);
  }
}

void draw_patrols(World& world, int waypoints) {
  std::set<Tile> taken;
  for (int type = 0; type < count(world.rules.units); ++type) {
    if (std::ranges::count(world.units, type, &Unit::type) == 0) continue;
    const CostMap map = costs_for(world, type);
    const std::vector<Tile> expanse = largest_region(map);
    std::map<int, std::vector<Task>> rounds;
    for (Unit& unit : world.units) {
      if (unit.type != type || expanse.empty()) continue;
      std::vector<Task>& round = rounds[unit.owner];
      while (count(round) < waypoints) round.push_back({.tile = expanse[world.random.below(count(expanse))]});
      const auto suits = [&](Tile tile) { return map.connected(tile, expanse[0]) && !taken.contains(tile); };
      taken.insert(unit.tile = nearest(world.grid, unit.tile, suits));
      unit.tasks = round;
      unit.patrols = true;
      unit.automated = false;
    }
  }
}

void run_traffic(World& world, Events& events) {
  spread_units(world);
  world.traffic.resize(world.rules.units.size());
  std::set<int> classes;
  for (const Unit& unit : world.units) classes.insert(class_of(world.rules, unit.type));
  for (const int type : classes) Mirror(world, type).play(events);
}

std::vector<Command> without_steps(std::span<const Command> commands) {
  std::set<UnitId> moving;
  const auto keeps = [&]<class Kind>(const Kind& command) {
    if constexpr (std::is_same_v<Kind, Move>) moving.insert(command.unit);
    if constexpr (requires { command.unit; }) return !moving.contains(command.unit);
    return true;
  };
  std::vector<Command> kept;
  for (const Command& command : commands) {
    if (std::visit(keeps, command)) kept.push_back(command);
  }
  return kept;
}

}  // namespace reeve
