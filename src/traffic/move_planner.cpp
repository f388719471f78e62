// The first plan comes from the plain joint search. It is improved in rounds: a guided search from some step
// of the best plan, then large neighbourhood search.
#include "reeve/move_planner.hpp"

#include <optional>

#include "traffic/planner_tuning.hpp"
#include "traffic/refiner.hpp"
#include "traffic/trips.hpp"

namespace reeve {
namespace traffic {
namespace {

constexpr std::int64_t most_bytes = std::int64_t{2} << 30;

// A corridor hides a unit's other routes, so it is used only where measuring the whole map for all is dear.
/// With more walkable tiles than this, a way's corridor is far smaller than the map.
constexpr int large_map = 100'000;
/// The bytes for all units that call for corridors on such a map, and on any.
constexpr std::int64_t dear_on_a_large_map = std::int64_t{1} << 25;
constexpr std::int64_t dear_on_any_map = std::int64_t{1} << 29;

std::int64_t open_tiles(const CostMap& map) {
  return map.grid().size() - std::ranges::count(map.weights(), wall);
}

bool has_corridors(const CostMap& map, int units) {
  const std::int64_t open = open_tiles(map);
  return Beeline::suits(map) && open * units > (open > large_map ? dear_on_a_large_map : dear_on_any_map);
}

/// A winding way, as in a maze, has a corridor that saves nothing.
std::int64_t bytes_along(const Grid& grid, int steps, std::int64_t open) {
  return std::min(open, Distances::corridor_bytes(grid, steps));
}

/// At most, if that fits. Otherwise it goes by a sample of the ways.
std::int64_t distance_bytes(const CostMap& map, std::span<const Trip> trips) {
  constexpr int samples = 16;
  const std::int64_t open = open_tiles(map);
  const std::int64_t units = count(trips);
  if (open * units <= most_bytes || !has_corridors(map, count(trips))) return open * units;
  Beeline beeline(map);
  Budget unlimited;
  std::int64_t bytes = 0;
  for (int i = 0; i < samples; ++i)
    bytes += bytes_along(map.grid(), count(beeline.way(trips[i * units / samples], unlimited)), open);
  return bytes * units / samples;
}

/// Adds positions to journeys that are all of one length. The first position is where they now end.
void append(std::vector<Journey>& journeys, const std::vector<Position>& positions) {
  for (int unit = 0; unit < count(journeys); ++unit) {
    journeys[unit].reserve(journeys[unit].size() + positions.size());
    for (int step = 1; step < count(positions); ++step) journeys[unit].push_back(positions[step][unit]);
  }
}

std::vector<int> last_position(const std::vector<Journey>& journeys) {
  std::vector<int> position;
  position.reserve(journeys.size());
  for (const Journey& journey : journeys) position.push_back(journey.back());
  return position;
}

/// A guided search that keeps the first steps of a plan and replaces the rest.
struct Rerun {
  Rerun(const Graph& graph, Distances& distances, std::vector<Journey> kept,
        const Guidance::Settings& settings, Random& random)
      : prefix(std::move(kept)),
        guidance(graph, distances, settings, {random.next()}),
        search(graph, distances, last_position(prefix), [this](Position at) { return guidance.advise(at); },
               {random.next()}) {}

  [[nodiscard]] std::int64_t work() const { return guidance.work() + search.work(); }

  std::vector<Journey> prefix;
  Guidance guidance;
  JointSearch search;
  std::int64_t checked_at = 0;
};

class Planner {
 public:
  Planner(const CostMap& map, std::span<const Trip> trips)
      : grid_(map.grid()),
        beeline_(has_corridors(map, count(trips)) ? std::make_optional<Beeline>(map) : std::nullopt),
        graph_(beeline_ ? whole_graph(beeline_->floor()) : whole_graph(Floor(map))),
        starts_(vertices(trips, &Trip::start)),
        distances_(graph_, vertices(trips, &Trip::goal)) {}

  Status solve(Budget& budget) {
    for (; measured_ < count(starts_) && !budget.spent(); ++measured_) {
      const std::int64_t before = distances_.work();
      if (beeline_) confine(measured_, budget);
      lower_bound_ += std::max(0, distances_.steps(measured_, starts_[measured_]));
      budget.spend(1 + (distances_.work() - before) / vertices_per_work);
    }
    if (measured_ < count(starts_)) return Status::working;
    beeline_.reset();
    if (!first_) first_.emplace(graph_, distances_, starts_);
    while (!first_->found() && !first_->over() && !budget.spent()) advance(*first_, budget);
    if (!first_->found())
      return first_->refuted() ? Status::unreachable : first_->over() ? Status::partial : Status::working;
    if (first_work_ == 0) {
      first_work_ = first_->work() + 1;
      offer_first();
      crowding_ = static_cast<int>(100 * cost_ / std::max<std::int64_t>(1, lower_bound_));
    }
    return Status::reached;
  }

  bool improve(Budget& budget) {
    if (const Status status = solve(budget); status != Status::reached) return status == Status::working;
    while (cost_ > lower_bound_ && !budget.spent()) {
      if (rerun_) {
        continue_rerun(budget);
      } else if (exploring_ > 0) {
        explore(budget);
      } else if (refining_ > 0) {
        refine(budget);
      } else {
        begin_rerun();
      }
    }
    return cost_ > lower_bound_;
  }

  [[nodiscard]] MovePlan plan() const {
    MovePlan plan;
    for (const Journey& journey : best()) {
      plan.emplace_back().reserve(journey.size());
      for (const int vertex : journey) plan.back().push_back(grid_.tile(graph_.tile(vertex)));
    }
    return plan;
  }
  [[nodiscard]] std::int64_t cost() const { return first_work_ == 0 ? 0 : cost_; }
  [[nodiscard]] std::int64_t lower_bound() const { return lower_bound_; }

 private:
  static std::int64_t advance(auto& searcher, Budget& budget) {
    const std::int64_t before = searcher.work();
    searcher.advance();
    budget.spend(searcher.work() - before);
    return searcher.work() - before;
  }

  [[nodiscard]] std::vector<int> vertices(std::span<const Trip> trips, Tile Trip::* end) const {
    std::vector<int> found;
    for (const Trip& trip : trips) found.push_back(graph_.vertex(grid_.index(trip.*end)));
    return found;
  }

  void confine(int unit, Budget& budget) {
    const Trip trip{grid_.tile(graph_.tile(starts_[unit])),
                    grid_.tile(graph_.tile(distances_.goals()[unit]))};
    const std::vector<int>& way = beeline_->way(trip, budget);
    if (!way.empty() && bytes_along(grid_, count(way), graph_.size()) < graph_.size())
      distances_.confine(unit, way);
  }

  [[nodiscard]] const std::vector<Journey>& best() const { return refiner_ ? refiner_->journeys() : best_; }

  /// Keeps a whole plan if it is the best yet.
  void offer(std::vector<Journey> journeys) {
    for (Journey& journey : journeys) {
      while (count(journey) > 1 && journey.end()[-2] == journey.back()) journey.pop_back();
    }
    if (sum_of_costs(journeys) >= cost_) return;
    refiner_.reset();
    best_ = std::move(journeys);
    cost_ = sum_of_costs(best_);
  }

  void offer_first() {
    std::vector<Journey> journeys;
    for (const int start : starts_) journeys.push_back({start});
    append(journeys, first_->plan());
    offer(std::move(journeys));
  }

  /// The first round plans everything again, quickly. Later ones vary the settings and where they begin.
  void begin_rerun() {
    Guidance::Settings settings = guidance_for(crowding_);
    int kept = 0;
    if (rounds_++ > 0) {
      settings = varied(settings, random_);
      if (rounds_ % 2 == 0) kept = random_.below(count(best()[random_.below(count(starts_))]));
    }
    std::vector<Journey> prefix = best();
    for (Journey& journey : prefix) journey.resize(kept + 1, int{journey.back()});
    rerun_.emplace(graph_, distances_, std::move(prefix), settings, random_);
  }

  /// A guided search is slow, so now and then the plain one finishes what it has so far.
  void continue_rerun(Budget& budget) {
    JointSearch& search = rerun_->search;
    const std::int64_t before = rerun_->work();
    if (!search.found() && !search.over()) search.advance();
    budget.spend(1 + rerun_->work() - before);
    const bool ended = search.found() || search.over() || search.work() > longest_guided_search * first_work_;
    if (!ended && rerun_->work() - rerun_->checked_at < between_plain_finishes * first_work_) return;
    rerun_->checked_at = rerun_->work();
    if (search.found() || !search.over()) finish_plainly(search, budget);
    if (!ended) return;
    refining_ = rerun_->work() / (crowding_ >= busy ? guidance_per_refining : 1) + 1;
    exploring_ = count(starts_) <= few_units ? first_->work() : 0;
    rerun_.reset();
  }

  void finish_plainly(const JointSearch& guided, Budget& budget) {
    std::vector<Journey> journeys = rerun_->prefix;
    append(journeys, guided.plan());
    JointSearch rest(graph_, distances_, last_position(journeys), {}, {random_.next()});
    while (!rest.found() && !rest.over() && rest.work() < longest_plain_finish * first_work_)
      advance(rest, budget);
    if (!rest.found()) return;
    append(journeys, rest.plan());
    offer(std::move(journeys));
  }

  void explore(Budget& budget) {
    if (first_->over()) {
      exploring_ = 0;
      return;
    }
    exploring_ -= advance(*first_, budget);
    if (exploring_ <= 0 || first_->over()) offer_first();
  }

  void refine(Budget& budget) {
    if (!refiner_) refiner_.emplace(graph_, distances_, std::move(best_));
    refining_ -= advance(*refiner_, budget);
    cost_ = refiner_->cost();
  }

  Grid grid_;
  std::optional<Beeline> beeline_;  ///< Until every unit has its corridor.
  Graph graph_;
  std::vector<int> starts_;
  Distances distances_;
  Random random_;
  int measured_ = 0;  ///< The units that `lower_bound_` counts so far.
  std::int64_t lower_bound_ = 0;

  std::optional<JointSearch> first_;
  std::int64_t first_work_ = 0;  ///< The scale for all later efforts; 0 until there is a plan.
  int crowding_ = 0;             ///< The first plan's cost, in percent of the lower bound.
  std::vector<Journey> best_;
  std::int64_t cost_ = std::numeric_limits<std::int64_t>::max();

  int rounds_ = 0;
  std::optional<Rerun> rerun_;
  std::optional<Refiner> refiner_;  ///< While there is one, it holds the best plan.
  std::int64_t exploring_ = 0;      ///< The work left for these two in this round.
  std::int64_t refining_ = 0;
};

}  // namespace
}  // namespace traffic

struct MovePlanner::Parts {
  traffic::Planner planner;
};

Result<MovePlanner> MovePlanner::create(const CostMap& map, std::span<const Trip> trips) {
  if (map.settings().unit_size > 1)
    return Error{"planning ahead is for units of one tile: move larger ones live"};
  REEVE_TRY(check_trips(map, trips));
  if (const std::int64_t bytes = traffic::distance_bytes(map, trips); bytes > traffic::most_bytes) {
    return Error{"planning ahead for " + std::to_string(trips.size()) + " units on " +
                 std::to_string(traffic::open_tiles(map)) + " walkable tiles would need " +
                 std::to_string(bytes >> 20) + " MB, which is over the limit of 2 GB: move them live"};
  }
  return MovePlanner(std::unique_ptr<Parts>(new Parts{{map, trips}}));
}

MovePlanner::MovePlanner(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
MovePlanner::MovePlanner(MovePlanner&&) noexcept = default;
MovePlanner& MovePlanner::operator=(MovePlanner&&) noexcept = default;
MovePlanner::~MovePlanner() = default;

Status MovePlanner::solve(Budget& budget) { return parts_->planner.solve(budget); }
bool MovePlanner::improve(Budget& budget) { return parts_->planner.improve(budget); }
MovePlan MovePlanner::plan() const { return parts_->planner.plan(); }
std::int64_t MovePlanner::sum_of_costs() const { return parts_->planner.cost(); }
std::int64_t MovePlanner::lower_bound() const { return parts_->planner.lower_bound(); }

}  // namespace reeve
