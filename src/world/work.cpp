#include "world/work.hpp"

#include <tuple>

#include "base/util.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

void stop(Unit& unit) {
  unit.job = -1;
  unit.progress = 0;
}

/// One turn for units that share a tile and a job.
void advance(World& world, std::span<Unit* const> gang, bool in_city, Events& events) {
  const Unit& first = *gang.front();
  const int job = first.job;
  if (!can_work(world, first, first.tile, job, in_city)) {
    for (Unit* unit : gang) stop(*unit);
    return;
  }
  std::int64_t done = 0;
  for (Unit* unit : gang) {
    if (unit->spent < full_moves(world, *unit)) unit->progress += world.rules.units[unit->type].work;
    done += unit->progress;
  }
  Land& land = world.land[first.tile];
  if (done < world.rules.jobs[job].work[land.terrain]) return;
  land = worked_over(world.rules, land, world.rules.jobs[job], std::ranges::all_of(gang, &Unit::automated));
  Tally& tally = world.players[first.owner].tally;
  ++tally.jobs[job];
  add_yields(tally.yields, world.rules.jobs[job].gives);
  add_yields(tally.yields, world.rules.jobs[job].price, -1);
  events.push_back({.what = Happening::finished_job, .unit = first.id, .tile = first.tile, .value = job});
  for (Unit* unit : gang) {
    stop(*unit);
    if (const std::optional<int> left = charges_of(world.rules, *unit))
      unit->charges = std::max(0, *left - world.rules.jobs[job].charges);
  }
}

void retire_spent(World& world, Events& events) {
  const auto is_spent = [](const Unit& unit) { return unit.charges == 0; };
  for (const Unit& unit : world.units) {
    if (is_spent(unit)) events.push_back({.what = Happening::disbanded, .unit = unit.id, .tile = unit.tile});
  }
  std::erase_if(world.units, is_spent);
}

}  // namespace

Result<> can_work(const World& world, const Unit& unit, Tile tile, int job, bool own_city) {
  const Rules& rules = world.rules;
  if (job < 0 || job >= count(rules.jobs)) return Error{"the rules have no job " + std::to_string(job)};
  const Job& asked = rules.jobs[job];
  const UnitType& type = rules.units[unit.type];
  const Land& land = world.land[tile];
  const auto refused = [&](const std::string& cause) { return Error{"\"" + asked.name + "\" " + cause}; };
  if (type.work == 0 || !has(type.jobs, job)) return refused("is no job for a " + type.name);
  if (is_foreign(world, unit.owner, land.owner)) return refused("cannot be done on foreign land");
  if (!job_fits(rules, land, asked, situation_of(world, tile, world.players[unit.owner].traits, own_city))) {
    return refused("cannot be done on the " + rules.terrains[land.terrain].name + " at " + to_text(tile) +
                   " as it is");
  }
  if (!has_source(world, tile, asked)) return refused("has no source beside " + to_text(tile));
  if (!is_apart(world, tile, asked)) return refused("is ruled out by what stands beside " + to_text(tile));
  if (charges_of(rules, unit).value_or(asked.charges) < asked.charges)
    return refused("takes more charges than it has");
  return {};
}

Result<> begin_job(World& world, const Ground& ground, Unit& unit, int job, Events& events) {
  REEVE_TRY(can_work(world, unit, unit.tile, job, ground.own_city(world.grid.index(unit.tile))));
  if (unit.job == job) return {};
  unit.job = job;
  unit.progress = 0;
  events.push_back({.what = Happening::began_job, .unit = unit.id, .tile = unit.tile, .value = job});
  return {};
}

Set improvements(const Rules& rules) {
  Set built = 0;
  for (const Job& job : rules.jobs) built |= job.builds;
  for (const Feature& feature : rules.features)
    built |= feature.grows_into >= 0 ? only(feature.grows_into) : 0;
  return built & ~road_features(rules);
}

Land worked_over(const Rules& rules, const Land& land, const Job& job, bool automated) {
  Land after = after_job(rules, land, job);
  const Set built = improvements(rules);
  if (after.terrain == land.terrain && ((after.features ^ land.features) & built) == 0) return after;
  if (!automated) after.maker = Maker::player;
  if (automated && land.maker == Maker::unknown && (land.features & built) == 0)
    after.maker = Maker::automation;
  return after;
}

void run_work(World& world, Events& events) {
  std::vector<Unit*> busy;
  for (Unit& unit : world.units) {
    if (unit.job >= 0) busy.push_back(&unit);
  }
  std::ranges::sort(busy, {}, [](const Unit* unit) { return std::tuple(unit->tile, unit->job, unit->id); });
  std::vector<Tile> cities;
  cities.reserve(world.cities.size());
  for (const City& city : world.cities) cities.push_back(city.tile);
  std::ranges::sort(cities);
  for (auto first = busy.begin(); first != busy.end();) {
    const auto elsewhere = [&](const Unit* unit) {
      return unit->tile != (*first)->tile || unit->job != (*first)->job;
    };
    const auto last = std::find_if(first, busy.end(), elsewhere);
    advance(world, {first, last}, std::ranges::binary_search(cities, (*first)->tile), events);
    first = last;
  }
  if (!busy.empty()) retire_spent(world, events);
}

}  // namespace reeve
