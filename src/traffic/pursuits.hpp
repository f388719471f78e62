// Orders to get within range of a tile or of a unit, and to stay there.
#pragma once

#include "traffic/places.hpp"
#include "traffic/router.hpp"

namespace reeve::traffic {

class Pursuits {
 public:
  Pursuits(Crowd& crowd, Router& router, Places& places) : crowd_(crowd), router_(router), places_(places) {}

  /// Stops the unit if it is in range, and otherwise gives it a place that is.
  void review(Unit& unit);
  /// Ends the unit's order if it has come within range.
  void take_stock(Unit& unit);
  /// The way to the unit's place is shut: gives it one among some tiles instead. Returns whether it did.
  bool make_do(Unit& unit, const std::vector<int>& tiles);
  /// Whether the unit has seen where its target now is.
  [[nodiscard]] bool is_up_to_date(const Unit& unit);

 private:
  [[nodiscard]] bool may_stop(const Unit& unit);
  [[nodiscard]] bool in_range(const Unit& unit, int tile, const Unit* target) const;
  void choose_place(Unit& unit, const Unit* target);

  Crowd& crowd_;
  Router& router_;
  Places& places_;
};

}  // namespace reeve::traffic
