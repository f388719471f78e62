#include "world/war/genome.hpp"

#include "base/spelling.hpp"

namespace reeve::war {

// clang-format off
std::vector<std::string> action_names() {
  return {
      "seize-location", "seize-metal", "attack-1", "attack-2", "attack-3", "attack-strongest-military",
      "attack-strongest-economy", "attack-weakest-military", "attack-weakest-economy", "harass-1",
      "harass-2", "harass-3", "harass-strongest-military", "harass-strongest-economy",
      "harass-weakest-military", "harass-weakest-economy", "make-worker", "make-tank", "make-air",
      "make-anti-air", "fortify-location", "fortify-resource", "fortify-city", "clear-queue",
      "raise-win-threshold", "lower-win-threshold", "reset-win-threshold", "raise-turns-threshold",
      "lower-turns-threshold", "reset-turns-threshold", "found-city", "nothing", "make-best",
      "assault", "make"};
}

std::vector<std::string> sense_names() {
  return {
      "economy-first", "economy-last", "military-first", "military-last", "attacked-by-1", "attacked-by-2",
      "attacked-by-3", "lost-harvester", "lost-plant", "lost-city", "lost-unit", "built-harvester",
      "built-plant", "built-city", "rich", "queue-long", "ending", "enemy-mostly-tanks", "enemy-mostly-air",
      "enemy-mostly-anti-air", "cities-first", "cities-last", "many-cities", "army-ready", "dominant",
      "outmatched", "no-income", "low-power", "worker-free", "expanding", "threatened", "army-full",
      "in-danger", "deposit-free", "site-free", "can-win", "can-attack", "can-harass", "locations-first",
      "locations-last", "can-expand", "enemy-near", "gatherer-wanted", "can-assault"};
}
// clang-format on

int mention(Genome& genome, std::string_view type) {
  if (!contains(genome.types, type)) genome.types.emplace_back(type);
  return static_cast<int>(std::ranges::find(genome.types, type) - genome.types.begin());
}

std::string word_for(const Genome& genome, Action action) {
  const int place = named_by(action);
  return place < 0 ? action_names()[static_cast<int>(action)] : "make:" + genome.types[place];
}

std::string word_for(const Rules& rules, const CommanderNotes::Step& step) {
  std::string word = action_names()[static_cast<int>(step.action)];
  if (step.type < 0) return word;
  const std::string& type = rules.units[step.type].name;
  return step.action == Action::make_named ? word + ":" + type : word + " (" + type + ")";
}

std::vector<std::string> conditions_of(const Genome& genome, const Genome::Rule& rule) {
  const std::vector<std::string> names = sense_names();
  std::vector<std::string> words;
  for (int sense = 0; sense < sense_kinds; ++sense) {
    if (has(rule.when, sense)) words.push_back(names[sense]);
    if (has(rule.unless, sense)) words.push_back("!" + names[sense]);
  }
  for (const Genome::Rule::Count& one : rule.counts) {
    words.push_back((one.enemy ? "enemy " : "") + genome.types[one.type] + (one.fewer ? " < " : " >= ") +
                    std::to_string(one.number));
  }
  return words;
}

Result<> check_genome(const Genome& genome) {
  const auto known = [&](Action action) {
    return action < Action::make_named || (named_by(action) >= 0 && named_by(action) < count(genome.types));
  };
  const auto sound = [&](const Genome::Rule::Count& one) {
    return one.type >= 0 && one.type < count(genome.types) && one.number >= 0 && one.number <= limits::units;
  };
  if (count(genome.types) > limits::kinds) return Error{"it names more unit types than the limit of 64"};
  std::vector<Gene> all(genes.begin(), genes.end());
  all.insert(all.end(), roster_genes.begin(), roster_genes.end());
  for (const Gene& gene : all) {
    if (genome.*gene.value >= gene.low && genome.*gene.value <= gene.high) continue;
    return Error{std::string(gene.name) + " must be from " + std::to_string(gene.low) + " to " +
                 std::to_string(gene.high)};
  }
  if (genome.whim < 0 || genome.whim > 100) return Error{"whim must be from 0 to 100"};
  if (!known(genome.fallback)) return Error{"the default action does not exist"};
  if (count(genome.rules) > most_rules)
    return Error{"it has more rules than the limit of " + std::to_string(most_rules)};
  for (const Genome::Rule& rule : genome.rules) {
    if ((rule.when | rule.unless) >> sense_kinds != 0) return Error{"a rule has a sense that does not exist"};
    if (rule.actions.empty() || count(rule.actions) > most_actions ||
        !std::ranges::all_of(rule.actions, known))
      return Error{"a rule needs from one to five actions that exist"};
    if (count(rule.counts) > most_counts || !std::ranges::all_of(rule.counts, sound))
      return Error{"a rule may have up to eight counts, of types that the genome names"};
  }
  return {};
}

Result<> check_genome(const Genome& genome, const Rules& rules) {
  std::vector<std::string> names;
  for (const UnitType& type : rules.units) names.push_back(type.name);
  for (const std::string& type : genome.types) {
    if (!contains(names, type))
      return Error{"the commander \"" + genome.name +
                   "\" names a type that these rules lack: " + unknown_name("unit", type, names)};
  }
  return check_genome(genome);
}

}  // namespace reeve::war
