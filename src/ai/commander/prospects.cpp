// Where to build.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// A harvester and its worker must pay for themselves within so many turns.
constexpr int payback_turns = 30;

/// The cities that stand, and those that the side's workers mean to found.
std::vector<int> city_tiles(const Staff& staff, bool own_only) {
  std::vector<int> tiles;
  tiles.reserve(staff.world().cities.size() + 1);
  for (const City& city : staff.world().cities) {
    if (!own_only || city.owner == staff.player()) tiles.push_back(staff.front.index(city.tile));
  }
  for (const WarUnit& unit : staff.army.units()) {
    if (unit.doing(Aim::construct) && unit.task->facility == Facility::city) tiles.push_back(unit.post);
  }
  return tiles;
}

bool is_bare(const Staff& staff, int tile) {
  return staff.theatre.dry(tile) &&
         staff.walker.ground().lets_stop(staff.walker.ground().gait(staff.rules().war.worker), tile) &&
         !staff.front.marked(tile, any_building | planned | enemy_unit) &&
         !bears(staff.world().land[tile], staff.rules().war.deposit);
}

/// A city that is too near is put first, since it mostly is for the next tile too.
bool holds_city(const Staff& staff, int tile, std::vector<int>& cities) {
  const auto crowds = [&](int city) {
    return staff.theatre.steps(city, tile) < staff.rules().cities.spacing;
  };
  if (!is_bare(staff, tile) || !staff.rules().terrains[staff.world().land[tile].terrain].cities) return false;
  const auto nearby = std::ranges::find_if(cities, crowds);
  if (nearby == cities.end()) return true;
  std::rotate(cities.begin(), nearby, nearby + 1);
  return false;
}

}  // namespace

int deposit_income(Staff& staff, int tile) {
  return harvest_at(staff.rules().war, staff.theatre.land_steps(staff.front.cities())[tile]);
}

int best_deposit(Staff& staff) {
  const WarRules& rules = staff.rules().war;
  const int turns = std::min(payback_turns, rules.turn_limit - staff.world().turn);
  const int outlay = rules.of(Facility::harvester).cost + staff.rules().units[rules.worker].arms.cost;
  int best = -1;
  int most = outlay / std::max(1, turns);
  const Distances& hauls = staff.theatre.land_steps(staff.front.cities());
  for (const int tile : staff.theatre.deposits()) {
    if (staff.front.marked(tile, any_building | planned)) continue;
    const int income = harvest_at(rules, hauls[tile]);
    if (income <= most || staff.front.threat()[tile] > 0) continue;
    // Beside a city, a safe tile is plainly accessible.
    const auto is_city = [&](int next) { return staff.front.marked(next, own_city); };
    const bool beside =
        std::ranges::any_of(staff.theatre.around(tile), is_city) && !staff.front.marked(tile, enemy_unit);
    if (!beside && staff.front.access()[tile] == no_way) continue;
    most = income;
    best = tile;
  }
  return best;
}

int best_city_site(Staff& staff) {
  const Distances& hauls = staff.theatre.land_steps(city_tiles(staff, true));
  std::vector<int> all = city_tiles(staff, false);
  // What it would add to the deposits' income; and near the end, when cities are counted, one for itself.
  const bool anywhere = senses(staff, Sense::ending) || staff.theatre.deposits().empty();
  std::vector<int> worth(staff.theatre.size(), anywhere ? 1 : 0);
  staff.theatre.work += scan_work(count(worth));
  bool any = anywhere;
  for (const int deposit : staff.theatre.deposits()) {
    const int now = harvest_at(staff.rules().war, hauls[deposit]);
    if (staff.front.marked(deposit, enemy_structure) || now == harvest_at(staff.rules().war, 1)) continue;
    for (const auto [tile, steps] : staff.front.hauls(deposit)) {
      worth[tile] += std::max(0, harvest_at(staff.rules().war, steps) - now);
      any = any || (worth[tile] > 0 && holds_city(staff, tile, all));
    }
  }
  if (!any) return -1;
  const Field& access = staff.front.access();
  // Squares compare as the worth over the root of the distance does.
  int best = -1;
  std::int64_t best_square = 0;
  std::int64_t best_distance = 1;
  for (int tile = 0; tile < count(worth); ++tile) {
    if (worth[tile] == 0) continue;
    const std::int64_t square = std::int64_t{worth[tile]} * worth[tile];
    if (access[tile] == no_way || access[tile] < staff.rules().cities.spacing ||
        square * best_distance <= best_square * access[tile] || !holds_city(staff, tile, all))
      continue;
    best = tile;
    best_square = square;
    best_distance = access[tile];
  }
  return best;
}

bool any_rich_site(Staff& staff) {
  std::vector<int> all = city_tiles(staff, false);
  const auto fits = [&](int tile) { return holds_city(staff, tile, all) && staff.front.threat()[tile] == 0; };
  return std::ranges::any_of(staff.theatre.deposits(), [&](int deposit) {
    const auto serves = [&](int city) { return staff.theatre.steps(city, deposit) <= 1; };
    return !staff.front.marked(deposit, enemy_structure) && std::ranges::none_of(all, serves) &&
           std::ranges::any_of(staff.theatre.around(deposit), fits);
  });
}

int plant_site(Staff& staff, const WarUnit& worker) {
  const auto fits = [&](int tile, int) {
    return is_bare(staff, tile) && staff.front.threat()[tile] == 0 &&
           !bears(staff.world().land[tile], staff.rules().war.fortress);
  };
  const std::vector<std::uint8_t>& costs = staff.theatre.costs(worker.real->type);
  Distances moves;
  return staff.theatre.search(
      worker.real->type, {&worker.at, 1}, moves, [&](int tile) { return costs[tile]; }, fits);
}

}  // namespace reeve::war
