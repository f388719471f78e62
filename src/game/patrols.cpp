#include "game/patrols.hpp"

#include "world/crowding.hpp"
#include "world/ground/ground.hpp"
#include "world/ground/maps.hpp"

namespace reeve {
namespace {

/// Where the units of one player and type can do their round.
class Beat {
 public:
  Beat(const World& world, int player, int type)
      : world_(world),
        ground_(world, player),
        gait_(ground_.gait(type)),
        map_(map_without(0)),
        expanse_(largest_region(map_)) {}

  [[nodiscard]] bool holds(Tile tile) const { return !expanse_.empty() && map_.connected(tile, expanse_[0]); }

  [[nodiscard]] std::vector<Task> draw_round(int waypoints, Tile start, Random& random) const {
    // A squadron that halted on these would be in everyone's way.
    const Set thoroughfares = set_where(
        world_.rules.features, [](const Feature& one) { return one.gate || one.dock > 0 || one.road; });
    std::vector<Tile> places = expanse_;
    const auto is_wet = [&](Tile tile) { return world_.rules.terrains[world_.land[tile].terrain].water; };
    const bool walks = !std::ranges::all_of(expanse_, is_wet);  // Then water is only a bridge.
    std::erase_if(places, [&](Tile tile) {
      return any_under(world_.grid, tile, gait_.size, [&](Tile part) {
        return (world_.land[part].features & thoroughfares) != 0 || (walks && is_wet(part));
      });
    });
    if (places.empty()) places = expanse_;
    std::vector<Task> round;
    while (!places.empty() && count(round) < waypoints)
      round.push_back({.tile = places[random.below(count(places))]});
    if (count(round) > 1) round.back().tile = yard_at(start).value_or(round.back().tile);
    if (count(round) > 2) round[1].tile = dock_near(start).value_or(round[1].tile);
    return round;
  }

 private:
  [[nodiscard]] CostMap map_without(Set features) const {
    Layer<Weight> weights = weights_of(world_, gait_);
    for (int tile = 0; tile < weights.size(); ++tile) {
      if (ground_.shut(gait_, tile) || (world_.land[tile].features & features) != 0) weights[tile] = wall;
    }
    return map_of(world_, gait_, weights);
  }

  [[nodiscard]] std::optional<Tile> yard_at(Tile start) const {
    if (gait_.gates == 0 || !holds(start)) return std::nullopt;
    const CostMap shut = map_without(gait_.gates);
    const auto is_outside = [&](Tile tile) { return shut.walkable(tile) && !shut.connected(tile, start); };
    return std::ranges::any_of(expanse_, is_outside) ? std::optional(start) : std::nullopt;
  }

  [[nodiscard]] std::optional<Tile> dock_near(Tile start) const {
    const Set docks = set_where(world_.rules.features, &Feature::dock);
    if (docks == 0 || world_.rules.units[std::countr_zero(gait_.types)].arms.flies) return std::nullopt;
    std::optional<std::pair<int, Tile>> nearest;
    for (const Tile tile : expanse_) {
      if ((world_.land[tile].features & docks) == 0) continue;
      const std::pair rank(world_.grid.distance_squared(start, tile), tile);
      nearest = std::min(nearest.value_or(rank), rank);
    }
    return nearest ? std::optional(nearest->second) : std::nullopt;
  }

  const World& world_;
  Ground ground_;
  const Gait& gait_;
  CostMap map_;
  std::vector<Tile> expanse_;
};

}  // namespace

void draw_patrols(World& world, int waypoints) {
  std::map<std::pair<int, int>, std::vector<Unit*>> squadrons;
  for (Unit& unit : world.units) squadrons[{unit.type, unit.owner}].push_back(&unit);
  Layer<std::uint8_t> taken(world.grid);
  for (const auto& [kind, units] : squadrons) {
    const Beat beat(world, kind.second, kind.first);
    const std::vector<Task> round = beat.draw_round(waypoints, units[0]->tile, world.random);
    if (round.empty()) continue;
    const int size = world.rules.units[kind.first].size;
    const auto suits = [&](Tile tile) {
      return beat.holds(tile) &&
             all_under(world.grid, tile, size, [&](Tile part) { return taken[part] == 0; });
    };
    std::map<Tile, Spiral> spirals;
    for (Unit* unit : units) {
      Spiral& around = spirals.try_emplace(unit->tile, world.grid, unit->tile).first->second;
      unit->tile = around.next_that(suits).value_or(unit->tile);
      for_each_under(world.grid, unit->tile, size, [&](Tile part) { taken[part] = 1; });
      unit->tasks = round;
      unit->patrols = true;
      unit->automated = false;
    }
  }
}

void PatrolWatch::observe(const World& world) {
  constexpr int spot_steps = 2;  // Shuffling about within so many is no progress.
  const int longest_leg = patience + 3 * (world.grid.width() + world.grid.height());
  for (const Unit& unit : world.units) {
    if (!unit.patrols || unit.tasks.empty()) {
      records_.erase(unit.id);
      continue;
    }
    const Tile goal = unit.tasks[0].tile;
    Record& record =
        records_.try_emplace(unit.id, Record{unit.tile, world.turn, goal, world.turn}).first->second;
    const bool stays = std::ranges::all_of(unit.tasks, [&](const Task& task) { return task.tile == goal; });
    if (stays || world.grid.steps(record.spot, unit.tile) > spot_steps)
      std::tie(record.spot, record.came) = std::pair(unit.tile, world.turn);
    if (std::exchange(record.goal, goal) != goal || stays) record.set_out = world.turn;
    if (world.turn - record.came > patience || world.turn - record.set_out > longest_leg)
      stalls_.insert(unit.id);
  }
}

}  // namespace reeve
