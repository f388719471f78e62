#include "ai/land/charter.hpp"

#include "ai/land/eras.hpp"
#include "world/cities.hpp"
#include "world/estate.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

constexpr int work_per_link = 24;  ///< Pricing a tile's road takes as long as visiting so many.

bool has_plain_jobs(const Rules& rules) {
  const auto pays = [](const Job& job) { return job.gives != Yields{} || job.price != Yields{}; };
  const auto lives = [](const Feature& one) { return one.upkeep != Yields{} || one.grows_into >= 0; };
  return rules.resources.empty() && std::ranges::none_of(rules.jobs, pays) &&
         std::ranges::none_of(rules.features, lives);
}

}  // namespace

Charter::Charter(const World& world, int player, const WorkerHooks& hooks)
    : world_(world),
      player_(player),
      policy_(world.players[player].workers),
      hooks_(&hooks),
      hooked_(hooks.tile_yield || hooks.may_work || hooks.yield_among || hooks.may_work_among ||
              hooks.empire_gain),
      sociable_(hooks.yield_among || has_adjacency(world.rules)),
      plain_(!sociable_ && !hooks.empire_gain && has_plain_jobs(world.rules) &&
             eras_of(world, player, policy_.horizon, yield_traits(world.rules)).size() == 1),
      weights_(yield_weights(world, player)),
      roads_(road_features(world.rules)),
      improvements_(improvements(world.rules)),
      marks_(world.grid) {
  charged_ = ~jobs_of_workers(world.rules, ~types_where(world.rules, &UnitType::charges));
  for (const UnitType& type : world.rules.units) pace_ = std::max(pace_, type.work);
  linked_ = set_where(world.rules.resources, &Resource::linked);
  jobs_ = automatic_jobs(world, player);
  mark_cities();
  for (const Tile tile : policy_.locked) marks_[tile] |= locked_mark;
  for (const Order& order : declined_.all()) {
    if (order.kind == OrderKind::work) marks_[order.tile] |= declined_mark;
  }
}

const WorkerHooks& Charter::no_hooks() {
  static const WorkerHooks none;
  return none;
}

void Charter::mark_cities() {
  CityRadius radius(world_);
  const auto charged = [](const Unit& unit) { return unit.charges.has_value(); };
  const bool all_free = plain_ && policy_.finish == Finish::all &&
                        std::ranges::none_of(world_.rules.units, &UnitType::charges) &&
                        std::ranges::none_of(world_.units, charged);
  for (const City& city : world_.cities) {
    marks_[city.tile] |= city.owner == player_ ? city_mark | worked_mark : locked_mark;
    if (city.owner != player_) continue;
    for (const Tile tile : city.worked) marks_[tile] |= worked_mark;
    if (all_free) continue;
    marks_[city.tile] |= workable_mark;
    for (const Tile tile : radius.around(city.tile))
      if (may_harvest(world_, city, tile)) marks_[tile] |= workable_mark;
  }
}

Situation Charter::situation(Tile tile) const {
  return situation_of(world_, tile, world_.players[player_].traits, own_city(world_.grid.index(tile)));
}

Yields Charter::yield(Tile tile, const Land& land, Situation situation, const City* city,
                      std::span<const PlannedLand> around) const {
  if (hooks_->yield_among) return hooks_->yield_among(tile, land, around, city);
  if (hooks_->tile_yield) return hooks_->tile_yield(tile, land, city);
  situation.traits |= city != nullptr ? city->traits : 0;
  if (around.empty()) return yield_in(world_.rules, land, situation);
  Around lands;
  for (const PlannedLand& next : around) lands.lands[lands.size++] = next.land;
  return yield_in(world_.rules, land, situation, lands.all());
}

std::vector<int> Charter::copies(Set traits) const {
  std::vector<int> found(world_.rules.resources.size());
  for (int index = 0; index < world_.grid.size() && !found.empty(); ++index) {
    if (world_.land[index].owner != player_) continue;
    const Situation here = situation_of(world_, world_.grid.tile(index), traits, own_city(index));
    const Set resources = resources_of(world_.rules, world_.land[index], here);
    if (resources != 0)
      for_each_in(worth_linking(resources, link_cost(world_.grid.tile(index))),
                  [&](int kind) { ++found[kind]; });
  }
  return found;
}

/// A point of mood is priced only in a review. Here it passes for what a citizen might yield.
std::int64_t Charter::worth(const Yields& copy) const {
  const int mood = world_.rules.mood.yield < 0 ? 0 : copy[world_.rules.mood.yield];
  return worth_of(copy, weights_) + std::int64_t{mood} * 2 * std::ranges::max(weights_);
}

bool Charter::awaits_link(int index) const {
  if (!links_) {
    Set types = world_.rules.cities.builds;
    for (const Unit& unit : world_.units) types |= unit.owner == player_ ? only(unit.type) : 0;
    link_jobs_ = jobs_of_workers(world_.rules, types);
    links_.emplace().start(world_.grid.size(), 0);
    if (const City* capital = capital_of(world_, player_))
      links_->offer(world_.grid.index(capital->tile), 0, -1);
  }
  return !links_->seen(index) && !is_foreign(world_, player_, world_.land[index].owner) &&
         (paved(index) || road_job(world_.grid.tile(index), link_jobs_) >= 0);
}

/// Every way onto a tile costs the same, so its first offer is its last.
bool Charter::extend_links() const {
  const int from = links_->next();
  if (from < 0) return false;
  for (const auto& [next, direction] : world_.grid.neighbours(world_.grid.tile(from))) {
    const int to = world_.grid.index(next);
    if (links_->seen(to) || is_foreign(world_, player_, world_.land[to].owner)) continue;
    const int job = paved(to) ? -1 : road_job(next, link_jobs_);
    if (paved(to) || job >= 0)
      links_->offer(to, links_->cost(from) + (job < 0 ? 0 : running_cost(next, job)), from);
  }
  return true;
}

int Charter::link_cost(Tile tile) const {
  if (linked_ == 0) return 0;
  const int index = world_.grid.index(tile);
  for (bool on = awaits_link(index); on && !links_->seen(index);) on = extend_links();
  return links_->seen(index) ? static_cast<int>(std::min<Cost>(links_->cost(index), no_link)) : no_link;
}

Steps Charter::trace_links() const {
  for (int index = 0; linked_ != 0 && index < world_.grid.size(); ++index) {
    if (world_.land[index].owner != player_ || !awaits_link(index)) continue;
    while (!links_->seen(index) && extend_links()) co_yield work_per_link;
  }
}

Set Charter::worth_linking(Set resources, int cost) const {
  for_each_in(resources & linked_, [&](int kind) {
    const Resource& resource = world_.rules.resources[kind];
    if (cost == no_link || std::max(worth(resource.first), worth(resource.further)) * RoadTile::fine <= cost)
      resources &= ~only(kind);
  });
  return resources;
}

/// What the tiles beside one would lose, of those that a city may work.
std::int64_t Charter::harm_beside(Tile tile, const Land& before, const Land& after) const {
  std::int64_t harm = 0;
  for (const auto& [next, direction] : world_.grid.neighbours(tile)) {
    if ((marks_[next] & (workable_mark | worked_mark)) == 0) continue;
    std::vector<PlannedLand> around = neighbours_of(world_, next);
    const auto beside = [&, place = next](const Land& land) {
      std::ranges::find(around, tile, &PlannedLand::tile)->land = land;
      return worth_of(yield(place, world_.land[place], situation(place), nullptr, around), weights_);
    };
    const std::int64_t had = beside(before);
    harm += std::max<std::int64_t>(0, had - beside(after));
  }
  return harm;
}

Charter::Gain Charter::gain(Tile tile, const Land& before, const Land& after) const {
  const Rules& rules = world_.rules;
  const Situation here = situation(tile);
  const std::vector<PlannedLand> around =
      sociable_ ? neighbours_of(world_, tile) : std::vector<PlannedLand>();
  Gain more{weighted(yield(tile, after, here, nullptr, around), weights_) -
            weighted(yield(tile, before, here, nullptr, around), weights_)};
  if (plain_) return more;
  if (!here.city)
    more.upkeep = worth_of(upkeep_of(rules, after), weights_) - worth_of(upkeep_of(rules, before), weights_);
  if (sociable_) more.upkeep += harm_beside(tile, before, after);
  if (hooks_->empire_gain)
    more.empire = std::int64_t{hooks_->empire_gain(tile, after)} - hooks_->empire_gain(tile, before);
  if (before.owner != player_) return more;
  const Set had = resources_of(rules, before, here);
  const Set got = resources_of(rules, after, here);
  more.loses_resource = (had & ~got) != 0;
  if ((got & ~had) == 0) return more;
  const int link = link_cost(tile);
  const Set won = worth_linking(got & ~had, link);
  if ((won & linked_) != 0) more.upkeep += divide_up(link, RoadTile::fine);
  for_each_in(won, [&](int kind) {
    if (copies_.empty()) copies_ = copies(here.traits);
    const Resource& resource = rules.resources[kind];
    more.empire += worth(copies_[kind] == 0 ? resource.first : resource.further);
  });
  return more;
}

bool Charter::undoes(const Land& land, const Land& after) const {
  return (land.features & ~after.features & (improvements_ | roads_)) != 0;
}

bool Charter::reworks(const Land& land, const Land& after) const {
  return undoes(land, after) || (after.terrain != land.terrain && land.maker != Maker::unknown);
}

/// What a player placed may be something that no job builds. Only a job that does nothing but take that away
/// is left to its gain, as a repair is.
bool Charter::protects(const Land& land, const Land& after) const {
  if (policy_.replace) return false;
  if (undoes(land, after)) return land.maker != Maker::automation;
  const bool removes = (land.features & ~after.features) != 0;
  const bool builds = (after.features & ~land.features) != 0;
  return land.maker == Maker::player && (after.terrain != land.terrain || (removes && builds));
}

bool Charter::allows(Tile tile, const Land& land, int job, const Situation& situation) const {
  const Rules& rules = world_.rules;
  if (!has(jobs_, job) || (marks_[tile] & locked_mark) != 0 || is_foreign(world_, player_, land.owner) ||
      declined(tile, job) || !job_fits(rules, land, rules.jobs[job], situation))
    return false;
  const Land after = after_job(rules, land, rules.jobs[job]);
  if (protects(land, after) || rules.terrains[after.terrain].water != rules.terrains[land.terrain].water)
    return false;
  const bool strips =
      land.maker == Maker::player && !policy_.replace && (land.features & ~after.features) != 0;
  if (((plain_ && reworks(land, after)) || strips) && gain(tile, land, after).all() <= 0) return false;
  return !hooks_->may_work || hooks_->may_work(tile, land, job);
}

bool Charter::allows_now(Tile tile, const Land& land, int job) const {
  const Job& asked = world_.rules.jobs[job];
  // Most jobs fail on these, which are far quicker than the situation.
  if (asked.work[land.terrain] == 0 || is_built(land, asked)) return false;
  return allows(tile, land, job, situation(tile)) && is_apart(world_, tile, asked) &&
         (!hooks_->may_work_among || hooks_->may_work_among(tile, land, neighbours_of(world_, tile), job));
}

Set automatic_jobs(const World& world, int player) {
  return set_where(world.rules.jobs, std::not_fn(&Job::on_request)) &
         ~world.players[player].workers.forbidden;
}

Set jobs_of_workers(const Rules& rules, Set types) {
  Set jobs = 0;
  for_each_in(types & worker_types(rules), [&](int type) { jobs |= rules.units[type].jobs; });
  return jobs;
}

std::vector<PlannedLand> neighbours_of(const World& world, Tile tile) {
  std::vector<PlannedLand> around;
  for (const auto& next : world.grid.neighbours(tile)) around.push_back({next.tile, world.land[next.tile]});
  return around;
}

bool in_leash(const World& world, const Unit& worker, Tile tile) {
  const int leash = world.players[worker.owner].workers.leash;
  const City* home = leash > 0 ? world.find(worker.home) : nullptr;
  return home == nullptr || world.grid.steps(home->tile, tile) <= leash;
}

}  // namespace reeve
