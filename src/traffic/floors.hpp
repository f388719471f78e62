// The classes of movement and the doors, and from them the floor that each unit walks on.
#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "reeve/traffic.hpp"
#include "traffic/floor.hpp"

namespace reeve::traffic {

class Floors {
 public:
  /// Returns the class's number.
  int add(const CostMap& map, int layer);

  [[nodiscard]] int classes() const { return count(classes_); }
  [[nodiscard]] const Grid& grid() const { return open(0).grid(); }
  [[nodiscard]] int layer(int movement_class) const { return classes_[movement_class].layer; }
  [[nodiscard]] bool has_large_units() const { return has_large_units_; }
  /// Tables that tell layers apart have `cells()` entries, and a class's tiles begin at its `plane`.
  [[nodiscard]] int cells() const { return count(layers_) * grid().size(); }
  [[nodiscard]] int plane(int movement_class) const { return plane_of_layer(layer(movement_class)); }
  /// `none` if no class is in the layer.
  [[nodiscard]] int plane_of_layer(int layer) const;

  /// With every door open.
  [[nodiscard]] const Floor& open(int movement_class) const { return classes_[movement_class].open; }
  /// Ask again after a door has changed; what was returned before stays valid, but may be out of date.
  const Floor& of(int movement_class, int team);
  [[nodiscard]] const std::vector<Door>& doors() const { return doors_; }

  /// These return the tiles from which, or onto which, a step may have changed.
  std::vector<int> set_weight(int movement_class, Tile tile, Weight weight);
  std::vector<int> set_map(int movement_class, const CostMap& map);
  /// With no door given, removes the one that is there.
  std::vector<int> set_door(Tile tile, int layer, const Door* door);

 private:
  using Team = std::optional<int>;
  struct Class {
    Floor open;
    int layer = 0;
    /// For the teams that a door is, or was, shut to. All that no door lists share the floor without a team.
    std::map<Team, Floor> by_team;
  };

  [[nodiscard]] CostMap with_doors(const Class& walkers, Team team) const;
  [[nodiscard]] Weight weight_for(const Class& walkers, Team team, Tile tile) const;

  std::deque<Class> classes_;
  std::vector<int> layers_;  ///< Those in use, in the order of their planes.
  std::vector<Door> doors_;
  bool has_large_units_ = false;
};

/// Doors are kept in this order.
[[nodiscard]] inline std::pair<int, Tile> door_key(const Door& door) { return {door.layer, door.tile}; }

}  // namespace reeve::traffic
