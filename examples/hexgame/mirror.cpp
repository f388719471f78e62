#include "mirror.hpp"

#include <algorithm>
#include <stdexcept>

namespace hexgame {
namespace {

using namespace reeve;

void require(const auto& result) {
  if (!result) throw std::runtime_error(result.error().message());
}

Grid grid_of(const Json& game) {
  const Result<Grid> grid = Grid::create({game["width"], game["height"], Layout::hex_odd_rows});
  require(grid);
  return *grid;
}

}  // namespace

Mirror::Mirror(const Json& start, Effort effort)
    : world(translate_rules(start["rules"]), grid_of(start["rules"])),
      game_(start["rules"]),
      extras_(world.grid.size()) {
  world.step_cost = step_cost(game_, world);
  WorkerPolicy& policy = world.players[0].workers;
  policy.effort = effort;
  policy.weights = world.rules.weights();
  policy.replace = true;  // Nobody else builds.
  for (int index = 0; index < world.grid.size(); ++index) {
    const Json& tile = start["tiles"][index];
    set_tile(index, tile);
    // The game numbers the sides as Reeve does.
    for (const auto [next, side] : world.grid.neighbours(world.grid.tile(index))) {
      if (has(tile["rivers"].get<Set>(), side))
        require(set_edges(world, world.grid.tile(index), next, river));
    }
  }
  require(check(world));
}

void Mirror::set_tile(int index, const Json& tile) {
  Land& land = world.land[index];
  land.terrain =
      static_cast<std::uint8_t>(named(world.rules.terrains, terrain_name(tile["terrain"], tile["hill"])));
  land.features = 0;
  for (const char* kind : {"cover", "resource", "improvement"})
    land.features |= tile[kind].is_null() ? 0 : feature(world.rules, kind, tile[kind]);
  for (const char* kind : {"fresh", "pillaged", "road"})
    land.features |= tile[kind].get<bool>() ? feature(world.rules, kind) : 0;
  land.owner = tile["city"].is_null() ? -1 : 0;
  extras_[index] = {tile["city"].is_null() ? -1 : tile["city"].get<int>(), tile["done"]};
}

void Mirror::set_cities(const Json& cities) {
  const Json& borders = game_["borders"];
  for (std::int64_t number = 0; const Json& real : cities) {
    City& city = world.put(CityId{number++});
    city.tile = world.grid.tile(real["tile"]);
    city.size = real["size"];
    city.food = real["food"];
    city.culture = real["culture"];
    city.claims = real["claimed"];
    city.culture_rate = borders["culture"].get<int>() + world.turn / borders["more_every"].get<int>();
    city.worked.clear();
    for (const int index : real["worked"]) city.worked.push_back(world.grid.tile(index));
    city.land.clear();
  }
  for (int index = 0; index < world.grid.size(); ++index) {
    if (extras_[index].city < 0) continue;
    City& owner = world.cities[extras_[index].city];
    if (owner.tile != world.grid.tile(index)) owner.land.push_back(world.grid.tile(index));
  }
}

void Mirror::set_units(const Json& units) {
  std::erase_if(world.units, [&](const Unit& unit) {
    return std::ranges::none_of(units, [&](const Json& real) { return real["id"] == unit.id.value; });
  });
  for (const Json& real : units) {
    Unit& unit = world.put(UnitId{real["id"].get<std::int64_t>()});
    unit.type = real["kind"] == "worker" ? worker : settler;
    unit.tile = world.grid.tile(real["tile"]);
    unit.spent = game_["moves"].get<int>() - real["moves"].get<int>();
    if (!real["charges"].is_null()) unit.charges = real["charges"];
    const Land& land = world.land[unit.tile];
    const auto is_its_job = [&](const Job& job) {
      return real["job"] == order_name(job) && (land.features & job.when.with) == job.when.with &&
             job.when.owned != (land.owner < 0);
    };
    const auto job = std::ranges::find_if(world.rules.jobs, is_its_job);
    unit.job = job == world.rules.jobs.end() ? -1 : static_cast<int>(job - world.rules.jobs.begin());
    unit.progress = unit.job < 0 ? 0 : extras_[world.grid.index(unit.tile)].done;
  }
}

void Mirror::update(const Json& turn) {
  world.turn = turn["turn"];
  Player& player = world.players[0];
  for (int tech = 0; tech < std::ssize(world.rules.traits); ++tech)
    player.traits |= world.rules.traits[tech].from_turn <= world.turn ? only(tech) : 0;
  player.workers.horizon = std::clamp(game_["turns"].get<int>() - world.turn + 1, 1, limits::horizon);
  for (const Json& tile : turn["tiles"]) set_tile(tile["tile"], tile);
  set_cities(turn["cities"]);
  set_units(turn["units"]);
}

}  // namespace hexgame
