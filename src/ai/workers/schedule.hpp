// Scores a district's rounds: the timeline says when tiles change, and each town's forecast what that yields.
#pragma once

#include "ai/workers/timeline.hpp"

namespace reeve {

/// It has standing rounds, and forecasts again only the accounts in which a trial differs from them. Each
/// town has an account, and the last is that of the empire's resources.
class Schedule : public Timeline {
 public:
  Schedule(const District& district, int longest_walk);

  [[nodiscard]] Worth score() const { return score_; }
  /// What rounds would score in which some workers' differ from the standing ones; nothing if they cannot
  /// be played. It is exact for `everything`, and otherwise as `Timeline::play` says.
  [[nodiscard]] std::optional<Worth> trial(const Rounds& rounds, Set changed);
  /// Makes such rounds the standing ones if they score at least so much. Unless `everything` has changed,
  /// it declines ones that score the same, since most of those differ only in visits that are passed over.
  bool accept(Rounds& rounds, Set changed, Worth least);
  /// Call it when the district's `times` have changed.
  void revalue();

  /// What the standing rounds do to an account, in order of turn. In that of the resources, a `place` is
  /// the state before.
  [[nodiscard]] std::span<const Improvement> improvements(int account) const {
    return standing_[account].improvements;
  }
  /// What would be gained by one more improvement of a site, windfalls aside.
  [[nodiscard]] Worth gain_with(int site, int state, int turn);

  struct Loss {
    Worth tile = 0;  ///< To the town that works it.
    Worth neighbours = 0;
    Worth resources = 0;

    [[nodiscard]] Worth all() const { return tile + neighbours + resources; }
  };
  /// What would be lost without a site's improvements from some turn on.
  [[nodiscard]] Loss loss_without(int site, int turn);
  /// What a completion gains outside the accounts: from a link, in income and at once.
  [[nodiscard]] Worth bonus(const Completion& one) const;

  /// What `work` has grown by since this was last asked.
  [[nodiscard]] std::int64_t fresh_work() { return work - std::exchange(charged_, work); }

 private:
  struct Outlook {
    std::vector<Improvement> improvements;
    Worth worth = 0;
  };

  void for_each_entry(const Completion& one, const auto& body) const;
  [[nodiscard]] Worth forecast(int account, std::span<const Improvement> improvements);
  [[nodiscard]] Worth resources_worth(std::span<const Improvement> changes);
  void revise();

  const District& district_;
  int empire_;
  Worth score_ = 0;
  std::vector<Outlook> standing_;
  std::vector<Outlook> tried_;
  /// For each account, a sum of hashes that is 0 if the trial leaves it alone.
  std::vector<std::uint64_t> differences_;
  std::vector<int> copies_;
  std::int64_t charged_ = 0;
};

}  // namespace reeve
