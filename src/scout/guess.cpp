#include "scout/guess.hpp"

#include "base/util.hpp"

namespace reeve::scouting {

/// Dijkstra's search back from the goal, with the links for its nodes.
Guess::Guess(const Ground& ground, Tile goal) : ground_(ground), goal_(goal) {
  constexpr int most_listed = 32;  // More make each guess dearer, and fewer make a search stray further.
  std::vector<std::pair<Cost, const Link*>> open;
  for (const Link& link : ground.links())
    open.emplace_back(Ground::cost(link) + ground.estimate(link.to, goal), &link);
  while (!open.empty()) {
    const auto cheapest = std::ranges::min_element(open);
    const auto [onward, link] = *cheapest;
    if (count(entrances_) == most_listed) {
      by_the_rest_ = onward;
      return;
    }
    open.erase(cheapest);
    if (onward >= (*this)(link->from)) continue;
    entrances_.push_back({link->from, onward});
    for (auto& [cost, other] : open)
      cost = std::min(cost, Ground::cost(*other) + ground.estimate(other->to, link->from) + onward);
  }
}

}  // namespace reeve::scouting
