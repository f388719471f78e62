#include "world/borders.hpp"

#include "world/land.hpp"

namespace reeve {
namespace {

/// The unowned tiles beside a city's land, each with its appeal.
class Fringe {
 public:
  Fringe(const World& world, const City& city, const std::function<bool(Tile)>& spoken_for)
      : world_(world), city_(city), spoken_for_(spoken_for), seen_(city.land) {
    seen_.push_back(city.tile);
    widen(city.tile);
    for (const Tile tile : city.land) widen(tile);
  }

  /// Takes the best, and of equals the first on the map.
  std::optional<Tile> take() {
    if (open_.empty()) return std::nullopt;
    const auto best = std::ranges::max_element(open_);
    const Tile tile = world_.grid.tile(-best->second);
    open_.erase(best);
    widen(tile);
    return tile;
  }

 private:
  void widen(Tile from) {
    const Rules& rules = world_.rules;
    for (const auto [tile, direction] : world_.grid.neighbours(from)) {
      const Land& land = world_.land[tile];
      if (land.owner >= 0 || contains(seen_, tile)) continue;
      seen_.push_back(tile);
      if (world_.grid.distance_squared(city_.tile, tile) > rules.borders.radius_squared ||
          (spoken_for_ && spoken_for_(tile)))
        continue;
      int appeal =
          weighted(yield_at(world_, tile, land, world_.players[city_.owner].traits, false), weights_) -
          rules.borders.per_step * world_.grid.steps(city_.tile, tile);
      for_each_in(land.features, [&](int feature) { appeal += rules.features[feature].appeal; });
      open_.emplace_back(appeal, -world_.grid.index(tile));
    }
  }

  const World& world_;
  const City& city_;
  std::function<bool(Tile)> spoken_for_;
  Yields weights_ = world_.rules.weights();
  std::vector<Tile> seen_;
  std::vector<std::pair<int, int>> open_;
};

int next_price(const BorderRules& rules, const City& city) {
  return rules.prices[std::min(city.claims, count(rules.prices) - 1)];
}

}  // namespace

std::vector<Tile> first_land(const World& world, Tile centre) {
  const BorderRules& borders = world.rules.borders;
  std::vector<Tile> tiles = world.grid.within(
      centre, borders.prices.empty() ? world.rules.cities.radius_squared : borders.first_radius_squared);
  std::erase_if(tiles, [&](Tile tile) { return tile == centre || world.land[tile].owner >= 0; });
  return tiles;
}

void take_first_land(World& world, City& city) {
  const std::vector<Tile> tiles = first_land(world, city.tile);
  world.land[city.tile].owner = static_cast<std::int8_t>(city.owner);
  for (const Tile tile : tiles) world.land[tile].owner = static_cast<std::int8_t>(city.owner);
  if (!keeps_city_land(world.rules)) return;
  for (City& other : world.cities) std::erase(other.land, city.tile);
  city.land = tiles;
}

void grow_border(World& world, City& city) {
  const BorderRules& rules = world.rules.borders;
  if (rules.prices.empty()) return;
  const int price = next_price(rules, city);
  const int rate = city.culture_rate.value_or(rules.culture);
  city.culture = std::min(city.culture, price) + rate;
  const std::optional<Tile> tile = city.culture < price ? std::nullopt : Fringe(world, city, {}).take();
  if (!tile) return;
  city.culture -= price;
  city.claims = std::min(city.claims + 1, most_claims);
  city.land.push_back(*tile);
  world.land[*tile].owner = static_cast<std::int8_t>(city.owner);
}

std::vector<Claim> coming_claims(const World& world, City city, int turns,
                                 const std::function<bool(Tile)>& spoken_for) {
  const BorderRules& rules = world.rules.borders;
  const int rate = city.culture_rate.value_or(rules.culture);
  std::vector<Claim> claims;
  if (rules.prices.empty() || rate <= 0) return claims;
  Fringe fringe(world, city, spoken_for);
  for (int turn = 0;; ++city.claims) {
    const int wait = std::max(1, divide_up(std::max(0, next_price(rules, city) - city.culture), rate));
    turn += wait;
    const std::optional<Tile> tile = turn < turns ? fringe.take() : std::nullopt;
    if (!tile) return claims;
    city.culture += wait * rate - next_price(rules, city);
    claims.push_back({*tile, turn});
  }
}

}  // namespace reeve
