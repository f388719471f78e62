#include "path/jumps.hpp"

#include <cstdlib>

#include "base/util.hpp"

namespace reeve {
namespace {

constexpr std::array<int, 8> across{1, 0, -1, 0, 1, -1, -1, 1};
constexpr std::array<int, 8> down{0, 1, 0, -1, 1, 1, -1, -1};

/// By straight direction of arrival and exits: the turns round a corner that was just passed.
constexpr auto turns = [] {
  std::array<std::array<std::uint8_t, 256>, 4> table{};
  for (int ahead = 0; ahead < 4; ++ahead) {
    const int right = (ahead + 1) % 4;
    const int behind = (ahead + 2) % 4;
    const int left = (ahead + 3) % 4;
    for (Directions exits = 0; exits < 256; ++exits) {
      Directions forced = 0;
      if (has(exits, right) && !has(exits, 4 + right)) forced |= 1U << right | 1U << (4 + ahead);
      if (has(exits, left) && !has(exits, 4 + behind)) forced |= 1U << left | 1U << (4 + left);
      table[ahead][exits] = static_cast<std::uint8_t>(forced & exits);
    }
  }
  return table;
}();

/// The two straight directions beside a diagonal.
constexpr Directions sides_of(int diagonal) { return 1U << (diagonal - 4) | 1U << (diagonal - 3) % 4; }

/// By how a tile was reached and its exits: those that a cheapest path may take next.
constexpr auto onward_from = [] {
  std::array<std::array<std::uint8_t, 256>, Search::by_starting + 1> table{};
  for (Directions exits = 0; exits < 256; ++exits) {
    table[Search::by_starting][exits] = static_cast<std::uint8_t>(exits);
    for (int via = 0; via < 8; ++via) {
      const Directions aside = via < 4 ? turns[via][exits] : exits & sides_of(via);
      table[via][exits] = static_cast<std::uint8_t>((exits & 1U << via) | aside);
    }
  }
  return table;
}();

/// The cost over open ground.
Cost octile(Tile from, Tile to) {
  const int x = std::abs(from.x - to.x);
  const int y = std::abs(from.y - to.y);
  return std::max(x, y) * straight_step + std::min(x, y) * (diagonal_step - straight_step);
}

int stride(const Grid& grid, int direction) { return across[direction] + down[direction] * grid.width(); }

/// The run from one tile further back.
constexpr auto one_longer = [] {
  std::array<JumpTable::Run, 256> table{};
  for (int run = 0; run < count(table); ++run) {
    table[run] = run % JumpTable::corner + 1 >= JumpTable::longest ? JumpTable::unfinished
                                                                   : static_cast<JumpTable::Run>(run + 1);
  }
  return table;
}();

/// Expands a tile for a search. It labels only the corners, and the tiles where a way to one leaves a
/// diagonal.
class Jumper {
 public:
  Jumper(const JumpTable::Runs* runs, const MoveGraph& graph, Tile goal, Search& search)
      : runs_(runs), graph_(graph), grid_(graph.grid()), goal_(goal), search_(search) {}

  int operator()(int tile, Cost cost, int via) {
    const Directions ways = onward_from[via][graph_.exits(tile)];
    const Spot from{graph_.tile(tile), tile, cost};
    work_ = 1;
    if (has(ways, 0)) run<0>(from);
    if (has(ways, 1)) run<1>(from);
    if (has(ways, 2)) run<2>(from);
    if (has(ways, 3)) run<3>(from);
    if (has(ways, 4)) slant<4>(from);
    if (has(ways, 5)) slant<5>(from);
    if (has(ways, 6)) slant<6>(from);
    if (has(ways, 7)) slant<7>(from);
    return work_;
  }

 private:
  struct Spot {
    Tile at;
    int tile;
    Cost cost;
  };

  template <int direction>
  [[nodiscard]] Spot ahead(Spot from, int steps) const {
    return {{from.at.x + steps * across[direction], from.at.y + steps * down[direction]},
            from.tile + steps * stride(grid_, direction),
            from.cost + steps * (direction < 4 ? straight_step : diagonal_step)};
  }

  /// The steps straight on to the goal or a corner; 0 if there is neither.
  template <int direction>
  [[nodiscard]] int jump(Spot from) const {
    int steps = 0;
    JumpTable::Run last = runs_[from.tile][direction];
    while (last == JumpTable::unfinished) {
      steps += JumpTable::longest - 1;
      last = runs_[ahead<direction>(from, steps).tile][direction];
    }
    steps += last % JumpTable::corner;
    if (direction % 2 == 0 ? from.at.y == goal_.y : from.at.x == goal_.x) [[unlikely]] {
      const int to_goal = (goal_.x - from.at.x) * across[direction] + (goal_.y - from.at.y) * down[direction];
      if (to_goal > 0 && to_goal <= steps) return to_goal;
    }
    return last >= JumpTable::corner ? steps : 0;
  }

  template <int direction>
  void run(Spot from) {
    if (const int steps = jump<direction>(from); steps > 0) offer(ahead<direction>(from, steps), direction);
  }

  template <int direction>
  void slant(Spot spot) {
    for (;; ++work_) {
      spot = ahead<direction>(spot, 1);
      const JumpTable::Run one = runs_[spot.tile][direction - 4];
      const JumpTable::Run other = runs_[spot.tile][(direction - 3) % 4];
      const bool may_branch =
          (one | other) >= JumpTable::corner || spot.at.x == goal_.x || spot.at.y == goal_.y;
      if ((may_branch && !branch<direction>(spot)) || one == 0 || other == 0) return;
    }
  }

  /// Leaves a diagonal on both sides. False if there is no use in following it further.
  template <int direction>
  bool branch(Spot spot) {
    constexpr int one = direction - 4;
    constexpr int other = (direction - 3) % 4;
    if (spot.at == goal_) [[unlikely]] {
      offer(spot, direction);
      return false;
    }
    const int one_steps = jump<one>(spot);
    const int other_steps = jump<other>(spot);
    if (one_steps + other_steps == 0) return true;
    if (!search_.improves(spot.tile, spot.cost)) return false;
    search_.settle(spot.tile, spot.cost, direction);
    if (one_steps > 0) offer(ahead<one>(spot, one_steps), one);
    if (other_steps > 0) offer(ahead<other>(spot, other_steps), other);
    return true;
  }

  REEVE_INLINE void offer(Spot spot, int via) {
    if (!search_.improves(spot.tile, spot.cost)) return;
    graph_.fetch_cell(spot.tile);
    for (const int rows : {-1, 0, 1}) prefetch(runs_, spot.tile + rows * grid_.width());
    search_.open(spot.tile, spot.cost, via, spot.cost + octile(spot.at, goal_));
  }

  const JumpTable::Runs* runs_;
  const MoveGraph& graph_;
  Grid grid_;
  Tile goal_;
  Search& search_;
  int work_ = 0;
};

/// Among scattered obstacles nearly every tile is a corner, and jumps are too short to pay for their
/// branches. These moves take them in batches, and diagonals a step at a time.
class JumpMoves {
 public:
  static constexpr StepOrder order = StepOrder::diagonal_first;

  using Lengths = std::array<std::uint8_t, 8>;
  static_assert(std::endian::native == std::endian::little, "Bytes are worked on as words.");
  struct Origin {
    Cost cost;
    std::ptrdiff_t tile;
    Lengths steps;
  };

  JumpMoves(const JumpTable::Runs* runs, const MoveGraph& graph, Tile goal, Search& search)
      : runs_(runs), graph_(graph), goal_(goal), search_(search) {
    for (int direction = 0; direction < 8; ++direction) strides_[direction] = stride(graph.grid(), direction);
  }

  REEVE_INLINE void fetch(int tile, Labels /*labels*/) const {
    graph_.fetch_cell(tile);
    prefetch(runs_, tile);
  }

  REEVE_INLINE Directions depart(int tile, Labels labels, Origin& origin) const {
    const Tile at = graph_.tile(tile);
    if (at.x == goal_.x || at.y == goal_.y) [[unlikely]] {
      look_for_goal(tile, labels.cost(tile), labels.via(tile));
      return 0;
    }
    const auto runs = std::bit_cast<std::uint32_t>(runs_[tile]);
    // The product gathers the top bit of each byte, which is `corner`.
    const Directions to_corners = (runs & 0x80808080) * 0x00204081 >> 28;
    const Directions ways = onward_from[labels.via(tile)][graph_.exits(tile)] & (to_corners | 0xf0);
    origin = {labels.cost(tile), tile, std::bit_cast<Lengths>((runs & 0x7f7f7f7f) | 0x0101010100000000ULL)};
    return ways;
  }

  [[nodiscard]] REEVE_INLINE Landing move(const Origin& origin, std::size_t direction) const {
    const Cost steps = origin.steps[direction];
    return {static_cast<std::size_t>(origin.tile + steps * strides_[direction]),
            origin.cost + steps * graph_.length(static_cast<int>(direction))};
  }

 private:
  REEVE_NEVER_INLINE void look_for_goal(int tile, Cost cost, int via) const {
    Jumper(runs_, graph_, goal_, search_)(tile, cost, via);
  }

  const JumpTable::Runs* runs_;
  const MoveGraph& graph_;
  Tile goal_;
  Search& search_;
  std::array<std::ptrdiff_t, 8> strides_{};
};

/// Whether a search's diagonals are short, and it has enough tiles of about the same key to fill batches.
bool is_cluttered(const Search& search, const JumpTable::Pace& pace) {
  constexpr int sample = 64;
  constexpr int most_work_a_tile = 4;
  constexpr Cost most_keys_a_tile = 32;
  const std::int64_t tiles = search.taken();
  return tiles % sample == 0 && pace.work < most_work_a_tile * tiles &&
         search.floor() - pace.first_key < most_keys_a_tile * tiles;
}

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

bool JumpTable::search(const MoveGraph& graph, Tile goal, const Estimate& estimate, Search& search,
                       Pace& pace, Budget& budget) const {
  Jumper jumper(runs_.data(), graph, goal, search);
  const auto jump = [&](int tile, Cost cost, int via) {
    const int work = jumper(tile, cost, via);
    pace.work += work;
    pace.in_batches = is_cluttered(search, pace);
    return work;
  };
  if (search.run_while(budget, jump, [&] { return !pace.in_batches; })) return true;
  if (budget.spent()) return false;
  const auto key = [&](std::span<const int> tiles, std::span<Cost> costs) {
    estimate.add(graph, tiles, costs);
  };
  return search.run_in_batches(JumpMoves(runs_.data(), graph, goal, search), key, budget);
}

bool JumpTable::flood(const MoveGraph& graph, Search& search, Budget& budget) {
  return search.run(budget, Filler(graph, search));
}

void JumpTable::trace(const MoveGraph& graph, const Search& search, int end, std::vector<Tile>& tiles) {
  Tile at = graph.tile(end);
  tiles.push_back(at);
  for (int tile = end, via = search.via(end); via != Search::by_starting; via = search.via(tile)) {
    // A jump began at the first tile back whose label accounts for its cost.
    const int step = stride(graph.grid(), via);
    const Cost length = graph.length(via);
    Cost cost = search.cost(tile);
    do {
      at = {at.x - across[via], at.y - down[via]};
      tile -= step;
      cost -= length;
      tiles.push_back({at.x, at.y});
    } while (!search.seen(tile) || search.cost(tile) != cost);
  }
}

}  // namespace reeve
