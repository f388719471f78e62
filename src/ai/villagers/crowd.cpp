#include "ai/villagers/crowd.hpp"

#include "world/ground/maps.hpp"

namespace reeve::villagers {
namespace {

// A jam's search starts again from the notes in every turn, so it is kept short.
constexpr TrafficSettings traffic_settings{.work_per_tick = 60'000, .work_per_jam = 20'000};

}  // namespace

Crowd::Crowd(const Grid& grid) : adjacency_(grid), weights_(grid) {}

void Crowd::survey_land(const World& world, int player) {
  walker_.begin(world, player);
  const Ground& ground = walker_.ground();
  const Gait gait = gait_of_all(world, player, world.rules.village.units);
  Set present = 0;
  for (int tile = 0; tile < weights_.size(); ++tile) {
    present |= world.land[tile].features;
    weights_[tile] = ground.open(gait, tile) ? plain : wall;
  }
  present_ = present;
}

void Crowd::refresh(const World& world, int player, std::span<const Unit* const> crew) {
  survey_land(world, player);
  if (!traffic_) traffic_.emplace(CostMap(world.grid, world_moves, weights_), traffic_settings);
  const Layer<Weight>& known = traffic_->map().weights();
  for (int tile = 0; tile < weights_.size(); ++tile) {
    if (known[tile] != weights_[tile]) traffic_->set_weight(world.grid.tile(tile), weights_[tile]);
  }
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
    if (traffic_->at(unit->tile) == nullptr) admit(*unit);
  }
}

// Traffic lets a unit walk out of a wall, but not start in one.
void Crowd::admit(const Unit& unit) {
  traffic_->set_weight(unit.tile, plain);
  static_cast<void>(traffic_->add(unit.id, unit.tile));
  traffic_->set_weight(unit.tile, weights_[unit.tile]);
}

bool Crowd::leads_to(Tile from, Tile to) const {
  const CostMap& map = traffic_->map();
  if (map.walkable(from)) return map.connected(from, to);
  return std::ranges::any_of(map.grid().neighbours(from),
                             [&](auto next) { return map.connected(next.tile, to); });
}

bool Crowd::leads_beside(Tile from, Tile to) const {
  return from == to || std::ranges::any_of(adjacency_.grid().neighbours(to), [&](auto next) {
           return next.tile == from || leads_to(from, next.tile);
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

void Crowd::step(std::span<const Unit* const> crew, Advice& advice) {
  for (const UnitId id : traffic_->tick().stepped)
    advice.commands.emplace_back(Move{id, traffic_->find(id)->tile});
  // Those whom a game has put on one tile join the traffic as they find room beside it.
  for (const Unit* unit : crew) {
    if (traffic_->find(unit->id) != nullptr) continue;
    for (const auto [next, direction] : adjacency_.grid().neighbours(unit->tile)) {
      if (!traffic_->add(unit->id, next)) continue;
      advice.commands.emplace_back(Move{unit->id, next});
      break;
    }
  }
  advice.village_notes->traffic = traffic_->state();
}

}  // namespace reeve::villagers
