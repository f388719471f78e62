// Where villagers can walk, and their steps through traffic.
#pragma once

#include <optional>

#include "base/steps.hpp"
#include "world/ground/walker.hpp"
#include "world/village.hpp"

namespace reeve::villagers {

/// Kept between turns only to save making it again. Villagers with the same areas share a class of traffic,
/// which is called their turf. Turf 0 is all the land.
class Crowd {
 public:
  explicit Crowd(const Grid& grid);

  /// Catches up with the world, and takes up the traffic's notes from it. Those of the crew who are in danger
  /// flee, and are left out of it.
  Steps refresh(const World& world, int player, std::vector<const Unit*>& crew);

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  [[nodiscard]] const Ground& ground() const { return walker_.ground(); }
  [[nodiscard]] const Gait& gait() const { return gait_; }
  /// The features that are somewhere on the map.
  [[nodiscard]] Set present() const { return present_; }
  /// About how long a walk takes, by its whole moves.
  [[nodiscard]] int turns_for(int moves) const {
    return static_cast<int>(std::min<std::int64_t>(std::int64_t{moves} * step_turns_, limits::recipe_number));
  }

  /// The turf that its areas give a villager,
  [[nodiscard]] int own_turf(const Unit& unit) const;
  /// and the one that it walks on now: all the land, if it is under orders or has yet to get into its own.
  [[nodiscard]] int turf_of(const Unit& unit) const;
  [[nodiscard]] const CostMap& map(int turf) const { return traffic_->map(turf); }
  [[nodiscard]] bool allows(int turf, int tile) const { return turf == 0 || turfs_[turf].allowed[tile] != 0; }

  /// Whether no wall parts two neighbours.
  [[nodiscard]] bool touch(int from, int to) const {
    return gait_.walls == 0 ||
           edge_toll(ground().world(), gait_, adjacency_.tile(from), adjacency_.tile(to)) != no_step;
  }
  /// Whether a villager on one tile can work at another, and the game has not lately declined that.
  [[nodiscard]] bool serves(Tile stand, Tile tile) const;
  [[nodiscard]] bool declined(Tile tile) const { return contains(declined_, tile); }
  /// Whether a tile is a doorway or part of a lane; or that or its mouth, so that one who stood there might
  /// stop it.
  [[nodiscard]] bool is_narrow(int tile) const;
  [[nodiscard]] bool is_passage(int tile) const;

  /// Whether it is still on its way,
  [[nodiscard]] bool under_way(const Unit& unit) const;
  /// or has come as near as it could.
  [[nodiscard]] bool stopped_short(const Unit& unit) const;
  /// Whether it is at work where nobody may push it.
  [[nodiscard]] bool is_firm(const Unit& unit) const;
  /// Who stops its only way, if anyone.
  [[nodiscard]] UnitId blocker_of(const Unit& unit) const;
  void send(const Unit& unit, Tile to);
  /// Unless it is `firm`, it steps aside for others.
  void halt(const Unit& unit, bool firm = false);
  /// Adds everyone's steps to the advice, and the notes for the next turn.
  Steps step(std::span<const Unit* const> crew, Advice& advice);
  [[nodiscard]] bool stays(const Unit& unit) const;

 private:
  struct Turf {
    std::pair<Set, Set> areas;  ///< To keep to, and out of.
    Layer<std::uint8_t> allowed{};
  };

  void flee(std::vector<const Unit*>& crew);
  void survey_land(std::span<const Unit* const> crew);
  void mark_out_turfs(std::span<const Unit* const> crew);
  [[nodiscard]] Layer<Weight> weights_on(int turf) const;
  void update_maps();
  void take_up_notes(std::span<const Unit* const> crew);
  [[nodiscard]] MoverSettings settings_of(const Unit& unit) const;
  /// In an order in which each finds its tile free. Those in a ring that has no free tile stay.
  void take_steps(std::vector<std::pair<MovingUnit, int>> steps);

  Adjacency adjacency_;
  Walker walker_;
  Gait gait_;
  int step_turns_ = 1;
  std::vector<Tile> declined_;
  std::deque<MovingUnit> fleeing_;
  Layer<Weight> weights_;
  Set present_ = 0;
  std::vector<Turf> turfs_;
  std::optional<Traffic> traffic_;
  /// A digest of what its maps have besides weights; nothing if they have tolls, and cannot be kept.
  std::optional<std::uint64_t> layout_;
};

/// Where one villager can get to.
class Reach {
 public:
  Reach(const Crowd& crowd, int turf, Tile from);

  [[nodiscard]] int turf() const { return turf_; }
  [[nodiscard]] const CostMap& map() const { return *map_; }
  [[nodiscard]] bool open(int tile) const { return map_->weights()[tile] != wall; }
  [[nodiscard]] bool to(int tile) const;
  /// Whether it can get to a tile from which to work at one.
  [[nodiscard]] bool beside(Tile tile) const;

 private:
  const Crowd* crowd_;
  const CostMap* map_;
  int turf_;
  int from_;
  std::array<int, 8> regions_{};  ///< One that stands in a wall may step into several.
  int region_count_ = 0;
};

}  // namespace reeve::villagers
