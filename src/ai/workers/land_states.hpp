// Every state that a tile can be brought to, numbered, so that the search never has to ask the rules twice.
#pragma once

#include <map>
#include <span>

#include "ai/land/charter.hpp"
#include "world/ground/gait.hpp"

namespace reeve {

struct LandState {
  Set done = 0;     ///< Jobs whose result is already there.
  Set sources = 0;  ///< Jobs for which it is a source.
  int entry = 0;    ///< Fragments to step onto it without a way.
  std::uint8_t ways = 0;
  bool paved = false;
  Land land;
  Yields yields{};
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

  LandStates(const World& world, int player, const Charter& charter, const Gait& gait);

  [[nodiscard]] const LandState& operator[](int state) const { return states_[state]; }
  /// A tile as it is now, for the city that would work it or for none.
  int of(Tile tile, const City* city);
  /// After a job, or `none` if automation may not do it. Its source is the caller's business.
  int after(int state, int job) {
    const int known = next_[state * jobs_ + job];
    return known != unknown ? known : discover(state, job);
  }
  /// After a job that somebody does whatever the policy says; the same state if the rules forbid it.
  int forced(int state, int job);
  /// The least work that leads to each state within a few jobs. It lasts until the next call.
  std::span<const Chain> chains(int state);

  [[nodiscard]] int work(int state, int job) const {
    return world_.rules.jobs[job].work[states_[state].land.terrain];
  }
  [[nodiscard]] int step(int from, int to, bool diagonal) const {
    return std::min(states_[to].entry, way_costs_[diagonal ? 1 : 0][states_[from].ways & states_[to].ways]);
  }

 private:
  static constexpr int unknown = -2;

  /// What besides its land decides a tile's yield and jobs; and one such tile, to ask the charter about.
  struct Setting {
    std::pair<int, Set> key;
    Tile tile;
    const City* city;
  };

  int intern(const Land& land, Setting setting);
  int discover(int state, int job);

  const World& world_;
  int player_;
  const Charter& charter_;
  const Gait& gait_;
  int jobs_;
  Set roads_;
  std::vector<int> ways_;  ///< The feature for each bit of `LandState::ways`.
  std::array<std::array<int, 256>, 2> way_costs_{};
  std::map<std::pair<Land, std::pair<int, Set>>, int> numbers_;
  std::vector<LandState> states_;
  std::vector<Setting> settings_;
  std::vector<int> next_;
  std::map<int, std::vector<Chain>> chains_;
};

}  // namespace reeve
