// Scores a district's rounds: the timeline says when tiles change, and each town's forecast what that yields.
#pragma once

#include "ai/workers/timeline.hpp"

namespace reeve {

/// It has standing rounds, and forecasts again only the towns in which a trial differs from them.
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

  /// What would be gained by one more improvement of a site.
  [[nodiscard]] Worth gain_with(int site, int state, int turn);
  /// What a site's town would lose without the site's improvements from some turn on.
  [[nodiscard]] Worth loss_without(int site, int turn);

 private:
  struct Outlook {
    std::vector<Improvement> improvements;
    Worth worth = 0;
  };

  [[nodiscard]] Worth link_worth(const Completion& completion) const;
  [[nodiscard]] Worth forecast(int town, std::span<const Improvement> improvements);
  [[nodiscard]] Worth revise(int town);

  const District& district_;
  Worth score_ = 0;
  std::vector<Outlook> standing_;
  std::vector<Outlook> tried_;
  std::vector<std::uint64_t>
      differences_;  ///< For each town, a sum of hashes that is 0 if the trial leaves it alone.
};

}  // namespace reeve
