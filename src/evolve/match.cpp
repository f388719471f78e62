#include "evolve/match.hpp"

#include <atomic>

#include "base/util.hpp"

namespace reeve::evolve {
namespace {

/// Maps are played so many at a time, which bounds the memory.
constexpr int batch_maps = 256;

struct Played {
  std::optional<Error> error;
  int winner = -1;
  int turns = 0;
  std::vector<Side> sides;
};

/// The games of one map: one for each rotation of the seats.
void play_map(const Scenario& scenario, std::span<const Genome> players, std::uint64_t map,
              std::span<Played> results, const std::function<int(const World&)>& host_game) {
  const Result<World> start = stage(scenario, count(players), map);
  if (!start) {
    results[0].error = start.error();
    return;
  }
  Game game;
  for (int rotation = 0; rotation < count(results); ++rotation) {
    World world = *start;
    world.random.state = mix(world.random.state, rotation);
    for (int seat = 0; seat < count(players); ++seat)
      world.players[seat].side.genome = players[(seat + rotation) % count(players)];
    Played& played = results[rotation];
    played.winner = host_game ? host_game(world) : play_out(game, world).winner;
    played.turns = world.turn;
    for (Player& player : world.players) played.sides.push_back(std::move(player.side));
  }
}

void stock(MatchReport::Arsenal& arsenal, const Side& side) {
  ++arsenal.sides;
  for (int type = 0; type < count(side.made); ++type) arsenal.units[type] += side.made[type];
  for (int kind = 0; kind < facility_kinds; ++kind) arsenal.buildings[kind] += side.built[kind];
}

void enter(MatchReport& report, const Played& played, int turn_limit) {
  const int game = report.games++;
  report.turns += played.turns;
  report.conquests += played.turns < turn_limit ? 1 : 0;
  for (int seat = 0; seat < count(played.sides); ++seat) {
    MatchReport::Record& record = report.players[(seat + game) % count(played.sides)];
    if (played.winner < 0) {
      record.draws += played.sides[seat].out ? 0 : 1;
      continue;
    }
    const int won = seat == played.winner ? 1 : 0;
    record.wins += won;
    report.seat_wins[seat] += won;
    stock(won != 0 ? report.winners : report.losers, played.sides[seat]);
  }
}

}  // namespace

Result<World> stage(Scenario scenario, int players, std::uint64_t map) {
  if (scenario.rules.war.turn_limit == 0)
    return Error{"these rules have no [war], so commanders cannot play them"};
  scenario.seed = map;
  scenario.players = players;
  return new_world(scenario);
}

WarOutcome play_out(Game& game, World& world, const std::function<bool(const World&)>& goes_on) {
  while (!war_outcome(world).over) {
    game.step(world);
    if (goes_on && !goes_on(world)) break;
  }
  return war_outcome(world);
}

Result<MatchReport> play_match(const Scenario& scenario, std::span<const Genome> players, int games,
                               std::uint64_t seed, const ParallelFor& parallel,
                               const std::function<void(int)>& progress, const std::function<bool()>& stopped,
                               const std::function<int(const World&)>& host_game) {
  MatchReport report;
  report.players.resize(players.size());
  report.seat_wins.resize(players.size());
  report.winners.units.resize(scenario.rules.units.size());
  report.losers.units.resize(scenario.rules.units.size());
  while (report.games < games) {
    const int first = report.games;
    const int seats = count(players);
    std::vector<Played> batch(std::min(batch_maps * seats, games - first));
    // Maps are begun in order, so that a stop leaves no gap among those that were played.
    std::atomic<int> begun = 0;
    for_each_index(parallel, divide_up(count(batch), seats), [&](int /*task*/) {
      if (begun > 0 && stopped && stopped()) return;
      const int map = begun++;
      const std::span<Played> rest = std::span(batch).subspan(static_cast<std::size_t>(map) * seats);
      play_map(scenario, players, mix(seed, first / seats + map), rest.first(std::min(seats, count(rest))),
               host_game);
    });
    batch.resize(std::min(count(batch), begun * seats));
    for (const Played& played : batch) {
      if (played.error) return *played.error;
      enter(report, played, scenario.rules.war.turn_limit);
    }
    if (progress) progress(report.games);
    if (stopped && stopped()) break;
  }
  return report;
}

}  // namespace reeve::evolve
