// A small fight, played out for a few steps with mean damage and simple habits. It jumps from one finished
// action to the next, as in Churchill, Saffidine and Buro, "Fast heuristic search for RTS game combat
// scenarios", 2012.
#pragma once

#include "ai/commander/roster.hpp"
#include "world/ground/theatre.hpp"

namespace reeve::war {

/// What a side's units do when they have nobody to shoot.
enum class Conduct : std::uint8_t {
  charge,  ///< At the nearest that is armed, and waits for one that is stepping into range.
  hold,
  withdraw,
  rush,  ///< At whatever is nearest, buildings first, and waits for nobody.
};

/// A tile, and its offset from the middle of the fight. Distances between offsets take no look-up.
struct Square {
  int tile = -1;
  Offset at;
};

/// A unit in a playout. Times are in turns from now, and health in halves.
struct Piece {
  int type = 0;
  Square here;
  Square bound;  ///< Where it is stepping to, or else `here`.
  int health = 0;
  int ready = 0;      ///< When it can act again,
  int loaded = 0;     ///< and shoot again.
  int aim = -1;       ///< The tile that it is aiming at.
  int keen = no_way;  ///< It charges only those within so many steps.
  int exposure = 100;
  int from = -1;  ///< The tile that it last left.
  int doom = 0;   ///< The damage that is aimed at it.

  [[nodiscard]] bool stepping() const { return bound.tile != here.tile; }
};

/// Ours, and then theirs.
using Scene = std::array<std::vector<Piece>, 2>;

class Playout {
 public:
  explicit Playout(Theatre& theatre) : theatre_(theatre) {}

  /// Call it before the first playout on a world.
  void begin(const Ground& ground);
  /// What a whole unit of a type counts for in a score.
  [[nodiscard]] int value(int type) const { return kinds_[type].value; }
  [[nodiscard]] int damage(int type, const Piece& target) const {
    const int plain = kinds_[type].damages[target.type];
    return target.exposure == 100 ? plain : divide_up(plain * target.exposure, 100);
  }
  /// The one of its foes that a piece would do best to shoot at, or -1.
  [[nodiscard]] int best_target(const Piece& shooter, std::span<const Piece> foes, int now) const;
  /// Whether a shot that is begun now would land on a target.
  [[nodiscard]] bool can_hit(const Piece& shooter, const Piece& target, int now) const;

  /// By side, in `value`. The later a loss, the less it counts.
  using Losses = std::array<std::int64_t, 2>;
  [[nodiscard]] Losses play(const Scene& scene, std::array<Conduct, 2> conducts, int horizon);

 private:
  struct Kind {
    const UnitType* type = nullptr;
    const std::uint8_t* costs = nullptr;
    const int* damages = nullptr;  ///< By target.
    int value = 0;
    int prize = 0;    ///< How much it is wanted as a target.
    int most = 0;     ///< Of its side on a tile.
    int nearest = 0;  ///< Its ranges, in steps or as squares.
    int farthest = 0;
    int box = 0;  ///< No target is further off along either axis.
    int aim_time = 0;
    int girth = 0;       ///< One less than its size.
    bool aloft = false;  ///< It shares tiles with everyone.
  };

  [[nodiscard]] bool in_range(const Piece& shooter, const Piece& target, Square there) const;
  [[nodiscard]] bool is_free(int side, const Piece& piece, int tile) const;
  void occupy(int side, const Piece& piece, int tile, int more);
  /// With the steps to it.
  [[nodiscard]] std::pair<const Piece*, int> nearest_foe(int side, const Piece& piece, Conduct conduct) const;
  [[nodiscard]] Square next_step(int side, const Piece& piece, const Piece& foe, bool away) const;
  void act(int side, Piece& piece, Conduct conduct);
  void walk(int side, Piece& piece, const Piece& foe, bool away);
  void wound(int side, Piece& target, int amount);
  void shoot_at_once(int side);
  [[nodiscard]] int next_event() const;
  void land_steps(int side);
  void land_shots(int side);
  void bury(int side);

  Theatre& theatre_;
  const World* world_ = nullptr;
  Grid grid_;
  std::array<Offset, 8> headings_{};
  bool round_ = false;
  int largest_girth_ = 0;
  std::vector<Kind> kinds_;
  std::vector<int> damages_;
  std::vector<std::array<std::int8_t, 2>> heads_;  ///< By tile and side. All 0 between playouts.

  Scene sides_;  ///< The living.
  int now_ = 0;
  int horizon_ = 0;
  bool stirred_ = false;  ///< Something has happened on this turn, so that more may on the next.
  Losses losses_{};
};

}  // namespace reeve::war
