// Where one player's units may go, what a step costs them, and where they are in danger. `apply` and the AIs
// ask the same questions here, so advice is legal. Tiles are named by their index.
#pragma once

#include <map>

#include "grid/adjacency.hpp"
#include "grid/sparse_layer.hpp"
#include "path/trail.hpp"
#include "reeve/cost_map.hpp"
#include "world/ground/edges.hpp"
#include "world/orders.hpp"

namespace reeve {

/// What the rules have against a step, leaving aside the unit's friends. The `rim` is that of the map.
enum class Obstacle : std::uint8_t {
  none,
  terrain,
  feature,
  border,
  foreigner,
  edge,
  game,
  zone,
  gate,
  rim,
  corner
};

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

  /// Where it takes up room, or -1.
  [[nodiscard]] int stands() const { return ferry ? -1 : at; }
};

/// It reads the land as it is, and keeps only where units and cities stand. So a look takes time and memory
/// for those, whatever the size of the map, and holds for as long as only the player's own units move.
/// A question that comes with a gait is about all the tiles that such a unit would cover.
class Ground {
 public:
  Ground() = default;
  Ground(const World& world, int player) { look(world, player); }

  /// For the rules alone.
  void look(const World& world, int player);
  /// Adds the orders that the game has declined. They are no rule, so `apply` knows nothing of them.
  void heed_declined();
  /// Adds what an unarmed unit is wary of: enemies, the tiles that the player wants avoided, and guards,
  /// whom it does not ask to make way.
  void beware(Trail& trail);
  /// While `brave`, no tile is dangerous: for a unit that has an escort. Returns what it was before.
  bool dare(bool brave) { return std::exchange(brave_, brave); }
  /// Keeps count of a friend that comes to a tile, or with -1 leaves it.
  void count_in(const Gait& gait, int tile, int units) {
    if (friends_.empty()) return;
    for_each_under(world_->grid, adjacency_.tile(tile), gait.size,
                   [&](Tile part) { friends_[gait.stack].edit(world_->grid.index(part)) += units; });
  }

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  /// These two last until the next look.
  [[nodiscard]] REEVE_INLINE const Gait& gait(int type) const {
    return gaits_[type] ? *gaits_[type] : add_gait(type);
  }
  [[nodiscard]] const Gait& gait_of_any(Set types) const;
  [[nodiscard]] MovingUnit moving(const Unit& unit) const;

  // The rules.

  /// Whether it keeps count of friends: they get in each other's way, or open a zone of control.
  [[nodiscard]] bool counts_friends() const { return !friends_.empty(); }
  /// Whether a step depends on nothing but the land at its ends, borders and foreigners.
  [[nodiscard]] bool simple(const Gait& gait) const {
    return !priced_ && declined_.all().empty() && gait.most == Gait::unlimited && gait.step_time == 0 &&
           (gait.passing_terrains | gait.passing_features | gait.gates) == 0;
  }
  [[nodiscard]] bool own_city(int tile) const { return (marks_[tile] & city_mark) != 0; }
  [[nodiscard]] bool foreign(int tile) const {
    const int owner = world_->land[tile].owner;
    return owner >= 0 && has(foreigners_, owner);
  }
  [[nodiscard]] bool in_zone(int tile) const { return (marks_[tile] & zone_mark) != 0; }
  [[nodiscard]] bool in_zone(const Gait& gait, int tile) const {
    return anywhere(gait, tile, [&](int part) { return in_zone(part); });
  }
  /// Whether a border or a gate keeps a unit off one tile.
  [[nodiscard]] bool shut(const Gait& gait, int tile) const {
    return foreign(tile) && (borders_ || (world_->land[tile].features & gait.gates) != 0);
  }
  /// Whether the land bears a unit. Every unit may enter its owner's cities.
  [[nodiscard]] REEVE_INLINE bool bears(const Gait& gait, int tile) const {
    return gait.size == 1 ? land_obstacle(gait, tile) == Obstacle::none : bears_large(gait, tile);
  }
  /// Whether the land lets a unit end its turn there.
  [[nodiscard]] bool lets_stop(const Gait& gait, int tile) const {
    return throughout(gait, tile,
                      [&](int part) { return gait.stops_on(world_->land[part]) || own_city(part); });
  }
  /// Whether its friends leave room for one more. A large unit is not in its own way, if it says where it
  /// `stands`.
  [[nodiscard]] bool has_room(const Gait& gait, int tile, int stands = -1) const {
    return gait.most == Gait::unlimited ||
           !anywhere(gait, tile, [&](int part) { return full(gait, part, stands); });
  }
  /// Whether a unit may be on a tile at all, but for its friends.
  [[nodiscard]] bool admits(const Gait& gait, int tile) const {
    return bears(gait, tile) &&
           !anywhere(gait, tile, [&](int part) { return held(gait, part) || shut(gait, part); });
  }
  /// For a step between neighbours.
  [[nodiscard]] Obstacle obstacle(const Gait& gait, int from, int to) const {
    const Obstacle found =
        gait.size == 1 ? tile_obstacle(gait, from, to) : large_obstacle(gait, from, to).first;
    return found == Obstacle::none && priced_ ? obstacle_between(gait, from, to) : found;
  }
  /// What a large unit would meet on the tiles that it steps to, and on which of them.
  [[nodiscard]] std::pair<Obstacle, int> large_obstacle(const Gait& gait, int from, int to) const;
  /// Fragments for a step onto a tile that bears the unit, or `no_step`.
  [[nodiscard]] int cost(const Gait& gait, int from, int to, bool diagonal) const {
    return priced_ ? price(gait, from, to, diagonal)
                   : gait.cost(world_->land[from], world_->land[to], diagonal);
  }
  [[nodiscard]] int cost(const Gait& gait, int from, int to) const;
  /// Whether a wall, a corner or the game's own function parts two neighbours.
  [[nodiscard]] bool parts(const Gait& gait, int from, int to) const {
    return may_part(*world_, gait) && step_cost(*world_, gait, adjacency_.tile(from), adjacency_.tile(to),
                                                is_diagonal(from, to)) == no_step;
  }

  [[nodiscard]] const Declined& declined() const { return declined_; }
  /// Whether the game has lately declined a step onto a tile.
  [[nodiscard]] bool shuns(const Gait& gait, int tile) const {
    return (marks_[tile] & declined_mark) != 0 && is_declined(gait, tile);
  }

  // What a wary unit keeps to. Unless it trespasses, it respects borders even in a war.

  [[nodiscard]] bool off_limits(const Gait& gait, int tile) const {
    return !gait.trespasses && foreign(tile);
  }
  /// Whether an enemy could strike a tile on its next turn. Own cities are safe.
  [[nodiscard]] bool dangerous(int tile) const {
    return (marks_[tile] & (danger_mark | city_mark)) == danger_mark && !brave_;
  }
  [[nodiscard]] bool avoided(int tile) const { return (marks_[tile] & avoided_mark) != 0; }
  /// Whether a foreign unit or city holds a tile, or it is avoided.
  [[nodiscard]] bool barred(int tile) const { return (marks_[tile] & (foreigner_marks | avoided_mark)) != 0; }
  /// Whether a tile is full, with a friend that will neither move on nor make way.
  [[nodiscard]] bool taken(const Gait& gait, int tile, int stands = -1) const {
    return gait.most != Gait::unlimited && anywhere(gait, tile, [&](int part) {
             return full(gait, part, stands) && (marks_[part] & parked_mark << gait.stack) != 0;
           });
  }
  /// Whether a friend is at work on a tile.
  [[nodiscard]] bool busy(int tile) const { return (marks_[tile] & busy_mark) != 0; }
  /// Whether a tile is fit to walk over,
  [[nodiscard]] bool clear(const Gait& gait, int tile) const {
    const auto spoilt = [&](int part) { return barred(part) || off_limits(gait, part) || dangerous(part); };
    return bears(gait, tile) && !anywhere(gait, tile, spoilt) && !shuns(gait, tile);
  }
  /// and to stay on.
  [[nodiscard]] bool open(const Gait& gait, int tile) const {
    return clear(gait, tile) && lets_stop(gait, tile) && !taken(gait, tile);
  }
  /// Whether it is open, and will have room as soon as a friend has been asked to make way.
  [[nodiscard]] bool vacant(const Gait& gait, int tile) const {
    return open(gait, tile) && (has_room(gait, tile) || !busy(tile));
  }
  /// Of a step whose cost is not `no_step`. A unit that an enemy threatens may move within its reach, to get
  /// out.
  [[nodiscard]] REEVE_INLINE bool prudent(const Gait& gait, int from, int to) const {
    if (gait.size > 1) return is_prudent_for_large(gait, from, to);
    return bears(gait, to) && !barred(to) && (!dangerous(to) || dangerous(from)) &&
           (gait.trespasses || !crosses_border(from, to)) && !shuns(gait, to);
  }
  /// Whether a tile is next to one that is unknown.
  [[nodiscard]] bool frontier(int tile) const;
  [[nodiscard]] bool foggy() const { return unknown_ != 0; }
  /// Sets 1 on each tile that would be clear if no unit were about, and 0 on the rest.
  void list_homeland(const Gait& gait, Layer<std::uint8_t>& tiles) const;
  /// Sets the whole moves to enter each tile that is open, off any way, and `wall` on the rest.
  void weigh_open(const Gait& gait, Layer<Weight>& weights) const;

 private:
  using Marks = std::uint32_t;
  enum Mark : Marks {
    city_mark = 1,
    avoided_mark = 4,
    danger_mark = 8,
    zone_mark = 16,
    busy_mark = 32,
    declined_mark = 64,
    parked_mark = 128,  ///< And the bits above it, one for each class of stacking.
    foreigner_mark = parked_mark << (limits::stacks + 1),  ///< Likewise, for each level.
    foreigner_marks = (foreigner_mark << (limits::stacks + 1)) - foreigner_mark,
  };

  [[nodiscard]] bool throughout(const Gait& gait, int tile, const auto& test) const {
    if (gait.size == 1) [[likely]]
      return test(tile);
    return all_under(world_->grid, adjacency_.tile(tile), gait.size,
                     [&](Tile part) { return test(world_->grid.index(part)); });
  }
  /// What is off the map passes any test.
  [[nodiscard]] bool anywhere(const Gait& gait, int tile, const auto& test) const {
    return !throughout(gait, tile, [&](int part) { return !test(part); });
  }

  // These four are about one tile, whatever the unit's size.
  [[nodiscard]] bool held(const Gait& gait, int tile) const {
    return (marks_[tile] & foreigner_mark << gait.level) != 0;
  }
  [[nodiscard]] bool full(const Gait& gait, int tile, int stands) const {
    const int friends = friends_[gait.stack][tile];
    if (friends != gait.most || gait.size == 1 || stands < 0) return friends >= gait.most;
    return !covers(world_->grid, adjacency_.tile(stands), gait.size, adjacency_.tile(tile));
  }
  [[nodiscard]] REEVE_INLINE Obstacle land_obstacle(const Gait& gait, int tile) const {
    const Land& land = world_->land[tile];
    if ((land.features & gait.blocked) != 0) return Obstacle::feature;
    if ((land.features & gait.gates) != 0 && foreign(tile)) return Obstacle::gate;
    return has(gait.terrains, land.terrain) || own_city(tile) ? Obstacle::none : Obstacle::terrain;
  }
  [[nodiscard]] Obstacle tile_obstacle(const Gait& gait, int from, int to) const {
    if (const Obstacle found = land_obstacle(gait, to); found != Obstacle::none) return found;
    if (borders_ && crosses_border(from, to)) return Obstacle::border;
    return held(gait, to) ? Obstacle::foreigner : Obstacle::none;
  }

  /// Whether a test holds for the step of each tile that a large unit covers, given as two tiles.
  [[nodiscard]] bool all_steps(const Gait& gait, int from, int to,
                               const std::function<bool(int, int)>& test) const;
  [[nodiscard]] bool bears_large(const Gait& gait, int tile) const;
  [[nodiscard]] bool is_prudent_for_large(const Gait& gait, int from, int to) const;
  /// A unit that a new border has overtaken may walk out.
  [[nodiscard]] bool crosses_border(int from, int to) const {
    return foreign(to) && world_->land[to].owner != world_->land[from].owner;
  }
  [[nodiscard]] bool is_declined(const Gait& gait, int tile) const;
  [[nodiscard]] bool is_diagonal(int from, int to) const;
  [[nodiscard]] Obstacle obstacle_between(const Gait& gait, int from, int to) const;
  [[nodiscard]] int price(const Gait& gait, int from, int to, bool diagonal) const;
  void mark(Tile tile, Marks bits) { marks_.edit(world_->grid.index(tile)) |= bits; }
  void mark(const Unit& unit, Marks bits) {
    for_each_under(world_->grid, unit.tile, size_of(*world_, unit), [&](Tile part) { mark(part, bits); });
  }
  [[nodiscard]] const Gait& add_gait(int type) const;
  [[nodiscard]] bool is_on_guard(const Unit& unit) const;
  void note_friend(const Unit& unit);
  void note_claim(const Unit& unit);
  void mark_zones();
  void mark_reach(const Gait& enemy, std::span<const int> tiles, Trail& trail);

  const World* world_ = nullptr;
  int player_ = 0;
  Set foreigners_ = 0;
  Set unknown_ = 0;      ///< Terrains.
  bool borders_ = true;  ///< A war knows none.
  bool priced_ = false;  ///< By edges, corners, sizes, zones of control or the game's own function.
  bool brave_ = false;
  Adjacency adjacency_;
  SparseLayer<Marks> marks_;
  Declined declined_;
  std::vector<SparseLayer<int>> friends_;  ///< By class of stacking; empty if they never matter.
  mutable std::vector<std::optional<Gait>> gaits_;
  mutable std::map<Set, Gait> joint_gaits_;
};

}  // namespace reeve
