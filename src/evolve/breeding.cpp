#include "evolve/breeding.hpp"

#include "base/util.hpp"
#include "world/land.hpp"
#include "world/war/genome.hpp"

namespace reeve::evolve {
namespace {

using war::Sense;

/// Each kind of action is about as likely as any other, however many codes it has. Between two players all
/// attacks are the same, as are all raids, so one of each stands for the rest.
int action_weight(Action action, const WarRules& rules, int players) {
  const auto builds = [&](Facility kind) { return rules.worker >= 0 && rules.of(kind).cost > 0; };
  const auto makes = [](int type) { return type >= 0 ? 12 : 0; };
  switch (action) {
    case Action::attack_weakest_military:
    case Action::harass_strongest_economy: return players > 2 ? 6 : 14;
    case Action::attack_3:
    case Action::harass_3: return players > 3 ? 2 : 0;
    case Action::seize_metal: return builds(Facility::harvester) ? 6 : 0;
    case Action::found_city: return builds(Facility::city) ? 8 : 0;
    case Action::make_worker: return makes(rules.worker) / 4;
    case Action::make_tank: return makes(rules.tank);
    case Action::make_air: return makes(rules.air) / 2;
    case Action::make_anti_air: return makes(rules.anti_air);
    case Action::fortify_city: return 3;
    case Action::nothing: return 0;
    default: return action < Action::attack_1 || action >= Action::make_worker ? 1 : players > 2 ? 2 : 0;
  }
}

/// Those that hold for one turn after an event, or name a seat, tell less than those of a lasting state.
int sense_weight(Sense sense, int players) {
  if (sense == Sense::attacked_by_2) return players > 2 ? 1 : 0;
  if (sense == Sense::attacked_by_3) return players > 3 ? 1 : 0;
  return (sense >= Sense::attacked_by_1 && sense <= Sense::built_city) || sense >= Sense::locations_first ? 1
                                                                                                          : 3;
}

/// A condition is 0 for none, or a sense that must hold, or one that must not.
constexpr int when(Sense sense) { return 1 + 2 * static_cast<int>(sense); }
constexpr int unless(Sense sense) { return 2 + 2 * static_cast<int>(sense); }

constexpr Set sense_bit(Sense sense) { return only(static_cast<int>(sense)); }

/// The places of a chromosome: the thresholds, the default action, and then the parts of each rule.
constexpr int fallback_place = count(war::genes);
constexpr int first_rule_place = fallback_place + 1;
constexpr int most_conditions = 5;
constexpr int used_part = 0;
constexpr int rank_part = 1;
constexpr int first_condition_part = 2;
constexpr int first_action_part = first_condition_part + most_conditions;
constexpr int rule_parts = first_action_part + war::most_actions;
constexpr int places = first_rule_place + longest_genome * rule_parts;
constexpr int rank_step = 10;
constexpr int blank = static_cast<int>(Action::nothing);
/// In place of an action: whatever the last rule has there. So a rule can make one change to the usual play.
constexpr int as_usual = war::action_kinds;

/// What the rule in one place of a chromosome tends to begin as, since only one in hundreds of wholly random
/// rules is of any use: a sense, others that may narrow it, and an action that has to do with it.
struct Cue {
  int percent = 0;  ///< Of new chromosomes that use it.
  std::array<int, most_conditions> conditions{};
  Action action = Action::nothing;
  bool saves = false;  ///< Metal that is spent on anything else would put off what it builds.
};
/// The most urgent come first. The last has no sense, and those beyond it are drawn blindly.
constexpr std::array cues{
    Cue{85, {when(Sense::no_income), unless(Sense::can_win)}, Action::seize_metal, true},
    Cue{25, {when(Sense::in_danger), unless(Sense::rich), when(Sense::threatened)}, Action::make_anti_air},
    Cue{85,
        {when(Sense::deposit_free), unless(Sense::rich), unless(Sense::threatened)},
        Action::seize_metal,
        true},
    Cue{85,
        {when(Sense::site_free), unless(Sense::expanding), unless(Sense::threatened),
         unless(Sense::military_last), unless(Sense::in_danger)},
        Action::found_city,
        true},
    Cue{65, {when(Sense::low_power), unless(Sense::worker_free)}, Action::make_worker},
    Cue{25, {when(Sense::enemy_mostly_air)}, Action::make_anti_air},
    Cue{25, {when(Sense::enemy_mostly_tanks), when(Sense::rich)}, Action::make_air},
    Cue{85, {when(Sense::ending), when(Sense::rich)}, Action::found_city},
    Cue{25,
        {when(Sense::can_attack), when(Sense::army_ready), when(Sense::rich)},
        Action::attack_weakest_military},
    Cue{25, {when(Sense::threatened), unless(Sense::dominant)}, Action::make_anti_air},
    Cue{25, {when(Sense::army_full), when(Sense::rich)}, Action::attack_weakest_military},
    Cue{25, {when(Sense::can_harass), when(Sense::army_ready)}, Action::harass_strongest_economy},
    Cue{25, {when(Sense::rich)}, Action::make_tank},
    Cue{25, {when(Sense::military_last)}, Action::make_anti_air},
    Cue{10}};
constexpr int last_cue = count(cues) - 1;
constexpr int last_rule_place = first_rule_place + last_cue * rule_parts;

/// What one place holds.
struct Locus {
  int low = 0;
  int high = 0;
  int stride = 0;  ///< How far a mutation moves a quantity; 0 for a choice.
};

Locus locus(int place) {
  if (place < fallback_place) {
    const war::Gene& gene = war::genes[place];
    return {gene.low, gene.high, std::max(1, gene.usual_high / 4)};
  }
  if (place == fallback_place) return {0, war::action_kinds - 1};
  const int part = (place - first_rule_place) % rule_parts;
  if (part == used_part) return {0, 1};
  if (part == rank_part) return {0, last_cue * rank_step, 3 * rank_step};
  return {0, part < first_action_part ? 2 * war::sense_kinds : as_usual};
}

Genome::Rule express_rule(std::span<const int> parts, std::span<const int> usual) {
  Genome::Rule rule;
  for (const int condition : parts.subspan(first_condition_part, most_conditions)) {
    const int sense = (condition - 1) / 2;
    if (condition != 0 && !has(rule.when | rule.unless, sense))
      (condition % 2 == 1 ? rule.when : rule.unless) |= only(sense);
  }
  for (int part = first_action_part; part < rule_parts; ++part) {
    const int action = parts[part] == as_usual ? usual[part] : parts[part];
    if (action != blank && action != as_usual) rule.actions.push_back(static_cast<Action>(action));
  }
  return rule;
}

}  // namespace

bool is_sound(const Chromosome& chromosome) {
  for (int place = 0; place < std::min(places, count(chromosome)); ++place) {
    if (chromosome[place] < locus(place).low || chromosome[place] > locus(place).high) return false;
  }
  return count(chromosome) == places;
}

Genome express(const Chromosome& chromosome) {
  Genome genome;
  for (int place = 0; place < fallback_place; ++place) genome.*war::genes[place].value = chromosome[place];
  genome.fallback = static_cast<Action>(chromosome[fallback_place]);
  std::vector<std::pair<int, int>> order;
  for (int place = first_rule_place; place < places; place += rule_parts) {
    const bool last = place == last_rule_place;
    if (last || chromosome[place + used_part] != 0)
      order.emplace_back(last ? locus(place + rank_part).high + 1 : chromosome[place + rank_part], place);
  }
  std::ranges::sort(order);
  const auto parts = [&](int place) { return std::span(chromosome).subspan(place, rule_parts); };
  for (const auto& [rank, place] : order) {
    Genome::Rule rule = express_rule(parts(place), parts(last_rule_place));
    if (!rule.actions.empty()) genome.rules.push_back(std::move(rule));
  }
  return genome;
}

Chromosome consensus(std::span<const Chromosome> population) {
  Chromosome common(places);
  std::vector<int> values(population.size());
  for (int place = 0; place < places; ++place) {
    std::ranges::transform(population, values.begin(), [&](const Chromosome& one) { return one[place]; });
    std::ranges::sort(values);
    const auto votes = [&](int value) { return std::ranges::equal_range(values, value).size(); };
    common[place] =
        locus(place).stride > 0 ? values[values.size() / 2] : *std::ranges::max_element(values, {}, votes);
  }
  return common;
}

Breeder::Breeder(const Rules& rules, int players, Random& random)
    : random_(random),
      longest_ending_(std::clamp(rules.war.turn_limit / 3, war::turns_gene.low, war::turns_gene.high)) {
  for (int code = 0; code < war::action_kinds; ++code) {
    const auto action = static_cast<Action>(code);
    actions_.insert(actions_.end(), action_weight(action, rules.war, players), action);
  }
  for (int sense = 0; sense < war::sense_kinds; ++sense)
    senses_.insert(senses_.end(), sense_weight(static_cast<Sense>(sense), players), sense);
}

int Breeder::any_action() { return static_cast<int>(actions_[random_.below(count(actions_))]); }

int Breeder::any_condition() {
  const auto sense = static_cast<Sense>(senses_[random_.below(count(senses_))]);
  return random_.chance(50) ? when(sense) : unless(sense);
}

int Breeder::draw(int place) {
  if (place < fallback_place) {
    // An end that begins in mid-game makes its rule so harmful that it dies out before the threshold can
    // fall.
    const war::Gene& gene = war::genes[place];
    return random_.between(gene.low,
                           gene.value == &Genome::turns_threshold ? longest_ending_ : gene.usual_high);
  }
  if (place == fallback_place) return any_action();
  const int rule = (place - first_rule_place) / rule_parts;
  const int part = (place - first_rule_place) % rule_parts;
  const bool blind = rule > last_cue;
  const Cue cue = cues[std::min(rule, last_cue)];
  if (part == used_part) return random_.chance(cue.percent) ? 1 : 0;
  if (part == rank_part) {
    const Locus ranks = locus(place);
    return blind ? random_.between(ranks.low, ranks.high)
                 : std::clamp(rule * rank_step + random_.between(-2 * rank_step, 2 * rank_step), ranks.low,
                              ranks.high);
  }
  if (part < first_action_part) {
    const bool first = part == first_condition_part;
    const int hint = cue.conditions[part - first_condition_part];
    if (rule == last_cue) return 0;
    if (hint != 0) return first || random_.chance(65) ? hint : 0;
    return first || random_.chance(5) ? any_condition() : 0;
  }
  const bool fits = cue.action != Action::nothing && contains(actions_, cue.action);
  if (fits && random_.chance(part == first_action_part ? 85 : 15)) return static_cast<int>(cue.action);
  if (rule != last_cue && random_.chance(cue.saves ? 80 : 65)) return cue.saves ? blank : as_usual;
  return any_action();
}

Chromosome Breeder::any_chromosome() {
  Chromosome chromosome(places);
  for (int place = 0; place < places; ++place) chromosome[place] = draw(place);
  return chromosome;
}

Chromosome Breeder::cross(const Chromosome& mother, const Chromosome& father) {
  Chromosome child = mother;
  // The parts of a rule work together, and so mostly come from one parent.
  for (int place = 0, fathers = 50; place < places; ++place) {
    if (place >= first_rule_place && (place - first_rule_place) % rule_parts == 0)
      fathers = random_.chance(50) ? 20 : 80;
    if (random_.chance(fathers)) child[place] = father[place];
  }
  return child;
}

void Breeder::mutate(Chromosome& chromosome) {
  constexpr int quantity_percent = 8;
  constexpr int choice_percent = 1;
  for (int place = 0; place < places; ++place) {
    const auto [low, high, stride] = locus(place);
    if (!random_.chance(stride > 0 ? quantity_percent : choice_percent)) continue;
    chromosome[place] = stride > 0
                            ? std::clamp(chromosome[place] + random_.between(-stride, stride), low, high)
                            : draw(place);
  }
}

void Breeder::restyle(Genome& genome) {
  const auto give_up = [&](Action first, Action last) {
    for (Genome::Rule& rule : genome.rules)
      std::erase_if(rule.actions, [&](Action action) { return action >= first && action <= last; });
    std::erase_if(genome.rules, [](const Genome::Rule& rule) { return rule.actions.empty(); });
    if (genome.fallback >= first && genome.fallback <= last) genome.fallback = Action::seize_metal;
  };
  genome.win_threshold = random_.between(war::win_gene.low, war::win_gene.high);
  const int style = random_.below(8);
  if (style == 0) give_up(Action::found_city, Action::found_city);
  if (style == 1) give_up(Action::attack_1, Action::attack_weakest_economy);
  if (style == 2) give_up(Action::make_tank, Action::make_air);
  for (Genome::Rule& rule : genome.rules) {
    if (style == 3 && contains(rule.actions, Action::found_city))
      rule.unless &= sense_bit(Sense::expanding) | sense_bit(Sense::threatened);
  }
  if (style < 5) return;
  // One that never strikes can win only by the count of cities.
  give_up(Action::attack_1, Action::harass_weakest_economy);
  genome.rules.insert(genome.rules.begin(), {sense_bit(Sense::ending) | sense_bit(Sense::rich),
                                             sense_bit(Sense::in_danger),
                                             {Action::found_city, Action::found_city}});
}

void keep_rules(Genome& genome, Set kept) {
  for (int rule = count(genome.rules) - 1; rule >= 0; --rule) {
    if (!has(kept, rule)) genome.rules.erase(genome.rules.begin() + rule);
  }
}

}  // namespace reeve::evolve
