// Sight for many scouts a tick, by the shadowcasting of `field_of_view`. It differs in two ways:
// - It shows every tile that light strikes. Were a tile with a dark centre left out, a wall there would
//   change the view, and the scout would act on a tile that it had not seen.
// - It works out the slopes of a short view once. The light in a wedge is then one word, with a bit for each
//   sliver between two edges of tiles.
#include <algorithm>
#include <tuple>

#include "base/util.hpp"
#include "grid/cone.hpp"
#include "grid/lattice.hpp"
#include "path/tables.hpp"
#include "reeve/scout.hpp"
#include "scout/ground.hpp"

namespace reeve {
namespace {

/// Further out a wedge has more than 64 slivers.
constexpr int longest_tabled_sight = 12;
/// A slope of one column a row. Twice each depth divides it, so every slope in a table is whole.
constexpr int unit_slope = 55'440;

int radius_squared(const Grid& grid, int sight) {
  const int radius = std::min(sight, 2 * limits::map_side);
  return std::max(radius * radius, grid.directions() == 8 ? 2 : 1);
}

/// The slopes at which a tile's edge cuts a wedge, in order.
std::vector<int> edges_within(int sight) {
  std::vector<int> edges{0, unit_slope};
  for (int depth = 1; depth <= sight; ++depth) {
    for (int column = 0; column < depth; ++column)
      edges.push_back((2 * column + 1) * unit_slope / (2 * depth));
  }
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

std::uint64_t slivers_between(const std::vector<int>& edges, int low, int high) {
  std::uint64_t slivers = 0;
  for (int i = 0; i + 1 < count(edges); ++i) {
    if (edges[i] < high && edges[i + 1] > low) slivers |= std::uint64_t{1} << i;
  }
  return slivers;
}

/// One tile of a wedge.
struct Cell {
  Offset offset;
  std::array<int, 2> strides;  ///< The offset in indices, from an even line and from an odd one.
  std::uint64_t slivers;       ///< Those that strike it.
};

/// The wedges of one radius of sight, each with its tiles from the eye outwards.
using Table = std::vector<std::vector<Cell>>;

Table tabulate(const Grid& grid, int sight) {
  const std::vector<int> edges = edges_within(sight);
  const Layout layout = grid.shape().layout;
  const int sides = grid.is_hex() ? 6 : 4;
  Table table(grid.is_hex() ? 6 : 8);
  for (int which = 0; which < count(table); ++which) {
    const Offset out = grid.offset(which % sides);
    const Offset along = grid.offset((which + (grid.is_hex() ? 2 : which < 4 ? 1 : 3)) % sides);
    for (int depth = 1; depth <= sight; ++depth) {
      for (int column = 0; column <= depth; ++column) {
        const Offset offset{depth * out.u + column * along.u, depth * out.v + column * along.v};
        if (length_squared(grid, offset) > radius_squared(grid, sight)) continue;
        const int slope = column * unit_slope / depth;
        const int half = unit_slope / (2 * depth);
        const auto [even, odd] = scouting::shifts(layout, offset);
        table[which].push_back({offset,
                                {even.y * grid.width() + even.x, odd.y * grid.width() + odd.x},
                                slivers_between(edges, slope - half, slope + half)});
      }
    }
  }
  return table;
}

/// `locate` gives the index of a cell's tile, or -1 off the map.
void view(const Table& table, auto locate, auto opaque, auto show) {
  for (const std::vector<Cell>& wedge : table) {
    std::uint64_t light = ~std::uint64_t{0};
    for (const Cell& cell : wedge) {
      const int index = (light & cell.slivers) == 0 ? -1 : locate(cell);
      if (index < 0) continue;
      show(index);
      if (opaque(index)) light &= ~cell.slivers;
    }
  }
}

void notice_strangers(Belief& belief, std::span<const Sighting> strangers) {
  for (const Sighting& stranger : strangers) {
    if (belief.knowledge(stranger.tile) == Knowledge::in_sight) belief.see_unit(stranger.unit, stranger.tile);
  }
}

}  // namespace

struct Eyes::Tables {
  Grid grid;
  std::array<Table, longest_tabled_sight + 1> by_sight;
  scouting::Ground ground;
  std::vector<int> shown;  ///< Listed only on a map with fences or links.

  /// A tile's exits would give away the tiles around it, so they are noticed only when those are in sight.
  void notice_fences(Belief& belief, const MoveGraph& graph) {
    ground.bind(belief);
    const auto in_view = [&](const Neighbours::Entry& near) { return belief.seen[near.tile] == belief.now; };
    for (const int index : shown) {
      const Tile tile = grid.tile(index);
      const std::uint8_t fences = ground.fences_from(tile, graph.exits(index));
      if (fences != ground.fences(tile) && std::ranges::all_of(grid.neighbours(tile), in_view)) {
        belief.see_fences(tile, fences);
      }
    }
  }

  void notice_links(Belief& belief, const CostMap& truth) const {
    const MoveGraph& graph = truth.tables().graph;
    if (graph.links(Flow::forward).empty() && belief.links.empty()) return;
    belief.expects_links = true;
    for (const int index : shown) {
      // The far end may be out of sight, but whether the link can be taken shows from here.
      std::vector<Link> links = truth.links_from(grid.tile(index));
      std::erase_if(links, [&](const Link& link) { return !truth.walkable(link.to); });
      belief.see_links(grid.tile(index), links);
      for (const Link& link : links) {
        if (belief.weights[link.to] == wall) belief.forget(link.to);
      }
    }
  }

  /// What lies outside the cone still casts its shadow into it.
  void look_ahead(const Scout& scout, const auto& opaque, const auto& show) {
    const ConeTest cone(grid, {scout.facing, scout.cone});
    look(scout, opaque, [&](int index) {
      const Offset way = grid.offset(scout.tile, grid.tile(index));
      if (cone.holds(way) || steps_in(grid, way) <= 1) show(index);
    });
  }

  void look(const Scout& scout, const auto& opaque, const auto& show) {
    REEVE_ASSERT(scout.sight >= 1 && grid.contains(scout.tile));
    show(grid.index(scout.tile));
    if (scout.sight > longest_tabled_sight) {
      const int range = radius_squared(grid, scout.sight);
      // Shadowcasting asks about just those tiles that its light strikes.
      std::ignore = field_of_view(grid, scout.tile, range, [&](Tile tile) {
        if (grid.distance_squared(scout.tile, tile) <= range) show(grid.index(tile));
        return opaque(grid.index(tile));
      });
      return;
    }
    Table& table = by_sight[scout.sight];
    if (table.empty()) table = tabulate(grid, scout.sight);
    const Tile eye = scout.tile;
    const int reach = scout.sight * (is_diamond(grid.shape().layout) ? 2 : 1);
    if (grid.contains({eye.x - reach, eye.y - reach}) && grid.contains({eye.x + reach, eye.y + reach})) {
      const auto inland = [centre = grid.index(eye), line = scouting::line_parity(grid.shape().layout, eye)](
                              const Cell& cell) { return centre + cell.strides[line]; };
      view(table, inland, opaque, show);
    } else {
      const auto anywhere = [&](const Cell& cell) {
        const std::optional<Tile> tile = grid.shifted(eye, cell.offset);
        return tile ? grid.index(*tile) : -1;
      };
      view(table, anywhere, opaque, show);
    }
  }

  /// `actual` differs from `tiles` for a large unit, which pays for all that it covers.
  void show_ground(ScoutTeam& team, const Layer<Weight>& tiles, const Weight* actual, const Opaque& opaque,
                   bool listing) {
    Belief& belief = team.belief;
    if (std::exchange(grid, belief.grid) != belief.grid) by_sight = {};
    const int now = ++belief.now;
    const auto is_wall = [weights = &tiles[0]](int index) { return weights[index] == wall; };
    const auto is_opaque = [&](int index) { return opaque(grid.tile(index)); };
    const auto show = [this, &belief, now, listing, actual, believed = &belief.weights[0],
                       seen = &belief.seen[0]](int index) {
      if (listing && seen[index] != now) shown.push_back(index);
      if (actual[index] != believed[index]) belief.see(grid.tile(index), actual[index]);
      seen[index] = now;
    };
    const auto show_with_cover = [&](int index) {
      if (belief.seen[index] == now) return;
      show(index);
      belief.see_opaque(grid.tile(index), is_opaque(index));
    };
    if (!opaque) belief.opaque = {};
    shown.clear();
    for (const Scout& scout : team.scouts) {
      const auto through = [&](const auto& blocks, const auto& note) {
        scout.cone < 360 ? look_ahead(scout, blocks, note) : look(scout, blocks, note);
      };
      opaque ? through(is_opaque, show_with_cover) : through(is_wall, show);
    }
  }
};

Eyes::Eyes() : tables_(std::make_unique<Tables>()) {}
Eyes::Eyes(Eyes&&) noexcept = default;
Eyes& Eyes::operator=(Eyes&&) noexcept = default;
Eyes::~Eyes() = default;

void Eyes::look(ScoutTeam& team, const CostMap& truth, std::span<const Sighting> strangers,
                const Opaque& opaque) {
  REEVE_ASSERT(team.belief.grid == truth.grid());
  const MoveGraph& graph = truth.tables().graph;
  const bool fenced =
      graph.has_edges_or_links() || team.belief.barred.size() != 0 || !team.belief.links.empty();
  tables_->show_ground(team, truth.weights(), graph.weights(), opaque, fenced);
  if (fenced) tables_->notice_fences(team.belief, graph);
  tables_->notice_links(team.belief, truth);
  notice_strangers(team.belief, strangers);
}

void Eyes::look(ScoutTeam& team, const Layer<Weight>& truth, std::span<const Sighting> strangers,
                const Opaque& opaque) {
  REEVE_ASSERT(team.belief.grid.size() == truth.size());
  tables_->show_ground(team, truth, &truth[0], opaque, false);
  notice_strangers(team.belief, strangers);
}

}  // namespace reeve
