// The problem that one search solves: a few neighbouring cities, the land around them and the workers on it.
#pragma once

#include "ai/workers/crew.hpp"
#include "ai/workers/town.hpp"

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
  int state = LandStates::none;
  int town = -1;
  int place = 0;
  int link_worth = 0;  ///< For each turn that it is paved.
  Set watered = 0;     ///< Jobs whose source is a neighbour that is no site, and so cannot change.
  Set repelled = 0;    ///< Jobs that such a neighbour rules out.
  Set workers = 0;     ///< Those that can get there and may work it.
  int index = 0;       ///< In the grid.
  int degree = 0;
  int sides = 0;  ///< So many of the neighbours come first and are not diagonal.
  std::array<std::int16_t, 8> neighbours{};
  /// What the step to each costs besides the land at its ends, or `parted`.
  std::array<std::int16_t, 8> tolls{};

  static constexpr std::int16_t parted = std::numeric_limits<std::int16_t>::max();
};

struct DistrictWorker {
  static constexpr int lasting = std::numeric_limits<int>::max();

  Worker* in_crew = nullptr;
  int site = 0;
  int full = 1;  ///< Fragments a turn.
  int rate = 1;
  Set jobs = 0;
  int ready = 0;  ///< The turn from which it is at the planner's disposal.
  int spent = 0;  ///< Fragments gone on that turn.
  int charges = lasting;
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

/// A town's tile that has some site on one of its sides.
struct Onlooker {
  int town = 0;
  int place = 0;
  int side = 0;
};

struct District {
  static constexpr int most_workers = 48;  ///< Fewer than the bits of a `Set`.

  const World& world;
  LandStates& states;
  int horizon = 0;
  Worth unit = 0;  ///< One of the weightiest yield, for one turn.
  Worth steadiness = 0;
  int room = 0;  ///< For workers on one site.
  Yields weights{};
  Times times{horizon};
  std::vector<WorkSite> sites;
  std::vector<Town> towns;
  std::vector<DistrictWorker> workers;
  std::vector<Promise> promises;                 ///< In order of turn.
  std::vector<std::vector<Onlooker>> onlookers;  ///< By site, where yields depend on neighbours.
  std::vector<int> copies;                       ///< Of each resource.

  /// A visit to a site that is in some state.
  [[nodiscard]] Visit visit(int site, int state, int job) const;
  /// Updates `tally` for a change of resources, and calls `body(yields, sign)` for each copy won or lost.
  void count_resources(const Improvement& change, std::vector<int>& tally, const auto& body) const {
    const Set before = states[change.place].resources;
    for_each_in(before ^ states[change.state].resources, [&](int kind) {
      const bool lost = has(before, kind);
      const int others = lost ? --tally[kind] : tally[kind]++;
      body(others == 0 ? world.rules.resources[kind].first : world.rules.resources[kind].further,
           lost ? -1 : 1);
    });
  }
  /// The neighbours from which a job's source would serve a site.
  [[nodiscard]] std::span<const std::int16_t> beside(int site, int job) const {
    return std::span(sites[site].neighbours)
        .first(world.rules.jobs[job].near.diagonal ? sites[site].degree : sites[site].sides);
  }
};

}  // namespace reeve
