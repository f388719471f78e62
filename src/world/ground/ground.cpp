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
  const Rules& rules = world.rules;
  const bool large = has_large_units(rules);
  priced_ = !rules.edges.empty() || rules.zones.control != Control::none || world.step_cost || large ||
            rules.village.corners != Corners::always_cut;
  gaits_.resize(rules.units.size());
  for (std::optional<Gait>& known : gaits_) known.reset();
  joint_gaits_.clear();
  unknown_ = set_where(rules.terrains, &Terrain::unknown);
  declined_ = {};
  marks_.clear(world.grid.size());
  friends_.resize(is_crowded(rules) || rules.zones.control == Control::bars ? rules.stacks.size() + 1 : 0);
  for (SparseLayer<int>& counts : friends_) counts.clear(world.grid.size());
  for (const City& city : world.cities) {
    if (city.owner == player) mark(city.tile, city_mark);
    if (has(foreigners_, city.owner)) mark(city.tile, foreigner_marks);
  }
  const bool alike = rules.stacks.empty() && !large;
  for (const Unit& unit : world.units) {
    if (has(foreigners_, unit.owner)) {
      alike ? mark(unit.tile, foreigner_mark) : mark(unit, foreigner_mark << level_of(rules, unit.type));
    } else if (counts_friends() && carrier(world, unit) == nullptr) {
      note_friend(unit);
    }
    if (unit.activity.what == Doing::stepping || unit.activity.what == Doing::making) note_claim(unit);
  }
  if (rules.zones.control != Control::none) mark_zones();
}

void Ground::note_friend(const Unit& unit) {
  const int stack = stack_of(world_->rules, unit.type);
  for_each_under(world_->grid, unit.tile, size_of(*world_, unit),
                 [&](Tile part) { ++friends_[stack].edit(world_->grid.index(part)); });
  const bool yields = unit.owner == player_ && unit.automated && world_->rules.units[unit.type].moves > 0;
  const bool leaves = !unit.tasks.empty() && unit.tasks.back().tile != unit.tile;
  // A slow stepper that has yet to set out holds its tile for at least two of its steps.
  const bool slow = world_->rules.units[unit.type].arms.step_time > 0 || war::is_busy(unit);
  if (unit.job >= 0 || (slow && unit.activity.what != Doing::stepping)) mark(unit, busy_mark);
  if ((!yields && !leaves) || unit.activity.what == Doing::making) mark(unit, parked_mark << stack);
}

/// The tile that a unit is stepping to, or making another on, is as good as taken.
void Ground::note_claim(const Unit& unit) {
  const Rules& rules = world_->rules;
  const bool making = unit.activity.what == Doing::making;
  const int type = making ? unit.activity.type : unit.type;
  const int stack = stack_of(rules, type);
  for_each_under(world_->grid, unit.activity.tile, rules.units[type].size, [&](Tile part) {
    if (has(foreigners_, unit.owner)) return mark(part, foreigner_mark << level_of(rules, type));
    if (!counts_friends()) return;
    ++friends_[stack].edit(world_->grid.index(part));
    if (making) mark(part, parked_mark << stack);
    mark(part, busy_mark);
  });
}

void Ground::mark_zones() {
  const Rules& rules = world_->rules;
  const Set types = rules.zones.units != 0 ? rules.zones.units : types_where(rules, &UnitType::range);
  const Set enemies = has_war(rules) ? foreigners_ : world_->players[player_].enemies;
  for (const Unit& unit : world_->units) {
    if (!has(enemies, unit.owner) || !has(types, unit.type) || unit.aboard) continue;
    for_each_under(world_->grid, unit.tile, size_of(*world_, unit), [&](Tile part) {
      for (const auto& next : world_->grid.neighbours(part)) mark(next.tile, zone_mark);
    });
  }
}

void Ground::heed_declined() {
  declined_ = Declined(*world_, player_);
  for (const Order& order : declined_.all()) {
    if (order.kind == OrderKind::move) mark(order.tile, declined_mark);
  }
}

bool Ground::is_declined(const Gait& gait, int tile) const {
  bool any = false;
  for_each_in(gait.types,
              [&](int type) { any = any || declined_.has({OrderKind::move, adjacency_.tile(tile), type}); });
  return any;
}

bool Ground::is_on_guard(const Unit& unit) const {
  if (unit.owner != player_ || unit.aboard || world_->rules.units[unit.type].range == 0) return false;
  return unit.tasks.empty() ? own_city(world_->grid.index(unit.tile))
                            : unit.tasks[0].aim == Aim::guard && unit.tasks[0].tile == unit.tile;
}

void Ground::beware(Trail& trail) {
  const Player& owner = world_->players[player_];
  for (const Tile tile : owner.workers.avoided) mark(tile, avoided_mark);
  std::map<std::pair<int, int>, std::vector<int>> enemies;
  for (const Unit& unit : world_->units) {
    if (has(owner.enemies, unit.owner) && world_->rules.units[unit.type].range > 0)
      enemies[{unit.owner, unit.type}].push_back(world_->grid.index(unit.tile));
    if (counts_friends() && is_on_guard(unit)) mark(unit, parked_mark << stack_of(world_->rules, unit.type));
  }
  for (const auto& [kind, tiles] : enemies)
    mark_reach(gait_of(*world_, kind.first, kind.second), tiles, trail);
}

/// An enemy strikes from any tile that it comes to with movement left.
void Ground::mark_reach(const Gait& enemy, std::span<const int> tiles, Trail& trail) {
  const Disc range(world_->grid, world_->rules.units[std::countr_zero(enemy.types)].range);
  trail.start(world_->grid.size(), 0);
  for (const int tile : tiles) {
    if (trail.improves(tile, 0)) trail.offer(tile, 0, -1);
  }
  for (int tile = trail.next(); tile >= 0; tile = trail.next()) {
    const Tile stand = adjacency_.tile(tile);
    for_each_under(world_->grid, stand, enemy.size,
                   [&](Tile part) { range.around(part, [&](Tile struck) { mark(struck, danger_mark); }); });
    adjacency_.around(tile, [&](int next, bool diagonal) {
      if (!trail.improves(next, trail.cost(tile)) || !enemy.fits(world_->land[next]) || own_city(next))
        return;
      const int step = step_cost(*world_, enemy, stand, adjacency_.tile(next), diagonal);
      const Cost spent = trail.cost(tile) + step;
      if (step != no_step && spent < enemy.full && trail.improves(next, spent))
        trail.offer(next, spent, tile);
    });
  }
}

bool Ground::frontier(int tile) const {
  bool found = false;
  adjacency_.around(tile,
                    [&](int next, bool) { found = found || has(unknown_, world_->land[next].terrain); });
  return found;
}

void Ground::list_homeland(const Gait& gait, Layer<std::uint8_t>& tiles) const {
  // By tables, since a branch would be mispredicted at every shore and border.
  std::array<std::uint8_t, limits::kinds> fit{};
  for_each_in(gait.terrains, [&](int terrain) { fit[terrain] = 1; });
  std::array<std::uint8_t, limits::players + 1> welcome{1};
  for_each_in(gait.trespasses ? everything : ~foreigners_, [&](int owner) { welcome[owner + 1] = 1; });
  std::ranges::transform(world_->land, tiles.begin(),
                         [&fit, &welcome, blocked = gait.blocked](const Land& land) {
                           return static_cast<std::uint8_t>(fit[land.terrain] & welcome[land.owner + 1] &
                                                            static_cast<int>((land.features & blocked) == 0));
                         });
  for (const City& city : world_->cities) {
    if (city.owner == player_) tiles[city.tile] = bears(gait, world_->grid.index(city.tile)) ? 1 : 0;
  }
  for (const Tile tile : world_->players[player_].workers.avoided) tiles[tile] = 0;
  if (gait.size == 1) return;
  const Layer<std::uint8_t> parts = tiles;
  for (int tile = 0; tile < tiles.size(); ++tile)
    tiles[tile] =
        throughout(gait, tile, [&](int part) { return parts[part] != 0; }) && bears(gait, tile) ? 1 : 0;
}

/// Few tiles are owned, rough or marked, and the others go by their terrain.
void Ground::weigh_open(const Gait& gait, Layer<Weight>& weights) const {
  const auto whole_moves = [&](int cost) {
    return static_cast<Weight>(std::clamp(cost / world_->rules.fragments, 1, 255));
  };
  const auto weigh = [&](int tile) {
    weights[tile] = open(gait, tile) ? whole_moves(gait.entry(world_->land[tile])) : wall;
  };
  std::array<Weight, limits::kinds> bare{};
  for_each_in(gait.terrains & ~gait.passing_terrains,
              [&](int kind) { bare[kind] = whole_moves(gait.entries[kind]); });
  const Set closing = gait.blocked | gait.passing_features;
  const Set rough = gait.rough;
  const Land* const lands = &world_->land[0];
  Weight* const all = &weights[0];
  for (int tile = 0, tiles = weights.size(); tile < tiles; ++tile) {
    const Land& land = lands[tile];
    all[tile] = static_cast<Weight>(bare[land.terrain] * static_cast<int>((land.features & closing) == 0));
    if (land.owner >= 0 || gait.size > 1 || (land.features & rough) != 0) weigh(tile);
  }
  marks_.for_each_edited(weigh);
}

const Gait& Ground::add_gait(int type) const { return gaits_[type].emplace(gait_of(*world_, player_, type)); }

const Gait& Ground::gait_of_any(Set types) const {
  const auto known = joint_gaits_.find(types);
  return known != joint_gaits_.end() ? known->second
                                     : joint_gaits_[types] = reeve::gait_of_any(*world_, player_, types);
}

MovingUnit Ground::moving(const Unit& unit) const {
  const Gait& pace = gait(unit.type);
  return {.real = &unit,
          .type = &world_->rules.units[unit.type],
          .gait = &pace,
          .tile = unit.tile,
          .at = world_->grid.index(unit.tile),
          .left = war::is_busy(unit) ? 0 : std::max(0, pace.full - unit.spent),
          .ferry = carrier(*world_, unit) != nullptr ? unit.aboard : UnitId{}};
}

bool Ground::is_diagonal(int from, int to) const {
  bool slanted = false;
  adjacency_.around(from, [&](int next, bool diagonal) { slanted = slanted || (diagonal && next == to); });
  return slanted;
}

int Ground::cost(const Gait& gait, int from, int to) const {
  return cost(gait, from, to, (priced_ || gait.ways[0] != gait.ways[1]) && is_diagonal(from, to));
}

int Ground::price(const Gait& gait, int from, int to, bool diagonal) const {
  const int cost = step_cost(*world_, gait, adjacency_.tile(from), adjacency_.tile(to), diagonal);
  if (cost == no_step || gait.control == Control::none || !in_zone(gait, to)) return cost;
  if (gait.control != Control::halts && !in_zone(gait, from)) return cost;
  if (gait.control != Control::bars) return std::max(cost, gait.full);
  const auto stands_there = [&](const SparseLayer<int>& counts) { return counts[to] > 0; };
  // A large unit would count as the friend that opens its own way.
  const bool opened = gait.size == 1 && std::ranges::any_of(friends_, stands_there);
  return own_city(from) || own_city(to) || opened ? cost : no_step;
}

Obstacle Ground::obstacle_between(const Gait& gait, int from, int to) const {
  if (cost(gait, from, to) != no_step) return Obstacle::none;
  const auto crosses = [&](int here, int there) {
    return here == there ||
           edge_toll(*world_, gait, adjacency_.tile(here), adjacency_.tile(there)) != no_step;
  };
  if (!all_steps(gait, from, to, crosses)) return Obstacle::edge;
  if (is_diagonal(from, to) && cuts_corner(*world_, gait, adjacency_.tile(from), adjacency_.tile(to)))
    return Obstacle::corner;
  return parts(gait, from, to) ? Obstacle::game : Obstacle::zone;
}

}  // namespace reeve
