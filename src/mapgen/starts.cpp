// Where the first cities stand. The players share out the landmasses and spread over them, their capitals are
// matched in worth, and then each in turn takes the best site near its own.
#include "mapgen/starts.hpp"

#include <queue>

#include "ai/land/sites.hpp"
#include "base/util.hpp"
#include "mapgen/plane.hpp"
#include "reeve/mapgen.hpp"
#include "world/ground/atlas.hpp"

namespace reeve {
namespace {

using mapgen::Plane;
using Starts = std::vector<std::vector<Tile>>;

struct Landmasses {
  Layer<int> of;                        ///< For each tile; -1 for water.
  std::vector<std::vector<int>> sites;  ///< For each landmass, the tiles that are open to a city.
};

Landmasses find_landmasses(const World& world) {
  Areas lands =
      areas_where(world.grid, [&](int i) { return !world.rules.terrains[world.land[i].terrain].water; });
  Landmasses found{std::move(lands.of), std::vector<std::vector<int>>(lands.sizes.size())};
  const Sites sites(world);
  for (int tile = 0; tile < world.grid.size(); ++tile) {
    if (sites.open(world.grid.tile(tile))) found.sites[found.of[tile]].push_back(tile);
  }
  return found;
}

/// Keeps only sites that can all hold a city at once, packed row by row. Returns how many there are.
int pack_tightly(const World& world, Landmasses& lands) {
  Sites sites(world);
  int kept = 0;
  for (std::vector<int>& tiles : lands.sites) {
    std::vector<int> packed;
    for (const int tile : tiles) {
      if (!sites.open(world.grid.tile(tile))) continue;
      sites.plan_city(world.grid.tile(tile));
      packed.push_back(tile);
    }
    kept += count(packed);
    tiles = std::move(packed);
  }
  return kept;
}

/// How many players each landmass gets, so that the one with least room has as much as can be.
std::vector<int> share_out(const Landmasses& lands, int players) {
  std::vector<int> shares(lands.sites.size());
  const auto room = [&](int land) { return count(lands.sites[land]) * 64 / (shares[land] + 1); };
  for (int player = 0; player < players; ++player) {
    int best = 0;
    for (int land = 1; land < count(shares); ++land) best = room(land) > room(best) ? land : best;
    ++shares[best];
  }
  return shares;
}

/// The first of some tiles with the lowest measure.
Tile least(const std::vector<Tile>& tiles, const auto& measure) {
  return *std::ranges::min_element(tiles, {}, measure);
}

/// The middles of about equal parts of a landmass (farthest points, then Lloyd's relaxation, 1982).
std::vector<Tile> spread_over(const Grid& grid, const std::vector<int>& land, int parts, Random& random) {
  const Plane plane(grid);
  const auto apart = [&](Tile a, Tile b) { return plane.distance_squared(plane.spot(a), plane.spot(b)); };
  std::vector<Tile> sample(200 + 40 * parts);
  for (Tile& tile : sample) tile = grid.tile(land[random.below(count(land))]);
  std::vector<Tile> middles{sample[0]};
  const auto nearest = [&](Tile tile) {
    return least(middles, [&](Tile other) { return apart(tile, other); });
  };
  while (count(middles) < parts) {
    middles.push_back(least(sample, [&](Tile tile) { return -apart(tile, nearest(tile)); }));
  }
  for (int round = 0; round < 4; ++round) {
    Starts members(parts);
    for (const Tile tile : sample)
      members[std::ranges::find(middles, nearest(tile)) - middles.begin()].push_back(tile);
    for (int part = 0; part < parts; ++part) {
      if (members[part].empty()) continue;
      middles[part] = least(members[part], [&](Tile tile) {
        std::int64_t sum = 0;
        for (const Tile other : members[part]) sum += apart(tile, other);
        return sum;
      });
    }
  }
  return middles;
}

class Founders {
 public:
  Founders(const World& world, const Landmasses& lands)
      : world_(world), lands_(lands), sites_(world), allowed_(world.grid), offered_(world.grid) {
    for (const std::vector<int>& land : lands.sites) {
      for (const int tile : land) allowed_[tile] = 1;
      unused_.insert(unused_.end(), land.begin(), land.end());
    }
  }

  std::optional<Starts> settle(const std::vector<Tile>& middles, int cities_each) {
    realms_.resize(middles.size());
    if (!found_capitals(middles)) return std::nullopt;
    const int players = count(realms_);
    for (int round = 1; round < cities_each; ++round) {
      for (int i = 0; i < players; ++i) {
        if (!expand(round % 2 == 0 ? i : players - 1 - i)) return std::nullopt;
      }
    }
    Starts starts;
    for (Realm& realm : realms_) starts.push_back(std::move(realm.cities));
    return starts;
  }

 private:
  struct Realm {
    std::vector<Tile> cities;
    std::int64_t step_cost = 0;  ///< What a site loses for each step from the capital.
    std::priority_queue<std::pair<std::int64_t, Tile>> offers;  ///< A tile is in it once, so none tie.
  };

  [[nodiscard]] bool open(Tile tile) const { return allowed_[tile] != 0 && sites_.open(tile); }

  /// The open sites within some steps of a tile, on its landmass.
  [[nodiscard]] std::vector<Tile> near(Tile centre, int steps) const {
    std::vector<Tile> found;
    Disc(world_.grid, steps).around(centre, [&](Tile tile) {
      if (lands_.of[tile] == lands_.of[centre] && open(tile)) found.push_back(tile);
    });
    return found;
  }

  /// On the same landmass if it has one.
  std::optional<Tile> nearest_open(Tile to) {
    std::erase_if(unused_, [&](int tile) { return !open(world_.grid.tile(tile)); });
    if (unused_.empty()) return std::nullopt;
    const Plane plane(world_.grid);
    return world_.grid.tile(std::ranges::min(unused_, {}, [&](int tile) {
      return std::pair(lands_.of[tile] != lands_.of[to],
                       plane.distance_squared(plane.spot(to), plane.spot(world_.grid.tile(tile))));
    }));
  }

  /// Where there is room, a capital may move far enough to get out of a desert.
  [[nodiscard]] std::vector<Tile> capital_sites(Tile middle) const {
    const int room = count(lands_.sites[lands_.of[middle]]) / count(realms_);
    return near(middle, std::clamp(mapgen::square_root(room) / 6, 3, 32));
  }

  /// Each capital is about as good as the best that the worst-placed player can have.
  bool found_capitals(const std::vector<Tile>& middles) {
    int fair = std::numeric_limits<int>::max();
    for (const Tile middle : middles) {
      int best = 0;
      for (const Tile tile : capital_sites(middle)) best = std::max(best, sites_.score(tile).total());
      fair = std::min(fair, best);
    }
    for (int player = 0; player < count(middles); ++player) {
      const std::vector<Tile> choices = capital_sites(middles[player]);
      const auto unfairness = [&](Tile tile) { return std::abs(sites_.score(tile).total() - fair); };
      const auto capital = choices.empty() ? nearest_open(middles[player]) : least(choices, unfairness);
      if (!capital) return false;
      realms_[player].step_cost = std::max(1, fair / 18);
      found(player, *capital);
    }
    return true;
  }

  std::int64_t worth(const Realm& realm, Tile tile) {
    const Plane plane(world_.grid);
    const int far =
        mapgen::square_root(plane.distance_squared(plane.spot(realm.cities[0]), plane.spot(tile)));
    return sites_.score(tile).total() - realm.step_cost * far / mapgen::pace;
  }

  void found(int player, Tile city) {
    Realm& realm = realms_[player];
    realm.cities.push_back(city);
    sites_.plan_city(city);
    for (const Tile tile : near(city, world_.rules.cities.spacing + 2)) {
      if (has(offered_[tile], player)) continue;
      offered_[tile] |= only(player);
      realm.offers.emplace(worth(realm, tile), tile);
    }
  }

  /// A site's worth only falls, so an offer that still has its worth when it comes to the top is the best.
  bool expand(int player) {
    Realm& realm = realms_[player];
    while (!realm.offers.empty()) {
      const auto [offered_at, tile] = realm.offers.top();
      realm.offers.pop();
      if (!open(tile)) continue;
      if (const std::int64_t now = worth(realm, tile); now < offered_at) {
        realm.offers.emplace(now, tile);
        continue;
      }
      found(player, tile);
      return true;
    }
    const std::optional<Tile> outpost = nearest_open(realm.cities[0]);
    if (outpost) found(player, *outpost);
    return outpost.has_value();
  }

  const World& world_;
  const Landmasses& lands_;
  Sites sites_;
  Layer<std::uint8_t> allowed_;
  Layer<Set> offered_;  ///< To which players.
  std::vector<int> unused_;
  std::vector<Realm> realms_;
};

std::vector<Tile> middles_of_realms(World& world, const Landmasses& lands) {
  const std::vector<int> shares = share_out(lands, count(world.players));
  std::vector<Tile> middles;
  for (int land = 0; land < count(shares); ++land) {
    if (shares[land] == 0) continue;
    const std::vector<Tile> more = spread_over(world.grid, lands.sites[land], shares[land], world.random);
    middles.insert(middles.end(), more.begin(), more.end());
  }
  scramble(middles, world.random);
  return middles;
}

}  // namespace

Result<Starts> start_sites(World& world, int cities_each) {
  if (cities_each < 0) return Error{"a player cannot have " + std::to_string(cities_each) + " cities"};
  if (cities_each == 0) return Starts(world.players.size());
  const std::int64_t wanted = std::int64_t{cities_each} * count(world.players);
  const Landmasses lands = find_landmasses(world);
  Landmasses packed = lands;
  const int room = pack_tightly(world, packed);
  // Choosing freely can beat packing row by row, but not by much.
  if (wanted <= 2 * room) {
    const std::vector<Tile> middles = middles_of_realms(world, lands);
    if (auto starts = Founders(world, lands).settle(middles, cities_each)) return std::move(*starts);
    if (auto starts = Founders(world, packed).settle(middles, cities_each)) return std::move(*starts);
  }
  return Error{"cannot fit " + std::to_string(wanted) + (wanted == 1 ? " city" : " cities") +
               ": this map has room for about " + std::to_string(room) + " at " +
               std::to_string(world.rules.cities.spacing) +
               " steps apart; ask for fewer, or for a larger map"};
}

}  // namespace reeve
