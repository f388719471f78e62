// One game says little, so the population is large and each member plays only a few: a choice that many share
// is judged by all their games (Fitzpatrick and Grefenstette, 1988). Opponents are its peers and a hall of
// fame (Rosin and Belew, 1997), whose tough members are met most often.
#include "evolve/evolution.hpp"

#include "base/util.hpp"
#include "evolve/match.hpp"
#include "world/war/war.hpp"

namespace reeve::evolve {
namespace {

/// So many play on one map, and are scored against each other. Two, three and four all divide it.
constexpr int table_size = 12;
/// One in so many of a generation breeds.
constexpr int parent_share = 3;
/// What each rule that fires in a game between peers must earn.
constexpr int rule_price = full_marks / 100;
/// The percentage of opponents from the hall that are restyled.
constexpr int restyled_percent = 50;
/// The percentage of the turn limit at which games between peers are stopped.
constexpr int horizon = 33;

/// Many games are cut short, and scored by the sides' shares of the wealth. That is quicker, and tells more
/// than a win or a loss does.
class Umpire {
 public:
  /// Whether one side has for a while been far ahead, in arms too.
  bool calls(const World& world) {
    constexpr int every = 5;
    constexpr int patience = 10;
    constexpr int far_ahead = 3;
    if (world.turn % every != 0) return false;
    war::fill_ledgers(world, ledgers_);
    const auto best =
        std::ranges::max_element(ledgers_, {}, [&](const Ledger& one) { return wealth(world, one); });
    const auto trails = [&](const Ledger& other) {
      return other.military * 2 <= best->military && wealth(world, other) * far_ahead < wealth(world, *best);
    };
    if (std::ranges::count_if(ledgers_, trails) < count(ledgers_) - 1) level_on_ = world.turn;
    return world.turn - level_on_ > patience;
  }

  /// Out of `full_marks`, against the wealthiest other. Strength goes by the square.
  int share(const World& world, int seat) {
    war::fill_ledgers(world, ledgers_);
    const std::int64_t own = wealth(world, ledgers_[seat]);
    std::int64_t rival = 1;
    for (int other = 0; other < count(ledgers_); ++other)
      rival = std::max(rival, other == seat ? 0 : wealth(world, ledgers_[other]));
    const std::int64_t part = own * full_marks / (own + rival);
    return static_cast<int>(part * part * full_marks /
                            (part * part + (full_marks - part) * (full_marks - part)));
  }

 private:
  static std::int64_t wealth(const World& world, const Ledger& one) {
    constexpr std::int64_t income_turns = 16;
    return one.military + one.income * income_turns +
           std::int64_t{one.cities} * world.rules.war.of(Facility::city).cost;
  }

  int level_on_ = 0;
  std::vector<Ledger> ledgers_;
};

Verdict play_game(Game& game, World world, bool in_full) {
  constexpr int for_speed = full_marks / 8;
  const int limit = world.rules.war.turn_limit;
  Verdict verdict{};
  Umpire umpire;
  const WarOutcome outcome = play_out(game, world, [&](const World& now) {
    for (int seat = 0; seat < count(now.players); ++seat) {
      if (const int rule = now.players[seat].side.notes.rule; rule >= 0) verdict[seat].fired |= only(rule);
    }
    return !umpire.calls(now) && (in_full || now.turn * 100 < limit * horizon);
  });
  const int haste = for_speed * world.turn / limit;
  for (int seat = 0; seat < count(world.players); ++seat) {
    const int share = umpire.share(world, seat);
    const bool lost = world.players[seat].side.out || (outcome.winner >= 0 && outcome.winner != seat);
    verdict[seat].won = (outcome.over ? outcome.winner == seat : share * 2 > full_marks) ? 1 : 0;
    verdict[seat].score = outcome.winner == seat ? full_marks - haste
                          : lost                 ? haste
                                 : for_speed / 4 + share * (full_marks - for_speed / 2) / full_marks;
  }
  return verdict;
}

int draw_laureate(Lineage& lineage) {
  const auto weight = [](const Laureate& one) {
    return 1 + (one.toughness + 30) * (one.toughness + 30) / 100;
  };
  int total = 0;
  for (const Laureate& one : lineage.hall) total += weight(one);
  int place = 0;
  for (int left = lineage.random.below(total); left >= weight(lineage.hall[place]); ++place)
    left -= weight(lineage.hall[place]);
  return place;
}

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

}  // namespace

struct Evolution::Entrant {
  Genome genome;
  int lead = 0;  ///< Its scores, less the means of its tables.
  int wins = 0;
  Set fired = 0;
};

/// Some games on one map.
struct Evolution::Table {
  std::optional<World>
      start;  ///< None if the players do not fit on the map, which then counts alike for all.
  bool in_full = false;
  /// Who takes each seat of each game. Where it is null, the seat keeps the commander that it starts with.
  std::vector<std::array<Entrant*, most_seats>> games;
  int laureate = -1;  ///< An opponent's place in the hall, if it plays in its own style.
  int mean = 0;       ///< Of the entrants' scores, once it is played.
};

std::vector<Verdict> on_this_thread(int games, const Play& play) {
  Game game;
  std::vector<Verdict> verdicts(games);
  for (int number = 0; number < games; ++number) verdicts[number] = play(number, game);
  return verdicts;
}

Lineage Evolution::begin(int population, std::uint64_t seed) const {
  REEVE_ASSERT(scenario_.players <= most_seats);
  Lineage lineage{.random = {mix(seed, 0)}};
  Breeder breeder(scenario_.rules, scenario_.players, lineage.random);
  lineage.population.resize(population);
  for (Chromosome& chromosome : lineage.population) chromosome = breeder.any_chromosome();
  return lineage;
}

Evolution::Table Evolution::lay_table(Random& random, bool in_full) const {
  Table table{.in_full = in_full};
  if (Result<World> start = stage(scenario_, scenario_.players, random.next()))
    table.start = *std::move(start);
  return table;
}

Evolution::Table Evolution::against_hall(Lineage& lineage, std::span<Entrant* const> entrants,
                                         bool in_full) const {
  Table table = lay_table(lineage.random, in_full);
  const int own_seat = lineage.random.below(scenario_.players);
  for (int seat = 0; table.start && seat < scenario_.players; ++seat) {
    if (seat == own_seat) continue;
    table.laureate = draw_laureate(lineage);
    Genome& opponent = table.start->players[seat].side.genome.emplace(lineage.hall[table.laureate].genome);
    if (!lineage.random.chance(restyled_percent)) continue;
    Breeder(scenario_.rules, scenario_.players, lineage.random).restyle(opponent);
    table.laureate = -1;
  }
  for (Entrant* entrant : entrants) table.games.emplace_back()[own_seat] = entrant;
  return table;
}

int Evolution::hold(std::span<Table> tables) const {
  std::vector<std::pair<const Table*, int>> fixtures;
  for (const Table& table : tables) {
    for (int game = 0; game < count(table.games); ++game) fixtures.emplace_back(&table, game);
  }
  const std::vector<Verdict> verdicts = playground_(count(fixtures), [&](int number, Game& game) {
    const auto [table, place] = fixtures[number];
    if (!table->start) return Verdict{};
    World world = *table->start;
    for (int seat = 0; seat < scenario_.players; ++seat) {
      if (const Entrant* entrant = table->games[place][seat])
        world.players[seat].side.genome = entrant->genome;
    }
    return play_game(game, std::move(world), table->in_full);
  });
  auto verdict = verdicts.begin();
  for (Table& table : tables) {
    std::vector<std::pair<Entrant*, Showing>> showings;
    for (const auto& seats : table.games) {
      for (int seat = 0; seat < most_seats; ++seat) {
        if (seats[seat] != nullptr) showings.emplace_back(seats[seat], (*verdict)[seat]);
      }
      ++verdict;
    }
    for (const auto& [entrant, showing] : showings) table.mean += showing.score;
    table.mean /= count(showings);
    for (const auto& [entrant, showing] : showings) {
      entrant->lead += showing.score - table.mean;
      entrant->wins += showing.won;
      entrant->fired |= showing.fired;
    }
  }
  return count(fixtures);
}

/// Where the last game is short of players, the first of the field play twice.
void Evolution::meet_peers(Lineage& lineage, std::vector<Entrant*> field) const {
  scramble(field, lineage.random);
  std::vector<Table> tables;
  for (int first = 0; first < count(field); first += scenario_.players) {
    if (first % table_size == 0) tables.push_back(lay_table(lineage.random, false));
    auto& seats = tables.back().games.emplace_back();
    for (int seat = 0; seat < scenario_.players; ++seat) seats[seat] = field[(first + seat) % count(field)];
  }
  lineage.games += hold(tables);
}

void Evolution::meet_hall(Lineage& lineage, std::vector<Entrant*> field) const {
  scramble(field, lineage.random);
  std::vector<Table> tables;
  for (int first = 0; first < count(field); first += table_size) {
    const auto entrants = std::span(field).subspan(first, std::min(table_size, count(field) - first));
    tables.push_back(against_hall(lineage, entrants, true));
  }
  lineage.games += hold(tables);
  for (const Table& table : tables) {
    if (table.laureate < 0) continue;
    int& toughness = lineage.hall[table.laureate].toughness;
    toughness += (full_marks - table.mean - toughness) / 3;
  }
}

void Evolution::examine(Lineage& lineage, std::span<Entrant> entrants, int games, bool in_full) const {
  std::vector<Entrant*> field;
  for (Entrant& entrant : entrants) field.push_back(&entrant);
  std::vector<Table> tables;
  for (int game = 0; game < games; ++game) tables.push_back(against_hall(lineage, field, in_full));
  lineage.games += hold(tables);
}

void Evolution::advance(Lineage& lineage) const {
  std::vector<Entrant> entrants;
  std::vector<Entrant*> field;
  entrants.reserve(lineage.population.size());
  for (const Chromosome& chromosome : lineage.population)
    field.push_back(&entrants.emplace_back(Entrant{express(chromosome)}));
  const auto cull = [&](int left) {
    std::ranges::stable_sort(field, std::greater{}, &Entrant::lead);
    field.resize(std::max(left, smallest_population));
  };
  meet_peers(lineage, field);
  for (Entrant& entrant : entrants) entrant.lead -= rule_price * std::popcount(entrant.fired);
  cull(count(entrants) * 2 / parent_share);
  lineage.hall.empty() ? meet_peers(lineage, field) : meet_hall(lineage, field);
  cull(count(entrants) / parent_share);
  std::vector<Chromosome> parents;
  for (const Entrant* entrant : field) parents.push_back(lineage.population[entrant - entrants.data()]);
  ++lineage.generation;
  induct(lineage, express(consensus(parents)));
  Random& random = lineage.random;
  Breeder breeder(scenario_.rules, scenario_.players, random);
  for (int child = 0; child < count(entrants); ++child) {
    lineage.population[child] =
        breeder.cross(parents[child % count(parents)], parents[random.below(count(parents))]);
    breeder.mutate(lineage.population[child]);
  }
}

/// Each round of the play-off has half the field and twice the games (Karnin, Koren and Somekh, 2013).
Genome Evolution::crown(Lineage& lineage) const {
  constexpr int most_laureates = 6;
  constexpr int most_finalists = 12;
  constexpr int rounds = 3;
  REEVE_ASSERT(!lineage.hall.empty());
  std::vector<Entrant> entrants;
  for (int place = count(lineage.hall) - 1; place >= 0 && count(entrants) < most_laureates; place -= 5)
    entrants.push_back({lineage.hall[place].genome});
  const Genome& last = lineage.hall.back().genome;
  for (int rule = count(last.rules) - 2; rule >= 0 && count(entrants) < most_finalists; --rule)
    keep_rules(entrants.emplace_back(Entrant{last}).genome, ~only(rule));
  Lineage aside = lineage;
  for (int round = 0; round < rounds; ++round) {
    examine(aside, entrants, divide_up(count(lineage.population), 8) << round, true);
    std::ranges::stable_sort(entrants, std::greater{}, &Entrant::lead);
    entrants.resize(divide_up(count(entrants), 2));
  }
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
  examine(aside, entrants, curve_games, false);
  for (int point = 0; point < points; ++point) curve[point].wins = entrants[point].wins;
  return curve;
}

}  // namespace reeve::evolve
