#include "ai/empire/prospects.hpp"

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

/// A site that is this many turns away is worth half of what it would be underfoot.
constexpr int half_worth_turns = 14;

/// A rival settler is a risk to the sites within fewer steps than this.
constexpr int in_view = 6;

// In percent.
constexpr int first_city_bonus = 20;
constexpr int first_port_bonus = 40;
constexpr int race_risk = 15;
constexpr int border_risk = 10;

}  // namespace

Prospects::Prospects(const World& world, int player, Atlas& atlas, const EmpireHooks& hooks)
    : world_(world),
      player_(player),
      atlas_(atlas),
      hooks_(hooks),
      sites_(world, world.players[player].traits),
      forecast_(world, player),
      radius_(world),
      settlers_(atlas.ground().gait_of_any(types_where(world.rules, &UnitType::founds))),
      ferries_(atlas.ground().gait_of_any(types_where(world.rules, &UnitType::carries) &
                                          world.rules.cities.builds)),
      lands_(&atlas.areas(settlers_)),
      rival_steps_(world.grid, in_view) {
  const Disc view(world.grid, in_view - 1);
  for (const Unit& unit : world.units) {
    if (!world.rules.units[unit.type].founds || !is_foreign(world, player, unit.owner)) continue;
    rivals_.push_back(unit.tile);
    view.around(unit.tile, [&](Tile near) {
      rival_steps_[near] =
          std::min(rival_steps_[near], static_cast<std::uint8_t>(world.grid.steps(unit.tile, near)));
    });
  }
  if (ferries_.terrains == 0) return;
  for (const int size : atlas.areas(ferries_).sizes) main_sea_ = std::max({main_sea_, size / 4, 2});
  landlocked_ = std::ranges::none_of(
      world.cities, [&](const City& city) { return city.owner == player && on_main_sea(city.tile); });
}

bool Prospects::on_main_sea(Tile tile) {
  const Areas& waters = atlas_.areas(ferries_);
  return std::ranges::any_of(world_.grid.neighbours(tile), [&](const Neighbours::Entry& next) {
    return waters.of[next.tile] >= 0 && waters.sizes[waters.of[next.tile]] >= main_sea_;
  });
}

/// A foreign city is not on any of the player's lands, but is on those that reach its border.
void Prospects::note_settled(bool foreign) {
  constexpr int border_steps = 3;
  const int reach = foreign ? border_steps : 0;
  for (const City& city : world_.cities) {
    if (is_foreign(world_, player_, city.owner) != foreign) continue;
    for (int direction = 0; direction < (foreign ? world_.grid.directions() : 1); ++direction) {
      std::optional<Tile> tile = city.tile;
      for (int step = 0; step <= reach && tile && settlers_.fits(world_.land[*tile]); ++step) {
        if (lands_->of[*tile] >= 0) settled_[lands_->of[*tile]] = 1;
        tile = world_.grid.step(*tile, direction);
      }
    }
  }
}

bool Prospects::first(int tile) {
  if (settled_.empty()) {
    settled_.resize(lands_->sizes.size());
    note_settled(false);
  }
  if (settled_[lands_->of[tile]] == 0 && !std::exchange(knows_foreign_, true)) note_settled(true);
  return settled_[lands_->of[tile]] == 0;
}

bool Prospects::good(int tile) {
  if (lands_->of[tile] < 0 || !sites_.open(world_.grid.tile(tile)) || !settlers_.stops_on(world_.land[tile]))
    return false;
  if (atlas_.ground().declined().has({OrderKind::found, world_.grid.tile(tile)})) return false;
  if (hooks_.site_worth && rate(tile, 0).worth <= 0) return false;
  const int least = world_.players[player_].empire.least_site;
  return least <= 0 || first(tile) || sites_.score(world_.grid.tile(tile)).yield >= least;
}

int Prospects::risk(Tile tile, int turns) {
  const auto foreign = [&](Tile near) { return is_foreign(world_, player_, world_.land[near].owner); };
  return (std::ranges::any_of(radius_.around(tile), foreign) ? border_risk : 0) +
         (rival_steps_[tile] < std::min(turns, in_view) ? race_risk : 0);
}

Site Prospects::rate(int tile, int turns) {
  constexpr int work_per_site = 32;
  atlas_.work += work_per_site;
  const Tile place = world_.grid.tile(tile);
  const SiteScore score = sites_.score(place);
  Site site{place,       score.yield,        score.overlap, score.coast, score.fresh_water,
            first(tile), risk(place, turns), turns};
  const int percent = 100 - site.risk + (site.first ? first_city_bonus : 0) +
                      (landlocked_ && site.coast && on_main_sea(place) ? first_port_bonus : 0);
  const SiteOutlook outlook = forecast_.of(place, sites_);
  site.forecast = outlook.output / SiteForecast::turns;
  site.resources = outlook.resources;
  // The tiles that it will not work so soon count a little too.
  const std::int64_t worth = score.with_water(outlook.output / 10 + score.yield / 4);
  ++rated_;
  best_return_ = std::max(best_return_, worth * 100 / std::max(1, score.total()));
  site.worth =
      static_cast<int>(worth * percent * half_worth_turns / (100 * (std::int64_t{half_worth_turns} + turns)));
  if (hooks_.site_worth) site.worth = hooks_.site_worth(site, player_);
  return site;
}

bool Prospects::may_beat(int tile, int turns, int bar) {
  constexpr int fair_sample = 3;
  // A score knows nothing of resources, or of the game's own view.
  if (rated_ < fair_sample || world_.players[player_].workers.effort != Effort::low || hooks_.site_worth ||
      !world_.rules.resources.empty() || landlocked_)
    return true;
  const std::int64_t most = sites_.score(world_.grid.tile(tile)).total() * best_return_ / 100;
  const int percent = 100 + (first(tile) ? first_city_bonus : 0);
  return most * percent * half_worth_turns > std::int64_t{100} * bar * (half_worth_turns + turns);
}

bool Prospects::any_from(Tile tile) {
  const int from = lands_->of[tile];
  bool any = false;
  const auto search = [&](const auto& joined) {
    lands_->for_each_tile([&](int area) { return !any && joined(area); },
                          [&](int other) { any = any || good(other); });
  };
  search([&](int area) { return from < 0 || area == from; });
  if (any || from < 0) return any;
  const std::vector<int>& networks = atlas_.networks(settlers_);
  search([&](int area) { return area != from && networks[area] == networks[from]; });
  return any;
}

int Prospects::farthest(const Site& known, int worth) {
  const std::int64_t best = (std::int64_t{known.worth} + 1) * (half_worth_turns + known.turns) * 3 / 2;
  return static_cast<int>(std::min<std::int64_t>(best / (worth + 1) - half_worth_turns, 1'000'000));
}

}  // namespace reeve
