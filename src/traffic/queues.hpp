// Places that units use in turn. A unit draws a ticket as it comes near, and waits on open ground, apart from
// the others. It is called once the last user is clear of the way out.
#pragma once

#include <map>

#include "traffic/places.hpp"

namespace reeve::traffic {

class Queues {
 public:
  Queues(Crowd& crowd, Places& places);

  /// Gives out tickets and places to wait, and calls those whose turn it is.
  void review();
  /// For a unit that has ended a step or stands: counts down its use of the place, and its leaving.
  void take_stock(Unit& unit);

 private:
  struct Queue {
    std::vector<Unit*> comers;  ///< All whose order is to use the place.
    std::vector<const Unit*> leavers;
  };

  void serve(const Queue& queue);
  bool has_come_near(Unit& unit, int waiting);
  void stand_aside(Unit& unit, int used, int near);
  bool is_open_ground(const Unit& unit, int tile, int used);
  bool has_elbow_room(const Unit& unit, int tile);
  static void stop_leaving(Unit& unit);

  Crowd& crowd_;
  Places& places_;
  Flood flood_;
  Flood around_;
};

}  // namespace reeve::traffic
