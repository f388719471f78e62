// Rivers that run between tiles, from corner to corner.
#include "base/util.hpp"
#include "mapgen/stages.hpp"

namespace reeve::mapgen {
namespace {

/// In sides. A shorter river looks like a stray mark.
constexpr int fewest_sides = 5;

/// The corners at which three hexes or four squares meet. A tile names two of its own, or one.
class Corners {
 public:
  static constexpr int none = -1;

  /// A side that leads away from a corner.
  struct Side {
    Tile left;
    Tile right;
    int end = none;
  };

  explicit Corners(const Grid& grid) : grid_(grid), sides_(grid.is_hex() ? 6 : 4), own_(sides_ / 2 - 1) {}

  [[nodiscard]] int size() const { return grid_.size() * own_; }
  [[nodiscard]] int tile(int corner) const { return corner / own_; }

  /// Calls `body` with each of a corner's sides, as far round as the map goes.
  void around(int corner, const auto& body) const {
    Tile from = grid_.tile(tile(corner));
    for (int direction = corner % own_; direction < sides_; direction += own_) {
      const std::optional<Tile> next = grid_.step(from, direction);
      if (!next) return;
      body(Side{from, *next, after(from, (direction + sides_ - 1) % sides_)});
      from = *next;
    }
  }

 private:
  /// The corner that is clockwise of a tile's side.
  [[nodiscard]] int after(Tile from, int direction) const {
    for (; direction >= own_; direction = (direction + own_) % sides_) {
      const std::optional<Tile> next = grid_.step(from, direction);
      if (!next) return none;
      from = *next;
    }
    return grid_.index(from) * own_ + direction;
  }

  const Grid& grid_;
  int sides_;
  int own_;
};

class EdgeRivers {
 public:
  EdgeRivers(Draft& draft, int kind)
      : draft_(draft),
        kind_(kind),
        corners_(draft.plane.grid),
        downhill_(corners_.size(), Corners::none),
        wet_(corners_.size()) {
    survey();
  }

  /// The highest of a few corners.
  [[nodiscard]] int draw_spring() const {
    const auto any = [&] { return draft_.world.random.below(corners_.size()); };
    return std::ranges::max({any(), any(), any(), any()}, {},
                            [&](int corner) { return draft_.relief[corners_.tile(corner)]; });
  }

  /// Lays a river from a spring to open water or to another river, and returns its sides; 0 if none fits.
  int run_from(int spring) {
    if (downhill_[spring] == Corners::none) return 0;
    int length = 0;
    for (int corner = spring; wet_[corner] == 0; corner = downhill_[corner]) ++length;
    if (length < fewest_sides) return 0;
    for (int corner = spring; std::exchange(wet_[corner], 1) == 0; corner = downhill_[corner]) {
      corners_.around(downhill_[corner], [&](const Corners::Side& side) {
        if (side.end == corner) flood(side);
      });
    }
    return length;
  }

 private:
  [[nodiscard]] bool is_inland(const Corners::Side& side) const {
    return draft_.surface[side.left] == Surface::land && draft_.surface[side.right] == Surface::land;
  }

  void flood(const Corners::Side& side) {
    const Set kinds = edges_between(draft_.world, side.left, side.right) | only(kind_);
    static_cast<void>(set_edges(draft_.world, side.left, side.right, kinds));  // The two do share a side.
  }

  /// Each corner's easiest way to a shore, which winds between the heights (Dial's algorithm, 1969).
  void survey() {
    const Field bumps = noise(draft_.plane, 2 * pace, 2, draft_.world.random);
    std::array<std::vector<int>, 128> due;
    for (int corner = 0; corner < corners_.size(); ++corner) {
      corners_.around(corner, [&](const Corners::Side& side) {
        wet_[corner] = wet_[corner] != 0 || !is_inland(side) ? 1 : 0;
      });
      if (wet_[corner] != 0) due[0].push_back(corner);
    }
    for (int now = 0, waiting = count(due[0]); waiting > 0; ++now) {
      for (const int corner : std::exchange(due[now % count(due)], {})) {
        --waiting;
        corners_.around(corner, [&](const Corners::Side& side) {
          if (side.end == Corners::none || !is_inland(side) || wet_[side.end] != 0 ||
              downhill_[side.end] != Corners::none)
            return;
          downhill_[side.end] = corner;
          const int bump = bumps[side.left];
          due[(now + 1 + draft_.relief[side.left] / 16 + bump * bump / 600) % count(due)].push_back(side.end);
          ++waiting;
        });
      }
    }
  }

  Draft& draft_;
  int kind_;
  Corners corners_;
  std::vector<int> downhill_;
  std::vector<std::uint8_t> wet_;  ///< It is on a shore or a river.
};

}  // namespace

void run_edge_rivers(Draft& draft, int kind) {
  EdgeRivers rivers(draft, kind);
  int wanted = percent_of_land(draft, draft.world.rules.edges[kind].habitat.share);
  for (int attempts = draft.plane.grid.size() / 2; wanted > 0 && attempts > 0; --attempts)
    wanted -= rivers.run_from(rivers.draw_spring());
}

}  // namespace reeve::mapgen
