// Traffic and scouts that use all that a save of theirs can hold.
#pragma once

#include "reeve/text/scouts.hpp"
#include "reeve/traffic.hpp"
#include "support/support.hpp"

namespace reeve::test {

/// A 2 is a marsh. The yard at the top left is behind a door, and the island is reached by a link.
inline const Drawing junction{"......#...........#####.......",  //
                              "......#...........#####.......",  //
                              "..............................",  //
                              "......#.......................",  //
                              "#######.......................",  //
                              "..................#####...222.",  //
                              "........22........#####...222.",  //
                              "........22........#####.......",  //
                              "..................#####.......",  //
                              "..................#####.######",  //
                              "..................#####.#.....",  //
                              "..................#####.#.....",  //
                              "..................#####.#....."};

inline CostMap junction_map(int unit_size = 1) {
  CostMap map = drawn_map(junction, {}, {.unit_size = unit_size});
  for (int x = 7; x < 28; ++x) map.set_way({x, 3}, x < 24 ? Way::road : Way::rail);
  map.set_edge({13, 9}, 0, impassable, Travel::one_way);
  map.set_edge({13, 10}, 0, straight_step);
  map.set_ends_turn({1, 1}, true);
  if (unit_size == 1) map.set_link({23, 12}, {27, 11}, 2 * straight_step);
  return map;
}

/// Infantry in a line, a tank with an escort, harvesters at a dock, an aircraft, a hovercraft, and enemies.
inline Traffic busy_junction() {
  Traffic traffic(junction_map(), {.work_per_tick = 5000, .work_per_jam = 400'000});
  const int tanks = *traffic.add_class(junction_map(2));
  const int aircraft = *traffic.add_class(CostMap(traffic.map().grid()), 1);
  CostMap amphibious = junction_map();
  for (int i = 0; i < 40; ++i) amphibious.set_weight({18 + i % 5, 5 + i / 5}, plain);
  const int hovercraft = *traffic.add_class(amphibious);
  traffic.set_door({{6, 2}, {0}});
  std::int64_t next = 0;
  const auto add = [&](Tile tile, MoverSettings settings = {}) {
    EXPECT_TRUE(traffic.add({next}, tile, settings)) << tile;
    return UnitId{next++};
  };
  std::vector<UnitId> squad;
  for (int i = 0; i < 5; ++i) squad.push_back(add({i, 11}, {.speed = straight_step / 2}));
  traffic.order(squad, {14, 7}, {.formation = Formation::line});
  traffic.queue(squad, {27, 2}, {.formation = Formation::column});
  const UnitId tank = add({26, 0}, {.speed = straight_step / 2, .movement_class = tanks, .turn_ticks = 1});
  traffic.order(tank, {4, 7}, {.nearest = true});
  traffic.follow(add({24, 0}), tank, 2);
  for (int i = 0; i < 4; ++i) traffic.order(add({8 + i, 0}), {0, 0}, {.use_ticks = 6});
  traffic.order(add({0, 6}, {.movement_class = aircraft}), {29, 12});
  traffic.order(add({16, 12}, {.speed = straight_step / 3, .movement_class = hovercraft}), {23, 7});
  traffic.order(add({28, 8}, {.speed = straight_step / 2}), {29, 10});
  traffic.order(add({10, 12}, {.team = 1}), {3, 1});
  const UnitId picket = add({16, 0}, {.team = 1});
  traffic.order(picket, {9, 9});
  traffic.pause(picket);
  traffic.hold(add({0, 8}, {.team = 1}));
  return traffic;
}

/// The traveller's goal is on the island.
inline SavedScouts junction_scouts() {
  SavedScouts saved{.truth = junction_map(), .strangers = {{{9}, {2, 1}}}};
  const Grid& grid = saved.truth->grid();
  saved.opaque = Layer<std::uint8_t>(grid);
  for (int index = 0; index < grid.size(); ++index) {
    const Tile tile = grid.tile(index);
    saved.opaque[index] =
        saved.truth->weight(tile) == 2 || (saved.truth->weight(tile) == wall && (tile.x < 18 || tile.x > 22));
  }
  saved.team = {.belief = Belief::blank(grid), .likelihood = Layer<std::uint8_t>(grid, 3), .random = {5}};
  saved.team.scouts = {
      {.id = {0}, .tile = {14, 6}, .sight = 4, .order = {Behaviour::travel, {29, 10}}, .cone = 120},
      {.id = {1},
       .tile = {2, 10},
       .sight = 5,
       .order = {.behaviour = Behaviour::search, .target = {9}},
       .facing = 3,
       .cone = 90},
      {.id = {2}, .tile = {3, 7}, .sight = 2, .order = {Behaviour::wander}}};
  return saved;
}

inline void tick_scouts(SavedScouts& saved) {
  Eyes().look(saved.team, *saved.truth, saved.strangers, [&](Tile tile) { return saved.opaque[tile] != 0; });
  ScoutPlanner().plan(saved.team);
  for (Scout& scout : saved.team.scouts) scout.tile = scout.next();
}

}  // namespace reeve::test
