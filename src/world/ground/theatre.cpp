#include "world/ground/theatre.hpp"

namespace reeve::war {
namespace {

constexpr std::int64_t most_cached = 1 << 23;

std::uint64_t hash_movement(const Rules& rules) {
  std::uint64_t sum = rules.units.size();
  for (const Terrain& terrain : rules.terrains) sum = mix(sum, terrain.move * 2 + (terrain.water ? 1 : 0));
  for (const UnitType& type : rules.units) sum = mix(sum + (type.arms.flies ? 1 : 0), type.terrains);
  return sum;
}

}  // namespace

bool Theatre::look(const World& world) {
  const std::uint64_t rules = hash_movement(world.rules);
  const Set deposit = world.rules.war.deposit < 0 ? 0 : only(world.rules.war.deposit);
  const auto digest = [deposit](const Land& land) {
    return static_cast<std::uint8_t>(land.terrain | ((land.features & deposit) != 0 ? 128 : 0));
  };
  const bool changed =
      rules != rules_ || world.grid != grid_ || !std::ranges::equal(world.land, ground_, {}, digest);
  if (changed) {
    ground_.clear();
    std::ranges::transform(world.land, std::back_inserter(ground_), digest);
  }
  rules_ = rules;
  if (changed) survey(world);
  if (changed || cached_ > most_cached) forget();
  if (cached_discs_ > most_cached) forget_discs();
  return changed;
}

void Theatre::forget() {
  for (Gait& gait : gaits_) {
    gait.fields.assign(size(), {});
    gait.whole.assign(size(), 0);
    gait.open = std::ranges::count(gait.costs, 1) == size();
  }
  cached_ = 0;
}

void Theatre::forget_discs() {
  discs_.clear();
  cached_discs_ = 0;
}

void Theatre::survey(const World& world) {
  const Rules& rules = world.rules;
  if (world.grid != grid_ || spots_.empty()) {
    grid_ = world.grid;
    ruler_ = Ruler(grid_);
    directions_ = grid_.directions();
    forget_discs();
    spots_.clear();
    neighbours_.clear();
    links_.resize(grid_.size());
    reached_.resize(grid_.size() + 1);
    for (int i = 0; i < grid_.size(); ++i) {
      spots_.push_back(ruler_.spot(grid_.tile(i)));
      for (int direction = 0; direction < directions_; ++direction)
        neighbours_.push_back(grid_.index(grid_.step(tile(i), direction).value_or(tile(i))));
    }
  }
  const auto by_terrain = [&](const auto& value_of) {
    std::vector<std::uint8_t> values(size());
    for (int i = 0; i < size(); ++i) values[i] = static_cast<std::uint8_t>(value_of(world.land[i].terrain));
    return values;
  };
  dry_ = by_terrain([&](int terrain) { return !rules.terrains[terrain].water; });
  deposits_.clear();
  for (int i = 0; i < size(); ++i) {
    if (dry(i) && bears(world.land[i], rules.war.deposit)) deposits_.push_back(i);
  }
  gaits_.clear();
  gait_of_.clear();
  for (const UnitType& type : rules.units) {
    std::vector<std::uint8_t> costs = by_terrain([&](int terrain) {
      return !has(type.terrains, terrain) ? 0 : type.arms.flies ? 1 : rules.terrains[terrain].move;
    });
    gait_of_.push_back(static_cast<int>(std::ranges::find(gaits_, costs, &Gait::costs) - gaits_.begin()));
    if (gait_of_.back() == count(gaits_)) gaits_.push_back({std::move(costs)});
  }
  gaits_.push_back({dry_});
}

std::span<const int> Theatre::disc(int tile, int steps) {
  if (count(discs_) <= steps) discs_.resize(steps + 1);
  Disc& disc = discs_[steps];
  if (disc.offsets.empty()) {
    for (int v = -steps; v <= steps; ++v) {
      for (int u = -steps; u <= steps; ++u) {
        if (steps_in(grid_, {u, v}) <= steps) disc.offsets.push_back({u, v});
      }
    }
    std::ranges::sort(disc.offsets, {}, [&](Offset one) { return std::pair(steps_in(grid_, one), one); });
    disc.tiles.resize(size());
  }
  std::vector<int>& tiles = disc.tiles[tile];
  if (!tiles.empty()) return tiles;
  tiles.reserve(disc.offsets.size());
  const Offset centre = spots_[tile].place;
  for (const Offset by : disc.offsets) {
    const Tile near = from_lattice(grid_.shape().layout, {centre.u + by.u, centre.v + by.v});
    if (grid_.contains(near)) {
      tiles.push_back(grid_.index(near));
    } else if (const std::optional<Tile> wrapped = grid_.shifted(this->tile(tile), by)) {
      tiles.push_back(grid_.index(*wrapped));
    }
  }
  cached_discs_ += count(tiles);
  return tiles;
}

/// Whether a neighbour is new cannot be foreseen, so this has no branch on it.
std::span<const int> Theatre::reach(int first, int distance, Field& field) {
  int* const distances = field.data();
  int* end = reached_.data();
  for (int tile = first; tile >= 0; tile = links_[tile]) {
    for (const int next : around(tile)) {
      const int known = distances[next];
      distances[next] = std::min(known, distance);
      *end = next;
      end += known == no_way ? 1 : 0;
    }
  }
  return {reached_.data(), end};
}

const Field& Theatre::field(int type, int goal) { return field_of(gaits_[gait_of_[type]], goal); }

const Field& Theatre::field_of(Gait& gait, int goal, int from) {
  constexpr int short_way = 10;
  Field& field = gait.fields[goal];
  if (gait.whole[goal] != 0) return field;
  cached_ += field.empty() ? size() : 0;
  if (gait.open) {
    field.resize(size());
    for (int tile = 0; tile < count(field); ++tile) field[tile] = steps(tile, goal);
    gait.whole[goal] = 1;
    return field;
  }
  // Going a little further than is asked saves searching again for a neighbour.
  const int far = from < 0 || steps(from, goal) > short_way ? no_way : 2 * steps(from, goal) + 2;
  const std::uint8_t* costs = gait.costs.data();
  const auto cost = [costs](int tile) { return costs[tile]; };
  const auto enough = [&](int tile) { return field[tile] > far && field[from] != no_way; };
  gait.whole[goal] = search(goal, field, cost, enough) < 0 ? 1 : 0;
  return field;
}

}  // namespace reeve::war
