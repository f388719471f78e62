#include "reeve/belief.hpp"

#include <algorithm>

#include "path/tables.hpp"
#include "scout/jumps.hpp"

namespace reeve {
namespace {

void revise(Belief& belief, Tile tile, Weight weight) {
  const Weight before = std::exchange(belief.weights[belief.grid.index(tile)], weight);
  if (weight == before) return;
  scouting::reindex(belief, tile, before);
  if (belief.opaque.size() != 0) belief.opaque[tile] = weight == wall ? 1 : 0;
  belief.news.push_back({tile, weight != wall && (before == wall || weight < before)});
}

auto place_of(auto& sightings, UnitId unit) {
  return std::ranges::lower_bound(sightings, unit, {}, &Sighting::unit);
}

std::pair<Tile, Tile> ends_of(const Link& link) { return {link.from, link.to}; }

}  // namespace

Belief Belief::blank(const Grid& grid, const CostSettings& moves) {
  return {.grid = grid,
          .corners = moves.corners,
          .diagonals_cost_more = moves.diagonals_cost_more,
          .weights = Layer<Weight>(grid, plain),
          .seen = Layer<int>(grid, never)};
}

Belief Belief::of(const CostMap& map) {
  Belief belief = blank(map.grid(), map.settings());
  const MoveGraph& graph = map.tables().graph;
  std::copy_n(graph.weights(), belief.grid.size(), belief.weights.begin());
  std::ranges::fill(belief.seen, 0);
  if (!graph.has_edges_or_links()) return belief;
  scouting::Ground ground;
  ground.bind(belief);
  for (int index = 0; index < belief.grid.size(); ++index) {
    const Tile tile = belief.grid.tile(index);
    belief.see_fences(tile, ground.fences_from(tile, graph.exits(index)));
  }
  belief.links = map.links();
  std::ranges::sort(belief.links, {}, ends_of);
  belief.news.clear();
  return belief;
}

Knowledge Belief::knowledge(Tile tile) const {
  const int tick = seen[grid.index(tile)];
  return tick == never ? Knowledge::unknown : tick == now ? Knowledge::in_sight : Knowledge::remembered;
}

std::optional<Sighting> Belief::last_seen(UnitId unit) const {
  const auto place = place_of(sightings, unit);
  return place != sightings.end() && place->unit == unit ? std::optional(*place) : std::nullopt;
}

std::span<const Link> Belief::links_from(Tile tile) const {
  return std::ranges::equal_range(links, tile, {}, &Link::from);
}

void Belief::see(Tile tile, Weight weight) {
  revise(*this, tile, weight);
  seen[tile] = now;
}

void Belief::learn(Tile tile, Weight weight) {
  revise(*this, tile, weight);
  seen[tile] = std::max(seen[tile], 0);
}

void Belief::forget(Tile tile) {
  revise(*this, tile, plain);
  see_fences(tile, 0);
  see_links(tile, {});
  see_opaque(tile, false);
  // Even plain ground is news, for it sends explorers out again.
  if (std::exchange(seen[tile], never) != never) news.push_back({tile, true});
}

void Belief::see_fences(Tile tile, std::uint8_t directions) {
  if (barred.size() == 0 && directions == 0) return;
  if (barred.size() == 0) barred = Layer<std::uint8_t>(grid);
  const std::uint8_t before = std::exchange(barred[grid.index(tile)], directions);
  if (directions != before) news.push_back({tile, (before & ~directions) != 0});
}

void Belief::see_links(Tile tile, std::span<const Link> found) {
  std::vector<Link> fresh(found.begin(), found.end());
  std::ranges::sort(fresh, {}, ends_of);
  REEVE_ASSERT(
      std::ranges::all_of(fresh, [&](Link one) { return one.from == tile && grid.contains(one.to); }));
  const auto known = std::ranges::equal_range(links, tile, {}, &Link::from);
  if (std::ranges::equal(known, fresh)) return;
  links.insert(links.erase(known.begin(), known.end()), fresh.begin(), fresh.end());
  news.push_back({tile, !fresh.empty()});
}

void Belief::see_opaque(Tile tile, bool blocks) {
  if (blocks == blocks_view(tile)) return;
  if (opaque.size() == 0) {
    opaque = Layer<std::uint8_t>(grid);
    std::ranges::transform(weights, opaque.begin(), [](Weight weight) { return weight == wall; });
  }
  opaque[tile] = blocks ? 1 : 0;
}

void Belief::see_unit(UnitId unit, Tile tile) {
  REEVE_ASSERT(unit && grid.contains(tile));
  auto place = place_of(sightings, unit);
  if (place == sightings.end() || place->unit != unit) place = sightings.emplace(place);
  *place = {unit, tile, now};
}

void Belief::forget_unit(UnitId unit) {
  std::erase_if(sightings, [&](const Sighting& sighting) { return sighting.unit == unit; });
}

}  // namespace reeve
