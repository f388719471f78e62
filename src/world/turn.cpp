#include "world/turn.hpp"

#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/crowding.hpp"
#include "world/fog.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/scouting.hpp"
#include "world/traffic.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

void tally_workers(World& world) {
  if (worker_types(world.rules) == 0) return;
  for (const Unit& unit : world.units) {
    if (!is_worker(world.rules, unit)) continue;
    Tally& tally = world.players[unit.owner].tally;
    if (unit.job >= 0 && unit.spent < full_moves(world, unit)) {
      ++tally.working;
    } else {
      ++(unit.spent > 0 || unit.aboard ? tally.walking : tally.idle);
    }
  }
}

}  // namespace

void grant_traits(World& world) {
  for (Player& player : world.players) {
    for (const auto [trait, turn] : player.expected) player.traits |= turn <= world.turn ? only(trait) : 0;
  }
  for (int i = 0; i < count(world.rules.traits); ++i) {
    const int from = world.rules.traits[i].from_turn;
    if (from < 0 || from > world.turn) continue;
    for (Player& player : world.players) player.traits |= only(i);
  }
}

Events end_turn(World& world) {
  Workbench bench;
  Events events;
  end_turn(world, {}, bench, events);
  return events;
}

void end_turn(World& world, const Stopwatch& watch, Workbench& bench, Events& events) {
  spread_units(world);
  watch ? watch([&] { run_traffic(world, events); }) : run_traffic(world, events);
  war::run_war(world, bench.gunnery, events);
  if (has_war(world.rules)) spread_units(world);
  tally_workers(world);
  run_cities(world, events);
  ++world.turn;
  grant_traits(world);
  run_work(world, events);
  run_scouting(world, events);
  run_villages(world, events);
  for (Unit& unit : world.units) unit.spent = 0;
  if (has_villagers(world.rules)) keep_striding(world);
  update_charts(world);
}

}  // namespace reeve
