// What one side sees of the field as its turn begins. Tiles are named by their index.
#pragma once

#include <map>

#include "ai/commander/chokepoints.hpp"
#include "ai/commander/odds.hpp"
#include "ai/commander/roster.hpp"

namespace reeve::war {

/// Enemies this near to a target are its defenders.
inline constexpr int defence_steps = 4;
/// An armed enemy this near to a city threatens it.
inline constexpr int alarm_steps = 7;

/// A site for a city is scored by the deposits this near to it.
inline constexpr int site_steps = 2;

struct Haul {
  int tile = 0;
  int steps = 0;  ///< Over dry land.
};

/// The units on one tile, all of one player.
struct Camp {
  int tile = 0;
  int owner = 0;
  int range = 0;
  int damage = 0;
  int exposure = 100;
  int size = 1;  ///< Of the largest.
  Set types = 0;
  Force force;
};

/// What is known of a tile, as bits.
enum Mark : std::uint16_t {
  enemy_unit = 1,
  enemy_city = 2,
  enemy_structure = 4,
  own_city = 8,
  any_building = 16,
  planned = 32,        ///< One of the side's workers means to build there.
  seized = 64,         ///< One of its units captures it on this turn.
  sighted = 128,       ///< It holds enemies that one of the side's units can shoot at.
  own_building = 256,  ///< A unit that is one covers it.
  enemy_home = 512,
  own_depot = 1024,
};

class Front {
 public:
  explicit Front(Theatre& theatre) : theatre_(theatre) {}

  void look(const Ground& ground, const Roster& roster);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] int index(Tile tile) const { return world_->grid.index(tile); }
  [[nodiscard]] bool is_opponent(int other) const {
    return is_foreign(*world_, player_, other) && !world_->players[other].side.out;
  }

  [[nodiscard]] bool marked(int tile, int bits) const { return (marks_[tile] & bits) != 0; }
  void mark(int tile, Mark bit) { marks_[tile] |= bit; }
  void unmark(int tile, Mark bit) { marks_[tile] &= static_cast<std::uint16_t>(~bit); }

  /// Only its own fighting units.
  [[nodiscard]] const std::vector<Camp>& friends() const { return friends_; }
  [[nodiscard]] const std::vector<Camp>& foes() const { return foes_; }
  [[nodiscard]] const std::vector<int>& cities() const { return cities_; }
  /// Its cities and then its buildings, the bases first; and those of them that are threatened.
  [[nodiscard]] const std::vector<int>& homes() const { return homes_; }
  [[nodiscard]] const std::vector<int>& threatened() const { return threatened_; }
  /// Whether a tile is a threatened city of its own, which any enemy could walk into if nobody stayed.
  [[nodiscard]] bool needs_keeper(int tile) const {
    return marked(tile, own_city) && contains(threatened_, tile);
  }
  [[nodiscard]] const std::vector<int>& enemy_homes() const { return enemy_homes_; }
  /// The nearest enemy home; with none, the nearest enemy unit; or -1.
  [[nodiscard]] int nearest_enemy(int tile) const;
  [[nodiscard]] const std::vector<int>& objectives() const { return objectives_; }
  /// How many of a type its enemies have, those that it remembers under fog included.
  [[nodiscard]] int enemies(int type) const { return enemies_[type]; }
  [[nodiscard]] const std::vector<int>& enemies() const { return enemies_; }
  [[nodiscard]] Force whole_enemy() const;
  /// Those within some steps of a tile.
  [[nodiscard]] Force foes_near(int tile, int steps) const { return gather(foes_, tile, steps); }
  [[nodiscard]] Force friends_near(int tile, int steps) const { return gather(friends_, tile, steps); }
  /// Steps between the nearest tiles of a camp and of a unit of some size, as ranges are counted.
  [[nodiscard]] int gap(const Camp& camp, int tile, int size = 1) const {
    if (camp.size == 1 && size == 1) return theatre_.steps(camp.tile, tile);
    return gap_between(world_->grid, theatre_.tile(camp.tile), camp.size, theatre_.tile(tile), size);
  }
  /// The same for the nearest armed enemy, or `no_way`.
  [[nodiscard]] int steps_to_foe(int tile, int size = 1) const;

  /// The damage that enemies can do to each tile from where they stand.
  [[nodiscard]] const Field& threat();
  /// A worker's steps from the nearest own city without passing a tile under threat.
  [[nodiscard]] const Field& access();
  /// The tiles within `site_steps` of a deposit from which it would earn.
  [[nodiscard]] std::span<const Haul> hauls(int deposit);
  [[nodiscard]] const std::vector<int>& locations();
  /// Does their searches ahead of time.
  Steps survey_locations();
  [[nodiscard]] std::vector<int> locations(int spread);

 private:
  void note_buildings();
  void note_home(const Unit& unit);
  void recall_enemies(int tempo);
  void encamp(std::vector<Camp>& camps, const Unit& unit);
  [[nodiscard]] Force gather(const std::vector<Camp>& camps, int tile, int steps) const;

  Theatre& theatre_;
  const World* world_ = nullptr;
  int player_ = 0;
  std::vector<std::uint16_t> marks_;
  std::vector<Camp> friends_;
  std::vector<Camp> foes_;
  std::vector<int> camp_of_;  ///< By tile. It is never cleared, so the camp must be checked.
  std::vector<int> cities_;
  std::vector<int> homes_;
  std::vector<int> threatened_;
  std::vector<int> enemy_homes_;
  std::vector<int> objectives_;
  std::vector<int> enemies_;  ///< By type.
  Force unseen_;
  Locations finder_;
  std::map<int, std::vector<Haul>> hauls_;
  Field threat_;  ///< This and the next two are empty until they are asked for.
  Field access_;
  std::optional<std::vector<int>> locations_;
};

}  // namespace reeve::war
