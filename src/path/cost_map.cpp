#include "reeve/cost_map.hpp"

#include "base/util.hpp"
#include "path/tables.hpp"

namespace reeve {
namespace {

constexpr int edits_kept = 2048;

/// Adds every tile that is one step or link from those listed, whatever the walls.
void add_surroundings(const MoveGraph& graph, std::vector<int>& tiles) {
  for (int i = 0, listed = count(tiles); i < listed; ++i) {
    const int tile = tiles[i];
    for_each_direction(graph.neighbours(tile),
                       [&](int direction) { tiles.push_back(tile + graph.strides(tile)[direction]); });
    for (const Flow flow : {Flow::forward, Flow::backward}) {
      for (const MoveGraph::LinkEnd& link : graph.links(tile, flow)) tiles.push_back(link.there);
    }
  }
  std::ranges::sort(tiles);
  tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
}

std::vector<Link> as_links(const MoveGraph& graph, std::span<const MoveGraph::LinkEnd> ends) {
  std::vector<Link> links;
  for (const auto [here, there, cost] : ends) links.push_back({graph.tile(here), graph.tile(there), cost});
  return links;
}

Cost link_cost(const MoveGraph& graph, int from, int to) {
  for (const MoveGraph::LinkEnd& link : graph.links(from, Flow::forward)) {
    if (link.there == to) return link.cost;
  }
  return impassable;
}

}  // namespace

void CostMap::Tables::record(Tile tile) {
  if (count(edited) == 2 * edits_kept) edited.erase(edited.begin(), edited.begin() + edits_kept);
  edited.push_back(tile);
  ++revision;
}

void CostMap::Tables::refresh(std::initializer_list<Tile> tiles, const Layer<Weight>& ground, bool unlinked) {
  touched.clear();
  for (const Tile tile : tiles) {
    record(tile);
    graph.list_covering(tile, touched);
  }
  bool cut = unlinked;
  bool reshaped = false;
  for (const int tile : touched) {
    const bool was_walkable = graph.weight(tile) != wall;
    graph.reweigh(tile, ground);
    reshaped |= was_walkable != (graph.weight(tile) != wall);
    cut |= was_walkable && graph.weight(tile) == wall;
  }
  add_surroundings(graph, touched);
  for (const int tile : touched) {
    const Directions before = graph.exits(tile);
    graph.update_exits(tile);
    reshaped |= before != graph.exits(tile);
    cut |= (before & ~graph.exits(tile)) != 0;
  }
  if (reshaped) jumps.update(graph, touched);
  regions.update(graph, touched, cut);
  landmarks.repair(graph, touched);
}

CostMap::CostMap(const Grid& grid, const CostSettings& settings, Weight fill)
    : CostMap(grid, settings, Layer<Weight>(grid, fill)) {}

CostMap::CostMap(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights)
    : grid_(grid),
      settings_(settings),
      weights_(weights),
      tables_(std::make_unique<Tables>(grid, settings, weights)) {}

CostMap::CostMap(const CostMap& other)
    : grid_(other.grid_),
      settings_(other.settings_),
      weights_(other.weights_),
      tables_(std::make_unique<Tables>(*other.tables_)) {}

CostMap::CostMap(CostMap&&) noexcept = default;
CostMap::~CostMap() = default;

CostMap& CostMap::operator=(CostMap other) noexcept {
  // To whoever watches this map's revision, it is an edit of everything.
  if (tables_ && other.tables_) {
    other.tables_->revision = std::max(revision(), other.revision()) + 1;
    other.tables_->edited.clear();
  }
  grid_ = other.grid_;
  settings_ = other.settings_;
  weights_ = std::move(other.weights_);
  tables_ = std::move(other.tables_);
  return *this;
}

bool CostMap::walkable(Tile tile) const {
  return grid_.contains(tile) && tables_->graph.weight(grid_.index(tile)) != wall;
}

void CostMap::set_weight(Tile tile, Weight weight) {
  if (std::exchange(weights_[grid_.index(tile)], weight) != weight) tables_->refresh({tile}, weights_);
}

Way CostMap::way(Tile tile) const { return tables_->graph.way(grid_.index(tile)); }

void CostMap::set_way(Tile tile, Way way) {
  if (way == this->way(tile)) return;
  tables_->graph.set_way(grid_.index(tile), way);
  tables_->refresh({tile}, weights_);
}

bool CostMap::ends_turn(Tile tile) const { return tables_->graph.ends_turn(grid_.index(tile)); }

void CostMap::set_ends_turn(Tile tile, bool ends) {
  if (ends == ends_turn(tile)) return;
  tables_->graph.set_ends_turn(grid_.index(tile), ends);
  tables_->record(tile);
}

Cost CostMap::edge(Tile from, int direction) const {
  REEVE_ASSERT(direction >= 0 && direction < grid_.directions());
  return tables_->graph.edge(grid_.index(from), direction);
}

void CostMap::set_edge(Tile from, int direction, Cost extra, Travel travel) {
  REEVE_ASSERT(extra == impassable || (extra >= 0 && extra <= largest_extra));
  const std::optional<Tile> to = grid_.step(from, direction);
  if (!to) return;
  const int back = grid_.opposite(direction);
  const bool both = travel == Travel::both_ways;
  if (edge(from, direction) == extra && (!both || edge(*to, back) == extra)) return;
  tables_->graph.set_edge(grid_.index(from), direction, extra);
  if (both) tables_->graph.set_edge(grid_.index(*to), back, extra);
  tables_->refresh({from, *to}, weights_);
}

std::vector<Link> CostMap::links() const {
  return as_links(tables_->graph, tables_->graph.links(Flow::forward));
}

std::vector<Link> CostMap::links_from(Tile tile) const {
  return as_links(tables_->graph, tables_->graph.links(grid_.index(tile), Flow::forward));
}

void CostMap::set_link(Tile from, Tile to, Cost cost, Travel travel) {
  REEVE_ASSERT(cost == impassable || (cost >= 0 && cost <= largest_extra));
  MoveGraph& graph = tables_->graph;
  const int here = grid_.index(from);
  const int there = grid_.index(to);
  const bool both = travel == Travel::both_ways;
  if (link_cost(graph, here, there) == cost && (!both || link_cost(graph, there, here) == cost)) return;
  graph.set_link(here, there, cost);
  if (both) graph.set_link(there, here, cost);
  tables_->refresh({from, to}, weights_, cost == impassable);
}

Cost CostMap::step_cost(Tile from, int direction) const {
  REEVE_ASSERT(direction >= 0 && direction < grid_.directions());
  const MoveGraph& graph = tables_->graph;
  const int tile = grid_.index(from);
  if ((graph.exits(tile) >> direction & 1) == 0) return impassable;
  return graph.step_cost(tile, direction, tile + graph.strides(tile)[direction]);
}

Cost CostMap::step_cost(Tile from, Tile to) const {
  Cost cheapest = impassable;
  tables_->graph.for_each_step(grid_.index(from), Flow::forward, [&](int next, int /*via*/, Cost step) {
    if (next == grid_.index(to)) cheapest = std::min(cheapest, step);
  });
  return cheapest;
}

int CostMap::region(Tile tile) const {
  return grid_.contains(tile) ? tables_->regions.of(grid_.index(tile)) : -1;
}

int CostMap::regions() const { return tables_->regions.total(); }

void CostMap::set_landmarks(int landmarks) {
  REEVE_ASSERT(landmarks >= 0);
  tables_->landmarks = Landmarks(tables_->graph, tables_->regions, landmarks);
  // A paused search holds on to the old ones, and has to notice.
  ++tables_->revision;
  tables_->edited.clear();
}

std::int64_t CostMap::revision() const { return tables_->revision; }

std::optional<std::span<const Tile>> CostMap::edited_since(std::int64_t revision) const {
  const std::int64_t edits = tables_->revision - revision;
  if (edits < 0 || edits > count(tables_->edited)) return std::nullopt;
  return std::span<const Tile>(tables_->edited).last(edits);
}

}  // namespace reeve
