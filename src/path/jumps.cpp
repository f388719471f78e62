#include "path/jumps.hpp"

#include "path/jump_rules.hpp"

namespace reeve {
namespace {

using namespace jumping;

/// The run from one tile further back.
constexpr auto one_longer = [] {
  std::array<JumpTable::Run, 256> table{};
  for (int run = 0; run < count(table); ++run) {
    table[run] = run % JumpTable::corner + 1 >= JumpTable::longest ? JumpTable::unfinished
                                                                   : static_cast<JumpTable::Run>(run + 1);
  }
  return table;
}();

/// Expands a tile for a flood.
class Filler {
 public:
  Filler(const MoveGraph& graph, Search& search)
      : graph_(graph),
        search_(search),
        straight_(graph.cheapest_step(0)),
        diagonal_(graph.cheapest_step(4)) {}

  int operator()(int tile, Cost cost, int via) {
    work_ = 1;
    for_each_direction(onward_from[via][graph_.exits(tile)], [&](int direction) {
      if (direction < 4) return run(tile, cost, direction);
      slant(tile, cost, direction);
    });
    return work_;
  }

 private:
  /// Going much further than the rest of the flood would label tiles that a better way reaches later.
  static constexpr int longest = 32;

  void run(int tile, Cost cost, int direction) {
    const int step = stride(graph_.grid(), direction);
    const std::array<std::uint8_t, 256>& corners = turns[direction];
    for (int steps = 1;; ++steps, ++work_) {
      tile += step;
      cost += straight_;
      if (!search_.improves(tile, cost)) return;
      const Directions exits = graph_.exits(tile);
      if (corners[exits] != 0 || steps == longest) return search_.open(tile, cost, direction, cost);
      search_.settle(tile, cost, direction);
      if (!has(exits, direction)) return;
    }
  }

  void slant(int tile, Cost cost, int direction) {
    for (int steps = 1;; ++steps, ++work_) {
      tile += stride(graph_.grid(), direction);
      cost += diagonal_;
      if (!search_.improves(tile, cost)) return;
      if (steps == longest / 2) return search_.open(tile, cost, direction, cost);
      search_.settle(tile, cost, direction);
      const Directions exits = graph_.exits(tile);
      for_each_direction(exits & sides_of(direction), [&](int side) { run(tile, cost, side); });
      if (!has(exits, direction)) return;
    }
  }

  const MoveGraph& graph_;
  Search& search_;
  Cost straight_;
  Cost diagonal_;
  int work_ = 0;
};

}  // namespace

JumpTable::JumpTable(const MoveGraph& graph, const CostSettings& settings) {
  const Grid& grid = graph.grid();
  if (grid.shape() != Shape{grid.width(), grid.height()}) return;
  if (settings.corners != Corners::never_cut || !settings.diagonals_cost_more) return;
  runs_.resize(grid.size());
  for (int tile = 0, opposite = grid.size() - 1; opposite >= 0; ++tile, --opposite) {
    const Runs runs{run_from(graph, opposite, 0), run_from(graph, opposite, 1), run_from(graph, tile, 2),
                    run_from(graph, tile, 3)};
    for (int direction = 0; direction < 4; ++direction)
      runs_[direction < 2 ? opposite : tile][direction] = runs[direction];
  }
}

/// From the run of the next tile. It does not branch, as walls may lie at random.
inline JumpTable::Run JumpTable::run_from(const MoveGraph& graph, int tile, int direction) const {
  const int open = -static_cast<int>(has(graph.exits(tile), direction) & (graph.weight(tile) != wall));
  const int next = tile + (stride(graph.grid(), direction) & open);
  const int turning = -static_cast<int>(turns[direction][graph.exits(next)] != 0);
  return static_cast<Run>(open &
                          ((turning & (corner + 1)) | (~turning & one_longer[runs_[next][direction]])));
}

/// Lengthens a tile's run into the tiles behind it, up to a wall or a corner or until nothing changes.
void JumpTable::hand_back(int tile, int direction, int stride) {
  const std::span<Runs> runs(runs_);
  Run run = runs[tile][direction];
  // Before the start of a row comes the end of another, whose run is 0.
  for (tile -= stride; tile >= 0 && tile < count(runs); tile -= stride) {
    Run& held = runs[tile][direction];
    run = one_longer[run];
    if (held == 0 || held == corner + 1 || held == run) return;
    held = run;
  }
}

void JumpTable::update(const MoveGraph& graph, std::span<const int> tiles) {
  if (runs_.empty()) return;
  for (int direction = 0; direction < 4; ++direction) {
    const int step = stride(graph.grid(), direction);
    // The foremost tile goes first, as each run is made from the next.
    for (int i = 0; i < count(tiles); ++i) {
      const int tile = tiles[direction < 2 ? count(tiles) - 1 - i : i];
      runs_[tile][direction] = run_from(graph, tile, direction);
      if (!has(graph.exits(tile), graph.grid().opposite(direction))) continue;
      runs_[tile - step][direction] = run_from(graph, tile - step, direction);
      if (!std::ranges::binary_search(tiles, tile - step)) hand_back(tile - step, direction, step);
    }
  }
}

bool JumpTable::flood(const MoveGraph& graph, Search& search, Budget& budget) {
  return search.run(budget, Filler(graph, search));
}

}  // namespace reeve
