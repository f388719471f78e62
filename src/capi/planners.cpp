// A move planner and its best plan so far.
#include "capi/maps.hpp"
#include "reeve/move_planner.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_planner : HandleOf<Kind::planner> {
  explicit reeve_planner(MovePlanner made) : search(std::move(made)) {}

  MovePlanner search;
  Status status = Status::working;
  bool improvable = true;
  MovePlan plan;
};

namespace {

void require_plan(const reeve_planner& planner) {
  if (planner.status != Status::reached) fail(REEVE_NOT_FOUND, "the planner has found no plan");
}

reeve_move_plan take_stock(reeve_planner& planner) {
  reeve_move_plan stock{.outcome = static_cast<int>(planner.status),
                        .improvable = planner.status == Status::working};
  if (planner.status != Status::reached) return stock;
  planner.plan = planner.search.plan();
  stock.sum_of_costs = planner.search.sum_of_costs();
  stock.lower_bound = planner.search.lower_bound();
  stock.improvable = planner.improvable && stock.sum_of_costs > stock.lower_bound;
  for (const std::vector<Tile>& route : planner.plan)
    stock.makespan = std::max(stock.makespan, static_cast<std::int32_t>(route.size()) - 1);
  return stock;
}

}  // namespace

reeve_status reeve_planner_create(const reeve_map* map, const reeve_trip* trips, int32_t count,
                                  reeve_planner** out) {
  return create(out, [&] {
    const CostMap& costs = checked(map).costs;
    std::vector<Trip> all;
    for (const auto& [start, goal] : list_from("trips", trips, count))
      all.push_back({tile_on(costs.grid(), start), tile_on(costs.grid(), goal)});
    return std::make_shared<reeve_planner>(or_fail(MovePlanner::create(costs, all), REEVE_REFUSED));
  });
}

reeve_status reeve_planner_solve(reeve_planner* planner, int64_t budget, reeve_move_plan* out, int32_t size) {
  return with(planner, [&] {
    Budget work = budget_from(budget);
    require_room(out, size);
    if (planner->status == Status::working) planner->status = planner->search.solve(work);
    fill(out, size, take_stock(*planner));
  });
}

reeve_status reeve_planner_improve(reeve_planner* planner, int64_t budget, reeve_move_plan* out,
                                   int32_t size) {
  return with(planner, [&] {
    Budget work{in_range<std::int64_t>("budget", budget, 0, Budget{}.left)};
    require_room(out, size);
    require_plan(*planner);
    planner->improvable = planner->improvable && planner->search.improve(work);
    fill(out, size, take_stock(*planner));
  });
}

reeve_status reeve_planner_route(const reeve_planner* planner, int32_t trip, reeve_tile* out,
                                 int32_t capacity, int32_t* count) {
  return with(planner, [&] {
    require_buffer(out, capacity, count);
    require_plan(*planner);
    give(planner->plan[index_in("trip", trip, planner->plan)], out, capacity, count, to_c);
  });
}
