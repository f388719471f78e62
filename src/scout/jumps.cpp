#include "scout/jumps.hpp"

#include <bit>

namespace reeve::scouting {
namespace {

constexpr std::array<Tile, 8> headings{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};

Tile moved(Tile tile, int direction, int steps = 1) {
  return {tile.x + steps * headings[direction].x, tile.y + steps * headings[direction].y};
}

/// The bits of one straight direction lie in the order of travel, line after line, with a border of walls.
struct Lines {
  int direction;
  int length;  ///< With the border.
  int total;

  Lines(const Grid& grid, int towards)
      : direction(towards),
        length((towards % 2 == 0 ? grid.width() : grid.height()) + 2),
        total((grid.width() + 2) * (grid.height() + 2)) {}

  [[nodiscard]] int position(Tile tile) const {
    const int forward =
        length + 1 + (direction % 2 == 0 ? tile.y * length + tile.x : tile.x * length + tile.y);
    return direction < 2 ? forward : total - 1 - forward;
  }
};

/// The 64 bits from a position on.
std::uint64_t window(const std::uint64_t* words, unsigned position) {
  return words[position / 64] >> (position % 64) | words[position / 64 + 1] << 1 << (63 - position % 64);
}

void flip(Belief& belief, Tile tile) {
  for (int direction = 0; direction < 4; ++direction) {
    const unsigned position = Lines(belief.grid, direction).position(tile);
    belief.index.walls[direction][position / 64] ^= std::uint64_t{1} << (position % 64);
  }
}

void build_index(Belief& belief) {
  const Grid& grid = belief.grid;
  for (auto& words : belief.index.walls) words.resize(Lines(grid, 0).total / 64 + 3);
  for (int x = -1; x <= grid.width(); ++x) {
    for (const int y : {-1, grid.height()}) flip(belief, {x, y});
  }
  for (int y = 0; y < grid.height(); ++y) {
    for (const int x : {-1, grid.width()}) flip(belief, {x, y});
  }
  for_each_feature(belief, [&](Tile tile) {
    reindex(belief, tile, plain);
    return true;
  });
}

struct Jumper {
  const Belief& belief;
  const Ground& ground;
  Search& search;
  Tile goal;
  int greed;

  [[nodiscard]] bool open(Tile tile) const {
    return belief.grid.contains(tile) && belief.weights[tile] != wall;
  }

  /// The steps straight ahead to the goal or to just past a corner; 0 if a wall comes first.
  [[nodiscard]] int run(Tile from, int direction) const {
    const Lines lines(belief.grid, direction);
    const std::uint64_t* words = belief.index.walls[direction].data();
    const int start = lines.position(from);
    const auto to_goal = static_cast<unsigned>(lines.position(goal) - start);
    for (int at = start;; at += 63) {
      const std::uint64_t left = window(words, at - lines.length);
      const std::uint64_t right = window(words, at + lines.length);
      const std::uint64_t walls = window(words, at + 1);
      const std::uint64_t stops = (walls | (left & ~(left >> 1)) | (right & ~(right >> 1))) << 1 >> 1;
      if (stops == 0) continue;
      const int first = std::countr_zero(stops);
      const unsigned steps = at - start + 1 + first;
      if (to_goal - 1 < steps) return static_cast<int>(to_goal);
      return (walls >> first & 1) != 0 ? 0 : static_cast<int>(steps);
    }
  }

  /// The steps along a diagonal to a tile from which a run finds something, or to the end of the ration.
  [[nodiscard]] int slant(Tile from, int direction) const {
    const int one = direction - 4;
    const int other = (direction - 3) % 4;
    const bool onward = ground.estimate(moved(from, direction), goal) < ground.estimate(from, goal);
    const int ration = onward ? 12 : 4;
    Tile at = from;
    for (int steps = 1; open(moved(at, one)) && open(moved(at, other)) && open(moved(at, direction));
         ++steps) {
      at = moved(at, direction);
      search.charge(1);
      if (steps == ration || at == goal || run(at, one) != 0 || run(at, other) != 0) return steps;
    }
    return 0;
  }

  void follow(Tile from, int direction) const {
    const int steps = direction < 4 ? run(from, direction) : slant(from, direction);
    if (steps == 0) return;
    const Tile to = moved(from, direction, steps);
    const Cost cost = search.cost(from) + steps * (direction < 4 ? straight_step : diagonal_step);
    if (search.improves(to, cost)) search.open(to, direction, cost, ground.estimate(to, goal) * greed / 100);
  }

  /// The directions in which no other way of the same cost could have gone on.
  [[nodiscard]] unsigned onward_from(Tile tile) const {
    const std::optional<int> came = search.arrival(tile);
    if (!came) return 255;
    if (*came >= 4) return 1U << *came | 1U << (*came - 4) | 1U << (*came - 3) % 4;
    const Tile behind = moved(tile, *came, -1);
    const int right = (*came + 1) % 4;
    const int left = (*came + 3) % 4;
    unsigned directions = 1U << *came;
    if (!open(moved(behind, right))) directions |= 1U << right | 1U << (4 + *came);
    if (!open(moved(behind, left))) directions |= 1U << left | 1U << (4 + left);
    return directions;
  }
};

}  // namespace

void reindex(Belief& belief, Tile tile, Weight before) {
  if (belief.index.walls[0].empty()) return;
  const Weight after = belief.weights[tile];
  belief.index.rough += int{after > plain} - int{before > plain};
  if ((before == wall) != (after == wall)) flip(belief, tile);
}

bool suits_jumping(Belief& belief) {
  const Grid& grid = belief.grid;
  if (grid.shape() != Shape{grid.width(), grid.height()} || belief.corners != Corners::never_cut)
    return false;
  if (!belief.diagonals_cost_more || belief.barred.size() != 0 || !belief.links.empty()) return false;
  if (belief.index.walls[0].empty()) build_index(belief);
  return belief.index.rough == 0;
}

void jump(const Belief& belief, const Ground& ground, Search& search, Tile from, Tile goal, int greed) {
  const Jumper jumper{belief, ground, search, goal, greed};
  for (unsigned left = jumper.onward_from(from); left != 0; left &= left - 1) {
    jumper.follow(from, std::countr_zero(left));
  }
}

}  // namespace reeve::scouting
