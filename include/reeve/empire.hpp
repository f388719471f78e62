// What an empire grows by: the commands of settlers, ferries and cities, and a player's wishes for them.
#pragma once

#include "reeve/base.hpp"

namespace reeve {

/// Turns a settler that has movement left into a city on its own tile.
struct Found {
  UnitId unit;
};

/// Steps aboard a ferry on the same tile or the next, which takes the rest of the turn. A `Move` steps off.
struct Board {
  UnitId unit;
  UnitId ferry;
};

/// Has a city that is ready turn out a unit, which can move on the next turn.
struct Build {
  CityId city;
  int type = 0;  ///< An index into `Rules::units`.
  UnitId unit;   ///< For the new unit: one that was never used. The default gets the next number.
};

/// Removes a unit that carries no other.
struct Disband {
  UnitId unit;
};

/// One player's wishes for its settlers, ferries and production. The next advice heeds any change.
struct EmpirePolicy {
  /// Whether workers also go to islands where the player has no land, until the whole map is finished.
  bool develop_everything = false;
  /// The lowest `Site::yield` that is worth a city. The first city of an island is always worth it.
  int least_site = 0;
  int workers_per_city = 150;  ///< The most to build, in percent.
  /// Whether to give up settlers and scouts that have nowhere to go, and units that are cut off.
  bool disband = false;
  /// Whether a settler or a loaded ferry that an enemy keeps from its goal may take an idle soldier along.
  bool escorts = false;
};

}  // namespace reeve
