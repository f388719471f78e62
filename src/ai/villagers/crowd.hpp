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

  /// Catches up with the world, and takes up the traffic's notes from it.
  void refresh(const World& world, int player, std::span<const Unit* const> crew);

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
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
  void survey_land(const World& world, int player);
  void admit(const Unit& unit);

  Adjacency adjacency_;
  Walker walker_;
  Layer<Weight> weights_;
  Set present_ = 0;
  std::optional<Traffic> traffic_;
};

}  // namespace reeve::villagers
