#include "evolve/contest.hpp"

#include "ai/commander/roster.hpp"
#include "base/util.hpp"
#include "evolve/match.hpp"

namespace reeve::evolve {
namespace {

/// So many play on one map, and are scored against each other. Two, three and four all divide it.
constexpr int table_size = 12;
/// The percentage of opponents from the hall that are restyled.
constexpr int restyled_percent = 85;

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

void give_up(Genome& genome, Action first, Action last) {
  const auto is_given_up = [&](Action action) { return action >= first && action <= last; };
  for (Genome::Rule& rule : genome.rules) std::erase_if(rule.actions, is_given_up);
  std::erase_if(genome.rules, [](const Genome::Rule& rule) { return rule.actions.empty(); });
  if (is_given_up(genome.fallback)) genome.fallback = Action::seize_metal;
}

void found_few_cities(Genome& genome) {
  genome.city_threshold = 2;
  for (Genome::Rule& rule : genome.rules) {
    if (rule.actions == std::vector{Action::found_city})
      rule.unless |= sense_bit(war::Sense::many_cities) & ~rule.when;
  }
}

}  // namespace

void restyle(Genome& genome, Random& random) {
  using war::Sense;
  genome.win_threshold = random.between(war::win_gene.low, war::win_gene.high);
  if (random.chance(30)) give_up(genome, Action::make_tank, Action::make_air);
  const int style = random.below(10);
  if (style < 4) give_up(genome, Action::found_city, Action::found_city);
  if (style == 4 || style == 5) give_up(genome, Action::attack_1, Action::attack_weakest_economy);
  if (style == 5 || style == 6) found_few_cities(genome);
  if (style < 8) return;
  // One that never strikes can win only by the count of cities.
  give_up(genome, Action::attack_1, Action::harass_weakest_economy);
  genome.rules.insert(genome.rules.begin(), {sense_bit(Sense::ending) | sense_bit(Sense::rich),
                                             sense_bit(Sense::in_danger),
                                             {Action::found_city, Action::found_city}});
}

void restyle(Genome& genome, const Rules& rules, Random& random) {
  const int style = random.below(8);
  if (style < 3) genome.win_threshold = random.between(war::win_gene.low, war::win_gene.high);
  if (style == 3) genome.gatherers = random.between(2, war::roster_genes[0].usual_high);
  std::vector<int> soldiers;
  const war::Roster roster(rules);
  for_each_in(roster.fighters & roster.for_sale, [&](int type) { soldiers.push_back(type); });
  if (style != 4 || soldiers.empty()) return;
  const Action only_one =
      war::make_named(war::mention(genome, rules.units[soldiers[random.below(count(soldiers))]].name));
  for (Genome::Rule& rule : genome.rules) std::ranges::replace(rule.actions, Action::make_best, only_one);
}

/// Some games on one map.
struct Contest::Table {
  /// None if the players do not fit on the map, which then counts alike for all.
  std::optional<World> start;
  int horizon = in_full;
  /// Who takes each seat of each game. Where it is null, the seat keeps the commander that it starts with.
  std::vector<std::array<Entrant*, most_seats>> games;
  int laureate = -1;  ///< An opponent's place in the hall, if it plays in its own style.
  int mean = 0;       ///< Of the entrants' scores, once it is played.
};

Contest::Table Contest::lay_table(int horizon) {
  Table table{.horizon = horizon};
  if (Result<World> start = stage(scenario_, scenario_.players, lineage_.random.next()))
    table.start = *std::move(start);
  return table;
}

Contest::Table Contest::against_hall(std::span<Entrant* const> entrants, int horizon) {
  Table table = lay_table(horizon);
  const int own_seat = lineage_.random.below(scenario_.players);
  for (int seat = 0; table.start && seat < scenario_.players; ++seat) {
    if (seat == own_seat) continue;
    table.laureate = draw_laureate(lineage_);
    Genome& opponent = table.start->players[seat].side.genome.emplace(lineage_.hall[table.laureate].genome);
    if (!lineage_.random.chance(restyled_percent)) continue;
    has_roster(rules()) ? restyle(opponent, rules(), lineage_.random) : restyle(opponent, lineage_.random);
    table.laureate = -1;
  }
  for (Entrant* entrant : entrants) table.games.emplace_back()[own_seat] = entrant;
  return table;
}

void Contest::hold(std::span<Table> tables) {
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
    return referee_ ? referee_(world) : judge_game(game, std::move(world), table->horizon);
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
  lineage_.games += count(fixtures);
}

/// Where the last game is short of players, the first of the field play twice.
void Contest::meet_peers(std::vector<Entrant*> field) {
  scramble(field, lineage_.random);
  std::vector<Table> tables;
  for (int first = 0; first < count(field); first += scenario_.players) {
    if (first % table_size == 0) tables.push_back(lay_table(in_full));
    auto& seats = tables.back().games.emplace_back();
    for (int seat = 0; seat < scenario_.players; ++seat) seats[seat] = field[(first + seat) % count(field)];
  }
  hold(tables);
}

void Contest::meet_hall(std::vector<Entrant*> field) {
  scramble(field, lineage_.random);
  std::vector<Table> tables;
  for (int first = 0; first < count(field); first += table_size) {
    const auto entrants = std::span(field).subspan(first, std::min(table_size, count(field) - first));
    tables.push_back(against_hall(entrants, in_full));
  }
  hold(tables);
  for (const Table& table : tables) {
    if (table.laureate < 0) continue;
    int& toughness = lineage_.hall[table.laureate].toughness;
    toughness += (full_marks - table.mean - toughness) / 3;
  }
}

void Contest::examine(std::span<Entrant> entrants, int games, int horizon) {
  std::vector<Entrant*> field;
  for (Entrant& entrant : entrants) field.push_back(&entrant);
  std::vector<Table> tables;
  for (int game = 0; game < games; ++game) tables.push_back(against_hall(field, horizon));
  hold(tables);
}

void Contest::heat(std::vector<Entrant>& entrants, int games, int horizon, int survivors) {
  constexpr int rule_price = full_marks / 125;
  examine(entrants, games, horizon);
  for (Entrant& entrant : entrants) entrant.lead -= games * rule_price * count(entrant.genome.rules);
  std::ranges::stable_sort(entrants, std::greater{}, &Entrant::lead);
  entrants.resize(std::min(survivors, count(entrants)));
}

}  // namespace reeve::evolve
