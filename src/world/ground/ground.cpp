#include "world/ground/ground.hpp"

#include "grid/disc.hpp"
#include "world/expansion.hpp"
#include "world/war/war.hpp"

namespace reeve {

void Ground::look(const World& world, int player) {
  if (world_ == nullptr || adjacency_.grid() != world.grid) adjacency_ = Adjacency(world.grid);
  world_ = &world;
  player_ = player;
  foreigners_ = ~(world.players[player].allies | only(player));
  borders_ = !has_war(world.rules);
  gaits_.clear();
  marks_.clear(world.grid.size());
  for (const City& city : world.cities) {
    if (city.owner == player) mark(city.tile, city_mark);
    if (has(foreigners_, city.owner)) mark(city.tile, foreigner_mark);
  }
  for (const Unit& unit : world.units) {
    if (has(foreigners_, unit.owner)) mark(unit.tile, foreigner_mark);
  }
}

void Ground::survey(const World& world, int player, Trail& trail) {
  look(world, player);
  for (const Tile tile : world.players[player].workers.avoided) mark(tile, avoided_mark);
  std::map<int, std::vector<int>> enemies;
  for (const Unit& unit : world.units) {
    if (has(world.players[player].enemies, unit.owner) && world.rules.units[unit.type].range > 0)
      enemies[unit.type].push_back(world.grid.index(unit.tile));
  }
  for (const auto& [type, tiles] : enemies) mark_reach(type, tiles, trail);
}

/// An enemy strikes from any tile that it comes to with movement left.
void Ground::mark_reach(int type, std::span<const int> enemies, Trail& trail) {
  const Gait& pace = gait(type);
  const Disc range(world_->grid, world_->rules.units[type].range);
  trail.start(world_->grid.size(), 0);
  for (const int tile : enemies) {
    if (trail.improves(tile, 0)) trail.offer(tile, 0, -1);
  }
  for (int tile = trail.next(); tile >= 0; tile = trail.next()) {
    range.around(adjacency_.tile(tile), [&](Tile struck) { mark(struck, danger_mark); });
    adjacency_.around(tile, [&](int next, bool diagonal) {
      const Cost spent = trail.cost(tile) + cost(pace, tile, next, diagonal);
      if (spent < pace.full && trail.improves(next, spent) && pace.fits(world_->land[next]) &&
          !own_city(next))
        trail.offer(next, spent, tile);
    });
  }
}

void Ground::list_homeland(const Gait& gait, Layer<std::uint8_t>& tiles) const {
  std::ranges::transform(world_->land, tiles.begin(), [&gait, foreigners = foreigners_](const Land& land) {
    return static_cast<std::uint8_t>(gait.fits(land) && (land.owner < 0 || !has(foreigners, land.owner)));
  });
  for (const City& city : world_->cities) {
    if (city.owner == player_) tiles[city.tile] = bears(gait, world_->grid.index(city.tile)) ? 1 : 0;
  }
  for (const Tile tile : world_->players[player_].workers.avoided) tiles[tile] = 0;
}

const Gait& Ground::gait_of_any(Set types) const {
  const auto known = gaits_.find(types);
  return known != gaits_.end() ? known->second : gaits_[types] = reeve::gait_of_any(world_->rules, types);
}

MovingUnit Ground::moving(const Unit& unit) const {
  const Gait& pace = gait(unit.type);
  return {.real = &unit,
          .type = &world_->rules.units[unit.type],
          .gait = &pace,
          .tile = unit.tile,
          .at = world_->grid.index(unit.tile),
          .left = std::max(0, pace.full - unit.spent),
          .ferry = carrier(*world_, unit) != nullptr ? unit.aboard : UnitId{}};
}

int Ground::cost(const Gait& gait, int from, int to) const {
  bool slanted = false;
  adjacency_.around(from, [&](int next, bool diagonal) { slanted = slanted || (diagonal && next == to); });
  return cost(gait, from, to, slanted);
}

}  // namespace reeve
