#include "reeve/game.hpp"

#include <atomic>
#include <deque>

#include "game/act.hpp"
#include "game/council.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

struct Seat {
  std::atomic_flag taken;
  Council council;
};

void append(auto& all, auto more) {
  if (all.empty()) return all.swap(more);
  all.insert(all.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

using Answers = std::vector<std::vector<Advice>>;  ///< By player.

/// The first to move takes a contested tile, so that place goes round.
std::vector<Advice> in_order(Answers& answers, int turn) {
  std::vector<Advice> all;
  for (int i = 0; i < count(answers); ++i) append(all, std::move(answers[(turn + i) % count(answers)]));
  return all;
}

Steps ask_all(Council& council, const World& world, std::vector<Advice>& advice) {
  Answers answers(world.players.size());
  for (int player = 0; player < count(answers); ++player)
    co_yield council.advise(world, player, answers[player]);
  advice = in_order(answers, world.turn);
}

Events play_turn(World& world, std::span<const Advice> advice, const Stopwatch& watch, Workbench& bench) {
  Events events;
  if (war_outcome(world).over) return events;
  std::size_t commands = 0;
  for (const Advice& one : advice) commands += one.commands.size();
  events.reserve(commands * 5 / 4);
  for (const Advice& one : advice) {
    remember_plans(world, one);
    world.players[one.player].order_notes.given.clear();
    apply_all(world, one.player, one.commands, bench, events);
  }
  end_turn(world, watch, bench, events);
  return events;
}

}  // namespace

struct Game::State {
  ParallelFor parallel;
  std::deque<Seat> seats = std::deque<Seat>(1);
  std::vector<Advice> advice;
  Steps steps;
  Workbench bench;
};

Game::Game(ParallelFor parallel) : state_(new State{std::move(parallel)}) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

std::vector<Advice> Game::advise(const World& world) {
  const int players = count(world.players);
  state_->steps = {};
  while (count(state_->seats) < (state_->parallel ? players : 1)) state_->seats.emplace_back();
  // The host's own function may have thrown, and left one taken.
  for (Seat& seat : state_->seats) seat.taken.clear();
  Answers answers(players);
  for_each_index(state_->parallel, players, [&](int player) {
    // The first that is free, so that memory goes by the threads and not by the players.
    const auto is_free = [](Seat& one) { return !one.taken.test_and_set(); };
    const auto seat = std::ranges::find_if(state_->seats, is_free);
    REEVE_ASSERT(seat != state_->seats.end());
    seat->council.advise(world, player, answers[player]).finish();
    seat->taken.clear();
  });
  return in_order(answers, world.turn);
}

void Game::begin(const World& world) {
  state_->steps = ask_all(state_->seats.front().council, world, state_->advice);
}

Status Game::resume(Budget& budget) { return state_->steps.resume(budget); }

std::vector<Advice> Game::finish() {
  state_->steps.finish();
  return std::move(state_->advice);
}

Events Game::step(World& world) { return play_turn(world, advise(world), {}, state_->bench); }

Events act(World& world, std::span<const Advice> advice) { return act(world, advice, {}); }

Events act(World& world, std::span<const Advice> advice, const Stopwatch& watch) {
  Workbench bench;
  return play_turn(world, advice, watch, bench);
}

}  // namespace reeve
