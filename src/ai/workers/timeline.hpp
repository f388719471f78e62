// Plays a district's rounds through the horizon: who arrives when, who works together, and when tiles change.
#pragma once

#include "ai/workers/routes.hpp"

namespace reeve {

using Rounds = std::vector<Round>;

struct Completion {
  int turn = 0;
  int site = 0;
  int state = 0;
  int before = 0;  ///< The state.
  int job = -1;
};

/// It keeps the outcome of the standing rounds, so that a trial can replay a few workers and look up the
/// rest.
class Timeline {
 public:
  Timeline(const District& district, int longest_walk);

  /// Replays some workers, and all who share a site with them. The others are taken to do as they did,
  /// which is untrue only if they relied on a road or on water from these.
  ///
  /// False if a worker would come to a job that it cannot do. A visit whose job is done before the worker
  /// sets out, is not done within the horizon, or takes more charges than are left, is passed over.
  [[nodiscard]] bool play(const Rounds& rounds, Set workers);
  /// After one that failed: the worker and the position in its round.
  [[nodiscard]] std::pair<int, int> fault() const { return fault_; }

  /// Of the last play: whether it replayed everyone; whether it replayed a site; what happened on those
  /// sites, in order of turn; and the standing completions that these replace.
  [[nodiscard]] bool whole() const { return playing_ == everyone_; }
  [[nodiscard]] bool replayed(int site) const { return states_[site].play == play_; }
  [[nodiscard]] std::span<const Completion> completions() const { return completions_; }
  void for_each_replaced(const auto& body) const {
    for (const int site : replayed_) for_each_standing(site, body);
  }
  /// A site's standing completions, the last first.
  void for_each_standing(int site, const auto& body) const {
    for (int i = states_[site].latest; i >= 0; i = earlier_[i]) body(standing_[i]);
  }
  /// How much the last play adds to the bonus for steadiness, less the charges for walking and for each job.
  [[nodiscard]] Worth comfort_gained() const;

  /// After a whole play: makes it the standing one, gives each visit its turns and removes those passed over.
  void adopt(Rounds& rounds);
  /// The standing completion of a site on some turn, or null.
  [[nodiscard]] const Completion* completion(int site, int job, int turn) const;
  /// Whether the standing rounds or a promise see to a visit's job.
  [[nodiscard]] bool planned(const Visit& visit) const { return has(states_[visit.site].planned, visit.job); }

  [[nodiscard]] Routes& routes() { return routes_; }
  std::int64_t work = 0;

 private:
  struct SiteState {
    std::int64_t play = 0;  ///< The last that replayed it. Only then do `state` and `gangs` hold.
    int state = 0;
    int latest = -1;  ///< Its last standing completion.
    Set gangs = 0;
    Set visitors = 0;
    Set planned = 0;
  };
  struct Walk {
    int site = 0;
    int position = 0;
    int charges = 0;
    Worth comfort = 0;
    std::array<std::uint8_t, Round::capacity> arrive{};
    std::array<std::uint8_t, Round::capacity> finish{};  ///< 0 for one that was passed over.
  };
  /// A job in progress, kept under the worker that began it.
  struct Gang {
    Visit visit;
    int left = 0;  ///< Work, at the turn `since`.
    int since = 0;
    int rate = 0;
    int finish = 0;
    Set members = 0;
  };
  struct Turn {
    Set arrivals = 0;
    Set endings = 0;
  };

  void gather(const Rounds& rounds, Set workers);
  Set enlist(int site);
  [[nodiscard]] int state_at(int site, int turn) const;
  [[nodiscard]] bool set_out(int worker, int turn, int spent);
  [[nodiscard]] bool arrive(int worker, int turn);
  [[nodiscard]] bool is_watered(int site, int job, int turn) const;
  [[nodiscard]] bool is_welcome(int site, int job, int turn) const;
  [[nodiscard]] int gang_at(const Visit& visit) const;
  void join(int gang, int worker, int turn);
  [[nodiscard]] Set complete(int gang, int turn);
  void change(int site, int state, int job, int turn);

  const District& district_;
  LandStates& land_;
  Routes routes_;
  Set everyone_;
  std::vector<Set> clashes_;  ///< For each job, those that cannot go on beside it on one tile.
  std::vector<SiteState> states_;

  const Rounds* rounds_ = nullptr;
  std::int64_t play_ = 0;
  Set playing_ = 0;
  std::vector<int> replayed_;
  std::vector<Walk> walks_;
  std::vector<Gang> gangs_;
  std::vector<Turn> turns_;
  std::vector<Completion> completions_;
  std::pair<int, int> fault_;

  Rounds standing_rounds_;
  std::vector<Worth> standing_comfort_;
  std::vector<Completion> standing_;
  std::vector<int> earlier_;  ///< For each of those, the one before it on its site.
};

}  // namespace reeve
