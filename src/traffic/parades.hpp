// Groups in formation. The middle moves along one route, as fast as the members keep up. Each has a post that
// follows from its slot; where walls cut the formation short, it takes the nearest free tile on the inside.
#pragma once

#include <span>

#include "traffic/places.hpp"
#include "traffic/router.hpp"

namespace reeve::traffic {

class Parades {
 public:
  Parades(Crowd& crowd, Router& router, Places& places) : crowd_(crowd), router_(router), places_(places) {}

  /// Forms up the groups that are new or have new members, and moves on those that are ready.
  void review();
  /// The posts that a member will have after a tile, as far as each is a step from the last.
  [[nodiscard]] std::vector<int> way_on(const Unit& unit, int tile) const;

 private:
  using Members = std::vector<int>;

  bool form_up(Parade& parade, Members& members);
  [[nodiscard]] bool is_ready(const Parade& parade, const Members& members) const;
  void trade_slots(const Members& members);
  void post(Parade& parade, const Members& members);
  /// The member's post as far as walls allow, and whether they allow all of it.
  [[nodiscard]] std::pair<int, bool> post_of(const Parade& parade, const Unit& unit) const;
  void halt(const Members& members);

  Crowd& crowd_;
  Router& router_;
  Places& places_;
};

}  // namespace reeve::traffic
