// One safe step for everybody: priority inheritance with backtracking (Okumura, Machida, Defago and Tamura,
// Artificial Intelligence 2022), with the swap for corridors (Okumura, IJCAI 2023).
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "traffic/floor.hpp"

namespace reeve::traffic {

/// The tiles that a unit would take next, its own included, from the lowest rank up.
class Choices {
 public:
  /// `rank` must be below 2 to the power of 39.
  void add(std::int64_t rank, int tile) {
    const std::int64_t key = rank << tile_bits | tile;
    int slot = size_++;
    for (; slot > 0 && keys_[slot - 1] > key; --slot) keys_[slot] = keys_[slot - 1];
    keys_[slot] = key;
  }
  /// Puts a tile first, if it is among them.
  void promote(int tile) {
    for (int i = 1; i < size_ && tile != none; ++i) {
      if ((*this)[i] == tile) std::rotate(keys_.begin(), keys_.begin() + i, keys_.begin() + i + 1);
    }
  }
  void reverse() { std::reverse(keys_.begin(), keys_.begin() + size_); }
  [[nodiscard]] int size() const { return size_; }
  int operator[](int index) const { return static_cast<int>(keys_[index] & ((1 << tile_bits) - 1)); }

 private:
  static constexpr int tile_bits = 24;
  static_assert(limits::map_side * limits::map_side <= 1 << tile_bits);

  std::array<std::int64_t, most_exits + 1> keys_;
  int size_ = 0;
};

/// Who stands on a tile, and who will after the step.
struct Seat {
  int occupant = none;
  int taker = none;
};

/// Decides the units' next tiles, one call for each in order of priority. A `Scene` has:
///   at(unit), next(unit), seat(tile)    where it is; a reference to its decision, at first `none`; a `Seat&`
///   place(unit), wants(unit, from, to)  the tile where it means to stop; whether a step brings it nearer
///   choices(unit, pusher)               its `Choices`; the pusher may be `none`
///   obvious(unit, pusher)               a tile that it can take without looking further, or `none`
///   advice(unit)                        a tile to try before those, or `none`
///   yields(other, unit, pusher)         whether an undecided unit can be made to move for this one
///   are_alike(unit, other)              whether two units can exchange places instead of passing
///   evicts(unit, other)                 whether the other must give up its place to this one
///   insists(unit)                       whether it has backed out enough, and pushes where there is room
///   allowed(unit, to)                   whether the step exists, and crosses nobody on a diagonal
///   each_exit(unit, tile, visit)        the tiles next to one, less those that the unit can never enter
template <class Scene>
class Pibt {
 public:
  explicit Pibt(Scene& scene) : scene_(scene) {}

  /// Returns false if the unit has to stay against the wish of whoever took its tile.
  bool decide(int unit, int pusher = none, int depth = 0) {
    const int here = scene_.at(unit);
    if (const int to = scene_.obvious(unit, pusher); to != none) {
      take(unit, to);
      return true;
    }
    Choices choices = scene_.choices(unit, pusher);
    const int partner = swap_partner(unit, pusher, choices[0]);
    partner != none ? choices.reverse() : choices.promote(scene_.advice(unit));
    for (int i = 0; i < choices.size() && depth < longest_chain; ++i) {
      const int to = choices[i];
      if (!is_open(unit, pusher, to)) continue;
      take(unit, to);
      const int other = scene_.seat(to).occupant;
      if (other != none && scene_.next(other) == none && !decide(other, unit, depth + 1)) continue;
      if (i == 0 && partner != none) pull(partner, here);
      return true;
    }
    take(unit, here);
    return false;
  }

  void take(int unit, int tile) {
    scene_.next(unit) = tile;
    scene_.seat(tile).taker = unit;
  }

 private:
  static constexpr int longest_chain = 500;  ///< Bounds the stack.
  static constexpr int longest_corridor = 256;

  struct Ways {
    int count = 0;
    int last = none;
  };

  bool is_open(int unit, int pusher, int to) {
    const Seat seat = scene_.seat(to);
    if (seat.taker != none) return false;
    if (seat.occupant == unit) return true;
    if (seat.occupant != none) {
      const int theirs = scene_.next(seat.occupant);
      if (theirs == none ? !scene_.yields(seat.occupant, unit, pusher) : theirs == scene_.at(unit))
        return false;
    }
    return scene_.allowed(unit, to);
  }

  void pull(int partner, int tile) {
    if (scene_.next(partner) == none && scene_.seat(tile).taker == none && scene_.allowed(partner, tile)) {
      take(partner, tile);
    }
  }

  /// The unit that this one must back out with, to pass it at the last junction; or `none`.
  int swap_partner(int unit, int pusher, int best) {
    const int here = scene_.at(unit);
    if (best == here || ways_on(unit, here, best).count >= 2) return none;
    int partner = none;
    const int ahead = scene_.seat(best).occupant;
    if (ahead != none && scene_.next(ahead) == none && scene_.yields(ahead, unit, pusher) &&
        must_pass(unit, ahead, here, best)) {
      partner = ahead;
    }
    // Whoever follows this unit into the corridor would have to pass it there, so they should go first.
    scene_.each_exit(unit, here, [&](int tile) {
      const int behind = scene_.seat(tile).occupant;
      if (partner != none || behind == none || tile == best || !scene_.yields(behind, unit, pusher)) return;
      if (must_pass(behind, unit, here, best)) partner = behind;
    });
    return partner != none && leads_to_junction(unit, best, here) ? partner : none;
  }

  /// The ways out of a tile, up to two, but for the way in and for dead ends in which a unit has settled.
  Ways ways_on(int unit, int from, int tile) {
    Ways ways;
    scene_.each_exit(unit, tile, [&](int exit) {
      if (exit == from || ways.count == 2) return;
      if (const int other = scene_.seat(exit).occupant; other != none && scene_.place(other) == exit) {
        int exits = 0;
        scene_.each_exit(unit, exit, [&](int /*tile*/) { ++exits; });
        if (exits == 1) return;
      }
      ways = {ways.count + 1, exit};
    });
    return ways;
  }

  /// Whether pushing the front unit along a corridor would leave the two in the wrong order.
  bool must_pass(int rear, int front, int rear_tile, int front_tile) {
    if (scene_.are_alike(rear, front)) return false;
    // A corridor that is open at the far end may never run out of oncoming units.
    if (scene_.insists(rear) && leads_to_junction(rear, rear_tile, front_tile)) return false;
    for (int i = 0; i < longest_corridor && scene_.wants(rear, rear_tile, front_tile); ++i) {
      const Ways ways = ways_on(rear, rear_tile, front_tile);
      if (ways.count >= 2) return false;
      if (ways.count == 0 && scene_.place(front) == front_tile && scene_.evicts(rear, front)) return true;
      if (ways.count == 0) break;
      rear_tile = std::exchange(front_tile, ways.last);
    }
    return scene_.wants(front, front_tile, rear_tile) &&
           (scene_.place(rear) == rear_tile || scene_.wants(rear, rear_tile, front_tile));
  }

  bool leads_to_junction(int unit, int from, int tile) {
    const int start = from;
    for (int i = 0; i < longest_corridor && tile != start; ++i) {
      const Ways ways = ways_on(unit, from, tile);
      if (ways.count != 1) return ways.count >= 2;
      from = std::exchange(tile, ways.last);
    }
    return false;
  }

  Scene& scene_;
};

}  // namespace reeve::traffic
