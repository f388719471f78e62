#include "game/provisions.hpp"

#include "game/hamlets.hpp"
#include "game/pieces.hpp"
#include "world/ground/maps.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

/// For each feature, how many tiles have it on or beside the land where hamlets are founded.
std::vector<std::int64_t> within_reach(const World& world) {
  Layer<std::uint8_t> reached(world.grid);
  for (const Tile tile : hamlet_land(world)) {
    reached[tile] = 1;
    for (const auto [next, direction] : world.grid.neighbours(tile)) reached[next] = 1;
  }
  std::vector<std::int64_t> tiles(world.rules.features.size());
  for (int i = 0; i < world.grid.size(); ++i)
    for_each_in(world.land[i].features, [&](int feature) { tiles[feature] += reached[i]; });
  return tiles;
}

/// The features that some recipe is used at, that the generator would scatter, and that are out of reach.
Set absent_places(const World& world) {
  const std::vector<std::int64_t> present = within_reach(world);
  Set absent = 0;
  for (const Practice& practice : world.rules.village.practices) {
    if (practice.at >= 0 && present[practice.at] == 0 &&
        world.rules.features[practice.at].habitat.zone == Zone::scattered)
      absent |= only(practice.at);
  }
  return absent;
}

/// Whether the open tiles around one are joined without it, so that a tree there would shut no passage.
bool has_way_round(const Grid& grid, const Layer<std::uint8_t>& open, Tile centre) {
  std::vector<Tile> apart = grid.within(centre, 2);
  std::erase_if(apart, [&](Tile tile) { return tile == centre || open[tile] == 0; });
  if (apart.empty()) return false;
  take_piece(grid, apart);
  return apart.empty();
}

/// The recipes with an item for the relief of each need, and then one for each feature, which a source gives
/// up.
RecipeBook book_of_the_land(const Rules& rules) {
  RecipeBook book = rules.recipes;
  const int reliefs = count(book.items);
  const int places = reliefs + count(rules.village.needs);
  book.items.resize(places + count(rules.features));
  for (int i = 0; i < count(book.recipes); ++i) {
    const Practice& practice = rules.village.practices[i];
    for (int need = 0; need < count(rules.village.needs); ++need)
      book.recipes[i].makes.push_back({reliefs + need, practice.relieves[need]});
    if (practice.at < 0) continue;
    if (source_kind(rules, practice.at) != nullptr) {
      book.recipes[i].takes.push_back({places + practice.at, 1});
    } else {
      book.recipes[i].tools.push_back(places + practice.at);
    }
  }
  return book;
}

/// Words for what is lacking, if even with no walking the land cannot give these things within so many turns.
std::string lacks_for(const World& world, std::vector<Amount> want, std::int64_t turns) {
  const Rules& rules = world.rules;
  const RecipeBook book = book_of_the_land(rules);
  const int places = count(book.items) - count(rules.features);
  const std::vector<std::int64_t> tiles = within_reach(world);
  for (Amount& wanted : want) wanted.count = std::min(wanted.count, limits::craft_amount);
  CraftQuery query{.want = want};
  for (int feature = 0; feature < count(tiles); ++feature) {
    const SourceKind* source = source_kind(rules, feature);
    const std::int64_t uses =
        source == nullptr ? 1 : source->stock + (source->regrow > 0 ? turns / source->regrow : 0);
    query.have.push_back({places + feature, std::min(tiles[feature] * uses, limits::craft_amount)});
  }
  CraftPlanner planner(book);
  const CraftPlan& plan = planner.plan(query);
  std::string words;
  for (const Amount lack : plan.missing) {
    if (plan.status != Status::unreachable || lack.item < places) continue;
    const std::int64_t found = tiles[lack.item - places];
    words += words.empty() ? "" : " and ";
    words += found == 0 ? "no" : "only " + std::to_string(found) + " of the feature";
    words += " \"" + rules.features[lack.item - places].name + "\"";
  }
  return words;
}

}  // namespace

bool scatter_provisions(World& world, int density) {
  const Rules& rules = world.rules;
  const Set wanted = has_villagers(rules) ? absent_places(world) : 0;
  if (wanted == 0) return false;
  // On every piece of land, since what blocks may leave another the largest.
  const Layer<Weight> weights = weights_of(world, gait_of_all(world, 0, rules.village.units));
  Layer<std::uint8_t> open(world.grid);
  std::vector<Tile> land;
  for (int i = 0; i < world.grid.size(); ++i) {
    open[i] = weights[i] != wall ? 1 : 0;
    if (open[i] != 0) land.push_back(world.grid.tile(i));
  }
  Layer<std::uint8_t> taken(world.grid);
  for (const City& city : world.cities) taken[city.tile] = 1;
  for (const Unit& unit : world.units) taken[unit.tile] = 1;
  for (const Tile tile : land) {
    for_each_in(wanted, [&](int index) {
      const Feature& feature = rules.features[index];
      const bool blocks = has(blocking_features(rules), index);
      if (taken[tile] != 0 || world.land[tile].features != 0 ||
          !has(feature.terrains, world.land[tile].terrain) ||
          !world.random.chance(feature.habitat.share * density) ||
          (blocks && !has_way_round(world.grid, open, tile)))
        return;
      world.land[tile].features |= only(index);
      open[tile] = blocks ? 0 : 1;
    });
  }
  return true;
}

Result<> check_provisions(const World& world, int turns) {
  const Rules& rules = world.rules;
  const std::int64_t villagers =
      std::ranges::count_if(world.units, [&](const Unit& unit) { return is_villager(rules, unit); });
  for (int i = 0; i < count(rules.village.needs) && villagers > 0; ++i) {
    const Need& need = rules.village.needs[i];
    const std::int64_t each = std::min(std::int64_t{need.rate} * turns, limits::craft_amount);
    if (each < need.limit) continue;
    const std::string lacks = lacks_for(world, {{count(rules.recipes.items) + i, each * villagers}}, turns);
    if (lacks.empty()) continue;
    return Error{"the map has " + lacks + " within reach, which cannot keep " + std::to_string(villagers) +
                 " villagers from " + need.name + " for " + std::to_string(turns) +
                 " turns: draw more, or have fewer villagers"};
  }
  return {};
}

std::string lacks_for_targets(const World& world) {
  std::vector<Amount> want;
  for (const Player& player : world.players) {
    for (const Hamlet& hamlet : player.village.hamlets) {
      for (const Amount target : hamlet.targets) add_to(want, target);
      for (const BuildingSite& site : hamlet.sites) {
        for (const Amount taken : world.rules.village.buildings[site.building].takes) add_to(want, taken);
      }
    }
  }
  for (const Player& player : world.players) {
    if (!player.village.blueprints.empty()) return "";  // They may be for the benches that the rest needs.
  }
  return want.empty() ? "" : lacks_for(world, want, limits::craft_amount);
}

}  // namespace reeve
