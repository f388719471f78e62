#include "ai/workers/planner.hpp"

namespace reeve {
namespace {

/// Under rules that are not plain, a unit of work takes longer, and the nearest job is a far worse guess.
Depth depth_of(Effort effort, bool plain) {
  // clang-format off
  constexpr std::array<Depth, 6> depths{{
  // towns  extent  longest_walk  lookahead  period  least_work   most_work   crew_work  heat  first_factor
      {20,     36,       8,           20,      12,           0,       3'000,    100'000,   1,       1},
      {40,     60,      14,          250,       5,      20'000,     500'000,    800'000,   2,      24},
      {40,     90,      20,          250,       5,     400'000,   8'000'000, 12'000'000,   3,      20},
      {30,     48,      10,           60,       6,           0,      20'000,     70'000,   1,       1},
      {40,     60,      14,          250,       5,      20'000,     600'000,    900'000,   2,       1},
      {40,     90,      20,          250,       5,     500'000,  20'000'000, 25'000'000,   4,       1}}};
  // clang-format on
  return depths[static_cast<int>(effort) + (plain ? 0 : 3)];
}

bool is_lost(const Worker* worker) { return worker->tasks.empty() && !worker->at_leisure; }

bool is_plannable(const Worker& worker) {
  const auto own = [](const Task& task) {
    return task.reason.why != Why::ordered && (task.aim == Aim::go || task.aim == Aim::work);
  };
  return worker.biddable() && std::ranges::all_of(worker.tasks, own);
}

/// Where a worker's work lies.
Tile base_of(const Worker& worker) { return worker.tasks.empty() ? worker.real->tile : worker.tasks[0].tile; }

}  // namespace

Planner::Planner(Crew& crew, bool review_all)
    : crew_(crew), review_all_(review_all), depth_(depth_of(crew.policy.effort, crew.charter.plain())) {
  Cell all;
  for (const City& city : crew.world.cities) {
    if (city.owner == crew.ground.player()) all.cities.push_back(&city);
  }
  for (Worker& worker : crew.workers) {
    if (is_plannable(worker) && crew.world.rules.units[worker.real->type].moves > 0)
      all.workers.push_back(&worker);
  }
  if (all.cities.empty() || all.workers.empty()) return;
  work_each_ = std::clamp(depth_.crew_work / count(all.workers), depth_.least_work, depth_.most_work);
  // The cuts move from one period to the next, so that workers can cross them.
  Random random{static_cast<std::uint64_t>(crew.world.turn / depth_.period)};
  divide(std::move(all), random);
}

void Planner::divide(Cell cell, Random& random) {
  if (count(cell.cities) <= depth_.towns) return consider(std::move(cell));
  const auto span_of = [&](int Tile::* axis) {
    const auto [least, most] =
        std::ranges::minmax(cell.cities, {}, [&](const City* city) { return city->tile.*axis; });
    return most->tile.*axis - least->tile.*axis;
  };
  const bool wide = span_of(&Tile::x) * 100 >= span_of(&Tile::y) * random.between(70, 140);
  const auto along = [&](Tile tile) { return wide ? std::pair(tile.x, tile.y) : std::pair(tile.y, tile.x); };
  std::ranges::sort(cell.cities, {},
                    [&](const City* city) { return std::pair(along(city->tile), city->id); });
  const auto middle = cell.cities.begin() + count(cell.cities) * random.between(38, 62) / 100;
  const int twice_the_cut = along(middle[-1]->tile).first + along(middle[0]->tile).first;
  std::array<Cell, 2> halves{Cell{{cell.cities.begin(), middle}}, Cell{{middle, cell.cities.end()}}};
  for (Worker* worker : cell.workers)
    halves[2 * along(base_of(*worker)).first > twice_the_cut ? 1 : 0].workers.push_back(worker);
  for (Cell& half : halves) divide(std::move(half), random);
}

void Planner::consider(Cell cell) {
  const auto unplanned = std::ranges::count_if(cell.workers, is_lost);
  const bool wanted = crew_.policy.effort == Effort::low && crew_.charter.plain()
                          ? 2 * unplanned > count(cell.workers)
                          : unplanned > 0;
  const bool its_turn = (crew_.world.turn + crew_.ground.player() + cells_++) % depth_.period == 0;
  if (!review_all_ && !its_turn && !wanted) return;
  for (int first = 0; first < count(cell.workers); first += District::most_workers) {
    const auto begin = cell.workers.begin() + first;
    due_.push_back(
        {cell.cities, {begin, begin + std::min(District::most_workers, count(cell.workers) - first)}});
  }
}

std::int64_t Planner::work_each(const Cell& cell) const {
  if (!crew_.charter.plain()) return work_each_;
  // Fewer turns hold fewer jobs to choose, and fewer workers far fewer ways to divide them.
  const int usual_horizon = WorkerPolicy{}.horizon;
  const std::int64_t usual =
      std::max(depth_.least_work, work_each_ * std::min(crew_.policy.horizon, usual_horizon) / usual_horizon);
  if (!review_all_ || !std::ranges::all_of(cell.workers, is_lost)) return usual;
  return usual * std::min(depth_.first_factor, count(cell.workers) * count(cell.workers));
}

Steps Planner::think() {
  if (due_.empty()) co_return;
  co_yield crew_.charter.trace_links();
  Surveyor surveyor(crew_);
  co_yield scan_work(crew_.world.grid.size()) + std::ssize(crew_.world.cities) * work_per_worker;
  // The first is drafted even in a hurry, or a game that always hurries would get no plans.
  for (bool first = true; !due_.empty() && (first || !crew_.hurried); due_.pop_back(), first = false) {
    const Cell& cell = due_.back();
    const int extent = depth_.extent * (count(cell.cities) + 2) + count(cell.workers);
    Review review(surveyor.district(cell.cities, cell.workers, extent), depth_);
    co_yield review.think(work_each(cell), crew_.hurried);
  }
}

}  // namespace reeve
