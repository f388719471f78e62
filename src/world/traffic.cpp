#include "world/traffic.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/ground/maps.hpp"
#include "world/movement.hpp"
#include "world/orders.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// Whether it is for the traffic to take a unit to its first task: the game gave that task, and has declined
/// no step for it. With `stacking = false` alone, a game may leave the advised steps to the turn.
bool is_sent(const World& world, const Unit& unit) {
  if (unit.tasks.empty() || unit.aboard || unit.spent > 0) return false;
  if (unit.patrols) return true;
  if (awaits_step(world, unit)) return world.rules.stacks.empty();
  const Task& task = unit.tasks[0];
  const bool commanded = task.aim == Aim::escort ||
                         (has_war(world.rules) && task.aim >= Aim::attack && task.aim <= Aim::construct);
  return task.reason.why == Why::ordered && !commanded;
}

/// One lane for one turn. Other units that are in the way are in its traffic too, holding their tiles.
class Mirror {
 public:
  Mirror(World& world, const Lanes& lanes, int player, int type)
      : world_(world),
        lanes_(lanes),
        lane_(lanes.of(player, type)),
        ground_(world, player),
        gait_(ground_.gait(type)),
        traffic_(lanes.map(player, type)) {
    for (const Unit& unit : world.units) ticks_ = std::max(ticks_, moves(unit));
    // A state that does not fit is dropped: the tasks hold all that matters.
    static_cast<void>(traffic_.restore(world.traffic[lane_]));
  }

  void play(Events& events) {
    catch_up();
    give_orders();
    for (int tick = 0; tick < ticks_; ++tick) {
      const TrafficReport report = traffic_.tick();
      for (const UnitId id : report.stepped) step(*world_.find(id), events);
      for (const UnitId id : report.arrived) arrive(*world_.find(id));
    }
    world_.traffic[lane_] = traffic_.state();
  }

 private:
  [[nodiscard]] int moves(const Unit& unit) const {
    return full_moves(world_, unit) / world_.rules.fragments;
  }

  [[nodiscard]] bool moves_here(const Unit& unit) {
    const auto [known, added] = lanes_of_.try_emplace({unit.owner, unit.type});
    if (added) known->second = lanes_.of(unit.owner, unit.type);
    return known->second == lane_ && moves(unit) > 0 && unit.spent == 0;
  }

  [[nodiscard]] bool is_in_the_way(const Unit& unit) const {
    return !unit.aboard && (stack_of(world_.rules, unit.type) == gait_.stack ||
                            is_foreign(world_, ground_.player(), unit.owner));
  }

  void catch_up() {
    for (const UnitId id : traffic_.units()) {
      const Unit* unit = world_.find(id);
      if (unit == nullptr || !is_in_the_way(*unit) || unit->tile != traffic_.find(id)->tile)
        traffic_.remove(id);
    }
    for (const Unit& unit : world_.units) {
      const MoverSettings settings{
          .team = unit.owner, .speed = divide_up<Cost>(std::max(1, moves(unit)) * straight_step, ticks_)};
      if (traffic_.find(unit.id) != nullptr) {
        traffic_.change(unit.id, settings);
      } else if (is_in_the_way(unit)) {
        admit(traffic_, unit, settings);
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
      const bool idle = unit.tasks.empty() || unit.tasks[0].reason.why == Why::home;
      const bool sent = !idle && !mover->waypoints.empty() && mover->waypoints[0].tile == unit.tasks[0].tile;
      const bool there = !idle && unit.tasks[0].aim != Aim::go && unit.tasks[0].tile == unit.tile;
      if (!moves_here(unit) || there || (idle ? unit.job >= 0 : !is_sent(world_, unit))) {
        traffic_.hold(unit.id);
      } else if (idle) {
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
    const int from = world_.grid.index(unit.tile);
    relocate(world_, unit, traffic_.find(unit.id)->tile);
    unit.spent = full_moves(world_, unit);
    events.push_back({.what = Happening::moved, .unit = unit.id, .tile = unit.tile});
    const bool halted =
        ground_.in_zone(world_.grid.index(unit.tile)) &&
        (gait_.control == Control::halts || (gait_.control == Control::slows && ground_.in_zone(from)));
    if (halted) traffic_.hold(unit.id);
  }

  void arrive(Unit& unit) {
    if (unit.tasks.empty() || unit.tasks[0].aim != Aim::go || unit.tasks[0].unit) return;
    ++world_.players[unit.owner].tally.waypoints;
    end_task(unit);
  }

  static void end_task(Unit& unit) {
    std::rotate(unit.tasks.begin(), unit.tasks.begin() + 1, unit.tasks.end());
    if (!unit.patrols) unit.tasks.pop_back();
  }

  World& world_;
  const Lanes& lanes_;
  int lane_;
  std::map<std::pair<int, int>, int> lanes_of_;
  Ground ground_;
  const Gait& gait_;
  Traffic traffic_;
  int ticks_ = 1;  ///< In a turn: as many as the fastest unit has moves.
};

void press_attacks(World& world, Events& events) {
  std::set<UnitId> sunk;
  for (Unit& hunter : world.units) {
    if (hunter.tasks.empty() || hunter.tasks[0].aim != Aim::go || !hunter.tasks[0].unit ||
        sunk.contains(hunter.id))
      continue;
    const Unit* prey = world.find(hunter.tasks[0].unit);
    if (prey != nullptr && is_foreign(world, hunter.owner, prey->owner) && !has_war(world.rules)) {
      hunter.tasks[0].tile = prey->tile;
      if (world.grid.steps(hunter.tile, prey->tile) > std::max(1, world.rules.units[hunter.type].range))
        continue;
      if (sunk.insert(prey->id).second)
        events.push_back({.what = Happening::died, .unit = prey->id, .tile = prey->tile, .cause = "sunk"});
    }
    hunter.tasks.erase(hunter.tasks.begin());
  }
  std::erase_if(world.units,
                [&](const Unit& unit) { return sunk.contains(unit.id) || sunk.contains(unit.aboard); });
}

}  // namespace

Lanes::Lanes(const World& world) : world_(world) {
  const Rules& rules = world.rules;
  const auto is_owned = [](const Land& land) { return land.owner >= 0; };
  apart_ = !rules.stacks.empty() || !rules.speeds.empty() || !rules.edges.empty() ||
           rules.zones.control != Control::none || world.step_cost || !world.cities.empty() ||
           std::ranges::any_of(world.land, is_owned);
}

int Lanes::of(int player, int type) const {
  const Gait own = gait_of(world_, player, type);
  const auto alike = [&](int other) {
    const Gait gait = gait_of(world_, player, other);
    return static_cast<const Footing&>(gait) == own && gait.stack == own.stack &&
           gait.control == own.control && gait.passing_features == own.passing_features && !world_.step_cost;
  };
  int first = 0;
  while (first < type && !alike(first)) ++first;
  return first + (apart_ ? (player + 1) * count(world_.rules.units) : 0);
}

CostMap Lanes::map(int player, int type) const {
  Ground ground(world_, player);
  if (!world_.rules.stacks.empty()) ground.heed_declined();
  const Gait& gait = ground.gait(type);
  Layer<Weight> weights = weights_of(world_, gait);
  if (!apart_) return {world_.grid, world_moves, weights};
  for (const City& city : world_.cities) {
    const int tile = world_.grid.index(city.tile);
    weights[tile] = ground.admits(gait, tile) ? std::max(weights[tile], plain) : wall;
  }
  for (int tile = 0; tile < weights.size(); ++tile) {
    const bool barred = gait.control == Control::bars && ground.in_zone(tile) && !ground.own_city(tile);
    if (barred || ground.shuns(gait, tile) || (ground.foreign(tile) && !has_war(world_.rules)))
      weights[tile] = wall;
  }
  return map_of(world_, gait, weights);
}

void run_traffic(World& world, Events& events) {
  if (!is_crowded(world.rules)) return;
  const Lanes lanes(world);
  std::set<std::pair<int, int>> kinds;
  for (const Unit& unit : world.units) {
    if (is_sent(world, unit)) kinds.emplace(unit.owner, unit.type);
  }
  std::map<int, std::pair<int, int>> in_use;
  for (const auto& [player, type] : kinds) {
    if (gait_of(world, player, type).most != Gait::unlimited)
      in_use.try_emplace(lanes.of(player, type), player, type);
  }
  world.traffic.resize(in_use.empty() ? 0 : in_use.rbegin()->first + 1);
  for (int lane = 0; lane < count(world.traffic); ++lane) {
    const auto kind = in_use.find(lane);
    kind == in_use.end() ? void(world.traffic[lane] = {})
                         : Mirror(world, lanes, kind->second.first, kind->second.second).play(events);
  }
  press_attacks(world, events);
}

}  // namespace reeve
