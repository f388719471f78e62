#include "reeve/game.hpp"

#include <atomic>
#include <deque>

#include "ai/scouts.hpp"
#include "base/util.hpp"
#include "reeve/ai/commander.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/villagers.hpp"
#include "reeve/ai/workers.hpp"
#include "world/crowding.hpp"
#include "world/expansion.hpp"
#include "world/fog.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// Drops what one advice says of the units that another has plans for.
void give_way(Advice& advice, const Advice& to) {
  const auto taken = [&](UnitId unit) {
    return std::ranges::binary_search(to.plans, unit, {}, &Advice::Plan::unit);
  };
  std::erase_if(advice.plans, [&](const Advice::Plan& plan) { return taken(plan.unit); });
  std::erase_if(advice.commands, [&](const Command& command) { return taken(unit_of(command)); });
}

/// The AIs. They hold only scratch memory and what follows from the land, so one council serves many players.
struct Council {
  std::atomic_flag sitting;
  WorkerAi workers;
  ScoutPlanner scouts;
  EmpireAi empire;
  VillagerAi villagers;
  CommanderAi commander;

  [[nodiscard]] std::vector<Advice> think(const World& world, int player) {
    if (world.players[player].chart) return think(known_world(world, player), player);
    std::vector<Advice> advice;
    const bool only_war = has_war(world.rules) && world.rules.jobs.empty() && !has_empires(world.rules);
    if (!only_war) advice.push_back(workers.advise(world, player));
    if (world.players[player].scouts) advice.push_back(advise_scouts(world, player, scouts));
    if (has_empires(world.rules)) {
      advice.push_back(empire.advise(world, player));
      give_way(advice.front(), advice.back());
    }
    if (world.rules.village.units != 0) advice.push_back(villagers.advise(world, player));
    if (has_war(world.rules)) advice.push_back(commander.advise(world, player));
    return advice;
  }
};

void append(auto& all, auto more) {
  if (all.empty()) return all.swap(more);
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

}  // namespace

struct Game::State {
  ParallelFor parallel;
  std::deque<Council> councils;
};

Game::Game(ParallelFor parallel) : state_(new State{std::move(parallel), {}}) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

std::vector<Advice> Game::advise(const World& world) {
  const int players = count(world.players);
  while (count(state_->councils) < (state_->parallel ? players : 1)) state_->councils.emplace_back();
  std::vector<std::vector<Advice>> answers(players);
  for_each_index(state_->parallel, players, [&](int player) {
    // The first that is free, so that memory goes by the threads and not by the players.
    const auto is_free = [](Council& one) { return !one.sitting.test_and_set(); };
    auto council = state_->councils.end();
    while (council == state_->councils.end()) council = std::ranges::find_if(state_->councils, is_free);
    answers[player] = council->think(world, player);
    council->sitting.clear();
  });
  std::vector<Advice> all;
  // The first to move takes a contested tile, so that place goes round.
  for (int i = 0; i < players; ++i) append(all, std::move(answers[(world.turn + i) % players]));
  return all;
}

Events Game::step(World& world) { return act(world, advise(world)); }

Events act(World& world, std::span<const Advice> advice) {
  Events events;
  if (war_outcome(world).over) return events;
  for (const Advice& one : advice) {
    remember(world, one);
    append(events, apply_all(world, one.player, one.commands));
  }
  append(events, end_turn(world));
  return events;
}

}  // namespace reeve
