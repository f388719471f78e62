// Whether a building that blocks would shut anything in or out. Sites can be walked over, so among any that
// enclose nothing but each other, one can always go up next: building only those finishes them all.
#pragma once

#include <map>

#include "ai/villagers/crowd.hpp"
#include "ai/villagers/places.hpp"

namespace reeve::villagers {

struct Closure {
  /// The site's tiles and all that it would part from the largest piece of its region, in order.
  std::vector<int> pocket;
  /// Something that must stay within reach and would not, other than a unit; or -1.
  int shuts = -1;

  [[nodiscard]] bool holds(int tile) const { return std::ranges::binary_search(pocket, tile); }
};

class Enclosure {
 public:
  Enclosure(const Crowd& crowd, const Places& places, Budget& budget)
      : crowd_(crowd), places_(places), budget_(budget) {}

  void reset(const World& world, int player);
  /// Empty for a site that blocks nothing. It lasts until the next `close`.
  const Closure& of(const BuildingSite& site);
  /// From now on it counts as built.
  void close(const BuildingSite& site);
  [[nodiscard]] bool blocks(const BuildingSite& site, Tile tile) const {
    return has(crowd_.gait().blocked | crowd_.gait().passing_features,
               feature_for(world_->rules, site, tile));
  }
  /// The tile of a friendly unit in a pocket, of those that pass a test; or -1.
  [[nodiscard]] int inmate(const Closure& closure, const auto& counts) const {
    if (closure.pocket.empty()) return -1;
    const auto first = std::ranges::lower_bound(friends(), closure.pocket.front(), {}, &Standing::first);
    for (auto one = first; one != friends_.end() && one->first <= closure.pocket.back(); ++one) {
      if (closure.holds(one->first) && counts(*one->second)) return one->first;
    }
    return -1;
  }

 private:
  using Standing = std::pair<int, const Unit*>;

  [[nodiscard]] const std::vector<Standing>& friends() const;
  [[nodiscard]] bool passable(int tile) const;
  void steps_from(int tile, const auto& body) const;
  [[nodiscard]] std::vector<int> cut_off(const std::vector<int>& starts, int& mainland);
  [[nodiscard]] bool matters(int tile, const BuildingSite& site, int pocket_size) const;
  [[nodiscard]] int shut_by(const BuildingSite& site, const Closure& closure, int mainland) const;
  [[nodiscard]] Closure judge(const BuildingSite& site);

  const Crowd& crowd_;
  const Places& places_;
  Budget& budget_;
  const World* world_ = nullptr;
  int player_ = 0;
  std::vector<int> closed_;
  std::map<Tile, Closure> judged_;
  SparseLayer<int> floods_;
  mutable std::vector<Standing> friends_;  ///< By tile; empty until it is asked for.
};

}  // namespace reeve::villagers
