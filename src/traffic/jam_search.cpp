#include "traffic/jam_search.hpp"

namespace reeve::traffic {
namespace {

constexpr int work_per_area_tile =
    2000;  ///< Past this, a larger area is likelier to help than more searching.
/// For mixed units, unless they are few: their search seldom sorts out a crowd, which stands still meanwhile.
constexpr int sliding_per_area_tile = 250;
constexpr int small_cast = 8;
constexpr int polish = 20'000;  ///< Spent on shortening a plan that was found with less.

std::vector<int> vertices(const Graph& graph, std::vector<int> tiles) {
  for (int& tile : tiles) tile = graph.vertex(tile);
  return tiles;
}

std::vector<std::pair<int, int>> walkers_of(Crowd& crowd, const Jam& jam) {
  std::vector<std::pair<int, int>> walkers;
  for (const UnitId id : jam.cast)
    walkers.emplace_back(crowd.find(id)->settings.movement_class, crowd.find(id)->settings.team);
  return walkers;
}

/// Whether one-tile units have the same steps on both floors, whatever those cost.
bool have_same_steps(const Floor& a, const Floor& b, std::span<const int> tiles) {
  if (a.size() > 1 || b.size() > 1) return false;
  return &a == &b || std::ranges::all_of(tiles, [&](int tile) {
    for (const int exit : a.exits(tile)) {
      if (b.exit_to(tile, a.next(tile, exit)) != exit) return false;
    }
    return a.exits(tile) == b.exits(tile);
  });
}

}  // namespace

JamSearch::Joint::Joint(const Floor& floor, const Jam& jam)
    : graph(floor, jam.area),
      distances(graph, vertices(graph, jam.goals)),
      search(graph, distances, vertices(graph, jam.starts)) {}

JamSearch::JamSearch(Crowd& crowd, const Jam& jam)
    : jam_(jam), walkers_(walkers_of(crowd, jam)), limit_(crowd.settings.work_per_jam) {
  std::vector<SlideSearch::Piece> pieces;
  for (int i = 0; i < count(jam.cast); ++i)
    pieces.push_back({crowd.find(jam.cast[i])->floor, jam.starts[i], jam.goals[i]});
  const Floor& first = *pieces.front().floor;
  const auto is_alike = [&](const SlideSearch::Piece& piece) {
    return have_same_steps(first, *piece.floor, jam.area);
  };
  if (std::ranges::all_of(pieces, is_alike)) {
    joint_.emplace(first, jam);
  } else {
    slide_.emplace(jam.area, pieces);
  }
  const std::int64_t per_tile =
      joint_ || count(jam.cast) <= small_cast ? work_per_area_tile : sliding_per_area_tile;
  if (!jam.last_try) limit_ = std::min(limit_, count(jam.area) * per_tile);
}

bool JamSearch::is_for(Crowd& crowd, const Jam& jam) const {
  return jam.area == jam_.area && jam.starts == jam_.starts && jam.goals == jam_.goals &&
         jam.last_try == jam_.last_try && walkers_of(crowd, jam) == walkers_;
}

std::optional<std::int64_t> JamSearch::run_to(std::int64_t work) {
  const auto run = [&](auto& search) -> std::optional<std::int64_t> {
    const auto ended = [&] { return search.over() || search.work() >= (search.found() ? polish : limit_); };
    while (!ended() && search.work() <= work) search.advance();
    return ended() && search.work() <= work ? std::optional(search.work()) : std::nullopt;
  };
  return joint_ ? run(joint_->search) : run(*slide_);
}

std::vector<int> JamSearch::script() const {
  std::vector<int> script;
  const auto write = [&](const auto& plan, const auto& tile_of) {
    for (int step = count(plan) - 1; step >= std::min(1, count(plan) - 1); --step)
      std::ranges::transform(plan[step], std::back_inserter(script), tile_of);
  };
  if (joint_ && joint_->search.found())
    write(joint_->search.plan(), [&](int at) { return joint_->graph.tile(at); });
  if (slide_ && slide_->found()) write(slide_->plan(), std::identity());
  return script;
}

}  // namespace reeve::traffic
