// A settler ranks the sites across a strait, and a ferry takes it to the best.
#include <cstdio>

#include <reeve/ai/empires.hpp>
#include <reeve/ai/workers.hpp>
#include <reeve/text/rules.hpp>

int main() {  // NOLINT(bugprone-exception-escape)
  reeve::World world(*reeve::builtin_rules("archipelago"), *reeve::Grid::create({.width = 16, .height = 3}));
  for (int i = 0; i < world.grid.size(); ++i) {
    const int x = world.grid.tile(i).x;
    world.land[i].terrain = reeve::named(world.rules.terrains, x < 3 || x > 11 ? "grassland" : "coast");
  }
  world.put(reeve::CityId{1}).tile = {1, 1};
  const reeve::UnitId settler{2};
  const reeve::UnitId ferry{3};
  world.put(settler) = {.id = settler, .type = reeve::named(world.rules.units, "settler"), .tile = {1, 1}};
  world.put(ferry) = {.id = ferry, .type = reeve::named(world.rules.units, "ferry"), .tile = {7, 0}};

  reeve::EmpireAi ai;
  for (const reeve::Site& site : ai.rank_sites(world, *world.find(settler)))
    std::printf("%d,%d is worth %d, %d turns away\n", site.tile.x, site.tile.y, site.worth, site.turns);

  while (world.turn < 20 && world.cities.size() < 2) {
    const reeve::Advice advice = ai.advise(world, 0, {.production = false});
    reeve::remember(world, advice);
    if (world.turn == 0) {
      for (const reeve::Task& task : world.find(settler)->tasks)
        std::puts(reeve::describe_task(world, task).c_str());
    }
    reeve::apply_all(world, 0, advice.commands);  // A game would carry them out by its own rules.
    reeve::end_turn(world);
  }
  return world.cities.size() == 2 ? 0 : 1;
}
