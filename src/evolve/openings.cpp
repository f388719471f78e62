// Hardly any random rule builds an economy, and in war a good one is lost in the noise of the fighting. Short
// games without fighting are cheap and nearly free of luck, so every sense can be tried with every building.
#include "evolve/openings.hpp"

#include "base/util.hpp"

namespace reeve::evolve {
namespace {

/// It spends on an army whatever the opening leaves, and never strikes.
Genome at_peace(const Opening& opening) {
  Genome genome;
  genome.fallback = Action::make_anti_air;
  for (const auto [sense, action] : opening) genome.rules.push_back({sense_bit(sense), 0, {action}});
  genome.rules.push_back({.actions = {Action::make_anti_air, Action::make_tank}});
  return genome;
}

/// In each round all meet the leader, who stands in for the hall of fame.
std::vector<Opening> race(Contest& contest, Lineage& lineage, const std::vector<Opening>& field,
                          int winners) {
  constexpr int horizon = 22;
  std::vector<Entrant> entrants;
  for (const Opening& opening : field) entrants.push_back({at_peace(opening), count(entrants)});
  for (int games = std::clamp(count(lineage.population) / 8, 1, 12); count(entrants) > winners; games *= 2) {
    lineage.hall = {{entrants[0].genome}};
    contest.heat(entrants, games, horizon, std::max(winners, count(entrants) / 3));
  }
  lineage.hall.clear();
  std::vector<Opening> best;
  for (const Entrant& entrant : entrants) best.push_back(field[entrant.number]);
  return best;
}

/// The habit alone, and before and after each other that does something else.
std::vector<Opening> pairings(Habit habit, const std::vector<Opening>& singles) {
  std::vector<Opening> pairs{{habit}};
  for (const Opening& other : singles) {
    if (other[0].action == habit.action) continue;
    pairs.push_back({habit, other[0]});
    pairs.push_back({other[0], habit});
  }
  return pairs;
}

}  // namespace

std::vector<Opening> find_openings(const Scenario& scenario, const Playground& playground, Lineage& lineage) {
  constexpr int best_singles = 12;
  constexpr int paired_singles = 8;
  constexpr int best_openings = 4;
  Contest contest(scenario, playground, lineage);
  std::vector<Opening> singles;
  for (const Habit habit : Breeder(scenario.rules, scenario.players, lineage.random).habits())
    singles.push_back({habit});
  singles = race(contest, lineage, singles, best_singles);
  std::vector<Opening> openings;
  for (int place = 0; place < std::min(paired_singles, count(singles)); ++place) {
    Opening best = race(contest, lineage, pairings(singles[place][0], singles), 1)[0];
    if (!contains(openings, best)) openings.push_back(std::move(best));
  }
  openings.emplace_back();
  return race(contest, lineage, openings, best_openings);
}

}  // namespace reeve::evolve
