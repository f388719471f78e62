#include "world/crowding.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

/// Finds places for the like units of one tile, one after another: by the steps that they could take, if they
/// can take any.
class Usher {
 public:
  Usher(const Ground& ground, const Unit& unit)
      : ground_(ground),
        gait_(ground.gait(unit.type)),
        first_(unit),
        start_(ground.world().grid.index(unit.tile)),
        spiral_(ground.world().grid, unit.tile) {
    if (ground.bears(gait_, start_)) reach_out(start_);
  }

  [[nodiscard]] bool serves(const Unit& unit) const {
    return unit.tile == first_.tile && unit.type == first_.type && unit.owner == first_.owner;
  }

  [[nodiscard]] std::optional<Tile> place() {
    const Grid& grid = ground_.world().grid;
    for (; passed_ < reached_.size(); reach_out(reached_[passed_++])) {
      if (suits(reached_[passed_])) return grid.tile(reached_[passed_]);
    }
    return spiral_.next_that([&](Tile tile) { return suits(grid.index(tile)); });
  }

 private:
  [[nodiscard]] bool suits(int tile) const {
    return ground_.admits(gait_, tile) && ground_.lets_stop(gait_, tile) &&
           ground_.has_room(gait_, tile, start_);
  }

  void reach_out(int from) {
    ground_.adjacency().around(from, [&](int tile, bool) {
      if (ground_.admits(gait_, tile) && !ground_.parts(gait_, from, tile) && seen_.insert(tile).second)
        reached_.push_back(tile);
    });
  }

  const Ground& ground_;
  const Gait& gait_;
  Unit first_;
  int start_;
  std::set<int> seen_{start_};
  std::vector<int> reached_;
  std::size_t passed_ = 0;
  Spiral spiral_;
};

std::vector<Unit*> misplaced_units(World& world) {
  std::map<int, Ground> grounds;
  std::vector<Unit*> order;
  for (Unit& unit : world.units) {
    if (carrier(world, unit) == nullptr) order.push_back(&unit);
  }
  std::ranges::stable_sort(order, {},
                           [](const Unit* unit) { return std::pair(unit->job < 0, unit->spent > 0); });
  struct Holders {
    int owner = 0;
    std::array<int, limits::stacks + 1> units{};
  };
  std::map<std::pair<Tile, int>, Holders> held;  // By level too.
  std::erase_if(order, [&](const Unit* unit) {
    const Ground& ground = grounds.try_emplace(unit->owner, world, unit->owner).first->second;
    const Gait& gait = ground.gait(unit->type);
    const int tile = world.grid.index(unit->tile);
    if (gait.full > 0 && !ground.lets_stop(gait, tile)) return false;
    if (gait.most == Gait::unlimited && gait.size == 1) return true;
    if (!ground.bears(gait, tile)) return false;
    const auto holders = [&](Tile part) -> Holders& {
      return held.try_emplace({part, gait.level}, Holders{unit->owner}).first->second;
    };
    const bool stays = all_under(world.grid, unit->tile, gait.size, [&](Tile part) {
      return !is_foreign(world, unit->owner, holders(part).owner) &&
             holders(part).units[gait.stack] < gait.most;
    });
    if (stays)
      for_each_under(world.grid, unit->tile, gait.size,
                     [&](Tile part) { ++holders(part).units[gait.stack]; });
    return stays;
  });
  return order;
}

/// The usual case, which is far quicker to tell than who has to move: each unit is alone on land that it
/// fits.
bool all_stand_alone(const World& world) {
  const Rules& rules = world.rules;
  const Set closed = blocking_features(rules) |
                     set_where(rules.features, [](const Feature& one) { return !one.stop || one.gate; });
  SparseLayer<std::uint8_t> taken;
  taken.clear(world.grid.size());
  return std::ranges::all_of(world.units, [&](const Unit& unit) {
    const UnitType& type = rules.units[unit.type];
    return (type.size == 1 || rules.edges.empty()) &&
           all_under(world.grid, unit.tile, type.size, [&](Tile part) {
             const Land& land = world.land[part];
             return has(type.terrains, land.terrain) && rules.terrains[land.terrain].stop &&
                    (land.features & closed) == 0 &&
                    std::exchange(taken.edit(world.grid.index(part)), 1) == 0;
           });
  });
}

}  // namespace

std::optional<Tile> Spiral::next_that(const std::function<bool(Tile)>& suits) {
  while (true) {
    for (; passed_ < tiles_.size(); ++passed_) {
      if (suits(tiles_[passed_])) return tiles_[passed_];
    }
    if (radius_ >= grid_.width() + grid_.height()) return std::nullopt;
    radius_ = std::max(1, 2 * radius_);
    tiles_ = grid_.within(centre_, radius_ * radius_);
  }
}

Tile nearest_that(const Grid& grid, Tile centre, const std::function<bool(Tile)>& suits) {
  return Spiral(grid, centre).next_that(suits).value_or(centre);
}

void spread_units(World& world) {
  const Rules& rules = world.rules;
  if (!is_crowded(rules) && !has_large_units(rules) && std::ranges::all_of(rules.terrains, &Terrain::stop) &&
      std::ranges::all_of(rules.features, &Feature::stop))
    return;
  if (all_stand_alone(world)) return;
  Ground ground;
  int looked_for = -1;
  std::optional<Usher> usher;
  for (Unit* unit : misplaced_units(world)) {
    if (std::exchange(looked_for, unit->owner) != unit->owner) ground.look(world, unit->owner);
    if (!usher || !usher->serves(*unit)) usher.emplace(ground, *unit);
    const Tile place = usher->place().value_or(unit->tile);
    if (place == unit->tile) continue;
    ground.count_in(ground.gait(unit->type), world.grid.index(unit->tile), -1);
    ground.count_in(ground.gait(unit->type), world.grid.index(place), 1);
    relocate(world, *unit, place);
  }
}

}  // namespace reeve
