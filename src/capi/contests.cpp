// Matches and evolution, with games that Reeve or the caller plays.
#include "capi/worlds.hpp"
#include "evolve/evolution.hpp"
#include "evolve/match.hpp"
#include "reeve/text/genome.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_evolution : HandleOf<Kind::evolution> {
  reeve_evolution(Scenario setting, reeve_play_game play, void* context);

  Scenario scenario;
  evolve::Evolution search;
  int population = 0;
  std::uint64_t seed = 0;
  evolve::Lineage lineage;
  std::string champion;  ///< Empty until it is asked for.
};

namespace {

constexpr reeve_contest_settings usual_contest{.games = 200, .players = 2, .population = 480, .seed = 1};

Scenario war_from(const char* source, const reeve_rules* rules, int players) {
  Scenario scenario = scenario_from(source, rules);
  scenario.players = players;
  scenario.commanders.clear();
  or_fail(evolve::stage(scenario, players, scenario.seed), REEVE_REFUSED);
  return scenario;
}

/// An answer that is no seat is a draw.
std::function<int(const World&)> host_game(const Handle* asker, reeve_play_game play, void* context) {
  if (play == nullptr) return {};
  return [=](const World& start) {
    reeve_world handle(start);
    handle.kind = Kind::world;
    const int winner = asked_by(asker, play, context)(&handle);
    return winner >= 0 && winner < count(start.players) ? winner : REEVE_NONE;
  };
}

evolve::Referee referee_of(std::function<int(const World&)> game) {
  if (!game) return {};
  return [game = std::move(game)](const World& start) {
    return evolve::verdict_for(game(start), count(start.players));
  };
}

}  // namespace

reeve_evolution::reeve_evolution(Scenario setting, reeve_play_game play, void* context)
    : scenario(std::move(setting)),
      search(scenario, evolve::on_this_thread, referee_of(host_game(this, play, context))) {}

reeve_status reeve_contest_settings_init(reeve_contest_settings* out, int32_t size) {
  return init(out, size, usual_contest);
}

reeve_status reeve_match(const char* scenario, const reeve_rules* rules, const char* const* commanders,
                         int32_t count, const reeve_contest_settings* settings, reeve_play_game play,
                         void* context, reeve_record* out, int32_t size) {
  return guarded([&] {
    const reeve_contest_settings wishes = settings_over(usual_contest, settings);
    require_range("games", wishes.games, 1, 100'000'000);
    require_room(out, size);
    const Scenario war = war_from(scenario, rules, in_range("count", count, 2, evolve::most_seats));
    std::vector<Genome> players;
    for (const char* source : list_from("commanders", commanders, count))
      players.push_back(genome_from(war.rules, &target(source, "a commander")));
    const evolve::MatchReport report = or_fail(evolve::play_match(war, players, wishes.games, wishes.seed, {},
                                                                  {}, {}, host_game(nullptr, play, context)),
                                               REEVE_REFUSED);
    std::int32_t given = 0;
    give_sized(report.players, out, count, size, &given, [&](const evolve::MatchReport::Record& record) {
      return reeve_record{.games = report.games, .wins = record.wins, .draws = record.draws};
    });
  });
}

reeve_status reeve_evolution_create(const char* scenario, const reeve_rules* rules,
                                    const reeve_contest_settings* settings, reeve_play_game play,
                                    void* context, reeve_evolution** out) {
  return create(out, [&] {
    const reeve_contest_settings wishes = settings_over(usual_contest, settings);
    require_range("population", wishes.population, evolve::smallest_population, evolve::largest_population);
    auto evolution = std::make_shared<reeve_evolution>(
        war_from(scenario, rules, in_range("players", wishes.players, 2, evolve::most_seats)), play, context);
    evolution->population = wishes.population;
    evolution->seed = static_cast<std::uint64_t>(wishes.seed);
    return evolution;
  });
}

reeve_status reeve_evolution_advance(reeve_evolution* evolution, int64_t* games) {
  return with(evolution, [&] {
    if (evolution->lineage.generation == 0)
      evolution->lineage = evolution->search.begin(evolution->population, evolution->seed);
    evolution->search.advance(evolution->lineage);
    evolution->champion.clear();
    if (games != nullptr) *games = evolution->lineage.games;
  });
}

reeve_status reeve_evolution_champion(reeve_evolution* evolution, char* out, int32_t capacity,
                                      int32_t* count) {
  return with(evolution, [&] {
    require_buffer(out, capacity, count);
    if (evolution->lineage.generation == 0) fail(REEVE_REFUSED, "no generation has been played yet");
    if (evolution->champion.empty()) {
      Genome champion = evolution->search.crown(evolution->lineage);
      champion.name = "evolved";
      evolution->champion = genome_text(champion);
    }
    give_text(evolution->champion, out, capacity, count);
  });
}
