// What units, orders and doors must be like for traffic to take them.
#pragma once

#include <string>

#include "traffic/floors.hpp"

namespace reeve::traffic {

[[nodiscard]] Error unit_error(UnitId unit, const std::string& what);

[[nodiscard]] bool is_sound(const OrderOptions& options);
/// Whether a unit could be added to an empty map, walls aside.
Result<> check_mover(const Floors& floors, const Mover& mover);
Result<> check_layer(int layer);
Result<> check_door(const Grid& grid, const Door& door);
/// All but the notes.
Result<> check_state(const Floors& floors, const TrafficState& state);

}  // namespace reeve::traffic
