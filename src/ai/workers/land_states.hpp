// Every state that a tile can be brought to, numbered, so that the search never has to ask the rules twice.
#pragma once

#include <map>
#include <span>
#include <unordered_map>

#include "ai/land/charter.hpp"
#include "ai/land/eras.hpp"
#include "ai/workers/times.hpp"
#include "world/ground/gait.hpp"

namespace reeve {

struct LandState {
  Set done = 0;     ///< Jobs whose result is already there.
  Set sources = 0;  ///< Jobs for which it is a source,
  Set repels = 0;   ///< and those that it rules out beside it.
  int entry = 0;    ///< Fragments to step onto it without a way.
  std::uint8_t ways = 0;
  bool paved = false;
  bool sociable = false;   ///< Its yield may depend on its neighbours.
  std::uint64_t face = 0;  ///< Two states that have the same one do the same for their neighbours.
  Worth income = 0;        ///< In each turn, worked or not, less its upkeep.
  Set resources = 0;       ///< Those of which it is a copy,
  int resources_from = 0;  ///< from this turn on.
  int growing = -1;        ///< The feature that changes with use,
  int ripens_after = 0;    ///< after so many turns of being worked.
  Tile tile;               ///< One of those that are in it.
  Land land;
  Yields yields{};  ///< Today, and without neighbours.
};

/// A few jobs in a row on one tile.
struct Chain {
  std::array<int, 3> jobs{};
  int length = 0;
  int work = 0;
  int result = 0;
};

/// Tiles that are alike share their states. A reference to one lasts until the next call that is not const.
class LandStates {
 public:
  static constexpr int none = -1;

  LandStates(const World& world, int player, const Charter& charter, const Gait& gait, const Yields& weights);

  [[nodiscard]] const LandState& operator[](int state) const { return states_[state]; }
  [[nodiscard]] const Charter& charter() const { return charter_; }
  /// All that begin within the horizon, and those of them in which some yield changes.
  [[nodiscard]] std::span<const Era> eras() const { return eras_; }
  [[nodiscard]] std::span<const Era> yield_eras() const { return yield_eras_; }
  /// Whether any yield depends on a neighbour.
  [[nodiscard]] bool sociable() const { return sociable_; }

  /// A tile as it is now, for the city that would work it or for none. If the city is still to claim it, it
  /// is taken to be owned from that turn.
  int of(Tile tile, const City* city, int claimed_on = 0);
  /// After a job, or `none` if automation may never do it. Its neighbours are the caller's business.
  int after(int state, int job) {
    const int known = next_[state * jobs_ + job].state;
    return known != unknown ? known : discover(state, job);
  }
  /// The first turn on which such a job may begin.
  int opens(int state, int job) { return after(state, job) == none ? 0 : next_[state * jobs_ + job].opens; }
  /// After a job that somebody does whatever the policy says; the same state if the rules forbid it.
  int forced(int state, int job);
  /// After `ripens_after` turns of use.
  int ripened(int state) { return intern(matured(world_.rules, states_[state].land), settings_[state]); }
  /// The least work that leads to each state within a few jobs. It lasts until the next call.
  std::span<const Chain> chains(int state);
  /// In one of the `yield_eras`, among neighbours in some states.
  const Yields& yields(int state, int era, std::span<const int> around);

  [[nodiscard]] int work(int state, int job) const {
    return world_.rules.jobs[job].work[states_[state].land.terrain];
  }
  /// What a job gives once, less its price.
  [[nodiscard]] Worth windfall(int job) const { return windfalls_[job]; }
  [[nodiscard]] int step(int from, int to, bool diagonal) const {
    return std::min(states_[to].entry, way_costs_[diagonal ? 1 : 0][states_[from].ways & states_[to].ways]);
  }

 private:
  static constexpr int unknown = -2;

  /// What besides its land decides a tile's yield and jobs.
  struct Kind {
    std::int64_t tile = 0;  ///< -1 if it is locked; and one more than its index, if it is peculiar.
    Set city = 0;           ///< Its city's traits, or for a peculiar tile its city.
    Situation situation;
    int claimed_on = 0;
    int link_cost = 0;
    friend auto operator<=>(const Kind&, const Kind&) = default;
  };
  /// With one such tile, to ask the charter about.
  struct Setting {
    Kind kind;
    Tile tile;
    const City* city;
  };
  struct Next {
    int state = unknown;
    int opens = 0;
  };

  int intern(const Land& land, Setting setting);
  void add_neighbourly(LandState& state, const Setting& setting) const;
  void add_holdings(LandState& state, const Setting& setting) const;
  int discover(int state, int job);
  [[nodiscard]] std::optional<int> first_allowed(int state, int job) const;

  const World& world_;
  int player_;
  const Charter& charter_;
  const Gait& gait_;
  Yields weights_;
  int jobs_;
  Set roads_;
  bool sociable_;
  std::vector<Era> eras_;
  std::vector<Era> yield_eras_;
  std::vector<Set> job_traits_;
  std::vector<Worth> windfalls_;
  std::vector<int> ways_;  ///< The feature for each bit of `LandState::ways`.
  std::array<std::array<int, 256>, 2> way_costs_{};
  std::map<std::pair<Land, Kind>, int> numbers_;
  std::vector<LandState> states_;
  std::vector<Setting> settings_;
  std::vector<Next> next_;
  std::map<int, std::vector<Chain>> chains_;
  std::vector<std::optional<Yields>> later_;  ///< By state and era.
  std::unordered_map<std::uint64_t, Yields>
      among_;  ///< By a hash of the state, the era and the faces around.
};

}  // namespace reeve
