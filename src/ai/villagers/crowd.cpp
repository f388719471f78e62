#include "ai/villagers/crowd.hpp"

#include <set>

#include "world/ground/maps.hpp"

namespace reeve::villagers {
namespace {

// A jam's search starts again from the notes in every turn, so it is kept short.
constexpr TrafficSettings traffic_settings{.work_per_tick = 60'000, .work_per_jam = 20'000};

/// Weights and tolls choose the way, but any movement that is left buys a step.
constexpr MoverSettings a_step_a_turn{.speed = 4 * largest_extra};

}  // namespace

Crowd::Crowd(const Grid& grid) : adjacency_(grid), weights_(grid) {}

void Crowd::flee(std::vector<const Unit*>& crew) {
  fleeing_.clear();
  for (const Unit* unit : crew) {
    if (ground().dangerous(adjacency_.grid().index(unit->tile)))
      walker_.enrol(fleeing_.emplace_back(ground().moving(*unit)));
  }
  std::set<UnitId> gone;
  for (MovingUnit& unit : fleeing_) {
    if (!unit.moved) walker_.flee(unit);
  }
  for (const Command& command : walker_.commands) gone.insert(unit_of(command));
  std::erase_if(crew, [&](const Unit* unit) { return gone.contains(unit->id); });
}

void Crowd::survey_land(std::span<const Unit* const> crew) {
  const World& world = ground().world();
  Set present = 0;
  for (const Land& land : world.land) present |= land.features;
  present_ = present;
  ground().weigh_open(gait_, weights_);
  if (gait_.most == Gait::unlimited) return;
  // Traffic can move only the crew.
  std::map<UnitId, Tile> others;
  for (const Unit& unit : world.units) {
    if (stack_of(world.rules, unit.type) == gait_.stack && !unit.aboard) others[unit.id] = unit.tile;
  }
  for (const Command& command : walker_.commands) others[unit_of(command)] = std::get<Move>(command).to;
  for (const Unit* unit : crew) others.erase(unit->id);
  for (const auto& [id, tile] : others) weights_[tile] = wall;
}

void Crowd::update_map() {
  const World& world = ground().world();
  if (std::exchange(tolled_, has_tolls(world, gait_)) || tolled_ || !traffic_)
    traffic_.emplace(map_of(world, gait_, weights_), traffic_settings);
  const Layer<Weight>& known = traffic_->map().weights();
  for (int tile = 0; tile < weights_.size(); ++tile) {
    if (known[tile] != weights_[tile]) traffic_->set_weight(world.grid.tile(tile), weights_[tile]);
  }
}

void Crowd::refresh(const World& world, int player, std::vector<const Unit*>& crew) {
  walker_.begin(world, player);
  gait_ = gait_of_all(world, player, world.rules.village.units);
  declined_.clear();
  for (const Order& order : ground().declined().all()) {
    if (order.kind == OrderKind::toil) declined_.push_back(order.tile);
  }
  flee(crew);
  survey_land(crew);
  update_map();
  // Restoring after the edits makes a kept `Traffic` the same as a new one.
  if (!traffic_->restore(world.players[player].village.notes.traffic))
    static_cast<void>(traffic_->restore({}));
  auto villager = crew.begin();
  for (const UnitId id : traffic_->units()) {
    while (villager != crew.end() && (*villager)->id < id) ++villager;
    const bool in_place =
        villager != crew.end() && (*villager)->id == id && (*villager)->tile == traffic_->find(id)->tile;
    if (!in_place) traffic_->remove(id);
  }
  for (const Unit* unit : crew) {
    const Mover* mover = traffic_->at(unit->tile);
    if (mover == nullptr) admit(*traffic_, *unit, a_step_a_turn);
    if (mover != nullptr && mover->settings != a_step_a_turn) traffic_->change(mover->id, a_step_a_turn);
  }
}

bool Crowd::serves(Tile stand, Tile tile) const {
  const Grid& grid = adjacency_.grid();
  return grid.steps(stand, tile) <= 1 && (stand == tile || touch(grid.index(stand), grid.index(tile))) &&
         !declined(tile);
}

bool Crowd::leads_to(Tile from, Tile to) const {
  const CostMap& map = traffic_->map();
  if (map.walkable(from)) return map.connected(from, to);
  return std::ranges::any_of(map.grid().neighbours(from), [&](auto next) {
    return map.connected(next.tile, to) && touch(map.grid().index(from), map.grid().index(next.tile));
  });
}

bool Crowd::leads_beside(Tile from, Tile to) const {
  if (declined(to)) return false;
  return from == to || std::ranges::any_of(adjacency_.grid().neighbours(to), [&](auto next) {
           return (next.tile == from || leads_to(from, next.tile)) && serves(next.tile, to);
         });
}

bool Crowd::under_way(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && !mover->waypoints.empty();
}

void Crowd::send(const Unit& unit, Tile to) {
  const Mover* mover = traffic_->find(unit.id);
  if (mover != nullptr && (mover->waypoints.empty() || mover->waypoints.front().tile != to))
    traffic_->order(unit.id, to);
}

void Crowd::halt(const Unit& unit, bool firm) {
  if (traffic_->find(unit.id) != nullptr) firm ? traffic_->hold(unit.id) : traffic_->cancel(unit.id);
}

bool Crowd::stays(const Unit& unit) const {
  const Mover* mover = traffic_->find(unit.id);
  return mover != nullptr && mover->tile == unit.tile;
}

void Crowd::take_steps(std::vector<std::pair<MovingUnit, int>> steps) {
  const auto taken = [&](std::pair<MovingUnit, int>& one) {
    const bool can = walker_.can_step(one.first, one.second);
    if (can) walker_.step(one.first, one.second);
    return can;
  };
  for (std::size_t before = 0; before != steps.size();) {
    before = steps.size();
    std::vector<std::pair<MovingUnit, int>> waiting;
    for (auto& one : steps) {
      if (!taken(one)) waiting.push_back(one);
    }
    steps = std::move(waiting);
  }
}

void Crowd::step(std::span<const Unit* const> crew, Advice& advice) {
  const World& world = ground().world();
  std::vector<std::pair<MovingUnit, int>> steps;
  for (const UnitId id : traffic_->tick().stepped)
    steps.emplace_back(ground().moving(*world.find(id)), world.grid.index(traffic_->find(id)->tile));
  // Those whom a game has put on one tile join the traffic as they find room beside it.
  for (const Unit* unit : crew) {
    if (traffic_->find(unit->id) != nullptr) continue;
    for (const auto [next, direction] : world.grid.neighbours(unit->tile)) {
      if (!touch(world.grid.index(unit->tile), world.grid.index(next)) ||
          !traffic_->add(unit->id, next, a_step_a_turn))
        continue;
      steps.emplace_back(ground().moving(*unit), world.grid.index(next));
      break;
    }
  }
  take_steps(std::move(steps));
  advice.commands = std::move(walker_.commands);
  advice.village_notes->traffic = traffic_->state();
}

}  // namespace reeve::villagers
