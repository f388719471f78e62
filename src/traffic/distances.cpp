#include "traffic/distances.hpp"

namespace reeve::traffic {
namespace {

/// A corridor has at least so many tiles on each side of its way. More would give a unit more ways round
/// others, and take longer to measure.
constexpr int corridor_margin = 4;

}  // namespace

Distances::Distances(const Graph& graph, std::vector<int> goals)
    : graph_(graph), goals_(std::move(goals)), fields_(goals_.size()), queue_(graph.size() + 1) {}

/// A breadth-first search from the goal, ring by ring, up to that of a vertex or with `none` to the end.
void Distances::spread(Field& field, const auto& row, int until) {
  const int* const entries = graph_.entries(0).data();
  const int stride = count(graph_.entries(0));
  int* head = queue_.data();
  int* tail = std::copy(field.frontier.begin(), field.frontier.end(), head);
  while (head != tail && (until == none || row[until] == unknown)) {
    const auto distance = static_cast<std::uint8_t>((row[*head] + 1) & modulus_mask);
    for (const int* const ring_end = tail; head != ring_end; ++head) {
      for (const int next : std::span(entries + *head * stride, stride)) {
        // Written without branches, which would be mispredicted about once a vertex.
        std::uint8_t& known = row[next];
        const int fresh = known >> 7;
        known = static_cast<std::uint8_t>(known & (distance | (fresh - 1)));
        *tail = next;
        tail += fresh;
      }
    }
  }
  work_ += head - queue_.data();
  field.frontier.assign(head, tail);
}

void Distances::extend(int unit, int vertex) {
  Field& field = fields_[unit];
  if (!field.pages.empty()) {
    const int whole_map = 2 * std::max(graph_.grid().width(), graph_.grid().height());
    for (int margin = block_side; field.row[vertex] == unknown && margin < whole_map; margin *= 2) {
      take_in(field, graph_.tile(vertex), margin);
      measure_corridor(unit);
    }
    return;
  }
  if (field.bytes.empty()) {
    const int goal = goals_[unit];
    field.bytes.assign(graph_.size(), goal == none ? 0 : unknown);
    field.row = {field.bytes.data()};
    if (goal == none) return;
    field.bytes[goal] = 0;
    field.frontier = {goal};
  }
  // Where all steps go both ways, a neighbour that is not seen by the vertex's ring must lie in the next.
  spread(field, field.bytes.data(), graph_.two_way() ? vertex : none);
}

void Distances::take_in(Field& field, int tile, int margin) const {
  const Grid& grid = graph_.grid();
  const auto [x, y] = grid.tile(tile);
  const int columns = divide_up(grid.width(), block_side);
  for (int row = std::max(0, y - margin) / block_side;
       row <= std::min(y + margin, grid.height() - 1) / block_side; ++row) {
    for (int column = std::max(0, x - margin) / block_side;
         column <= std::min(x + margin, grid.width() - 1) / block_side; ++column) {
      std::uint32_t& page = field.pages[row * columns + column];
      if (page == 0) page = std::exchange(field.used, field.used + page_size);
    }
  }
}

void Distances::measure_corridor(int unit) {
  Field& field = fields_[unit];
  field.bytes.assign(field.used, unknown);
  field.row = {field.bytes.data(), field.pages.data(), places_.data()};
  // While the search runs, what is outside passes for seen.
  std::fill_n(field.bytes.begin(), page_size, 0);
  field.row[goals_[unit]] = 0;
  field.frontier = {goals_[unit]};
  spread(field, Row(field.row), none);
  std::fill_n(field.bytes.begin(), page_size, unknown);
}

void Distances::confine(int unit, std::span<const int> tiles) {
  REEVE_ASSERT(graph_.two_way() && goals_[unit] != none);
  const Grid& grid = graph_.grid();
  const int columns = divide_up(grid.width(), block_side);
  places_.reserve(graph_.size());
  while (count(places_) < graph_.size()) {
    const auto [x, y] = grid.tile(graph_.tile(count(places_)));
    places_.push_back((y / block_side * columns + x / block_side) * page_size + y % block_side * block_side +
                      x % block_side);
  }
  Field& field = fields_[unit];
  field.pages.resize(static_cast<std::size_t>(columns) * divide_up(grid.height(), block_side));
  for (const int tile : tiles) take_in(field, tile, corridor_margin);
  measure_corridor(unit);
}

std::int64_t Distances::corridor_bytes(const Grid& grid, int steps) {
  const std::int64_t blocks = divide_up(grid.width(), block_side) * divide_up(grid.height(), block_side);
  return blocks * std::int64_t{sizeof(std::uint32_t)} + std::int64_t{2} * block_side * (steps + block_side);
}

int Distances::steps(int unit, int vertex) {
  from(unit, vertex);
  if (fields_[unit].row[vertex] == unknown) return none;
  int steps = 0;
  // One-way steps can alias in the modulus, so the walk is bounded.
  for (; vertex != goals_[unit] && goals_[unit] != none && steps < graph_.size(); ++steps) {
    vertex = std::ranges::min(graph_.exits(vertex), {}, from(unit, vertex));
  }
  return steps;
}

}  // namespace reeve::traffic
