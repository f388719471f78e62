#include "insight.hpp"

#include <fmt/format.h>

#include "base/util.hpp"
#include "cli/command.hpp"
#include "draw/routes.hpp"
#include "orders.hpp"

namespace reeve::view {
namespace {

std::vector<Tile> whole_route(draw::Routes& routes, const World& world, const Unit& unit) {
  std::vector<Tile> route = routes.of(unit);
  if (route.empty() || unit.automated || unit.patrols) return route;
  Budget budget{200'000};
  Unit ghost{.owner = unit.owner, .type = unit.type};
  auto task = std::ranges::find(unit.tasks, *draw::goal_of(world, unit), &Task::tile);
  for (; task != unit.tasks.end(); ++task) {
    ghost.tile = route.back();
    const std::vector<Tile>& leg = routes.search(ghost, task->tile, budget).tiles;
    if (!leg.empty()) route.insert(route.end(), leg.begin() + 1, leg.end());
  }
  return route;
}

Path run_probe(Facts& facts, const World& world, const CostMap& map, const Probe& probe) {
  const UnitType& type = world.rules.units[probe.type];
  const Movement movement{.per_turn = straight_step * std::max(1, type.moves)};
  Pathfinder finder;
  const double start = cli::cpu_milliseconds();
  Path path = finder.find(map, probe.from, probe.to,
                          {.nearest = true, .straight = true, .list_visited = true, .movement = movement});
  facts.heading("Path of a " + type.name);
  facts.row("Status", name(path.status));
  if (!map.walkable(probe.from)) facts.sentence("It cannot stand where the path starts.");
  if (path.status == Status::partial)
    facts.sentence("No way leads to the flag, so it goes as near as it can.");
  if (path.tiles.empty()) return path;
  facts.row("Steps", std::to_string(path.tiles.size() - 1));
  facts.row("Cost", fmt::format("{:.2f} moves", static_cast<double>(path.cost) / straight_step));
  facts.row("Turns", std::to_string(path.turn_ends.size()));
  facts.row("Visited",
            fmt::format("{} tiles in {:.2f} ms", path.visited.size(), cli::cpu_milliseconds() - start));
  return path;
}

void explain_group(Facts& facts, const World& world, const std::vector<const Unit*>& units) {
  facts.heading(fmt::format("{} units", units.size()), draw::player_colour(units.front()->owner));
  for (int type = 0; type < count(world.rules.units); ++type) {
    if (const auto number = std::ranges::count(units, type, &Unit::type); number > 0)
      facts.row(world.rules.units[type].name, std::to_string(number));
  }
}

}  // namespace

Insight study(const World& world, const Question& question) {
  Insight insight;
  draw::Routes routes(world);
  if (const std::optional<Probe>& probe = question.probe) {
    insight.probe = std::make_shared<Path>(
        run_probe(insight.facts, world, routes.map(question.player, probe->type), *probe));
    return insight;
  }
  std::vector<const Unit*> units;
  for (const UnitId id : question.units) {
    if (const Unit* unit = world.find(id)) units.push_back(unit);
  }
  constexpr int most_routes = 200;
  for (const Unit* unit : std::span(units).first(std::min(count(units), most_routes)))
    insight.routes.push_back(whole_route(routes, world, *unit));
  if (units.size() > 1) {
    explain_group(insight.facts, world, units);
  } else if (units.size() == 1) {
    const Unit& unit = *units.front();
    explain_unit(insight.facts, world, unit);
    if (draw::is_fleet(world) && unit.owner == question.player) insight.range = Helm(world, unit).in_range();
  } else if (question.tile) {
    explain_tile(insight.facts, world, *question.tile, question.player);
  } else {
    explain_players(insight.facts, world);
  }
  return insight;
}

}  // namespace reeve::view
