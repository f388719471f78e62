// What a unit or a team knows of the map and of the strangers on it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

enum class Knowledge : std::uint8_t { unknown, remembered, in_sight };

/// Where a unit stood, and at which tick.
struct Sighting {
  UnitId unit;
  Tile tile;
  int tick = 0;
  friend bool operator==(const Sighting&, const Sighting&) = default;
};

/// Plain data, five bytes a tile. Read it freely, and change the ground through the functions, which tell the
/// planner what is new. `Eyes` calls them for a game that has no fog of its own.
struct Belief {
  static constexpr int never = -1;

  /// Working note: a tile that turned out otherwise than was thought.
  struct News {
    Tile tile;
    bool easier = false;
    friend bool operator==(const News&, const News&) = default;
  };

  /// Working note that speeds up searches. It is rebuilt when empty, so a save leaves it out.
  struct Index {
    std::array<std::vector<std::uint64_t>, 4> walls;
    int rough = 0;
    friend bool operator==(const Index&, const Index&) { return true; }
  };

  Grid grid;
  Corners corners = Corners::never_cut;
  bool diagonals_cost_more = true;
  int now = 1;                      ///< The present tick. What was known at the start dates from tick 0.
  Layer<Weight> weights;            ///< As last seen. Unknown ground is taken to be plain.
  Layer<int> seen;                  ///< The tick at which each tile was last seen, or `never`.
  Layer<std::uint8_t> barred;       ///< A bit for each direction with a fence; empty until one is found.
  std::vector<Sighting> sightings;  ///< The last of each stranger, in order of id.
  std::vector<News> news;           ///< Since the last plan.
  Index index;
  std::vector<Link> links;  ///< As last seen from where they start, in order of `from` and then `to`.
  /// Whether fog may hide a link, so that a traveller who knows of no way looks for one before it gives up.
  bool expects_links = false;
  Layer<std::uint8_t> opaque;  ///< 1 where the view was blocked when last seen. Empty if just walls do that.

  /// Knows the shape of the map and the rules of movement, and no tile.
  [[nodiscard]] static Belief blank(const Grid& grid, const CostSettings& moves = {});
  /// Remembers every tile.
  [[nodiscard]] static Belief of(const CostMap& map);

  [[nodiscard]] Knowledge knowledge(Tile tile) const;
  [[nodiscard]] std::optional<Sighting> last_seen(UnitId unit) const;
  [[nodiscard]] std::span<const Link> links_from(Tile tile) const;
  [[nodiscard]] bool blocks_view(Tile tile) const {
    return opaque.size() == 0 ? weights[tile] == wall : opaque[tile] != 0;
  }

  void see(Tile tile, Weight weight);
  /// Records hearsay, such as an old chart: the tile is remembered, and a searcher has still to examine it.
  void learn(Tile tile, Weight weight);
  /// Makes a tile unknown again, and so worth a try.
  void forget(Tile tile);
  /// Records in which directions something other than a wall stops a unit from leaving a tile.
  void see_fences(Tile tile, std::uint8_t directions);
  /// Records all the links that start on a tile, at most one to each other tile.
  void see_links(Tile tile, std::span<const Link> found);
  /// Records whether a tile blocks the view, where that is not the same as being a wall.
  void see_opaque(Tile tile, bool blocks);
  void see_unit(UnitId unit, Tile tile);
  /// For a stranger that is known to be gone.
  void forget_unit(UnitId unit);

  friend bool operator==(const Belief&, const Belief&) = default;
};

}  // namespace reeve
