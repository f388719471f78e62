// A good plan at once, with no proof; and what is missing when there is none.
#pragma once

#include "craft/problem.hpp"

namespace reeve::craft {

class Sketcher {
 public:
  /// Plans with one recipe for each item. If that fails, `missing` is what the plan would have to be given.
  void sketch(Problem& problem, Best& best, std::vector<Amount>& missing);
  /// The runs that get from a stock to one that covers `need`. False if one recipe for each item will not do.
  bool supply(Problem& problem, const Numbers& need, const Numbers& stock, Runs& runs);
  /// Improves the plan by making tools first, adding the one that saves most until none saves anything.
  void invest(Problem& problem, Best& best);

 private:
  struct Offer {
    int cycle = 0;  ///< A recipe that makes many can undercut its own ingredients, so those are priced first.
    Number price = 0;
    int item = 0;
    int job = 0;
    friend auto operator<=>(const Offer&, const Offer&) = default;
  };

  void choose_jobs(Problem& problem, const Numbers& stock);
  void offer(const Problem& problem, int job, const Numbers& stock);
  void settle(const Problem& problem, Offer chosen, const Numbers& stock);
  bool explode(Problem& problem, const std::vector<Offer>& choices, Numbers& stock, Runs& runs);
  bool make_tool(Problem& problem, Gate tool, Numbers& stock, Runs& runs);

  std::vector<Offer> offers_;   // A heap.
  std::vector<Offer> choices_;  // Each after those that it depends on.
  std::vector<Offer> tool_choices_;
  std::vector<int> waiting_;  // For each job, how many of its items have no price yet.
  Numbers prices_;
  Numbers need_;
  Numbers stock_;
  Numbers trial_stock_;
  Runs invested_;
  Runs trial_;
};

}  // namespace reeve::craft
