#include "planning.hpp"

#include "world/ground/gait.hpp"
#include "world/lots.hpp"

namespace reeve::view {
namespace {

using BrushKind = PlanBrush::Kind;

constexpr int usual_count = 20;  ///< For a new standing order to keep.

Set sources_for(const Rules& rules, int work_kind) {
  Set features = 0;
  for (const Practice& practice : rules.village.practices)
    features |= practice.at >= 0 && practice.work_kind == work_kind ? only(practice.at) : 0;
  return features & source_features(rules);
}

Result<> some(const Result<int>& changed, const char* otherwise) {
  REEVE_TRY(changed);
  return *changed > 0 ? Result<>{} : Error{otherwise};
}

/// A building with a second feature takes the whole box. Any other replaces the blueprints of other kinds
/// that a click lands on, as a door does a wall's.
Result<> lay_blueprints(World& world, int player, int building, int priority, std::span<const Tile> tiles) {
  if (world.rules.village.buildings[building].rest >= 0)
    return place_blueprint(world, player, building, tiles, priority);
  const BuildingSite* old = site_at(world.players[player].village, tiles.front());
  if (count(tiles) == 1 && old != nullptr && old->building != building)
    REEVE_TRY(cancel_jobs(world, player, tiles));
  Result<> outcome = Error{};
  for (const Tile& tile : tiles) {
    const Result<> one = place_blueprint(world, player, building, {&tile, 1}, priority);
    if (!outcome) outcome = one;
  }
  return outcome;
}

Result<> give_order(World& world, int player, int recipe, int priority, std::span<const Tile> tiles) {
  const Rules& rules = world.rules;
  Village& village = world.players[player].village;
  const int place = rules.village.practices[recipe].at;
  const bool makes = !rules.recipes.recipes[recipe].makes.empty();
  StandingOrder order{
      {}, recipe, makes ? StandingOrder::Repeat::keep : StandingOrder::Repeat::always, usual_count, priority};
  std::ranges::copy_if(tiles, std::back_inserter(order.tiles), [&](Tile tile) {
    const BuildingSite* site = site_at(village, tile);
    return has(world.land[tile].features, place) ||
           (site != nullptr && feature_for(rules, *site, tile) == place);
  });
  if (order.tiles.empty()) return Error{"there is no " + rules.features[place].name + " there"};
  village.orders.push_back(std::move(order));
  return {};
}

Result<> lay_stockpile(World& world, int player, int priority, std::span<const Tile> tiles) {
  const Village& village = world.players[player].village;
  const Gait gait = gait_of_all(world, player, world.rules.village.units);
  std::vector<Tile> free;
  std::ranges::copy_if(tiles, std::back_inserter(free), [&](Tile tile) {
    return gait.fits(world.land[tile]) && site_at(village, tile) == nullptr &&
           store_at(village, tile) == nullptr;
  });
  if (free.empty()) return Error{"there is no free ground there"};
  return place_stockpile(
      world, player, {.store = free.front(), .also = {free.begin() + 1, free.end()}, .priority = priority});
}

Result<> paint_area(Village& village, PlanBrush brush, std::span<const Tile> tiles) {
  if (brush.kind == BrushKind::area && brush.index >= count(village.areas)) {
    if (count(village.areas) == limits::areas) return Error{"there can be no more areas"};
    brush.index = count(village.areas);
    village.areas.push_back({"area " + std::to_string(brush.index + 1), {}});
  }
  for (int i = 0; i < count(village.areas); ++i) {
    if (brush.kind == BrushKind::area && i != brush.index) continue;
    std::vector<Tile>& own = village.areas[i].tiles;
    std::erase_if(own, [&](Tile tile) { return contains(tiles, tile); });
    if (brush.kind == BrushKind::area) own.insert(own.end(), tiles.begin(), tiles.end());
  }
  return {};
}

}  // namespace

std::vector<PlanOffer> plan_offers(const World& world, int player) {
  const Rules& rules = world.rules;
  const VillageRules& village = rules.village;
  std::vector<PlanOffer> offers;
  for (int kind = 0; kind <= count(village.work_kinds); ++kind) {
    const int index = kind < count(village.work_kinds) ? kind : -1;
    if (sources_for(rules, index) != 0)
      offers.push_back({"Designate",
                        index < 0 ? "gather" : village.work_kinds[index].name,
                        {BrushKind::gather, index},
                        0xffd23f});
  }
  offers.push_back({"Designate", "haul things", {BrushKind::haul}, 0xf5ecd0});
  offers.push_back({"Designate", "pull down", {BrushKind::pull_down}, 0xff7043});
  offers.push_back({"Designate", "leave alone", {BrushKind::leave}, 0xd62d4a});
  offers.push_back({"Designate", "cancel", {BrushKind::cancel}, 0x444a55});
  for (int i = 0; i < count(village.buildings); ++i) {
    const Feature& feature = rules.features[village.buildings[i].feature];
    offers.push_back({"Build", feature.name, {BrushKind::blueprint, i}, feature.look.colour});
  }
  for (int i = 0; i < count(village.practices); ++i) {
    const Practice& practice = village.practices[i];
    if (practice.at >= 0 && source_kind(rules, practice.at) == nullptr && practice.relieves == NeedLevels{})
      offers.push_back({"Order",
                        rules.recipes.recipes[i].name,
                        {BrushKind::order, i},
                        rules.features[practice.at].look.colour});
  }
  offers.push_back({"Zone", "stockpile", {BrushKind::stockpile}, 0xf5ecd0});
  const std::vector<AllowedArea>& areas = world.players[player].village.areas;
  for (int i = 0; i <= count(areas); ++i)
    offers.push_back({"Zone", i < count(areas) ? areas[i].name : "new area", {BrushKind::area, i}, 0x56b4e9});
  if (!areas.empty()) offers.push_back({"Zone", "no area", {BrushKind::no_area}, 0x444a55});
  return offers;
}

std::vector<Tile> plan_tiles(const Rules& rules, PlanBrush brush, Tile from, Tile to) {
  const Building* building =
      brush.kind == BrushKind::blueprint ? &rules.village.buildings[brush.index] : nullptr;
  const bool hollow =
      building != nullptr && building->rest < 0 && has(blocking_features(rules), building->feature);
  std::vector<Tile> tiles{from};
  for (int y = std::min(from.y, to.y); y <= std::max(from.y, to.y); ++y) {
    for (int x = std::min(from.x, to.x); x <= std::max(from.x, to.x); ++x) {
      const bool rim = x == from.x || x == to.x || y == from.y || y == to.y;
      if (Tile{x, y} != from && (rim || !hollow)) tiles.push_back({x, y});
    }
  }
  return tiles;
}

Result<> plan(World& world, int player, PlanBrush brush, int priority, std::span<const Tile> tiles) {
  const auto mark = [&](Designation::Kind kind, Set features = everything) {
    return some(designate(world, player, tiles, kind, priority, features),
                "there is nothing of that kind there");
  };
  switch (brush.kind) {
    case BrushKind::gather: return mark(Designation::Kind::gather, sources_for(world.rules, brush.index));
    case BrushKind::haul: return mark(Designation::Kind::haul);
    case BrushKind::pull_down: return mark(Designation::Kind::pull_down);
    case BrushKind::leave: return mark(Designation::Kind::leave);
    case BrushKind::cancel:
      return some(cancel_jobs(world, player, tiles), "there is nothing to cancel there");
    case BrushKind::blueprint: return lay_blueprints(world, player, brush.index, priority, tiles);
    case BrushKind::order: return give_order(world, player, brush.index, priority, tiles);
    case BrushKind::stockpile: return lay_stockpile(world, player, priority, tiles);
    default: return paint_area(world.players[player].village, brush, tiles);
  }
}

}  // namespace reeve::view
