// Where villagers can walk, and their steps through traffic.
#pragma once

#include <optional>

#include "world/ground/walker.hpp"
#include "world/village.hpp"

namespace reeve::villagers {

/// Kept between turns only to save making it again.
class Crowd {
 public:
  explicit Crowd(const Grid& grid);

  /// Catches up with the world, and takes up the traffic's notes from it. Those of the crew who are in danger
  /// flee, and are left out of it.
  void refresh(const World& world, int player, std::vector<const Unit*>& crew);

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  [[nodiscard]] const Ground& ground() const { return walker_.ground(); }
  [[nodiscard]] int weight(int tile) const { return weights_[tile]; }
  /// Whether no wall parts two neighbours.
  [[nodiscard]] bool touch(int from, int to) const {
    return gait_.walls == 0 ||
           edge_toll(ground().world(), gait_, adjacency_.tile(from), adjacency_.tile(to)) != no_step;
  }
  /// Whether a villager on one tile can work at another, and the game has not lately declined that.
  [[nodiscard]] bool serves(Tile stand, Tile tile) const;
  [[nodiscard]] bool declined(Tile tile) const { return contains(declined_, tile); }
  [[nodiscard]] bool open(int tile) const { return weights_[tile] != wall; }
  /// The features that are somewhere on the map.
  [[nodiscard]] Set present() const { return present_; }
  /// Whether a villager could walk to a tile, or to one beside it.
  [[nodiscard]] bool leads_to(Tile from, Tile to) const;
  [[nodiscard]] bool leads_beside(Tile from, Tile to) const;

  /// Whether it is still on its way, and not stopped short.
  [[nodiscard]] bool under_way(const Unit& unit) const;
  void send(const Unit& unit, Tile to);
  /// Unless it is `firm`, it steps aside for others.
  void halt(const Unit& unit, bool firm = false);
  /// Adds everyone's steps to the advice, and the notes for the next turn.
  void step(std::span<const Unit* const> crew, Advice& advice);
  [[nodiscard]] bool stays(const Unit& unit) const;

 private:
  void flee(std::vector<const Unit*>& crew);
  void survey_land(std::span<const Unit* const> crew);
  void update_map();
  /// In an order in which each finds its tile free. Those in a ring that has no free tile stay.
  void take_steps(std::vector<std::pair<MovingUnit, int>> steps);

  Adjacency adjacency_;
  Walker walker_;
  Gait gait_;
  std::vector<Tile> declined_;
  std::deque<MovingUnit> fleeing_;
  Layer<Weight> weights_;
  Set present_ = 0;
  std::optional<Traffic> traffic_;
  bool tolled_ = false;  ///< Its map.
};

}  // namespace reeve::villagers
