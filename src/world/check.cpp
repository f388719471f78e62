#include "world/check.hpp"

#include "base/util.hpp"
#include "world/fields/checker.hpp"
#include "world/ground/gait.hpp"
#include "world/movement.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

Result<> known_features(const Rules& rules, Set features) {
  if (count(rules.features) == limits::kinds || features >> count(rules.features) == 0) return {};
  return Error{"it has a feature that the rules do not"};
}

/// Says in what a fault was found.
Result<> in(const std::string& what, const Result<>& outcome) {
  return outcome ? outcome : Error{what + ": " + outcome.error().cause};
}

Result<> check_job(const Rules& rules, const Job& job) {
  const int terrains = count(rules.terrains);
  REEVE_TRY(check_range("the length of work", count(job.work), terrains, terrains));
  if (!job.becomes.empty())
    REEVE_TRY(check_range("the length of becomes", count(job.becomes), terrains, terrains));
  for (const int work : job.work) REEVE_TRY(check_range("work", work, 0, 1'000'000));
  for (const int terrain : job.becomes) REEVE_TRY(check_range("becomes", terrain, -1, terrains - 1));
  return known_features(rules, job.builds);
}

Result<> check_movement(const Rules& rules) {
  for (int type = 0; type < count(rules.units); ++type)
    REEVE_TRY(in(rules.units[type].name, check_size(rules, type)));
  for (const Feature& feature : rules.features) REEVE_TRY(in(feature.name, check_dock(rules, feature)));
  REEVE_TRY(check_range("the number of kinds of edge", count(rules.edges), 0, limits::edge_kinds));
  REEVE_TRY(check_range("the number of classes of stacking", count(rules.stacks), 0, limits::stacks));
  for (const Feature& feature : rules.features)
    REEVE_TRY(in(feature.name, check_range("move", feature.move, 0, 255)));
  for (const EdgeKind& edge : rules.edges) REEVE_TRY(in(edge.name, check_range("move", edge.move, 0, 255)));
  for (const Speed& speed : rules.speeds) {
    REEVE_TRY(check_range("a speed's moves", speed.moves, -100, 100));
    REEVE_TRY(check_range("the length of a speed's move", count(speed.move), 0, count(rules.terrains)));
    REEVE_TRY(check_range("the length of a speed's step", count(speed.step), 0, count(rules.features)));
    for (const int move : speed.move) REEVE_TRY(check_range("a speed's move", move, 0, 255));
    for (const int step : speed.step) REEVE_TRY(check_range("a speed's step", step, -1, 1000));
  }
  Set classed = 0;
  for (const StackClass& stack : rules.stacks) {
    REEVE_TRY(check_range("a stack's most", stack.most, 1, 1000));
    if ((std::exchange(classed, classed | stack.units) & stack.units) != 0)
      return Error{"a unit type is in two classes of stacking"};
  }
  return check_range("the zones' control", static_cast<int>(rules.zones.control), 0,
                     static_cast<int>(Control::bars));
}

Result<> check_economy(const Rules& rules) {
  REEVE_TRY(check_range("the number of resources", count(rules.resources), 0, limits::resources));
  for (const Feature& feature : rules.features) {
    REEVE_TRY(in(feature.name, check_range("grows_into", feature.grows_into, -1, count(rules.features) - 1)));
    const int least = feature.grows_into >= 0 ? 1 : 0;
    REEVE_TRY(in(feature.name, check_range("grows_after", feature.grows_after, least, longest_growth)));
  }
  for (const Effect& effect : rules.effects)
    REEVE_TRY(check_range("an effect's per", effect.beside.per, 1, 8));
  for (const Job& job : rules.jobs)
    REEVE_TRY(in(job.name, check_range("charges", job.charges, 0, most_charges)));
  for (const UnitType& type : rules.units)
    REEVE_TRY(in(type.name, check_range("charges", type.charges, 0, most_charges)));
  for (const int radius : {rules.borders.first_radius_squared, rules.borders.radius_squared})
    REEVE_TRY(check_range("a border's radius_squared", radius, 0, limits::city_radius_squared));
  for (const int price : rules.borders.prices)
    REEVE_TRY(check_range("a border's price", price, 1, 10'000'000));
  REEVE_TRY(check_range("a border's culture", rules.borders.culture, 0, 1'000'000));
  REEVE_TRY(
      check_range("the length of per_city_with", count(rules.mood.per_city_with), 0, count(rules.traits)));
  REEVE_TRY(check_range("the mood's slow_percent", rules.mood.slow_percent, 0, 100));
  return check_range("the mood's yield", rules.mood.yield, -1, count(rules.yields) - 1);
}

/// What no one field shows.
Result<> check_relations(const World& world) {
  std::vector<Tile> tiles;
  for (const City& city : world.cities) tiles.push_back(city.tile);
  std::ranges::sort(tiles);
  if (const auto shared = std::ranges::adjacent_find(tiles); shared != tiles.end())
    return Error{"two cities stand at " + to_text(*shared)};
  for (int seat = 0; seat < count(world.players); ++seat) {
    const Player& player = world.players[seat];
    const std::string name = "player " + std::to_string(seat);
    if (player.scouts) REEVE_TRY(in(name, check(*player.scouts)));
    if (!has_war(world.rules)) continue;

    for (const Produce& order : player.side.queue) {
      const City* city = world.find(order.city);
      if (city == nullptr || city->owner != seat)
        return Error{name + ": its queue has a city that is not its own"};
    }
  }
  return {};
}

}  // namespace

Result<> check_size(const Rules& rules, int type) {
  const UnitType& kind = rules.units[type];
  REEVE_TRY(check_range("size", kind.size, 1, limits::unit_type_size));
  if (kind.size == 1) return {};
  if (has(rules.village.units, type))
    return Error{"a villager's size must be 1, since it works from the tile beside a thing"};
  if (kind.carries > 0)
    return Error{
        "a ferry's size must be 1, since its passengers get on and off at the tile that it stands on"};
  return {};
}

Result<> check_dock(const Rules& rules, const Feature& feature) {
  REEVE_TRY(check_range("dock", feature.dock, 0, longest_stay));
  if (feature.dock == 0) return {};
  if (!is_crowded(rules))
    return Error{"a dock needs stacking = false or a [[stack]], or nobody would have to queue"};
  if (feature.blocks || !feature.stop) return Error{"a dock must let units stop on its tile"};
  return {};
}

Result<> check_rules(const Rules& rules) {
  REEVE_TRY(check_range("the number of yields", count(rules.yields), 0, limits::yields));
  REEVE_TRY(check_range("the number of terrains", count(rules.terrains), 1, limits::kinds));
  REEVE_TRY(check_range("the number of features", count(rules.features), 0, limits::kinds));
  REEVE_TRY(check_range("the number of jobs", count(rules.jobs), 0, limits::kinds));
  REEVE_TRY(check_range("the number of traits", count(rules.traits), 0, limits::kinds));
  REEVE_TRY(check_range("the number of unit types", count(rules.units), 0, limits::kinds));
  REEVE_TRY(check_range("fragments", rules.fragments, 1, 1000));
  REEVE_TRY(
      check_range("the cities' radius_squared", rules.cities.radius_squared, 0, limits::city_radius_squared));
  REEVE_TRY(check_range("the cities' food", rules.cities.food, -1, count(rules.yields) - 1));
  REEVE_TRY(check_range("the length of the cities' granary", count(rules.cities.granary), 1, 1000));
  REEVE_TRY(check_range("the cities' build_turns", rules.cities.build_turns, 1, 1000));
  for (const int food : rules.cities.granary)
    REEVE_TRY(check_range("the cities' granary", food, 1, 100'000'000));
  for (const Terrain& terrain : rules.terrains)
    REEVE_TRY(in(terrain.name, check_range("move", terrain.move, 1, 255)));
  for (const UnitType& type : rules.units) REEVE_TRY(in(type.name, check_range("moves", type.moves, 0, 100)));
  for (const Job& job : rules.jobs) REEVE_TRY(in(job.name, check_job(rules, job)));
  REEVE_TRY(check_movement(rules));
  REEVE_TRY(check_economy(rules));
  REEVE_TRY(check_village_rules(rules));
  REEVE_TRY(war::check_war_rules(rules));
  return known_features(rules, rules.cities.features);
}

Result<> check(const World& world) {
  REEVE_TRY(in("rules", check_rules(world.rules)));
  REEVE_TRY(check_fields(world, [](Fields& form, World& all) {
    header_fields(form, all);
    world_fields(form, all);
  }));
  REEVE_TRY(check_areas(world));
  return check_relations(world);
}

}  // namespace reeve
