// Resources, borders and what a whole empire gains and pays, as lines of the inspector.
#include "base/util.hpp"
#include "explain/facts.hpp"
#include "world/borders.hpp"
#include "world/cities.hpp"
#include "world/citizens.hpp"
#include "world/estate.hpp"
#include "world/names.hpp"

namespace reeve {
namespace {

void yields_row(Facts& facts, const char* label, const Rules& rules, const Yields& yields) {
  if (yields != Yields{}) facts.row(label, yields_text(rules, yields));
}

std::string mood_text(const MoodRules& rules, int mood) {
  const int percent = growth_percent(rules, mood);
  if (percent == 100) return std::to_string(mood);
  return percent == 0 ? filled("{}: no city grows", mood) : filled("{}: cities grow at {}%", mood, percent);
}

}  // namespace

void explain_estate(Facts& facts, const Rules& rules, const Estate& estate) {
  std::string copies;
  for (int i = 0; i < count(rules.resources); ++i) {
    if (estate.copies[i] > 0) append_word(copies, filled("{} {}", estate.copies[i], rules.resources[i].name));
  }
  if (!rules.resources.empty()) facts.row("Resources", copies.empty() ? "none" : copies);
  yields_row(facts, "They give", rules, estate.resources);
  yields_row(facts, "Links earn", rules, estate.links);
  yields_row(facts, "Upkeep", rules, estate.upkeep);
  if (rules.mood.yield >= 0) facts.row("Mood", mood_text(rules.mood, estate.mood));
}

void explain_prospects(Facts& facts, const World& world, int player) {
  const std::vector<int> turns = trait_turns(world, player);
  std::string coming;
  for (int trait = 0; trait < count(turns); ++trait) {
    if (turns[trait] > world.turn && turns[trait] != never_gained)
      append_word(coming, filled("{} on turn {}", world.rules.traits[trait].name, turns[trait]));
  }
  if (!coming.empty()) facts.row("Expects", coming);
}

void explain_border(Facts& facts, const World& world, const City& city) {
  if (!city.land.empty()) facts.row("Land", filled("{} tiles", city.land.size() + 1));
  const std::vector<Claim> claims = coming_claims(world, city, limits::horizon);
  if (!claims.empty())
    facts.row("Claims", filled("{} on turn {}", to_text(claims[0].tile), world.turn + claims[0].turn));
}

void explain_holding(Facts& facts, const World& world, Tile tile, int player) {
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  const bool town = city_at(world, tile) != nullptr;
  const Situation situation =
      situation_of(world, tile, world.players[land.owner >= 0 ? land.owner : player].traits, town);
  for (const City& city : world.cities) {
    if (contains(city.land, tile)) facts.row("Land of", name_of(city));
  }
  if (situation.fresh) facts.row("Water", "fresh");
  for_each_in(resources_of(rules, land, situation), [&](int index) {
    const Resource& resource = rules.resources[index];
    facts.row("Resource", resource.name + (resource.linked ? ", while a road joins it to the capital" : ""));
  });
  if (!town) yields_row(facts, "Upkeep", rules, upkeep_of(rules, land));
  if (const int growing = growing_feature(rules, land); growing >= 0) {
    const Feature& feature = rules.features[growing];
    facts.bar("To " + rules.features[feature.grows_into].name, land.use, feature.grows_after);
  }
}

std::string job_terms(const World& world, Tile tile, const Job& job, Set traits) {
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  const Land after = after_job(rules, land, job);
  const Situation situation = situation_of(world, tile, traits, false);
  std::string terms;
  for_each_in(resources_of(rules, after, situation) & ~resources_of(rules, land, situation),
              [&](int resource) { terms += "; brings " + rules.resources[resource].name; });
  Yields once = job.gives;
  add_yields(once, job.price, -1);
  if (once != Yields{}) terms += "; " + yields_text(rules, once, true) + " once";
  Yields upkeep = upkeep_of(rules, after);
  add_yields(upkeep, upkeep_of(rules, land), -1);
  if (upkeep != Yields{}) terms += "; " + yields_text(rules, upkeep, true) + " of upkeep";
  if (!has_source(world, tile, job)) terms += "; no source is near";
  if (!is_apart(world, tile, job)) terms += "; a neighbour rules it out";
  return terms;
}

}  // namespace reeve
