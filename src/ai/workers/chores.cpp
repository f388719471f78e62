// The nearest unclaimed job. This is the whole of the staged method, and what the planner falls back on.
#include "ai/workers/crew.hpp"
#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

constexpr int free_steps = 4;
/// Railways put hundreds of tiles within a few turns, so a search for a near job also stops at this many.
constexpr int near_tiles = 150;
/// Under the planned method, the longest walks in turns to a link and to a city's land. The planner has
/// already sent someone to any farther job that repays the walk.
constexpr int link_turns = 10;
constexpr int city_turns = 3;
constexpr int no_limit = std::numeric_limits<int>::max();

class Chores {
 public:
  explicit Chores(Crew& crew)
      : crew_(crew),
        world_(crew.world),
        staged_(crew.policy.method == WorkerMethod::staged),
        marks_(world_.grid) {
    for (const Worker& worker : crew.workers) {
      for (const Task& task : worker.tasks) marks_[task.tile] |= task.aim == Aim::work ? claimed : 0;
    }
    for (const RoadTile& road : crew.notes.roads) {
      if (crew.charter.paved(world_.grid.index(road.tile)) &&
          crew.charter.road_job(road.tile, everything) < 0)
        continue;
      links_ += marks_[road.tile] == 0 ? 1 : 0;
      marks_[road.tile] |= on_link;
    }
    CityRadius radius(world_);
    for (const City& city : world_.cities) {
      if (city.owner != crew.ground.player()) continue;
      marks_[city.tile] |= near_city;
      for (const Tile tile : radius.around(city.tile)) marks_[tile] |= near_city;
    }
  }

  void assign(Worker& worker) {
    if (worker.real->type != type_ || jobs_of(*worker.real) != jobs_) forget_searches(*worker.real);
    if (links_ > 0 && take_nearest(worker, on_link, staged_ ? no_limit : link_turns)) return;
    if (is_out_of_work(worker)) return send_home(worker);
    if (take_nearest(worker, near_city, staged_ ? no_limit : city_turns)) return;
    if (!take_nearest(worker, anywhere, no_limit)) send_home(worker);
  }

  std::int64_t work = 0;  ///< Besides the walker's.

 private:
  /// Shifted up by `barren`, a stage's mark says that no job of that stage can be reached from the tile.
  enum Mark : std::uint8_t { on_link = 1, near_city = 2, anywhere = 4, claimed = 8, finished = 128 };
  static constexpr int barren = 4;

  [[nodiscard]] Set jobs_of(const Unit& unit) const {
    const Rules& rules = world_.rules;
    Set jobs = rules.units[unit.type].jobs;
    const std::optional<int> charges = charges_of(rules, unit);
    for (int job = 0; job < count(rules.jobs) && charges; ++job)
      jobs &= rules.jobs[job].charges > *charges ? ~only(job) : everything;
    return jobs;
  }

  void forget_searches(const Unit& unit) {
    if (type_ >= 0) {
      for (std::uint8_t& mark : marks_) mark &= (1 << barren) - 1;
    }
    type_ = unit.type;
    jobs_ = jobs_of(unit);
  }

  int job_at(const Unit& unit, int index, Mark stage) {
    if ((marks_[index] & (claimed | finished)) != 0 || ((marks_[index] | anywhere) & stage) == 0) return -1;
    const Tile tile = world_.grid.tile(index);
    if (!crew_.ground.open(crew_.ground.gait(unit.type), index) || !in_leash(world_, unit, tile)) return -1;
    const Charter::Charges charges = charges_of(world_.rules, unit);
    work += Charter::work_per_tile;
    const int job = stage != on_link             ? crew_.charter.next_job(tile, jobs_, charges)
                    : crew_.charter.paved(index) ? crew_.charter.free_road_job(tile, jobs_, charges)
                                                 : crew_.charter.road_job(tile, jobs_);
    if (stage == on_link) return job;
    if (job < 0 && !charges) marks_[index] |= finished;
    return job;
  }

  void mark_barren(Mark stage) {
    for (const int tile : seen_) marks_[tile] |= static_cast<std::uint8_t>(stage << barren);
  }

  /// One that had no work on the last turn most likely has none now, and a flood is the quickest way to tell.
  bool is_out_of_work(const Worker& worker) {
    const Unit& unit = *worker.real;
    if ((marks_[unit.tile] & anywhere << barren) != 0) return true;
    if (unit.tasks.empty() || unit.tasks[0].reason.why != Why::home || crew_.policy.leash > 0 ||
        !crew_.ground.simple(*worker.gait) || worker.gait->full == 0)
      return false;
    seen_.clear();
    const bool any = crew_.walker.finds_any(crew_.ground.moving(unit), [&](int tile) {
      return job_at(unit, seen_.emplace_back(tile), anywhere) >= 0;
    });
    if (!any) mark_barren(anywhere);
    return !any;
  }

  bool take_nearest(Worker& worker, Mark stage, int most_turns) {
    const Unit& unit = *worker.real;
    if ((marks_[unit.tile] & stage << barren) != 0) return false;
    int job = -1;
    seen_.clear();
    const int found = crew_.walker.search(crew_.ground.moving(unit), free_steps, [&](int tile) {
      const bool far = stage == near_city && !staged_ && count(seen_) == near_tiles;
      if (far || crew_.walker.turns(tile) > most_turns) return true;
      seen_.push_back(tile);
      job = job_at(unit, tile, stage);
      return job >= 0;
    });
    if (found < 0 && crew_.policy.leash == 0) mark_barren(stage);
    if (job < 0) return false;
    links_ -= (marks_[found] & on_link) != 0 ? 1 : 0;
    marks_[found] |= claimed;
    const Why why = stage == on_link && !crew_.charter.paved(found) ? Why::link
                    : stage == near_city && staged_                 ? Why::output
                                                                    : Why::finishing;
    const Task task{.aim = Aim::work, .tile = world_.grid.tile(found), .job = job, .reason = {why}};
    worker.tasks.push_back(timed(world_, unit, task, crew_.walker.turns(found)));
    return true;
  }

  /// The nearest tile to a city that has room for a worker, or that it is on; or -1.
  int room_near(const Worker& worker, int city) {
    MovingUnit ghost = worker;
    ghost.at = city;
    const Ground& ground = crew_.ground;
    const int steps = world_.grid.steps(worker.tile, world_.grid.tile(city));
    const int found = crew_.walker.search(ghost, 0, [&](int tile) {
      return tile == worker.at || (ground.has_room(*worker.gait, tile) && (marks_[tile] & claimed) == 0);
    });
    // It does not shuffle between tiles that are as near as each other.
    return found >= 0 && world_.grid.steps(world_.grid.tile(found), world_.grid.tile(city)) < steps ? found
                                                                                                    : -1;
  }

  /// To its own city if it can walk there, else to the nearest, else nowhere.
  void send_home(Worker& worker) {
    const Unit& unit = *worker.real;
    const City* home = world_.find(unit.home);
    const bool at_home = home != nullptr && home->owner == unit.owner &&
                         crew_.walker.reach(crew_.ground.moving(unit), world_.grid.index(home->tile));
    const auto own_city = [&](int tile) { return crew_.charter.own_city(tile); };
    const int goal = at_home ? world_.grid.index(home->tile)
                             : crew_.walker.search(crew_.ground.moving(unit), free_steps, own_city);
    const int turns = goal < 0 ? 0 : crew_.walker.turns(goal);
    const int place = goal < 0 || worker.gait->most == Gait::unlimited ? goal : room_near(worker, goal);
    const Task task{
        .tile = place < 0 ? unit.tile : world_.grid.tile(place),
        .reason = {charges_of(world_.rules, unit) ? Why::saving : Why::home, at_home ? unit.home : CityId{}}};
    worker.tasks.push_back(timed(world_, unit, task, turns));
  }

  Crew& crew_;
  const World& world_;
  bool staged_;
  Layer<std::uint8_t> marks_;
  std::vector<int> seen_;
  int links_ = 0;  ///< Unclaimed tiles of links.
  int type_ = -1;  ///< Of the unit whose searches the marks record,
  Set jobs_ = 0;   ///< and what it can do.
};

}  // namespace

Steps assign_chores(Crew& crew) {
  std::optional<Chores> chores;
  for (Worker& worker : crew.workers) {
    if (!worker.biddable() || !worker.tasks.empty()) continue;
    if (!chores) {
      co_yield crew.charter.trace_links();
      chores.emplace(crew);
      co_yield scan_work(crew.world.grid.size()) + count(crew.world.cities);
    }
    chores->assign(worker);
    co_yield work_per_worker + std::exchange(chores->work, 0);
  }
}

}  // namespace reeve
