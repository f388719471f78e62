#include "ai/commander/chokepoints.hpp"

#include "base/util.hpp"

namespace reeve::war {
namespace {

/// Walking round a lone tile takes up to so many more steps, and is no detour.
constexpr int sidestep = 2;
/// No detour counts for more, and a route that is cut counts for this.
constexpr int longest_detour = 24;
/// A city's routes lead only to the nearest so many tiles, or each city would cost a search of the whole map.
constexpr int routed_tiles = 128 * 128;

std::vector<int> first_cities(const World& world, const CommanderNotes& notes) {
  std::vector<int> tiles;
  for (const Tile tile : notes.first_cities) tiles.push_back(world.grid.index(tile));
  return tiles;
}

std::vector<int> present_cities(const World& world) {
  std::vector<int> tiles;
  for (const City& city : world.cities) tiles.push_back(world.grid.index(city.tile));
  return tiles;
}

}  // namespace

Steps Chokepoints::survey(Theatre& theatre, std::span<const int> cities) {
  if (loss_.empty() || half_done_ || cities.size() < cities_.size() ||
      !std::ranges::equal(cities.first(cities_.size()), cities_)) {
    cities_.clear();
    costly_.clear();
    dry_tiles_ = 0;
    for (int tile = 0; tile < theatre.size(); ++tile) dry_tiles_ += theatre.dry(tile) ? 1 : 0;
    loss_.assign(theatre.size(), 0);
    detour_.assign(theatre.size(), 0);
    is_end_.assign(theatre.size(), 0);
    tried_.assign(theatre.size(), 0);
    leads_.assign(theatre.size(), 0);
    steps_.assign(theatre.size(), no_way);
    near_.clear();
    for (const int deposit : theatre.deposits()) is_end_[deposit] = 1;
    spread_ = 0;
    half_done_ = false;
  }
  for (const int city : cities.subspan(cities_.size())) {
    half_done_ = true;
    co_yield add_routes(theatre, city);
    half_done_ = false;
    cities_.push_back(city);
    is_end_[city] = 1;
    spread_ = 0;
  }
}

const std::vector<int>& Chokepoints::find(Theatre& theatre, std::span<const int> cities, int spread) {
  survey(theatre, cities).finish();
  if (std::exchange(spread_, spread) != spread) select(spread);
  return found_;
}

/// A tile that lengthens a route lies on all its shortest paths, so only those of one need be tried.
Steps Chokepoints::add_routes(Theatre& theatre, int city) {
  const int longest = measure_from(theatre, city);
  const Field& steps = steps_;
  const auto is_end = [&](int tile) { return is_end_[tile] != 0 && steps[tile] <= longest; };
  co_yield count(near_) / 8;
  for (const int end : near_) {
    if (!is_end(end)) continue;
    for (int tile = end; steps[tile] > 1;) {
      tile = std::ranges::min(theatre.around(tile), {}, [&](int next) { return steps[next]; });
      if (std::exchange(tried_[tile], 1) != 0) break;
      reroute(theatre, steps, tile);
      for (const int other : lost_) {
        const int extra = std::exchange(detour_[other], 0) - steps[other];
        if (other == tile || !is_end(other) || extra <= sidestep) continue;
        if (loss_[tile] == 0) costly_.push_back(tile);
        loss_[tile] += std::min(extra, longest_detour);
      }
      co_yield count(lost_);
    }
  }
}

int Chokepoints::measure_from(Theatre& theatre, int city) {
  for (const int tile : near_) {
    steps_[tile] = no_way;
    tried_[tile] = 0;
  }
  near_.clear();
  int longest = 0;
  const auto step = [&](int tile) {
    if (!theatre.dry(tile) && tile != city) return 0;
    near_.push_back(tile);
    if (count(near_) <= routed_tiles) longest = steps_[tile];
    return 1;
  };
  // A detour that leads further out than this would count as the longest anyway.
  const auto enough = [&](int tile) { return steps_[tile] > longest + longest_detour / 2; };
  theatre.spread(-1, {&city, 1}, steps_, step, enough);
  for (const int tile : near_) {
    int leads = 0;
    for (const int next : theatre.around(tile)) leads += static_cast<int>(steps_[next] + 1 == steps_[tile]);
    leads_[tile] = leads;
  }
  return longest;
}

/// A tile is lost when all that lead to it are. Which neighbours those are cannot be foreseen, so this
/// counts them and does not branch on them.
void Chokepoints::reroute(const Theatre& theatre, const Field& steps, int without) {
  lost_ = {without};
  detour_[without] = -1;
  for (int i = 0; i < count(lost_); ++i) {
    const int beyond = steps[lost_[i]] + 1;
    for (const int next : theatre.around(lost_[i])) {
      const int led = static_cast<int>(steps[next] == beyond);
      if ((leads_[next] -= led) >= led) continue;
      detour_[next] = no_way;
      lost_.push_back(next);
    }
  }
  open_.clear();
  for (const int tile : lost_) {
    const int beyond = steps[tile] + 1;
    int least = no_way;
    for (const int next : theatre.around(tile)) {
      leads_[next] += static_cast<int>(steps[next] == beyond);
      least = std::min(least, steps[next] + 1 + no_way * static_cast<int>(detour_[next] != 0));
    }
    if (least >= detour_[tile]) continue;
    detour_[tile] = least;
    open_.push_back(tile);
  }
  for (int i = 0; i < count(open_); ++i) {
    const int distance = detour_[open_[i]] + 1;
    for (const int next : theatre.around(open_[i])) {
      if (distance >= detour_[next]) continue;
      detour_[next] = distance;
      open_.push_back(next);
    }
  }
}

void Chokepoints::select(int spread) {
  found_.clear();
  if (costly_.empty()) return;
  // Scaled down where need be, so that the squares below fit.
  const std::int64_t unit =
      loss_[std::ranges::max(costly_, {}, [&](int tile) { return loss_[tile]; })] / 4096 + 1;
  std::int64_t sum = 0;
  std::int64_t squares = 0;
  for (const int tile : costly_) {
    const std::int64_t loss = loss_[tile] / unit;
    sum += loss;
    squares += loss * loss;
  }
  constexpr std::int64_t fine = 64;
  const std::int64_t mean = sum * fine / dry_tiles_;
  const std::int64_t variance = squares * fine * fine / dry_tiles_ - mean * mean;
  for (const int tile : costly_) {
    const std::int64_t above = loss_[tile] / unit * fine - mean;
    if (above > 0 && above * above >= variance * spread * spread) found_.push_back(tile);
  }
  std::ranges::sort(found_);
}

Steps Locations::survey(Theatre& theatre, const World& world, const CommanderNotes& notes) {
  std::vector<int> cities = first_cities(world, notes);
  co_yield first_.survey(theatre, cities);
  cities = present_cities(world);
  co_yield now_.survey(theatre, cities);
}

std::vector<int> Locations::find(Theatre& theatre, const World& world, const CommanderNotes& notes,
                                 int spread) {
  std::vector<int> all;
  std::ranges::set_union(first_.find(theatre, first_cities(world, notes), spread),
                         now_.find(theatre, present_cities(world), spread), std::back_inserter(all));
  return all;
}

}  // namespace reeve::war
