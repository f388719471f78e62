#include "path/crew.hpp"

#include "base/util.hpp"

namespace reeve {

void PathCrew::begin(const CostMap& map, std::span<const PathQuery> queries) {
  if (unfinished()) finders_ = {};
  paths_.resize(queries.size());
  map_ = &map;
  queries_ = queries;
  taken_ = 0;
  joined_ = 0;
  at_work_ = 0;
}

void PathCrew::help() {
  if (taken_ >= count(queries_)) return;
  const int place = joined_++;
  if (place >= most_threads) return;
  ++at_work_;
  std::unique_ptr<Pathfinder>& finder = finders_[place];
  if (!finder) finder = std::make_unique<Pathfinder>();
  for (int next = taken_++; next < count(queries_); next = taken_++) {
    const PathQuery& query = queries_[next];
    paths_[next] = finder->find(*map_, query.start, query.goal, query.options);
  }
  --at_work_;
}

}  // namespace reeve
