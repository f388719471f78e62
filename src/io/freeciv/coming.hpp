// What the server knows to be on its way: the tech in research, and each city's next building.
#pragma once

#include "io/freeciv/ruleset.hpp"

namespace reeve::freeciv {

class Realm;

struct Coming {
  std::string_view name;
  int turns = 0;  ///< At last turn's pace. It is done when the cities have had so many.
};

/// From the player's row of the save's table of research. Nothing if it makes no headway.
[[nodiscard]] std::optional<Coming> coming_tech(const Realm& realm, const Record& research);
/// From a city's row. Nothing if it makes no headway, or is at a unit or at what never gets finished.
[[nodiscard]] std::optional<Coming> coming_building(const Realm& realm, const Record& city);

}  // namespace reeve::freeciv
