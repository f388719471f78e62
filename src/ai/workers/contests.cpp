#include "ai/workers/contests.hpp"

namespace reeve {
namespace {

/// What it counts as to be one place short of ever being worked. An improvement may yet make that up.
constexpr int turns_to_rise = 30;

/// About how long it is until a town has a citizen for a tile to which it prefers so many.
int turns_until_wanted(const Town& town, int surplus, int better) {
  const City& city = *town.city;
  int food = -city.food;
  for (int size = city.size; size <= std::max(better, city.size); ++size) food += town.ways.granary(size);
  // One more food, for what workers will add.
  return food / std::max(1, surplus + 1) +
         turns_to_rise * std::max(0, better + 1 - std::min(town.ways.max_worked, town.ways.max_size));
}

}  // namespace

std::map<Tile, int> settle_contests(std::span<const Town> towns, std::span<const std::vector<Tile>> lands,
                                    LandStates& states) {
  std::vector<Tile> all;
  for (const std::vector<Tile>& land : lands) all.insert(all.end(), land.begin(), land.end());
  std::ranges::sort(all);
  const auto contested = [&](Tile tile) { return std::ranges::equal_range(all, tile).size() > 1; };
  std::map<Tile, int> winners;
  std::map<Tile, int> soonest;
  for (int index = 0; index < count(towns); ++index) {
    if (std::ranges::none_of(lands[index], contested)) continue;
    const Town& town = towns[index];
    std::vector<int> tastes;
    int surplus = -town.ways.eaten(town.city->size);
    for (const Tile tile : lands[index]) {
      const Plot plot = town.plot(states[states.of(tile, town.city)].yields, 0);
      const bool centre = tile == town.city->tile;
      tastes.push_back(centre ? std::numeric_limits<int>::min() : plot.taste);
      surplus += centre || contains(town.city->worked, tile) ? plot.food : 0;
    }
    for (int i = 0; i < count(tastes); ++i) {
      const Tile tile = lands[index][i];
      if (!contested(tile)) continue;
      const auto better = std::ranges::count_if(tastes, [&](int taste) { return taste > tastes[i]; });
      const int turns = turns_until_wanted(town, surplus, static_cast<int>(better));
      if (const auto [bid, first] = soonest.try_emplace(tile, turns); first || turns < bid->second) {
        bid->second = turns;
        winners[tile] = index;
      }
    }
  }
  return winners;
}

}  // namespace reeve
