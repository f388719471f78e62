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
  std::deque<Seat> seats;
  Workbench bench;
};

Game::Game(ParallelFor parallel) : state_(new State{std::move(parallel), {}, {}}) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

std::vector<Advice> Game::advise(const World& world) {
  const int players = count(world.players);
  while (count(state_->seats) < (state_->parallel ? players : 1)) state_->seats.emplace_back();
  // The host's own function may have thrown, and left one taken.
  for (Seat& seat : state_->seats) seat.taken.clear();
  std::vector<std::vector<Advice>> answers(players);
  for_each_index(state_->parallel, players, [&](int player) {
    // The first that is free, so that memory goes by the threads and not by the players.
    const auto is_free = [](Seat& one) { return !one.taken.test_and_set(); };
    const auto seat = std::ranges::find_if(state_->seats, is_free);
    REEVE_ASSERT(seat != state_->seats.end());
    answers[player] = seat->council.advise(world, player);
    seat->taken.clear();
  });
  std::vector<Advice> all;
  // The first to move takes a contested tile, so that place goes round.
  for (int i = 0; i < players; ++i) append(all, std::move(answers[(world.turn + i) % players]));
  return all;
}

Events Game::step(World& world) { return play_turn(world, advise(world), {}, state_->bench); }

Events act(World& world, std::span<const Advice> advice) { return act(world, advice, {}); }

Events act(World& world, std::span<const Advice> advice, const Stopwatch& watch) {
  Workbench bench;
  return play_turn(world, advice, watch, bench);
}

}  // namespace reeve
