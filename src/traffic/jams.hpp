// The last resort for units that keep getting in each other's way. Those around a stalled unit stand still
// while a joint search plans for them, and then act the plan out. Each time that does not help, the area
// doubles.
#pragma once

#include <memory>
#include <set>

#include "traffic/flood.hpp"
#include "traffic/jam_search.hpp"
#include "traffic/steps.hpp"

namespace reeve::traffic {

class Jams {
 public:
  Jams(Crowd& crowd, Steps& steps);

  /// Begins a tick: drops the jams that are over or overtaken by events, and marks the casts of the others.
  void survey();
  /// Raises new jams, works on the searches, and fixes the next steps of the plans.
  void advance();
  void map_changed(std::span<const int> tiles);

 private:
  bool is_current(const Jam& jam);
  void mark(const Jam& jam);
  void release(const Jam& jam);
  void raise(Unit& unit);
  bool gather_area(const Unit& unit, int doublings, Jam& jam);
  /// Adds to the area what a unit's floor has around some tiles. Returns whether there is more beyond.
  bool spread_area(const Unit& unit, const Unit& walker, std::span<const int> sources, int wanted, Jam& jam);
  [[nodiscard]] std::vector<const Unit*> units_in(const Unit& unit, const Jam& jam);
  void cast_roles(const Unit& unit, Jam& jam);
  bool search(Jam& jam, Budget& allowance);
  bool fail(Jam& jam);
  void block(Unit& unit, const Jam& jam);
  bool act(Jam& jam);

  Crowd& crowd_;
  Steps& steps_;
  Flood flood_;
  bool ripe_ = false;    ///< Nothing in the area gathered so far speaks against a jam.
  bool lively_ = false;  ///< Some there are still gaining ground.
  std::set<int> gathered_;
  /// By the first of the cast. They outlast a `restore`, so that a search is not done again.
  std::map<UnitId, std::unique_ptr<JamSearch>> searches_;
};

}  // namespace reeve::traffic
