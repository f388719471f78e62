#include "game/footprint.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/ground/gait.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

// Bytes for each tile, as `./dev bench size --parts limits` measures them.
constexpr int making_bytes = 28;   ///< Given back before the first turn.
constexpr int workers_bytes = 24;  ///< This and the next three are for each thread.
constexpr int empires_bytes = 68;
constexpr int villagers_bytes = 100;
constexpr int war_bytes = 140;
constexpr int traffic_bytes = 40;
constexpr int footing_bytes = 76;  ///< For each way of moving, in traffic.
constexpr int belief_bytes = 10;

constexpr int unit_bytes = 2000;

/// Those that traffic would tell apart.
int footings(const Rules& rules) {
  std::set<std::tuple<Set, int, bool>> kinds;
  for (const UnitType& type : rules.units) kinds.emplace(type.terrains, type.size, type.arms.flies);
  return count(kinds);
}

int thinking_bytes(const GameSize& size) {
  const Rules& rules = *size.rules;
  // Under fog, the AIs are given a copy of the land.
  return (rules.jobs.empty() ? 0 : workers_bytes) + (has_empires(rules) ? empires_bytes : 0) +
         (has_villagers(rules) ? villagers_bytes : 0) + (has_war(rules) ? war_bytes : 0) +
         (size.charts > 0 ? int{sizeof(Land)} : 0);
}

}  // namespace

GameSize size_of(const Scenario& scenario) {
  std::int64_t each = 0;
  for (const Muster& muster : scenario.units)
    each += std::int64_t{muster.count.high} * (muster.per_city ? std::max(1, scenario.cities.high) : 1);
  const int players = scenario.players;
  return {&scenario.rules,
          scenario.shape,
          players,
          each * players,
          scenario.fog ? players : 0,
          scenario.raid ? players : 0};
}

GameSize size_of(const World& world) {
  GameSize size{&world.rules, world.grid.shape(), count(world.players), count(world.units)};
  for (const Player& player : world.players) {
    size.charts += player.chart ? 1 : 0;
    size.beliefs += player.scouts ? 1 : 0;
  }
  return size;
}

std::int64_t memory_needed(const GameSize& size, int threads) {
  const Rules& rules = *size.rules;
  const bool in_traffic = is_crowded(rules) && rules.jobs.empty() && !has_war(rules) &&
                          !has_villagers(rules) && size.beliefs == 0;
  const int playing = std::min(threads, size.players) * thinking_bytes(size) +
                      (in_traffic ? traffic_bytes + footings(rules) * footing_bytes : 0);
  const std::int64_t each_tile =
      int{sizeof(Land)} * (1 + size.charts) + belief_bytes * size.beliefs + std::max(making_bytes, playing);
  return each_tile * size.shape.width * size.shape.height + size.units * unit_bytes;
}

}  // namespace reeve
