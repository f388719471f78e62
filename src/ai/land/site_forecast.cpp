#include "ai/land/site_forecast.hpp"

#include "ai/land/charter.hpp"
#include "ai/land/eras.hpp"
#include "ai/land/job_chains.hpp"
#include "ai/land/plots.hpp"
#include "world/estate.hpp"

namespace reeve {
namespace {

/// Workers get round to another tile this often, and the citizens are looked at as often.
constexpr int tile_turns = 10;

}  // namespace

SiteForecast::SiteForecast(const World& world, int player)
    : world_(world),
      player_(player),
      city_{.owner = player},
      ways_(world.rules, city_),
      weights_(yield_weights(world, player)),
      traits_(eras_of(world, player, turns / 2).back().traits),
      radius_(world),
      copies_(world.rules.resources.size()) {
  by_tile_.clear(world.grid.size());
  if (const City* capital = capital_of(world, player)) city_.culture_rate = capital->culture_rate;
  if (copies_.empty()) return;
  const auto add = [&](Tile tile) {
    for_each_in(prospect(tile, false).resources, [&](int kind) { ++copies_[kind]; });
  };
  for (int index = 0; index < world.grid.size(); ++index) {
    if (world.land[index].owner == player) add(world.grid.tile(index));
  }
  for (const City& city : world.cities) {
    for (const Claim claim :
         city.owner == player ? coming_claims(world, city, turns / 2) : std::vector<Claim>())
      add(claim.tile);
  }
  const MoodRules& mood = world.rules.mood;
  // Mood holds growth back for about half of the time.
  if (mood.yield >= 0 && mood.per_citizen < 0) mood_worth_ = citizen_worth() / (-2 * mood.per_citizen);
}

int SiteForecast::citizen_worth() const {
  std::int64_t sum = 0;
  int citizens = 0;
  for (const City& city : world_.cities) {
    if (city.owner != player_) continue;
    sum += worth_of(city_yield(world_, city), weights_);
    citizens += count(city.worked) + 1;
  }
  return static_cast<int>(sum / std::max(1, citizens));
}

Plot SiteForecast::plot(const Land& land, const Situation& situation) const {
  const Yields yields = yield_in(world_.rules, land, situation);
  const std::int64_t upkeep = situation.city ? 0 : worth_of(upkeep_of(world_.rules, land), weights_);
  return {weighted(yields, ways_.taste), ways_.food(yields), 0, basket_of(yields),
          weighted(yields, weights_) - upkeep};
}

const SiteForecast::Prospect& SiteForecast::prospect(Tile tile, bool centre) {
  const int index = world_.grid.index(tile);
  if (!centre && by_tile_[index] != nullptr) return *by_tile_[index];
  const Rules& rules = world_.rules;
  Land land{world_.land[tile].features, world_.land[tile].terrain, static_cast<std::int8_t>(player_)};
  if (centre) land.features = (land.features & ~rules.cities.clears) | rules.cities.features;
  const Situation situation = situation_of(world_, tile, traits_, centre);
  const auto [entry, added] = kinds_.try_emplace({land, situation});
  Prospect& found = entry->second;
  if (!centre) by_tile_.edit(index) = &found;
  if (!added) return found;
  found = {plot(land, situation), plot(land, situation), resources_of(rules, land, situation)};
  const auto consider = [&](std::span<const JobStep> /*steps*/, const Land& after) {
    const Plot result = plot(after, situation);
    if (result.value > found.improved.value) found.improved = result;
    found.resources |= resources_of(rules, after, situation);
  };
  if (!centre) for_each_job_chain(rules, land, situation, automatic_jobs(world_, player_), consider);
  return found;
}

void SiteForecast::plan_city(Tile centre, int change) {
  if (copies_.empty()) return;
  for (const Tile tile : world_.grid.within(centre, std::min(4, world_.rules.cities.radius_squared)))
    for_each_in(prospect(tile, false).resources, [&](int kind) { copies_[kind] += change; });
}

std::vector<Claim> SiteForecast::land_of(Tile centre, const Sites& sites) {
  std::vector<Claim> claims;
  const Rules& rules = world_.rules;
  if (rules.cities.works == Tenure::open || rules.borders.prices.empty()) {
    for (const Tile tile : radius_.around(centre)) {
      if (!sites.claimed(tile) && !is_foreign(world_, player_, world_.land[tile].owner))
        claims.push_back({tile});
    }
    return claims;
  }
  city_.tile = centre;
  city_.land = first_land(world_, centre);
  for (const Tile tile : city_.land) claims.push_back({tile});
  const auto spoken_for = [&](Tile tile) { return sites.close_to_city(tile); };
  for (const Claim claim : coming_claims(world_, city_, turns, spoken_for)) {
    if (world_.grid.distance_squared(centre, claim.tile) <= rules.cities.radius_squared)
      claims.push_back(claim);
  }
  return claims;
}

/// Brings `plots_` up to some turn, at the start of a stretch. A plot's place is that of its holding.
void SiteForecast::tend(int start) {
  for (Plot& plot : plots_) {
    const Holding& holding = holdings_[plot.place];
    if (holding.improved_on > start) continue;
    const int place = plot.place;
    plot = holding.prospect.improved;
    plot.place = place;
  }
  const int until = start + tile_turns / 2;
  for (int place = 0; place < count(holdings_); ++place) {
    const Holding& holding = holdings_[place];
    if (holding.from > until || holding.from <= until - tile_turns) continue;
    plots_.emplace_back(holding.prospect.bare).place = place;
  }
  resort(plots_);
}

std::int64_t SiteForecast::harvest(const Plot& centre) {
  Growth now;
  std::int64_t total = 0;
  plots_.clear();
  for (int turn = 0; turn < turns;) {
    if (turn % tile_turns == 0) tend(turn);
    const std::span<const Plot> plots = std::span(plots_).first(std::min(count(plots_), most_plots));
    Plot sum = centre;
    for_each_in(choose_plots(ways_, plots, now.size, centre.food), [&](int chosen) {
      sum.food += plots[chosen].food;
      sum.value += plots[chosen].value;
    });
    const int surplus = sum.food - ways_.eaten(now.size);
    int stretch = tile_turns - turn % tile_turns;
    if (surplus > 0 && now.size < ways_.max_size)
      stretch = std::min(stretch, divide_up(std::max(1, ways_.granary(now.size) - now.food), surplus));
    const int waste = ways_.wastes(now.size) ? std::max(0, surplus) : 0;
    total += (sum.value - std::int64_t{waste} * ways_.food(weights_)) * stretch;
    now = grown(ways_, now, surplus * stretch);
    turn += stretch;
  }
  return total;
}

SiteOutlook SiteForecast::of(Tile centre, const Sites& sites) {
  holdings_.clear();
  for (const Claim claim : land_of(centre, sites))
    holdings_.push_back({claim.turn, 0, prospect(claim.tile, false)});
  std::ranges::stable_sort(holdings_, std::greater{}, [](const Holding& one) {
    return std::pair(one.prospect.resources != 0, one.prospect.improved.value);
  });
  SiteOutlook outlook;
  std::int64_t total = 0;
  const auto gain = [&](Set resources, int turn) {
    for_each_in(resources, [&](int kind) {
      const Resource& resource = world_.rules.resources[kind];
      const bool first = copies_[kind] == 0 && !has(outlook.resources, kind);
      const Yields& yields = first ? resource.first : resource.further;
      const int mood = world_.rules.mood.yield < 0 ? 0 : yields[world_.rules.mood.yield];
      total += (weighted(yields, weights_) + std::int64_t{mood} * mood_worth_) * std::max(0, turns - turn);
      outlook.resources |= first ? only(kind) : 0;
    });
  };
  const Prospect& own = prospect(centre, true);
  gain(own.resources, 0);
  for (int rank = 0; rank < count(holdings_); ++rank) {
    Holding& holding = holdings_[rank];
    holding.improved_on = std::max(holding.from + tile_turns, (rank + 1) * tile_turns);
    gain(holding.prospect.resources, holding.improved_on);
  }
  total += harvest(own.bare);
  outlook.output = static_cast<int>(std::clamp<std::int64_t>(total, 0, std::numeric_limits<int>::max() / 2));
  return outlook;
}

}  // namespace reeve
