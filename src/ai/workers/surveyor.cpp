#include "ai/workers/surveyor.hpp"

#include "ai/workers/contests.hpp"
#include "base/disjoint_sets.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"

namespace reeve {
namespace {

Yields in_fine(Yields weights) {
  for (int& weight : weights) weight *= fine;
  return weights;
}

/// The rules' weights, each raised by as much as its yield falls short of an even share of the output. They
/// shift with each job, so they are safe only where the charter keeps jobs from alternating.
Yields balanced_weights(const World& world, int player) {
  const int kinds = count(world.rules.yields);
  Yields weights = in_fine(world.rules.weights());
  std::array<Worth, limits::yields> output{};
  Worth total = 0;
  for (const City& city : world.cities) {
    const Yields yields = city.owner == player ? city_yield(world, city) : Yields{};
    for (int i = 0; i < kinds; ++i) {
      output[i] += std::max<Worth>(0, Worth{yields[i]} * weights[i]);
      total += std::max<Worth>(0, Worth{yields[i]} * weights[i]);
    }
  }
  for (int i = 0; i < kinds && total > 0; ++i) {
    const Worth shortfall = std::max<Worth>(0, total - output[i] * kinds);
    weights[i] += static_cast<int>(weights[i] * (shortfall * 100 / total) / 100);
  }
  return weights;
}

Set types_of(std::span<const Worker> workers) {
  Set types = 0;
  for (const Worker& worker : workers) types |= only(worker.real->type);
  return types;
}

}  // namespace

Surveyor::Surveyor(Crew& crew)
    : crew_(crew),
      gait_(crew.ground.gait_of_any(types_of(crew.workers))),

      weights_(crew.policy.weights || !crew.charter.plain()
                   ? in_fine(yield_weights(crew.world, crew.ground.player()))
                   : balanced_weights(crew.world, crew.ground.player())),
      states_(crew.world, crew.ground.player(), crew.charter, gait_, weights_),
      copies_(crew.charter.copies(states_.eras().back().traits)),
      site_of_(crew.world.grid, -1),
      taken_(crew.world.grid) {
  for (const City& city : crew.world.cities) {
    taken_[city.tile] = 1;
    for (const Tile tile : city.worked) taken_[tile] = 1;
  }
}

District Surveyor::district(std::span<const City* const> cities, std::span<Worker* const> workers,
                            int extent) {
  const World& world = crew_.world;
  const Worth unit = std::max(fine, std::ranges::max(weights_));
  District made{world,      states_, crew_.policy.horizon, unit, unit * crew_.policy.steadiness,
                gait_.most, weights_};
  made.copies = copies_;
  std::vector<int> seeds;
  for (const Worker* worker : workers) seeds.push_back(world.grid.index(worker->real->tile));
  for (const City* city : cities) seeds.push_back(world.grid.index(city->tile));
  add_sites(made, seeds, extent);
  join_sites(made);
  add_towns(made, cities);
  for (WorkSite& site : made.sites) {
    if (site.state == LandStates::none) site.state = states_.of(world.grid.tile(site.index), nullptr);
  }
  if (states_.sociable()) introduce(made);
  for (Town& town : made.towns) town.settle(states_);
  for (const RoadTile& road : crew_.notes.roads) {
    if (site_of_[road.tile] >= 0) made.sites[site_of_[road.tile]].link_worth = road.worth;
  }
  for (Worker* worker : workers) add_worker(made, *worker);
  add_promises(made, workers);
  mark_reach(made);
  for (const WorkSite& site : made.sites) site_of_[site.index] = -1;
  return made;
}

void Surveyor::add_sites(District& district, std::span<const int> seeds, int extent) {
  std::vector<WorkSite>& sites = district.sites;
  const auto add = [&](int tile) {
    if (site_of_[tile] >= 0) return;
    site_of_[tile] = static_cast<std::int16_t>(sites.size());
    sites.push_back({.index = tile});
  };
  sites.reserve(extent + 8);
  for (const int seed : seeds) add(seed);
  for (int i = 0; i < count(sites) && count(sites) < extent; ++i) {
    crew_.ground.adjacency().around(sites[i].index, [&](int next, bool) {
      if (site_of_[next] < 0 && crew_.ground.clear(gait_, next)) add(next);
    });
  }
}

std::int16_t Surveyor::toll(int from, int to, bool diagonal) const {
  const World& world = crew_.world;
  const int cost = step_cost(world, gait_, world.grid.tile(from), world.grid.tile(to), diagonal);
  if (cost == no_step) return WorkSite::parted;
  return static_cast<std::int16_t>(std::clamp(cost - gait_.cost(world.land[from], world.land[to], diagonal),
                                              1 - WorkSite::parted, WorkSite::parted - 1));
}

void Surveyor::join_sites(District& district) const {
  const std::vector<Job>& jobs = crew_.world.rules.jobs;
  const Set thirsty = set_where(jobs, [](const Job& job) { return job.near.needed(); });
  const Set aloof = set_where(jobs, &Job::apart);
  for (WorkSite& site : district.sites) {
    site.watered = ~thirsty;

    crew_.ground.adjacency().around(site.index, [&](int next, bool diagonal) {
      if (site_of_[next] >= 0) {
        if (has_tolls(crew_.world, gait_)) site.tolls[site.degree] = toll(site.index, next, diagonal);
        site.neighbours[site.degree++] = site_of_[next];
        site.sides += diagonal ? 0 : 1;
        return;
      }
      for_each_in(aloof, [&](int job) {
        site.repelled |= (crew_.world.land[next].features & jobs[job].apart) != 0 ? only(job) : 0;
      });
      for_each_in(~site.watered, [&](int job) {
        const Source& source = jobs[job].near;
        if ((source.diagonal || !diagonal) && is_source(source, crew_.world.land[next]))
          site.watered |= only(job);
      });
    });
  }
}

/// The nearest first, and its own last. Where they are too many, it leaves out those that yield least.
std::vector<Tile> Surveyor::land_of(const City& city, CityRadius& radius) const {
  const World& world = crew_.world;
  const std::span<const Tile> around = radius.around(city.tile);
  std::vector<Tile> tiles(around.begin(), around.end());
  if (count(tiles) > most_plots) {
    std::erase_if(tiles, [&](Tile tile) { return !may_harvest(world, city, tile); });
    std::ranges::stable_sort(tiles, std::greater{}, [&](Tile tile) {
      return std::pair(contains(city.worked, tile),
                       worth_of(land_yield(world.rules, world.land[tile]), weights_));
    });
    tiles.resize(std::min(count(tiles), most_plots));
  }
  tiles.push_back(city.tile);
  return tiles;
}

void Surveyor::give(District& district, int town, Claim claim) {
  const int state = states_.of(claim.tile, district.towns[town].city, claim.turn);
  const int place = district.towns[town].add({claim.tile, state, claim.turn});
  if (site_of_[claim.tile] < 0) return;
  WorkSite& site = district.sites[site_of_[claim.tile]];
  site.state = state;
  site.town = town;
  site.place = place;
}

/// Each tile goes to one town, so that no gain is counted twice: to the one that works it, or else the one
/// that would take it first.
void Surveyor::add_towns(District& district, std::span<const City* const> cities) {
  const World& world = crew_.world;
  CityRadius radius(world);
  std::vector<std::vector<Tile>> lands;
  for (const City* city : cities) {
    district.towns.emplace_back(world, *city, city->weights ? in_fine(*city->weights) : weights_);
    std::erase_if(lands.emplace_back(land_of(*city, radius)), [&](Tile tile) {
      return taken_[tile] == 0 ? !may_harvest(world, *city, tile)
                               : tile != city->tile && !contains(city->worked, tile);
    });
  }
  std::vector<Tile> given;
  const std::map<Tile, int> winners = settle_contests(district.towns, lands, states_);
  for (int town = 0; town < count(cities); ++town) {
    for (const Tile tile : lands[town]) {
      if (const auto winner = winners.find(tile); winner != winners.end() && winner->second != town) continue;
      if (std::exchange(taken_[tile], 1) == 0) given.push_back(tile);
      give(district, town, {tile});
    }
  }
  if (world.rules.cities.works != Tenure::open) add_claims(district, given);
  for (Town& town : district.towns) town.holdings.push_back(town.own_tile);
  for (const Tile tile : given) taken_[tile] = 0;
}

/// A tile that two borders grow towards goes to the one that is there first.
void Surveyor::add_claims(District& district, std::vector<Tile>& given) {
  const World& world = crew_.world;
  std::map<Tile, std::pair<int, int>> first_claims;
  for (int town = 0; town < count(district.towns); ++town) {
    for (const Claim claim : coming_claims(world, *district.towns[town].city, district.horizon)) {
      const std::pair mine(claim.turn, town);
      std::pair<int, int>& first = first_claims.try_emplace(claim.tile, mine).first->second;
      first = std::min(first, mine);
    }
  }
  for (int town = 0; town < count(district.towns); ++town) {
    const City& city = *district.towns[town].city;
    const auto spoken_for = [&](Tile tile) {
      const auto first = first_claims.find(tile);
      return taken_[tile] != 0 || (first != first_claims.end() && first->second.second != town);
    };
    for (const Claim claim : coming_claims(world, city, district.horizon, spoken_for)) {
      taken_[claim.tile] = 1;
      given.push_back(claim.tile);
      if (world.grid.distance_squared(city.tile, claim.tile) <= world.rules.cities.radius_squared &&
          count(district.towns[town].holdings) < most_plots) {
        give(district, town, claim);
      } else if (site_of_[claim.tile] >= 0) {
        district.sites[site_of_[claim.tile]].state = states_.of(claim.tile, nullptr, claim.turn);
      }
    }
  }
}

/// Tells each town's tiles who their neighbours are, and each site whose neighbour it is.
void Surveyor::introduce(District& district) {
  district.onlookers.resize(district.sites.size());
  for (int index = 0; index < count(district.towns); ++index) {
    Town& town = district.towns[index];
    for (int slot = 0; slot < count(town.holdings); ++slot) {
      const int place = slot + 1 == count(town.holdings) ? Town::centre : slot;
      Company& company = town.company.emplace_back();
      for (const auto& next : crew_.world.grid.neighbours(town.holdings[slot].tile)) {
        const int site = site_of_[next.tile];
        if (site >= 0) district.onlookers[site].push_back({index, place, company.size});
        company.states[company.size++] =
            site >= 0 ? district.sites[site].state : states_.of(next.tile, nullptr);
      }
    }
  }
}

void Surveyor::add_worker(District& district, Worker& worker) const {
  const World& world = crew_.world;
  const Unit& unit = *worker.real;
  const UnitType& type = world.rules.units[unit.type];
  const int full = std::max(1, worker.gait->full);
  DistrictWorker made{&worker,
                      site_of_[unit.tile],
                      full,
                      type.work,
                      type.jobs,
                      unit.spent >= full ? 1 : 0,
                      unit.spent >= full ? 0 : unit.spent,
                      charges_of(world.rules, unit).value_or(DistrictWorker::lasting)};
  for (const Task& task : worker.tasks) {
    const int site = site_of_[task.tile];
    if (task.aim != Aim::work || site < 0) continue;
    const bool under_way = &task == worker.tasks.data() && worker.busy();
    const int state = district.sites[site].state;
    if (under_way && district.states.after(state, task.job) == LandStates::none) {
      made.ready = timed(world, unit, task, made.ready).finish - world.turn;
      made.spent = 0;
      if (made.charges != DistrictWorker::lasting) made.charges -= world.rules.jobs[task.job].charges;
      district.promises.push_back({made.ready, site, task.job});
      continue;
    }
    Visit visit = district.visit(site, state, task.job);
    if (!under_way && visit.terrain >= 0) visit.terrain = static_cast<std::int8_t>(task.terrain);
    if (under_way) made.pinned = 1;
    if (made.round.size == made.pinned && !under_way && task.reason.why != Why::finishing) made.next = visit;
    made.round.splice(made.round.size, 0, {&visit, 1});
  }
  district.workers.push_back(made);
}

void Surveyor::add_promises(District& district, std::span<Worker* const> workers) const {
  for (const Worker& worker : crew_.workers) {
    for (const Task& task : worker.tasks) {
      if (task.aim != Aim::work || site_of_[task.tile] < 0 || contains(workers, &worker)) continue;
      district.promises.push_back(
          {std::max(1, task.finish - crew_.world.turn), site_of_[task.tile], task.job});
    }
  }
  std::ranges::sort(district.promises);
}

/// Gives the workers of one gait the sites that they can get to and stop on.
void Surveyor::mark_reach(District& district, const Gait& gait) const {
  std::vector<WorkSite>& sites = district.sites;
  const Ground& ground = crew_.ground;
  const bool alone = gait.types == gait_.types;
  const auto passable = [&](int site) { return alone || ground.bears(gait, sites[site].index); };
  DisjointSets parts(count(sites));
  for (int site = 0; site < count(sites); ++site) {
    for (int side = 0; side < sites[site].degree && passable(site); ++side) {
      const int next = sites[site].neighbours[side];
      if (next < site && sites[site].tolls[side] != WorkSite::parted && passable(next))
        parts.join(site, next);
    }
  }
  std::vector<Set> within(sites.size());
  for (int i = 0; i < count(district.workers); ++i) {
    if (district.workers[i].in_crew->gait == &gait) within[parts.leader(district.workers[i].site)] |= only(i);
  }
  for (int site = 0; site < count(sites); ++site)
    sites[site].workers |=
        ground.simple(gait) || ground.open(gait, sites[site].index) ? within[parts.leader(site)] : 0;
}

void Surveyor::mark_reach(District& district) const {
  std::vector<WorkSite>& sites = district.sites;
  std::vector<const Gait*> gaits;
  for (const DistrictWorker& worker : district.workers) {
    if (!contains(gaits, worker.in_crew->gait))
      mark_reach(district, *gaits.emplace_back(worker.in_crew->gait));
  }
  for (int i = 0; i < count(district.workers) && crew_.policy.leash > 0; ++i) {
    for (WorkSite& site : sites) {
      if (!in_leash(crew_.world, *district.workers[i].in_crew->real, crew_.world.grid.tile(site.index)))
        site.workers &= ~only(i);
    }
  }
}

}  // namespace reeve
