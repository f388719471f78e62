#include "io/freeciv/rehearsal.hpp"

#include "base/util.hpp"
#include "reeve/ai/workers.hpp"
#include "world/ground/gait.hpp"
#include "world/land.hpp"
#include "world/work.hpp"

namespace reeve::freeciv {
namespace {

constexpr int most_steps = 1990;  // The server takes 2,000 orders at most.

struct RehearsedUnit {
  Itinerary itinerary;
  int spent_waiting = 0;  ///< If it ended the last turn at no job, the movement that it had used.
  bool stopped = false;
};

/// A job that a worker has begun.
struct Claim {
  UnitId unit;
  Tile tile;
  int job = 0;
};

bool reshapes(const Job& job) { return !job.becomes.empty(); }

class Rehearsal {
 public:
  Rehearsal(World world, int player) : world_(std::move(world)), player_(player) {
    world_.players[player].workers.method = WorkerMethod::none;
    for (const Unit& unit : world_.units) {
      if (unit.owner != player || !unit.automated) continue;
      units_.push_back({{unit.id}});
      if (unit.job >= 0) note_job(units_.back(), unit);
    }
  }

  /// From now on a worker counts only on the land as it is and on its own work.
  void distrust_timing() {
    if (certain_land_) return;
    certain_land_ = world_.land;
    claims_ = jobs_in_hand();
  }

  std::vector<Itinerary> play() {
    const int end = world_.turn + world_.players[player_].workers.horizon;
    while (world_.turn < end) {
      if (first_turn() ||
          std::ranges::any_of(units_, [&](const RehearsedUnit& rehearsed) { return is_free(rehearsed); }))
        follow_tasks();
      finish_turn();
    }
    const auto busy = [&](const RehearsedUnit& rehearsed) { return is_busy(rehearsed); };
    while (world_.turn < end + limits::horizon && std::ranges::any_of(units_, busy)) finish_turn();
    std::vector<Itinerary> itineraries;
    for (RehearsedUnit& rehearsed : units_) itineraries.push_back(std::move(rehearsed.itinerary));
    return itineraries;
  }

 private:
  [[nodiscard]] bool first_turn() const { return world_.turn == start_; }
  [[nodiscard]] bool is_busy(const RehearsedUnit& rehearsed) const {
    return world_.find(rehearsed.itinerary.unit)->job >= 0;
  }
  [[nodiscard]] bool is_free(const RehearsedUnit& rehearsed) const {
    return !rehearsed.stopped && !is_busy(rehearsed);
  }

  void note_job(RehearsedUnit& rehearsed, const Unit& unit) const {
    rehearsed.itinerary.jobs.push_back(
        {Aim::work, unit.tile, unit.job, world_.turn, world_.turn + limits::horizon});
  }

  RehearsedUnit* find(UnitId id) {
    const auto found =
        std::ranges::lower_bound(units_, id, {}, [](const RehearsedUnit& a) { return a.itinerary.unit; });
    return found != units_.end() && found->itinerary.unit == id ? &*found : nullptr;
  }

  [[nodiscard]] std::vector<Claim> jobs_in_hand() const {
    std::vector<Claim> claims;
    for (const Unit& unit : world_.units) {
      if (unit.job >= 0) claims.push_back({unit.id, unit.tile, unit.job});
    }
    return claims;
  }

  void stop(RehearsedUnit& rehearsed) {
    rehearsed.stopped = true;
    world_.find(rehearsed.itinerary.unit)->tasks.clear();
  }

  void follow_tasks() {
    const Advice advice = ai_.advise(world_, player_);
    remember(world_, advice);
    for (const Command& command : advice.commands) {
      RehearsedUnit* rehearsed = find(unit_of(command));
      if (rehearsed != nullptr && !rehearsed->stopped && !perform(*rehearsed, command)) stop(*rehearsed);
    }
    for (RehearsedUnit& rehearsed : units_) {
      if (!is_free(rehearsed)) continue;
      // No order lets a turn go by unless the unit has used some of its movement.
      rehearsed.spent_waiting = world_.find(rehearsed.itinerary.unit)->spent;
      if (rehearsed.spent_waiting == 0) stop(rehearsed);
    }
  }

  /// False if the command cannot be made an order.
  bool perform(RehearsedUnit& rehearsed, const Command& command) {
    const Unit& unit = *world_.find(rehearsed.itinerary.unit);
    std::vector<Step>& steps = rehearsed.itinerary.steps;
    const Work* work = std::get_if<Work>(&command);
    const bool busy = unit.job >= 0;
    const Tile from = unit.tile;
    if ((busy && !first_turn()) || count(steps) >= most_steps) return false;
    if (work != nullptr && !is_safe({unit.id, unit.tile, work->job})) return false;
    if (!apply(world_, player_, command)) return false;
    rehearsed.itinerary.drops_job |= busy;
    if (busy) rehearsed.itinerary.jobs.pop_back();
    // The server holds back a move for want of movement, but not a job.
    const int spent = std::exchange(rehearsed.spent_waiting, 0);
    if (spent > 0 && (work != nullptr || spent < full_moves(world_, unit))) steps.push_back({from});
    steps.push_back({unit.tile, unit.job});
    if (work == nullptr) return true;
    claims_.push_back({unit.id, unit.tile, unit.job});
    note_job(rehearsed, unit);
    return true;
  }

  [[nodiscard]] bool is_safe(const Claim& claim) const {
    const auto in_the_way = [&](const Claim& other) {
      return other.unit != claim.unit && other.tile == claim.tile && clash(claim.job, other.job);
    };
    if (!certain_land_) return std::ranges::none_of(jobs_in_hand(), in_the_way);
    const bool in_time = joins_in_good_time(claim);
    const auto may_be_in_the_way = [&](const Claim& other) {
      return in_the_way(other) && !(in_time && other.job == claim.job);
    };
    return std::ranges::none_of(claims_, may_be_in_the_way) && has_certain_source(claim);
  }

  /// Whether others are at the job, with so much left that it is not done even if they are ahead of time by
  /// half, and the helper is a turn late.
  [[nodiscard]] bool joins_in_good_time(const Claim& claim) const {
    int left = world_.rules.jobs[claim.job].work[world_.land[claim.tile].terrain];
    int rate = 0;
    for (const Unit& unit : world_.units) {
      if (unit.tile != claim.tile || unit.job != claim.job) continue;
      left -= unit.progress;
      rate += world_.rules.units[unit.type].work;
    }
    return rate > 0 && 2 * std::int64_t{left} > std::int64_t{rate} * (world_.turn - start_ + 2);
  }

  /// Whether one worker's job on a tile could make another's illegal.
  [[nodiscard]] bool clash(int own, int other) const {
    const Job& a = world_.rules.jobs[own];
    const Job& b = world_.rules.jobs[other];
    if (reshapes(a) || reshapes(b)) {
      const bool with_road = ((a.builds | b.builds) & road_features(world_.rules)) != 0;
      return certain_land_ || (own != other && !with_road);
    }
    const Set touchy = a.removes | a.when.with | a.when.without;
    return own != other && ((b.builds & touchy) | (b.removes & (a.builds | a.when.with))) != 0;
  }

  [[nodiscard]] bool has_certain_source(const Claim& claim) const {
    const Source& near = world_.rules.jobs[claim.job].near;
    const auto supplies = [&](Tile tile) {
      const auto built_by_it = [&](const Claim& own) {
        return own.unit == claim.unit && own.tile == tile &&
               (world_.rules.jobs[own.job].builds & near.features) != 0;
      };
      return is_source(near, world_.land[tile]) &&
             (is_source(near, (*certain_land_)[tile]) || std::ranges::any_of(claims_, built_by_it));
    };
    return !near.needed() || supplies(claim.tile) ||
           std::ranges::any_of(world_.grid.neighbours(claim.tile), [&](const Neighbours::Entry& next) {
             return (near.diagonal || !world_.grid.is_diagonal(next.direction)) && supplies(next.tile);
           });
  }

  void finish_turn() {
    const std::vector<Claim> begun = jobs_in_hand();
    const Events events = advance_workers(world_);
    for (const Claim& claim : begun) {
      bool finished = false;
      for (const Event& event : events) {
        if (event.what != Happening::finished_job || event.tile != claim.tile) continue;
        finished |= event.value == claim.job;
        // A road's time changes with the ground, and the server's order of units decides on which turn.
        if (event.value != claim.job && reshapes(world_.rules.jobs[event.value])) distrust_timing();
      }
      RehearsedUnit* rehearsed = find(claim.unit);
      if (rehearsed == nullptr || is_busy(*rehearsed)) continue;
      rehearsed->itinerary.jobs.back().finish = world_.turn;
      if (!finished) withdraw_job(*rehearsed);
    }
  }

  /// For a job that became illegal before it was done.
  void withdraw_job(RehearsedUnit& rehearsed) {
    if (!rehearsed.itinerary.steps.empty()) rehearsed.itinerary.steps.pop_back();
    rehearsed.itinerary.jobs.pop_back();
    stop(rehearsed);
  }

  World world_;
  int player_;
  WorkerAi ai_;
  std::vector<RehearsedUnit> units_;  ///< In order of id.
  std::vector<Claim> claims_;
  std::optional<Layer<Land>> certain_land_;
  int start_ = world_.turn;
};

}  // namespace

std::vector<Task> retime(std::vector<Task>& tasks, const Itinerary& itinerary) {
  std::vector<Task> ordered;
  auto next = itinerary.jobs.begin();
  for (Task& task : tasks) {
    const auto ends_there = [&](const Step& step) { return step.tile == task.tile; };
    if (task.aim != Aim::work && std::ranges::any_of(itinerary.steps, ends_there)) ordered.push_back(task);
    const auto done = std::find_if(next, itinerary.jobs.end(), [&](const Task& job) {
      return job.tile == task.tile && job.job == task.job;
    });
    if (done == itinerary.jobs.end()) continue;
    task.arrive = done->arrive;
    task.finish = done->finish;
    ordered.push_back(task);
    next = done + 1;
  }
  return ordered;
}

Events advance_workers(World& world) {
  Events events;
  ++world.turn;
  run_work(world, events);
  for (Unit& unit : world.units) unit.spent = 0;
  return events;
}

std::vector<Itinerary> rehearse(World world, int player, bool punctual) {
  Rehearsal rehearsal(std::move(world), player);
  if (!punctual) rehearsal.distrust_timing();
  return rehearsal.play();
}

}  // namespace reeve::freeciv
