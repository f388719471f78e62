// Where one player's units may go, what a step costs them, and where they are in danger. `apply` and the AIs
// ask the same questions here, so advice is legal. Tiles are named by their index.
#pragma once

#include <map>

#include "grid/adjacency.hpp"
#include "grid/sparse_layer.hpp"
#include "path/trail.hpp"
#include "world/ground/gait.hpp"

namespace reeve {

/// What the rules have against a step.
enum class Obstacle : std::uint8_t { none, terrain, feature, border, foreigner };

/// A unit as it will be after the commands so far.
struct MovingUnit {
  const Unit* real = nullptr;  ///< As the world has it.
  const UnitType* type = nullptr;
  const Gait* gait = nullptr;
  Tile tile;
  int at = 0;    ///< The same tile.
  int left = 0;  ///< Fragments of a move.
  UnitId ferry;  ///< The one that it is aboard.
  bool moved = false;
};

/// It reads the land as it is, and keeps only where units and cities stand. So a look takes time and memory
/// for those, whatever the size of the map, and holds for as long as only the player's own units move.
class Ground {
 public:
  Ground() = default;
  Ground(const World& world, int player) { look(world, player); }

  /// For the rules alone.
  void look(const World& world, int player);
  /// Also for what an unarmed unit is wary of: enemies, and the tiles that the player wants avoided. It uses
  /// the trail.
  void survey(const World& world, int player, Trail& trail);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  /// These two last until the next look.
  [[nodiscard]] const Gait& gait(int type) const { return gait_of_any(only(type)); }
  [[nodiscard]] const Gait& gait_of_any(Set types) const;
  [[nodiscard]] MovingUnit moving(const Unit& unit) const;

  // The rules.

  [[nodiscard]] bool own_city(int tile) const { return (marks_[tile] & city_mark) != 0; }
  [[nodiscard]] bool foreign(int tile) const {
    const int owner = world_->land[tile].owner;
    return owner >= 0 && has(foreigners_, owner);
  }
  /// Whether the land bears a unit. Every unit may enter its owner's cities.
  [[nodiscard]] bool bears(const Gait& gait, int tile) const {
    const Land& land = world_->land[tile];
    return (land.features & gait.blocked) == 0 && (has(gait.terrains, land.terrain) || own_city(tile));
  }
  /// For a step between neighbours.
  [[nodiscard]] Obstacle obstacle(const Gait& gait, int from, int to) const {
    if (!bears(gait, to))
      return (world_->land[to].features & gait.blocked) != 0 ? Obstacle::feature : Obstacle::terrain;
    if (borders_ && crosses_border(from, to)) return Obstacle::border;
    return (marks_[to] & foreigner_mark) != 0 ? Obstacle::foreigner : Obstacle::none;
  }
  [[nodiscard]] int cost(const Gait& gait, int from, int to, bool diagonal) const {
    return gait.cost(world_->land[from], world_->land[to], diagonal);
  }
  [[nodiscard]] int cost(const Gait& gait, int from, int to) const;

  // What a wary unit keeps to. It respects borders even in a war.

  /// Whether an enemy could strike a tile on its next turn. Own cities are safe.
  [[nodiscard]] bool dangerous(int tile) const {
    return (marks_[tile] & (danger_mark | city_mark)) == danger_mark;
  }
  [[nodiscard]] bool avoided(int tile) const { return (marks_[tile] & avoided_mark) != 0; }
  /// Whether a foreign unit or city holds a tile, or it is avoided.
  [[nodiscard]] bool barred(int tile) const { return (marks_[tile] & (foreigner_mark | avoided_mark)) != 0; }
  /// Whether a tile is fit to walk over and to stay on.
  [[nodiscard]] bool open(const Gait& gait, int tile) const {
    return bears(gait, tile) && !barred(tile) && !foreign(tile) && !dangerous(tile);
  }
  /// A unit that an enemy threatens may move within its reach, to get out.
  [[nodiscard]] bool prudent(const Gait& gait, int from, int to) const {
    return bears(gait, to) && !barred(to) && (!dangerous(to) || dangerous(from)) && !crosses_border(from, to);
  }

  /// Sets 1 on each tile that would be open if no unit were about, and 0 on the rest.
  void list_homeland(const Gait& gait, Layer<std::uint8_t>& tiles) const;

 private:
  enum Mark : std::uint8_t { city_mark = 1, foreigner_mark = 2, avoided_mark = 4, danger_mark = 8 };

  /// A unit that a new border has overtaken may walk out.
  [[nodiscard]] bool crosses_border(int from, int to) const {
    return foreign(to) && world_->land[to].owner != world_->land[from].owner;
  }
  void mark(Tile tile, Mark what) { marks_.edit(world_->grid.index(tile)) |= what; }
  void mark_reach(int type, std::span<const int> enemies, Trail& trail);

  const World* world_ = nullptr;
  int player_ = 0;
  Set foreigners_ = 0;
  bool borders_ = true;  ///< A war knows none.
  Adjacency adjacency_;
  SparseLayer<std::uint8_t> marks_;
  mutable std::map<Set, Gait> gaits_;
};

}  // namespace reeve
