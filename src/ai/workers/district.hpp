// The problem that one search solves: a few neighbouring cities, the land around them and the workers on it.
#pragma once

#include "ai/workers/crew.hpp"
#include "ai/workers/forecast.hpp"

namespace reeve {

/// One job of a worker's round. Turns count from now.
struct Visit {
  std::int16_t site = 0;
  std::int8_t job = 0;
  std::int8_t terrain = -1;  ///< As `Task::terrain`.
  std::uint8_t arrive = 0;
  std::uint8_t finish = 0;

  [[nodiscard]] bool same(const Visit& other) const {
    return site == other.site && job == other.job && terrain == other.terrain;
  }
};

/// A worker's jobs in order. It is small and flat, since the search copies rounds all the time.
struct Round {
  static constexpr int capacity = 24;

  int size = 0;
  std::array<Visit, capacity> visits;

  [[nodiscard]] std::span<const Visit> part(int from, int length) const {
    return std::span(visits).subspan(from, length);
  }
  [[nodiscard]] std::span<const Visit> all() const { return part(0, size); }
  /// Replaces `length` visits by others, which lie elsewhere. What no longer fits falls off the end.
  void splice(int at, int length, std::span<const Visit> others);
};

/// A tile that workers can stand on.
struct WorkSite {
  int state = 0;
  int town = -1;
  int place = 0;
  int link_worth = 0;  ///< For each turn that it is paved.
  Set watered = 0;     ///< Jobs whose source is a neighbour that is no site, and so cannot change.
  Set workers = 0;     ///< Those that can get there and may work it.
  int index = 0;       ///< In the grid.
  int degree = 0;
  int sides = 0;  ///< So many of the neighbours come first and are not diagonal.
  std::array<std::int16_t, 8> neighbours{};
  /// What the step to each costs besides the land at its ends, or `parted`.
  std::array<std::int16_t, 8> tolls{};
  bool stop = true;  ///< Otherwise it is only to be passed.

  static constexpr std::int16_t parted = std::numeric_limits<std::int16_t>::max();
};

struct DistrictWorker {
  Worker* in_crew = nullptr;
  int site = 0;
  int full = 1;  ///< Fragments a turn.
  int rate = 1;
  Set jobs = 0;
  int ready = 0;              ///< The turn from which it is at the planner's disposal.
  int spent = 0;              ///< Fragments gone on that turn.
  int pinned = 0;             ///< 1 if its round must begin with the job that it is at.
  Round round;                ///< What it meant to do.
  std::optional<Visit> next;  ///< Its next job, if that is worth holding to.
};

/// A job that a worker outside the search will finish.
struct Promise {
  int turn = 0;
  int site = 0;
  int job = 0;
  friend auto operator<=>(const Promise&, const Promise&) = default;
};

struct District {
  static constexpr int most_workers = 48;  ///< Fewer than the bits of a `Set`.

  const World& world;
  LandStates& states;
  int horizon = 0;
  Worth unit = 0;  ///< One of the weightiest yield, for one turn.
  Worth steadiness = 0;
  int room = 0;  ///< For workers on one site.
  std::vector<WorkSite> sites;
  std::vector<Town> towns;
  std::vector<DistrictWorker> workers;
  std::vector<Promise> promises;  ///< In order of turn.

  /// A visit to a site that is in some state.
  [[nodiscard]] Visit visit(int site, int state, int job) const;
  /// The neighbours from which a job's source would serve a site.
  [[nodiscard]] std::span<const std::int16_t> beside(int site, int job) const {
    return std::span(sites[site].neighbours)
        .first(world.rules.jobs[job].near.diagonal ? sites[site].degree : sites[site].sides);
  }
};

/// Makes districts for one crew and turn.
class Surveyor {
 public:
  Surveyor(Crew& crew, const WorkerHooks& hooks);

  /// The nearest `extent` tiles to the cities and workers become its sites.
  [[nodiscard]] District district(std::span<const City* const> cities, std::span<Worker* const> workers,
                                  int extent);

 private:
  void add_sites(District& district, std::span<const int> seeds, int extent);
  [[nodiscard]] std::int16_t toll(int from, int to, bool diagonal) const;
  void join_sites(District& district) const;
  void add_towns(District& district, std::span<const City* const> cities);
  void add_worker(District& district, Worker& worker) const;
  void add_promises(District& district, std::span<Worker* const> workers) const;
  void mark_reach(District& district) const;

  Crew& crew_;
  const WorkerHooks& hooks_;
  const Gait& gait_;
  LandStates states_;
  Yields weights_;

  Layer<std::int16_t> site_of_;
  Layer<std::uint8_t> taken_;  ///< By a city's centre or citizens.
};

}  // namespace reeve
