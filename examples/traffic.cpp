// A tank and a line of infantry change sides through one gate, past a friend who is parked in it.
#include <cstdio>

#include <reeve/traffic.hpp>

int main() {
  using namespace reeve;
  CostMap map(*Grid::create({.width = 21, .height = 6}));
  for (const int y : {0, 1, 4, 5}) map.set_weight({10, y}, wall);

  Traffic traffic(map);
  const Result<int> tanks = traffic.add_class(CostMap(map.grid(), {.unit_size = 2}, map.weights()));
  if (!tanks) return 1;
  for (const int y : {2, 3}) traffic.set_door({.tile = {10, y}, .teams = {0}});

  const UnitId porter{0};
  const UnitId tank{1};
  const std::vector<UnitId> squad{{2}, {3}, {4}};
  if (!traffic.add(porter, {10, 2})) return 1;
  if (!traffic.add(tank, {19, 2}, {.speed = straight_step / 2, .movement_class = *tanks, .turn_ticks = 1}))
    return 1;
  for (int i = 0; i < 3; ++i) {
    if (!traffic.add(squad[i], {i, 2})) return 1;
  }
  traffic.order(tank, {1, 2});
  traffic.order(squad, {18, 2}, {.formation = Formation::line});

  for (int tick = 1; !traffic.calm(); ++tick) {
    for (const UnitId id : traffic.tick().arrived) {
      const Tile tile = traffic.find(id)->tile;
      std::printf("Tick %d: unit %d settles on %d,%d\n", tick, static_cast<int>(id.value), tile.x, tile.y);
    }
  }
  const bool changed_sides = traffic.find(squad[0])->tile.x > 10 && traffic.find(tank)->tile.x < 10;
  return changed_sides && traffic.find(porter)->tile == Tile{10, 2} ? 0 : 1;
}
