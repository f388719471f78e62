// The parts of a `Traffic`, and the order in which a tick runs them.
#pragma once

#include "traffic/jams.hpp"
#include "traffic/lanes.hpp"
#include "traffic/marches.hpp"
#include "traffic/parades.hpp"
#include "traffic/pursuits.hpp"
#include "traffic/queues.hpp"
#include "traffic/ranking.hpp"

namespace reeve::traffic {

class Ticker {
 public:
  explicit Ticker(Crowd& crowd) : crowd_(crowd) {}

  void tick();
  [[nodiscard]] bool calm();
  /// The steps from or onto some tiles have changed.
  void map_changed(std::span<const int> tiles);
  /// Drops what was worked out from units and groups that have now been replaced.
  void forget() { marches_.forget(); }
  /// The tiles by which a unit that is with its group would go on from the end of its own route.
  [[nodiscard]] std::vector<int> way_on(const Unit& unit, int tile) {
    if (unit.errand == Errand::parade) return parades_.way_on(unit, tile);
    return unit.marching() ? marches_.way_on(unit, tile) : std::vector<int>();
  }

 private:
  void review_errands();
  void find_route(Unit& unit);
  void get_round_obstacles(Unit& unit);
  void deal_with_shut_way(Unit& unit);
  void improve_route(Unit& unit);
  void let_out(const Unit& unit);
  void take_stock(Unit& unit);

  Crowd& crowd_;
  Flow flow_{crowd_};
  Router router_{crowd_, flow_};
  Places places_{crowd_};
  Marches marches_{crowd_, router_, places_};
  Parades parades_{crowd_, router_, places_};
  Pursuits pursuits_{crowd_, router_, places_};
  Queues queues_{crowd_, places_};
  Steps steps_{crowd_};
  Lanes lanes_{crowd_, steps_};
  Jams jams_{crowd_, steps_};
  Ranking ranking_;
};

}  // namespace reeve::traffic
