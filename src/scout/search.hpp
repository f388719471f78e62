// A best-first search over a belief, which its caller drives one tile at a time.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "path/frontier.hpp"
#include "scout/ground.hpp"

namespace reeve::scouting {

class Search {
 public:
  /// Without a guess at what lies ahead no step leads into the bucket that it leaves, so none needs sorting.
  enum class Kind : std::uint8_t { a_star, flood };

  /// Forgets the last search, in constant time.
  void begin(const Ground& ground, Kind kind) {
    kind_ = kind;
    ground_ = &ground;
    if (grid_ != ground.grid() || nodes_.empty() || stamp_ == last_stamp) {
      grid_ = ground.grid();
      // Rows of a power of two would all compete for the same lines of the processor's cache.
      stride_ = grid_.width() | 8;
      nodes_.assign(static_cast<std::size_t>(stride_) * grid_.height(), {});
      stamp_ = 0;
    }
    ++stamp_;
    if (kind == Kind::flood) {
      wave_.reset(8, 0);
    } else {
      open_.clear();
    }
    visited_.clear();
    work_ = 0;
  }

  void start_at(Tile tile) { open(tile, no_direction, 0, 0); }

  [[nodiscard]] bool improves(Tile tile, Cost total) const {
    const Node node = nodes_[place(tile)];
    return node.stamp != stamp_ || (!node.closed && total < static_cast<Cost>(node.cost));
  }

  /// `ahead` is the guess at what is still to pay from the tile.
  void open(Tile tile, int direction, Cost total, Cost ahead) {
    constexpr std::uint64_t cost_bits = (std::uint64_t{1} << 43) - 1;
    nodes_[place(tile)] = {total & cost_bits, direction & 15U, false, stamp_};
    if (kind_ == Kind::flood) {
      wave_.push(total, tile.y * limits::map_side + tile.x);
    } else {
      open_.push(total + ahead, tile);
    }
  }

  /// Closes and returns the open tile with the lowest key, if one is left.
  [[nodiscard]] std::optional<Tile> next() {
    while (kind_ == Kind::flood ? wave_.ready(impassable) : !open_.empty()) {
      const Tile tile = pop();
      Node& node = nodes_[place(tile)];
      if (node.closed) continue;
      node.closed = true;
      visited_.push_back(tile);
      ++work_;
      return tile;
    }
    return std::nullopt;
  }

  /// Opens the neighbours of a closed tile. `price` is the cost of a step, and `ahead` the guess from a tile.
  void expand(Tile from, const auto& price, const auto& ahead) {
    const Cost so_far = cost(from);
    ground_->for_each_step(from, [&](const Scout::Step& step) {
      const Cost total = so_far + price(step);
      if (improves(step.tile, total)) open(step.tile, step.direction, total, ahead(step.tile));
    });
  }

  /// As Dijkstra's search does.
  void expand(Tile from) {
    expand(from, [&](const Scout::Step& step) { return ground_->cost(step); }, [](Tile) { return Cost{0}; });
  }

  /// Runs Dijkstra's search until so many tiles are closed. Returns whether any are left.
  bool flood(int tiles) {
    while (work() < tiles) {
      const std::optional<Tile> tile = next();
      if (!tile) return false;
      expand(*tile);
    }
    return true;
  }

  [[nodiscard]] bool closed(Tile tile) const {
    return nodes_[place(tile)].stamp == stamp_ && nodes_[place(tile)].closed;
  }
  [[nodiscard]] Cost cost(Tile tile) const { return static_cast<Cost>(nodes_[place(tile)].cost); }
  /// The closed tiles, in the order of their closing.
  [[nodiscard]] const std::vector<Tile>& visited() const { return visited_; }
  [[nodiscard]] int work() const { return work_; }
  void charge(int tiles) { work_ += tiles; }

  /// The direction of the last step to a tile, unless it is a start.
  [[nodiscard]] std::optional<int> arrival(Tile tile) const {
    const auto direction = static_cast<int>(nodes_[place(tile)].direction);
    return direction == no_direction ? std::nullopt : std::optional(direction);
  }

  /// Calls `visit` with each step of the way to a closed tile, from the last back, and returns the start. A
  /// jump leaves no trace on the tiles that it passes, and is followed back to a tile that has the right
  /// cost.
  Tile retrace(Tile end, const auto& visit) const {
    Tile tile = end;
    while (const std::optional<int> direction = arrival(tile)) {
      if (*direction == Scout::Step::by_link) {
        const Link& link = link_onto(tile);
        visit(ground_->step_along(link));
        tile = link.from;
        continue;
      }
      Cost left = cost(tile);
      do {
        const Scout::Step step = ground_->step_onto(tile, *direction);
        visit(step);
        left -= ground_->cost(step);
        tile = ground_->neighbour(tile, grid_.opposite(*direction));
      } while (!closed(tile) || cost(tile) > left);
    }
    return tile;
  }

  /// Adds the steps to a closed tile, without the start.
  void trace(Tile end, std::vector<Scout::Step>& path) const {
    const auto first = std::ssize(path);
    retrace(end, [&](const Scout::Step& step) { path.push_back(step); });
    std::reverse(path.begin() + first, path.end());
  }

 private:
  /// The dearest path on the largest map needs 42 bits.
  struct Node {
    std::uint64_t cost : 43;
    std::uint64_t direction : 4;
    std::uint64_t closed : 1;
    std::uint64_t stamp : 16;
  };
  static constexpr std::uint8_t no_direction = 15;
  static constexpr std::uint16_t last_stamp = 0xffff;

  /// The one by which a tile was reached.
  [[nodiscard]] const Link& link_onto(Tile tile) const {
    return *std::ranges::min_element(ground_->links(), {}, [&](const Link& link) {
      return link.to == tile && closed(link.from) ? cost(link.from) + Ground::cost(link) : impassable;
    });
  }

  Tile pop() {
    if (kind_ == Kind::a_star) return open_.pop().value;
    const int packed = Frontier::tile(wave_.pop(1).front());
    return {packed % limits::map_side, packed / limits::map_side};
  }
  [[nodiscard]] int place(Tile tile) const { return tile.y * stride_ + tile.x; }

  const Ground* ground_ = nullptr;
  Kind kind_ = Kind::a_star;
  Grid grid_;
  int stride_ = 0;
  std::vector<Node> nodes_;
  std::uint16_t stamp_ = 0;
  int work_ = 0;
  BucketQueue<Tile> open_;
  Frontier wave_;
  std::vector<Tile> visited_;
};

}  // namespace reeve::scouting
