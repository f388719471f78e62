// A save as a `World`, from what one player knows.
#pragma once

#include "io/freeciv/translation.hpp"

namespace reeve::freeciv {

/// When orders first run: those in a save wait for the next turn, and those sent to a server do not.
enum class Moment : std::uint8_t { next_turn, now };

struct Mirror {
  explicit Mirror(const Realm& realm, Moment moment = Moment::next_turn);

  Translation translation;
  World world;
  int player = 0;
  std::vector<UnitId> resting;  ///< The workers that were at no job when the game was saved.
  /// Whether the world's moves and work take exactly as many turns as the server's will.
  bool punctual = true;
};

/// 1 for each tile that the player sees now.
[[nodiscard]] Layer<std::uint8_t> tiles_in_sight(const Realm& realm);

// The stages of making a mirror, after the land and the players.
void mirror_cities(const Realm& realm, Mirror& mirror);
void mirror_units(const Realm& realm, const Layer<std::uint8_t>& seen, Mirror& mirror);

/// Keeps the workers out of the zone of control around a tile, where the server refuses many steps.
void avoid_zone(Mirror& mirror, Tile centre);

}  // namespace reeve::freeciv
