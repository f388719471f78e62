#include "game/hamlets.hpp"

#include "game/plans.hpp"
#include "world/ground/maps.hpp"
#include "world/land.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

constexpr int lot_spacing = 3;  ///< Steps between a hamlet's buildings, so that each has room all round.

/// Halves the land across its longer side until there is an equal part for each hamlet, and takes their
/// middles.
void spread_out(std::span<Tile> tiles, int parts, std::vector<Tile>& middles) {
  const auto [left, right] = std::ranges::minmax(tiles, {}, &Tile::x);
  const auto [top, bottom] = std::ranges::minmax(tiles, {}, &Tile::y);
  if (parts == 1) {
    const auto from_middle = [&](Tile tile) {
      return std::pair(std::abs(2 * tile.x - left.x - right.x) + std::abs(2 * tile.y - top.y - bottom.y),
                       tile);
    };
    middles.push_back(std::ranges::min(tiles, {}, from_middle));
    return;
  }
  const bool wide = right.x - left.x >= bottom.y - top.y;
  std::ranges::sort(tiles, {}, [&](Tile tile) { return wide ? tile : Tile{tile.y, tile.x}; });
  const std::size_t first = tiles.size() * (parts / 2) / parts;
  spread_out(tiles.first(first), parts / 2, middles);
  spread_out(tiles.subspan(first), parts - parts / 2, middles);
}

class Founder {
 public:
  Founder(World& world, const VillageSettings& settings) : world_(world), settings_(settings) {}

  /// Lays a hamlet out on the nearest tiles that will do. False if the land runs out.
  bool found(Tile middle, Village& village, std::span<Unit* const> villagers) {
    Hamlet hamlet{.targets = settings_.targets};
    std::vector<int> amenities;
    for_each_in(settings_.amenities, [&](int feature) { amenities.push_back(feature); });
    std::vector<Tile> lots;
    std::vector<Tile> yards;
    if (!survey(middle, 1 + count(amenities) + count(settings_.buildings), count(villagers), lots, yards))
      return false;
    auto lot = lots.begin();
    hamlet.store = *lot++;
    if (settings_.store >= 0) world_.land[hamlet.store].features |= only(settings_.store);
    for (const int feature : amenities) world_.land[*lot++].features |= only(feature);
    for (const int building : settings_.buildings) hamlet.sites.push_back({*lot++, building});
    for (int i = 0; i < count(villagers); ++i) {
      villagers[i]->tile = yards[i];
      villagers[i]->villager.hamlet = count(village.hamlets);
    }
    village.hamlets.push_back(hamlet);
    return true;
  }

 private:
  enum class Plot : std::uint8_t { free, yard, lot };

  [[nodiscard]] bool dry(Tile tile) const { return has(terrains_, world_.land[tile].terrain); }

  [[nodiscard]] bool suits_a_lot(Tile tile, const std::vector<Tile>& lots) const {
    const Neighbours around = world_.grid.neighbours(tile);
    return around.size == world_.grid.directions() &&
           std::ranges::all_of(around,
                               [&](auto next) { return dry(next.tile) && plots_[next.tile] != Plot::lot; }) &&
           std::ranges::all_of(lots,
                               [&](Tile other) { return world_.grid.steps(tile, other) >= lot_spacing; });
  }

  void clear(Tile tile) {
    if (plots_[tile] != Plot::lot) world_.land[tile].features &= ~blocking_features(world_.rules);
  }

  /// Clears the ground as it goes, so that all it finds is joined to the middle.
  bool survey(Tile middle, int lots_wanted, int yards_wanted, std::vector<Tile>& lots,
              std::vector<Tile>& yards) {
    std::vector<Tile> open{middle};
    seen_[middle] = ++surveys_;
    for (int i = 0; i < count(open) && (count(lots) < lots_wanted || count(yards) < yards_wanted); ++i) {
      const Tile tile = open[i];
      clear(tile);
      const bool free = plots_[tile] == Plot::free;
      const bool lot = free && count(lots) < lots_wanted && suits_a_lot(tile, lots);
      if (lot) world_.land[tile].features = 0;
      if (lot || (free && count(yards) < yards_wanted)) {
        plots_[tile] = lot ? Plot::lot : Plot::yard;
        (lot ? lots : yards).push_back(tile);
      }
      for (const auto [next, direction] : world_.grid.neighbours(tile)) {
        if (lot) clear(next);
        if (dry(next) && std::exchange(seen_[next], surveys_) != surveys_) open.push_back(next);
      }
    }
    return count(lots) == lots_wanted && count(yards) == yards_wanted;
  }

  World& world_;
  const VillageSettings& settings_;
  Set terrains_ = gait_of_all(world_, 0, world_.rules.village.units).terrains;
  Layer<Plot> plots_{world_.grid};
  Layer<int> seen_{world_.grid};
  int surveys_ = 0;
};

/// The villagers of one hamlet, and where it is to be.
struct Crew {
  int player = 0;
  Tile middle;
  std::span<Unit* const> villagers;
};

Result<> found_by_plan(World& world, const VillageSettings& settings, std::span<const Crew> crews) {
  Layer<std::uint8_t> taken(world.grid);
  std::vector<LaidPlan> plans;
  for (const Crew& crew : crews) {
    const Result<LaidPlan> plan = lay_plan(world, settings, crew.player, crew.middle, taken);
    REEVE_TRY(plan);
    plans.push_back(*plan);
  }
  const std::vector<Tile> land = hamlet_land(world);
  for (int i = 0; i < count(crews); ++i)
    REEVE_TRY(man_plan(world, settings, plans[i], land, crews[i].villagers, taken));
  return {};
}

}  // namespace

std::vector<Tile> hamlet_land(const World& world) {
  const Gait gait = gait_of_all(world, 0, world.rules.village.units);
  CostSettings moves = world_moves;
  moves.corners = gait.corners;
  return largest_region({world.grid, moves, weights_of(world, gait)});
}

Result<> found_hamlets(World& world, const VillageSettings& settings) {
  if (!has_villagers(world.rules)) return {};
  if (settings.hamlet_size < 1) return Error{"hamlet_size must be 1 or more"};
  std::vector<std::vector<Unit*>> villagers(world.players.size());
  for (Unit& unit : world.units) {
    if (is_villager(world.rules, unit)) villagers[unit.owner].push_back(&unit);
  }
  const int each = std::max(1, divide_up(count(villagers[0]), settings.hamlet_size));
  const int hamlets = each * count(world.players);
  const Error crowded{"the land has no room for " + std::to_string(hamlets) +
                      (hamlets == 1 ? " hamlet" : " hamlets") +
                      ": make the map larger, or the villagers fewer"};
  std::vector<Tile> land = hamlet_land(world);
  if (count(land) < 2 * hamlets) return crowded;
  std::vector<Tile> middles;
  spread_out(land, hamlets, middles);
  std::vector<Crew> crews;
  for (int i = 0; i < hamlets; ++i) {
    Village& village = world.players[i / each].village;
    village.makes_tools = settings.makes_tools;
    village.method = settings.method;
    const std::span<Unit* const> all = villagers[i / each];
    const std::size_t first = all.size() * (i % each) / each;
    const std::size_t end = all.size() * (i % each + 1) / each;
    crews.push_back({i / each, middles[i], all.subspan(first, end - first)});
    for (std::size_t j = first; j < end && !settings.people.empty(); ++j)
      all[j]->villager = settings.people[(j - first) % settings.people.size()];
  }
  if (!settings.plan.empty()) return found_by_plan(world, settings, crews);
  Founder founder(world, settings);
  for (const Crew& crew : crews) {
    if (!founder.found(crew.middle, world.players[crew.player].village, crew.villagers)) return crowded;
  }
  return {};
}

}  // namespace reeve
