// Groups on the move. A group has one route, its spine; the members walk down a field of distances that
// covers only a band around it, as wide as the group, and take places of their own when they come near the
// goal.
#pragma once

#include <map>

#include "traffic/band.hpp"
#include "traffic/places.hpp"
#include "traffic/router.hpp"

namespace reeve::traffic {

/// Of some units, by number, the one nearest to their middle.
const Unit& central_member(const Crowd& crowd, std::span<const int> members);

class Marches {
 public:
  Marches(Crowd& crowd, Router& router, Places& places);

  /// Begins a tick: counts each group's members, and forgets the groups that have none.
  void survey();
  /// Sets groups on their way, and deals with members that have strayed, met an obstacle or come near the
  /// goal.
  void review();
  /// The steps into or out of some tiles have changed.
  void map_changed(std::span<const int> tiles);
  void forget() { courses_.clear(); }

  /// The tiles by which a marching unit would go on from a tile; none if its group has not set out.
  std::vector<int> way_on(const Unit& unit, int tile);

 private:
  struct Course {
    Band band;
    const Floor* floor = nullptr;
    int team = 0;
    Cost near_goal = 0;  ///< From this close, members go to places of their own.
  };

  void set_out(Group& group);
  const Course& course_of(GroupKey key, const Group& group);
  void guide(Unit& unit, Group& group, const Course& course);
  void rejoin(Unit& unit, Group& group, const Band& band);
  void avoid_obstacles(Unit& unit, Group& group, const Band& band);
  void break_ranks(Unit& unit, Group& group);

  Crowd& crowd_;
  Router& router_;
  Places& places_;
  Flood flood_;
  BucketQueue<int> open_;
  std::map<GroupKey, Course> courses_;
};

}  // namespace reeve::traffic
