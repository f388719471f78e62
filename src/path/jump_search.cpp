#include "path/jump_search.hpp"

#include <cstdlib>

#include "path/jump_moves.hpp"
#include "path/jump_rules.hpp"

namespace reeve {
namespace {

using namespace jumping;

/// Jumps are so few that they can afford buckets of 256 keys.
constexpr int jump_grain = 8;
/// The hash table is at most a quarter full, so that its first guess is nearly always right.
constexpr std::size_t slots_a_corner = 4;
constexpr std::size_t fewest_slots = 1024;

/// The cost over open ground. It must be what `Estimate` gives, which takes over in `hand_over`.
Cost octile(Tile from, Tile to) {
  const int x = std::abs(from.x - to.x);
  const int y = std::abs(from.y - to.y);
  return (x + y) * (diagonal_step - straight_step) + std::max(x, y) * (2 * straight_step - diagonal_step);
}

Tile heading(Tile from, Tile to) {
  return {std::clamp(to.x - from.x, -1, 1), std::clamp(to.y - from.y, -1, 1)};
}

/// Where the way between two tiles leaves its diagonal.
Tile bend_between(Tile from, Tile to) {
  const int steps = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
  const Tile step = heading(from, to);
  return {from.x + steps * step.x, from.y + steps * step.y};
}

/// Goes on from the last tile along a row, a column or a diagonal.
void extend(std::vector<Tile>& tiles, Tile to) {
  Tile at = tiles.back();
  const Tile step = heading(at, to);
  const int steps = std::max(std::abs(to.x - at.x), std::abs(to.y - at.y));
  tiles.resize(tiles.size() + steps);
  for (Tile& tile : std::span(tiles).last(steps)) tile = at = {at.x + step.x, at.y + step.y};
}

}  // namespace

/// The slot that holds a tile, or the empty one in which it belongs.
REEVE_INLINE unsigned JumpSearch::slot_of(int tile) const {
  constexpr std::uint32_t golden = 0x9e3779b1;
  auto slot =
      static_cast<unsigned>(std::uint64_t{static_cast<std::uint32_t>(tile) * golden} * slots_.size() >> 32);
  while (slots_[slot].tile != tile && slots_[slot].tile >= 0)
    slot = static_cast<unsigned>((slot + 1) & (slots_.size() - 1));
  return slot;
}

/// Whether a tile is a corner to which a way as cheap is known.
REEVE_INLINE bool JumpSearch::is_reached(int tile, Cost cost) const {
  const Slot slot = slots_[slot_of(tile)];
  return slot.tile >= 0 && corners_[slot.corner].cost <= cost;
}

REEVE_INLINE JumpSearch::Jump JumpSearch::jump(int tile, int direction) const {
  int steps = 0;
  JumpTable::Run last = runs_[tile][direction];
  while (last == JumpTable::unfinished) [[unlikely]] {
    steps += JumpTable::longest - 1;
    last = runs_[tile + steps * strides_[direction]][direction];
  }
  return {steps + last % JumpTable::corner, last >= JumpTable::corner};
}

REEVE_INLINE void JumpSearch::go_straight(int tile, Cost cost, int direction, int parent) {
  if (runs_[tile][direction] < JumpTable::corner) return;
  const auto [steps, to_corner] = jump(tile, direction);
  if (to_corner)
    offer(static_cast<int>(tile + steps * strides_[direction]), cost + steps * straight_step, direction,
          parent);
}

/// From a tile in the goal's row or column.
void JumpSearch::look_for_goal(int tile, Cost cost, int parent) {
  const auto [direction, steps] = straight_to(graph_->tile(tile), goal_);
  if (steps <= jump(tile, direction).steps)
    offer(goal_tile_, cost + steps * straight_step, direction, parent);
}

/// Follows a diagonal, and leaves it on both sides. Its last step may be into a wall, which has no runs.
REEVE_INLINE void JumpSearch::go_slantwise(int tile, Cost cost, int direction, int parent, Tile to_goal) {
  const int one = direction - 4;
  const int other = (direction - 3) & 3;
  const int in_line_with_goal = std::min(to_goal.x * across[direction], to_goal.y * down[direction]);
  const std::ptrdiff_t step = strides_[direction];
  int steps = 0;
  for (const JumpTable::Runs* here = &runs_[tile]; (*here)[one] != 0 && (*here)[other] != 0;) {
    here += step;
    if (++steps == in_line_with_goal) [[unlikely]]
      look_for_goal(static_cast<int>(here - runs_), cost + steps * diagonal_step, parent);
    if (((*here)[one] | (*here)[other]) < JumpTable::corner) continue;
    const auto branch = static_cast<int>(here - runs_);
    const Cost so_far = cost + steps * diagonal_step;
    if (is_reached(branch, so_far)) break;
    for (const int side : {one, other}) go_straight(branch, so_far, side, parent);
  }
  work_ += steps;
}

void JumpSearch::expand(int corner) {
  const int tile = corners_[corner].tile;
  const Cost cost = corners_[corner].cost;
  const int via = corners_[corner].via;
  const Tile at = graph_->tile(tile);
  const Tile to_goal{goal_.x - at.x, goal_.y - at.y};
  ++work_;
  if (to_goal.x == 0 || to_goal.y == 0) [[unlikely]]
    look_for_goal(tile, cost, corner);
  if (via == Search::by_starting) [[unlikely]] {
    for (int side = 0; side < 4; ++side) {
      go_straight(tile, cost, side, corner);
      go_slantwise(tile, cost, 4 + side, corner, to_goal);
    }
    return;
  }
  go_straight(tile, cost, via, corner);
  const auto opens = [&](int side) {
    return static_cast<Directions>((runs_[tile][side] != 0) & (runs_[tile - strides_[via]][side] == 0))
           << side;
  };
  const int right = (via + 1) & 3;
  for_each_direction(opens(right) | opens(right ^ 2), [&](int side) {
    go_straight(tile, cost, side, corner);
    go_slantwise(tile, cost, 4 + (side == right ? via : side), corner, to_goal);
  });
}

void JumpSearch::begin(const MoveGraph& graph, const JumpTable& table, Tile start, Tile goal,
                       std::vector<int>* visited) {
  graph_ = &graph;
  runs_ = table.runs();
  start_ = start;
  goal_ = goal;
  goal_tile_ = graph.grid().index(goal);
  visited_ = visited;
  strides_ = strides_on(graph.grid());
  for (const Corner& corner : corners_) slots_[corner.slot] = {};
  corners_.clear();
  frontier_.reset(jump_grain, octile(start, goal));
  cost_ = impassable;
  expanded_ = 0;
  work_ = 0;
  in_batches_ = false;
  offer(graph.grid().index(start), 0, Search::by_starting, -1);
}

void JumpSearch::grow() {
  slots_.assign(std::max(2 * slots_.size(), fewest_slots), {});
  for (int i = 0; i < count(corners_); ++i) {
    corners_[i].slot = slot_of(corners_[i].tile);
    slots_[corners_[i].slot] = {corners_[i].tile, i};
  }
}

REEVE_NEVER_INLINE void JumpSearch::offer(int tile, Cost cost, int via, int parent) {
  if (slots_a_corner * corners_.size() >= slots_.size()) [[unlikely]]
    grow();
  const unsigned place = slot_of(tile);
  Slot& slot = slots_[place];
  if (slot.tile < 0) {
    slot = {tile, count(corners_)};
    corners_.emplace_back();
    for (const std::ptrdiff_t near : {strides_[3], std::ptrdiff_t{0}, strides_[1]})
      prefetch(runs_, tile + near);
  } else if (cost >= corners_[slot.corner].cost) {
    return;
  }
  corners_[slot.corner] = {cost, tile, parent, place, static_cast<std::uint8_t>(via), true};
  if (tile == goal_tile_) cost_ = cost;
  frontier_.push(cost + octile(graph_->tile(tile), goal_), slot.corner);
}

/// Whether its diagonals are short, and it has enough corners of about the same key to fill batches.
bool JumpSearch::cluttered() const {
  constexpr int sample = 64;
  constexpr int most_work_a_corner = 6;
  constexpr Cost most_keys_a_corner = 32;
  return expanded_ % sample == 0 && work_ < most_work_a_corner * expanded_ && cost_ == impassable &&
         frontier_.floor() - octile(start_, goal_) < most_keys_a_corner * expanded_;
}

void JumpSearch::hand_over() {
  const Grid& grid = graph_->grid();
  in_batches_ = true;
  estimate_.aim(*graph_, {&goal_, 1}, straight_step, diagonal_step);
  batches_.reset(grid.size(), jump_grain, frontier_.floor());
  batches_.add_goal(goal_tile_);
  batches_.list_visited(visited_);
  batches_.expect_steps(grid.steps(start_, goal_));
  for (const Corner& corner : corners_) {
    batches_.settle(corner.tile, corner.cost, corner.via);
    if (corner.waits)
      batches_.open(corner.tile, corner.cost, corner.via,
                    corner.cost + octile(graph_->tile(corner.tile), goal_));
  }
  // Tracing back needs a label wherever a way turns.
  for (const Corner& corner : std::span(corners_).subspan(1)) {
    const Tile from = graph_->tile(corners_[corner.parent].tile);
    const Tile to = graph_->tile(corner.tile);
    const Tile bend = bend_between(from, to);
    const Cost cost = corner.cost - octile(bend, to);
    const int diagonal = to.y > from.y ? (to.x > from.x ? 4 : 5) : (to.x > from.x ? 7 : 6);
    if (batches_.improves(grid.index(bend), cost)) batches_.settle(grid.index(bend), cost, diagonal);
  }
}

bool JumpSearch::run(Budget& budget) {
  while (!in_batches_) {
    if (budget.spent()) return false;
    if (frontier_.floor() >= cost_ || !frontier_.ready(cost_ - 1)) return true;
    const Frontier::Entry entry = frontier_.pop(1).front();
    const int corner = Frontier::tile(entry);
    if (frontier_.key(entry) >= cost_ || !std::exchange(corners_[corner].waits, false)) continue;
    if (visited_ != nullptr) visited_->push_back(corners_[corner].tile);
    const std::int64_t before = work_;
    expand(corner);
    budget.spend(work_ - before);
    ++expanded_;
    if (cluttered()) hand_over();
  }
  const auto keys = [this](std::span<const int> tiles, std::span<Cost> costs) {
    estimate_.add(*graph_, tiles, costs);
  };
  return batches_.run_in_batches(JumpMoves(runs_, *graph_, goal_), keys, budget);
}

Cost JumpSearch::cost() const { return in_batches_ ? batches_.cost(batches_.found()) : cost_; }

void JumpSearch::trace_batches(std::vector<Tile>& tiles) const {
  int tile = batches_.found();
  for (int via = batches_.via(tile); via != Search::by_starting; via = batches_.via(tile)) {
    // A jump began at the first tile back whose label accounts for its cost.
    Cost cost = batches_.cost(tile);
    do {
      tile -= static_cast<int>(strides_[via]);
      cost -= graph_->length(via);
      tiles.push_back(graph_->tile(tile));
    } while (!batches_.seen(tile) || batches_.cost(tile) != cost);
  }
}

void JumpSearch::trace(std::vector<Tile>& tiles) const {
  tiles.assign(1, goal_);
  if (in_batches_) {
    trace_batches(tiles);
  } else {
    const int last = slots_[slot_of(goal_tile_)].corner;
    for (int corner = corners_[last].parent; corner >= 0; corner = corners_[corner].parent) {
      const Tile from = graph_->tile(corners_[corner].tile);
      extend(tiles, bend_between(from, tiles.back()));
      extend(tiles, from);
    }
  }
  std::ranges::reverse(tiles);
}

}  // namespace reeve
