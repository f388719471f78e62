// One game says little, so the population is large and each member plays only a few: a choice that many share
// is judged by all their games (Fitzpatrick and Grefenstette, 1988). Opponents are its peers and a hall of
// fame (Rosin and Belew, 1997). Once it has converged, most games go to races between small changes to its
// consensus, as in the memetic algorithms of Moscato (1989).
#include "evolve/evolution.hpp"

#include "base/util.hpp"
#include "evolve/openings.hpp"

namespace reeve::evolve {
namespace {

/// One in so many of a generation breeds.
constexpr int parent_share = 3;
/// What each rule that fires in a game between peers must earn.
constexpr int rule_price = full_marks / 100;
/// From this generation openings may change, and every second one ends with a race. It has two itself.
constexpr int maturity = 8;

constexpr bool ends_with_race(int generation) { return generation >= maturity && generation % 2 == 0; }

void induct(Lineage& lineage, const Genome& genome) {
  std::vector<Laureate>& hall = lineage.hall;
  hall.push_back({genome, lineage.generation});
  if (count(hall) <= largest_hall) return;
  // The one nearest to its neighbours goes, from the older half.
  const auto gap = [&](int place) { return hall[place + 1].generation - hall[place - 1].generation; };
  int densest = 1;
  for (int place = 2; place < largest_hall / 2; ++place)
    densest = gap(place) < gap(densest) ? place : densest;
  hall.erase(hall.begin() + densest);
}

/// The best of the population, by two games each.
std::vector<Chromosome> choose_parents(Contest& contest, const Lineage& lineage) {
  std::vector<Entrant> entrants;
  std::vector<Entrant*> field;
  entrants.reserve(lineage.population.size());
  for (const Chromosome& chromosome : lineage.population)
    field.push_back(&entrants.emplace_back(Entrant{express(chromosome, contest.rules()), count(entrants)}));
  const auto cull = [&](int left) {
    std::ranges::stable_sort(field, std::greater{}, &Entrant::lead);
    field.resize(std::max(left, smallest_population));
  };
  contest.meet_peers(field);
  for (Entrant& entrant : entrants) entrant.lead -= rule_price * std::popcount(entrant.fired);
  cull(count(entrants) * 2 / parent_share);
  lineage.hall.empty() ? contest.meet_peers(field) : contest.meet_hall(field);
  cull(count(entrants) / parent_share);
  std::vector<Chromosome> parents;
  for (const Entrant* entrant : field) parents.push_back(lineage.population[entrant->number]);
  return parents;
}

/// One for each that plays differently.
std::vector<Entrant> enter(std::span<const Chromosome> field, const Rules& rules) {
  std::vector<Entrant> entrants;
  for (int number = 0; number < count(field); ++number) {
    Genome genome = express(field[number], rules);
    if (std::ranges::find(entrants, genome, &Entrant::genome) == entrants.end())
      entrants.push_back({std::move(genome), number});
  }
  return entrants;
}

/// Races a field of changes to the incumbent. The three best have been lucky too, so they start level in a
/// final, with their combinations and the incumbent.
Chromosome refine(Contest& contest, const Chromosome& incumbent, const std::vector<Chromosome>& field,
                  int games) {
  constexpr int placed = 3;
  std::vector<Entrant> entrants = enter(field, contest.rules());
  contest.heat(entrants, games, in_full, divide_up(count(entrants), 3));
  contest.heat(entrants, games * 3, in_full, divide_up(count(entrants), 3));
  contest.heat(entrants, games * 9, in_full, placed);
  const auto nth = [&](int place) { return field[entrants[std::min(place, count(entrants) - 1)].number]; };
  const Chromosome first_two = combine(incumbent, nth(0), nth(1));
  const std::array finalists{incumbent,
                             nth(0),
                             nth(1),
                             first_two,
                             combine(incumbent, nth(0), nth(2)),
                             combine(incumbent, first_two, nth(2))};
  entrants = enter(finalists, contest.rules());
  contest.heat(entrants, games * 12, in_full, placed);
  contest.heat(entrants, games * 18, in_full, 1);
  return finalists[entrants[0].number];
}

/// A roster's generation is one race. Its population is copies of the incumbent, and says how many games to
/// spend on the race.
void climb(Contest& contest, Breeder& breeder, Lineage& lineage) {
  constexpr int members_for_a_race_game = 240;
  const Chromosome incumbent = lineage.population[0];
  if (++lineage.generation == 1) induct(lineage, express(incumbent, contest.rules()));
  const int games = divide_up(count(lineage.population), members_for_a_race_game);
  const Chromosome best = refine(contest, incumbent, breeder.neighbours(incumbent), games);
  induct(lineage, express(best, contest.rules()));
  std::ranges::fill(lineage.population, best);
}

}  // namespace

std::int64_t effort(int first, int last) {
  constexpr int for_a_race = 10;
  const auto races = [](int generation) {
    return generation < maturity ? 0 : (generation - maturity) / 2 + 2;
  };
  return last - first + std::int64_t{for_a_race} * (races(last) - races(first));
}

Lineage Evolution::begin(int population, std::uint64_t seed) const {
  REEVE_ASSERT(scenario_.players <= most_seats);
  Lineage lineage{.random = {mix(seed, 0)}};
  Breeder breeder(scenario_.rules, scenario_.players, lineage.random);
  lineage.population.resize(population);
  if (has_roster(scenario_.rules)) {
    std::ranges::fill(lineage.population, Breeder::doctrine());
    return lineage;
  }
  const std::vector<Opening> openings = find_openings(scenario_, playground_, lineage);
  for (int member = 0; member < population; ++member)
    lineage.population[member] = breeder.any_chromosome(openings[member % count(openings)]);
  return lineage;
}

void Evolution::advance(Lineage& lineage) const {
  constexpr int members_for_a_race_game = 40;
  Contest contest(scenario_, playground_, lineage, referee_);
  Breeder breeder(scenario_.rules, scenario_.players, lineage.random);
  // A checkpoint of the first format holds a varied population under any rules, and goes on as one.
  const bool alike =
      std::ranges::count(lineage.population, lineage.population[0]) == count(lineage.population);
  if (alike && has_roster(scenario_.rules)) return climb(contest, breeder, lineage);
  std::vector<Chromosome> parents = choose_parents(contest, lineage);
  Chromosome best = consensus(parents);
  if (ends_with_race(++lineage.generation)) {
    const int games = divide_up(count(lineage.population), members_for_a_race_game);
    // The openings were chosen in peace, where caution never pays.
    if (lineage.generation == maturity) best = refine(contest, best, breeder.reopenings(best), games);
    best = refine(contest, best, breeder.neighbours(best), games);
    std::fill(parents.begin() + divide_up(count(parents), 3), parents.end(), best);
  }
  induct(lineage, express(best, scenario_.rules));
  const bool keeps_opening = lineage.generation < maturity;
  for (int child = 0; child < count(lineage.population); ++child) {
    const Chromosome& father = parents[lineage.random.below(count(parents))];
    lineage.population[child] = breeder.cross(parents[child % count(parents)], father, keeps_opening);
    breeder.mutate(lineage.population[child], keeps_opening);
  }
}

Genome Evolution::crown(Lineage& lineage) const {
  constexpr int most_laureates = 4;
  constexpr int most_finalists = 12;
  constexpr int rounds = 3;
  REEVE_ASSERT(!lineage.hall.empty());
  std::vector<Entrant> entrants;
  for (int place = count(lineage.hall) - 1; place >= 0 && count(entrants) < most_laureates; place -= 2)
    entrants.push_back({lineage.hall[place].genome});
  const Genome& last = lineage.hall.back().genome;
  for (int rule = count(last.rules) - 2; rule >= 0 && count(entrants) < most_finalists; --rule)
    keep_rules(entrants.emplace_back(Entrant{last}).genome, ~only(rule));
  // Breeding leaves the foresight low, for speed. The winner's is settled here.
  for (const int foresight : {4, 6}) {
    if (has_roster(scenario_.rules)) entrants.emplace_back(Entrant{last}).genome.foresight = foresight;
  }
  Lineage aside = lineage;
  Contest contest(scenario_, playground_, aside, referee_);
  const int games = divide_up(count(lineage.population), has_roster(scenario_.rules) ? 48 : 8);
  for (int round = 0; round < rounds; ++round)
    contest.heat(entrants, games << round, in_full, divide_up(count(entrants), 2));
  lineage.games = aside.games;
  keep_rules(entrants[0].genome, entrants[0].fired);
  return entrants[0].genome;
}

std::vector<Milestone> Evolution::learning_curve(const Lineage& lineage) const {
  constexpr int most_points = 20;
  constexpr int curve_games = 60;
  Lineage aside = lineage;
  for (Laureate& one : aside.hall) one.toughness = 0;
  const std::vector<Laureate>& bests = lineage.hall;
  const int points = std::min(most_points, count(bests));
  std::vector<Entrant> entrants;
  std::vector<Milestone> curve;
  for (int point = 0; point < points; ++point) {
    const Laureate& one = bests[point * (count(bests) - 1) / std::max(1, points - 1)];
    entrants.push_back({one.genome});
    curve.push_back({one.generation, 0, curve_games});
  }
  Contest(scenario_, playground_, aside, referee_).examine(entrants, curve_games, in_full);
  for (int point = 0; point < points; ++point) curve[point].wins = entrants[point].wins;
  return curve;
}

}  // namespace reeve::evolve
