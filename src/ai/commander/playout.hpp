// A small fight, played out for a few steps with mean damage and simple habits. It jumps from one finished
// action to the next, as in Churchill, Saffidine and Buro, "Fast heuristic search for RTS game combat
// scenarios", 2012.
#pragma once

#include "ai/commander/roster.hpp"
#include "world/ground/theatre.hpp"

namespace reeve::war {

/// What a side's units do when they have nobody to shoot.
enum class Conduct : std::uint8_t { charge, hold, withdraw };

/// A unit in a playout. Times are in turns from now, and health in halves.
struct Piece {
  int type = 0;
  bool ours = false;
  int tile = 0;
  int health = 0;
  int ready = 0;      ///< When it can act again,
  int loaded = 0;     ///< and shoot again.
  int to = -1;        ///< The tile that it is stepping to,
  int aim = -1;       ///< or aiming at.
  int keen = no_way;  ///< It charges only those within so many steps.
  int exposure = 100;
  int from = -1;  ///< The tile that it last left.
  int doom = 0;   ///< The damage that is aimed at it.
};

class Playout {
 public:
  static constexpr int most_pieces = 20;

  explicit Playout(Theatre& theatre) : theatre_(theatre) {}

  /// Call it before the first playout on a world.
  void begin(const Ground& ground);
  /// What a whole unit of a type counts for in a score.
  [[nodiscard]] int value(int type) const { return kinds_[type].value; }
  [[nodiscard]] bool in_range(int type, int from, const Piece& target, int at) const;
  [[nodiscard]] int damage(int type, const Piece& target) const {
    return divide_up(damages_[type * count(kinds_) + target.type] * target.exposure, 100);
  }
  /// The piece that one would do best to shoot at now, or -1.
  [[nodiscard]] int best_target(std::span<const Piece> pieces, const Piece& shooter, int now) const;
  /// Whether a shot that is begun now would land on a target.
  [[nodiscard]] bool can_hit(const Piece& shooter, const Piece& target, int now) const;

  struct Losses {
    std::int64_t ours = 0;
    std::int64_t theirs = 0;
  };
  /// In `value`. The later a loss, the less it counts.
  [[nodiscard]] Losses play(std::span<const Piece> pieces, Conduct ours, Conduct theirs, int horizon);

 private:
  struct Kind {
    const UnitType* type = nullptr;
    const std::uint8_t* costs = nullptr;
    int value = 0;
    int prize = 0;    ///< How much it is wanted as a target.
    int most = 0;     ///< Of its side on a tile.
    int nearest = 0;  ///< Its ranges, in steps or as squares.
    int farthest = 0;
    bool aloft = false;  ///< It shares tiles with everyone.
  };

  [[nodiscard]] int distance(int type, int from, int other_type, int at) const;
  [[nodiscard]] bool is_free(const Piece& piece, int tile) const;
  void occupy(const Piece& piece, int tile, int more);
  [[nodiscard]] const Piece* nearest_foe(const Piece& piece, bool to_hurt) const;
  [[nodiscard]] int next_step(const Piece& piece, const Piece& foe, bool away) const;
  void act(Piece& piece, Conduct conduct);
  void walk(Piece& piece, const Piece& foe, bool away);
  void wound(Piece& target, int amount);
  void shoot_at_once();
  [[nodiscard]] int next_event() const;
  void land();

  Theatre& theatre_;
  const World* world_ = nullptr;
  bool round_ = false;
  std::vector<Kind> kinds_;
  std::vector<int> damages_;                       ///< By shooter and target.
  std::vector<std::array<std::int8_t, 2>> heads_;  ///< By tile and side. All 0 between playouts.

  std::vector<Piece> pieces_;  ///< The living.
  int now_ = 0;
  int horizon_ = 0;
  bool stirred_ = false;  ///< Something has happened on this turn, so that more may on the next.
  Losses losses_;
};

}  // namespace reeve::war
