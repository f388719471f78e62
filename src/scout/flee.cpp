// Fleeing by TrailMax (Moldenhauer and Sturtevant, IJCAI 2009): of the tiles that the fugitive can reach
// before any pursuer, take the one that they reach last. That alone favours the deepest dead end, so a tile
// with a way on comes first, and cover is worth a few steps.
#include "scout/mind.hpp"

namespace reeve::scouting {
namespace {

/// How many tiles around the pursuers are considered. Beyond them a fugitive counts as away.
constexpr int horizon_tiles = 3000;
constexpr Cost cover_worth = 8 * straight_step;

Tile source_of(const Search& spread, Tile tile) {
  return spread.retrace(tile, [](const Scout::Step&) {});
}

/// One tile from each separate side on which the spread came to a tile. Two sides mean that it has gone both
/// ways round an obstacle, or has come from two sources.
std::vector<Tile> sides_reached_from(const Mind& mind, const Search& spread, Tile tile) {
  constexpr std::array<Offset, 8> square_ring{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  const Grid& grid = mind.belief.grid;
  const int size = grid.is_hex() ? 6 : 8;
  std::array<std::optional<Tile>, 8> ring;
  for (int i = 0; i < size; ++i) {
    const std::optional<Tile> near = grid.shifted(tile, grid.is_hex() ? grid.offset(i) : square_ring[i]);
    if (near && spread.closed(*near) &&
        std::pair(spread.cost(*near), *near) < std::pair(spread.cost(tile), tile)) {
      ring[i] = near;
    }
  }
  // A tile that touches only at a corner is not a side by itself: it may lie behind two walls.
  std::vector<Tile> sides;
  const int stride = grid.is_hex() ? 1 : 2;
  for (int i = 0; i < size; i += stride) {
    const bool joined = ring[(i + size - 1) % size] && ring[(i + size - stride) % size];
    if (ring[i] && !joined) sides.push_back(*ring[i]);
  }
  return sides;
}

/// Whether a tile is the far side of a loop, and not the middle of a pincer.
bool closes_a_loop(const Mind& mind, const Search& spread, Tile tile) {
  const std::vector<Tile> sides = sides_reached_from(mind, spread, tile);
  return count(sides) > 1 &&
         mind.ground.estimate(source_of(spread, sides[0]), source_of(spread, sides[1])) < spread.cost(tile);
}

/// The better refuge is the greater.
struct Refuge {
  bool way_on = false;
  Cost time = -1;
  friend auto operator<=>(const Refuge&, const Refuge&) = default;
};

/// Among the tiles that the scout reaches by more than `margin` before the danger does.
std::pair<Refuge, Tile> best_within(Mind& mind, const std::vector<Tile>& pursuers, Cost margin) {
  const Search& danger = mind.workshop.other;
  const Opaque hides = [&](Tile tile) { return mind.belief.blocks_view(tile); };
  Search& search = mind.search;
  std::pair<Refuge, Tile> best;
  while (const std::optional<Tile> tile = search.next()) {
    const bool away = !danger.closed(*tile);
    const Cost time = danger.cost(away ? danger.visited().back() : *tile);
    if (!away && time <= search.cost(*tile) + margin && search.work() > 1) continue;
    if (!away) search.expand(*tile);
    Refuge refuge{away || closes_a_loop(mind, danger, *tile), time + cover_worth};
    if (refuge <= best.first) continue;
    const auto sees = [&](Tile pursuer) { return in_sight(mind.belief.grid, pursuer, *tile, hides); };
    if (std::ranges::any_of(pursuers, sees)) refuge.time = time;
    if (refuge > best.first) best = {refuge, *tile};
  }
  mind.work += 2 * search.work();
  return best;
}

void spread_danger(Mind& mind, const std::vector<Tile>& pursuers) {
  Search& danger = mind.workshop.other;
  danger.begin(mind.ground, Search::Kind::flood);
  for (const Tile pursuer : pursuers) danger.start_at(pursuer);
  danger.flood(horizon_tiles);
  mind.work += danger.work();
}

/// Keeps a step out of arm's reach if it can, and otherwise risks a close shave.
Tile best_refuge(Mind& mind, Tile from, const std::vector<Tile>& pursuers) {
  const auto [refuge, place] = best_within(mind, pursuers, diagonal_step);
  if (refuge.way_on && place != from) return place;
  mind.search.begin(mind.ground, Search::Kind::flood);
  mind.search.start_at(from);
  // A diagonal takes a pursuer one move like any other step, so its extra cost is no head start.
  return best_within(mind, pursuers, diagonal_step - straight_step).second;
}

/// With nobody about, a fugitive waits on the nearest loop, where one pursuer cannot corner it.
Tile nearest_loop(Mind& mind, Tile from) {
  Search& search = mind.search;
  search.flood(horizon_tiles);
  mind.work += 2 * search.work();
  const auto found =
      std::ranges::find_if(search.visited(), [&](Tile tile) { return closes_a_loop(mind, search, tile); });
  return found == search.visited().end() ? from : *found;
}

/// Lists those that it has in mind, and returns the tick at which it last saw one.
int recall_pursuers(const Mind& mind, const Scout& scout, std::vector<Tile>& pursuers) {
  pursuers.clear();
  int latest = Belief::never;
  for (const Sighting& sighting : mind.belief.sightings) {
    if (scout.order.target && sighting.unit != scout.order.target) continue;
    if (mind.belief.now - sighting.tick > mind.team.settings.memory) continue;
    pursuers.push_back(sighting.tile);
    latest = std::max(latest, sighting.tick);
  }
  return latest;
}

}  // namespace

void flee(Mind& mind, Scout& scout) {
  const int latest = recall_pursuers(mind, scout, mind.workshop.claims);
  Scout::Notes& notes = scout.notes;
  const bool alarmed = std::exchange(notes.lead, latest) != latest;
  if (mind.cut_short(scout) || alarmed || notes.planned == 0) notes.lost = true;
  scout.status = notes.lost || count(scout.path) > 1 ? Status::working : Status::reached;
}

Steps flee_afar(Mind& mind, Scout& scout) {
  if (!scout.notes.lost) co_return;
  std::vector<Tile>& pursuers = mind.workshop.claims;
  recall_pursuers(mind, scout, pursuers);
  if (!pursuers.empty()) spread_danger(mind, pursuers);
  co_yield 0;
  mind.begin_search(scout, scout.tile, Search::Kind::flood);
  scout.goal = pursuers.empty() ? nearest_loop(mind, scout.tile) : best_refuge(mind, scout.tile, pursuers);
  mind.adopt(scout, scout.goal);
  scout.status = count(scout.path) > 1 ? Status::working : Status::reached;
}

}  // namespace reeve::scouting
