#include "world/war/genome.hpp"

#include "base/util.hpp"
#include "reeve/rules.hpp"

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
      "lower-turns-threshold", "reset-turns-threshold", "found-city", "nothing"};
}

std::vector<std::string> sense_names() {
  return {
      "economy-first", "economy-last", "military-first", "military-last", "attacked-by-1", "attacked-by-2",
      "attacked-by-3", "lost-harvester", "lost-plant", "lost-city", "lost-unit", "built-harvester",
      "built-plant", "built-city", "rich", "queue-long", "ending", "enemy-mostly-tanks", "enemy-mostly-air",
      "enemy-mostly-anti-air", "cities-first", "cities-last", "many-cities", "army-ready", "dominant",
      "outmatched", "no-income", "low-power", "worker-free", "expanding", "threatened", "army-full",
      "in-danger", "deposit-free", "site-free", "can-win", "can-attack", "can-harass", "locations-first",
      "locations-last", "can-expand"};
}
// clang-format on

std::vector<std::string> conditions_of(const Genome::Rule& rule) {
  const std::vector<std::string> names = sense_names();
  std::vector<std::string> words;
  for (int sense = 0; sense < sense_kinds; ++sense) {
    if (has(rule.when, sense)) words.push_back(names[sense]);
    if (has(rule.unless, sense)) words.push_back("!" + names[sense]);
  }
  return words;
}

Result<> check_genome(const Genome& genome) {
  const auto known = [](Action action) { return static_cast<int>(action) < action_kinds; };
  for (const Gene& gene : genes) {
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
  }
  return {};
}

}  // namespace reeve::war
