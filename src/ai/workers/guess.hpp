// A quick guess at what a change of rounds is worth, which spares the search the playing of hopeless ones.
// It is the first stage of delayed acceptance (Christen and Fox, 2005).
#pragma once

#include "ai/workers/projects.hpp"

namespace reeve {

/// It takes each job to yield the same in every turn after it is done, whatever becomes of the others, and
/// each walk to be over the land as it is.
class Guess {
 public:
  Guess(const District& district, const Projects& projects, Schedule& schedule, const Rounds& standing);

  /// What rounds would add in which some workers' differ from the standing ones.
  [[nodiscard]] Worth gain(const Rounds& rounds, Set changed);
  /// Call it when the standing rounds have changed.
  void adopt(const Rounds& standing);
  /// Values the jobs of one more site afresh, among the standing rounds. It takes the sites in turn.
  void refresh();
  /// It is of no use until that has come to every site.
  [[nodiscard]] bool ready() const { return ready_; }

 private:
  struct Entry {
    Worth each_turn = 0;
    int work = 1;
    Set hands = 0;           ///< The workers that share it,
    Set standing_hands = 0;  ///< and those that do in the standing rounds.
  };

  [[nodiscard]] Entry& entry(int site, int job) { return entries_[site * jobs_ + job]; }
  [[nodiscard]] Entry& entry(const Visit& visit) { return entry(visit.site, visit.job); }
  [[nodiscard]] Worth worth(int worker, const Round& round);
  void change_hands(const Rounds& from, const Rounds& to, Set changed);
  void value_planned(int site);
  void value_unplanned(int site);

  const District& district_;
  const Projects& projects_;
  Schedule& schedule_;
  int jobs_;
  std::vector<Entry> entries_;
  std::vector<int> sites_;  ///< Those with a project.
  int next_ = 0;
  bool ready_ = false;
  Rounds standing_;
  std::vector<std::optional<Worth>> standing_worth_;
};

}  // namespace reeve
