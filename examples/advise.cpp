// A tiny game with its own state, whose workers take Reeve's advice.
#include <algorithm>
#include <cstdio>
#include <map>

#include <reeve/ai/workers.hpp>
#include <reeve/text/rules.hpp>

// The game's rules, as Reeve needs to know them.
constexpr const char* rules_text = R"(
format = 1
yield = [{ name = "grain" }]
terrain = [{ name = "meadow", yields = { grain = 1 } }, { name = "rock" }]
feature = [{ name = "farm" }]
effect = [{ with = ["farm"], add = { grain = 2 } }]
job = [{ name = "farm", builds = ["farm"], work = { meadow = 3 } }]
unit = [{ name = "peasant", work = 1 }]
cities = { taste = { grain = 1 } }
)";

// The game's own state, in its own terms.
struct Peasant {
  int x, y;
  int days_dug = -1;  // Not digging.
};
std::vector<std::string> map{"..#...", ".#...#", "...#.."};  // # is rock, and F a farm.
std::map<int, Peasant> peasants{{101, {0, 0}}, {205, {5, 2}}};

// Tells Reeve how things stand. A bigger game would report only what has changed.
void report(reeve::World& world, int day) {
  world.turn = day;
  for (int i = 0; i < world.grid.size(); ++i) {
    const auto [x, y] = world.grid.tile(i);
    world.land[i].terrain = map[y][x] == '#' ? 1 : 0;
    world.land[i].features = map[y][x] == 'F' ? reeve::only(0) : 0;
  }
  for (const auto& [id, peasant] : peasants) {
    reeve::Unit& unit = world.put(reeve::UnitId{id});
    unit.tile = {peasant.x, peasant.y};
    unit.spent = 0;
    unit.job = peasant.days_dug < 0 ? -1 : 0;
    unit.progress = std::max(peasant.days_dug, 0);
  }
}

void carry_out(const reeve::Command& command) {
  if (const auto* move = std::get_if<reeve::Move>(&command))
    peasants[move->unit.value] = {move->to.x, move->to.y};
  if (const auto* work = std::get_if<reeve::Work>(&command)) peasants[work->unit.value].days_dug = 0;
}

int main() {  // NOLINT(bugprone-exception-escape)
  reeve::World world(*reeve::parse_rules(rules_text), *reeve::Grid::create({.width = 6, .height = 3}));
  reeve::City& town = world.put(reeve::CityId{7});
  town.name = "Marlow";
  town.tile = {2, 1};
  town.size = 4;

  reeve::WorkerAi ai;
  for (int day = 0; day < 40; ++day) {
    report(world, day);
    const reeve::Advice advice = ai.advise(world, 0);
    // This stores each unit's `tasks`: plain data, which the game's own saves can hold.
    reeve::remember(world, advice);
    if (day == 0) std::puts(reeve::describe_task(world, advice.plans[0].tasks[0]).c_str());

    // The game has the last word. Whatever it declines or does by hand is just news in the next report.
    if (day % 7 != 6) std::ranges::for_each(advice.commands, carry_out);
    if (day == 10) peasants[101] = {5, 0};

    for (auto& [id, peasant] : peasants) {
      if (peasant.days_dug < 0 || ++peasant.days_dug < 3) continue;
      map[peasant.y][peasant.x] = 'F';
      peasant.days_dug = -1;
    }
  }
  for (const std::string& row : map) std::puts(row.c_str());
  return reeve::backlog(world, 0).jobs_left;
}
