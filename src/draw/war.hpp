// The layers that a world at war adds to its picture.
#pragma once

#include <string>

#include "draw/landscape.hpp"

namespace reeve::draw {

/// Power plants and harvesters.
void draw_structures(const Landscape& scape);
/// A tank, an aircraft or a gun. False for any other symbol.
bool draw_war_machine(const Pen& pen, Symbol symbol, Colour owner);
/// The same, and a roster's buildings, archers and riders.
bool draw_combatant(const Pen& pen, const UnitType& type, Colour owner);
/// And the lodes that a small sign would not do for.
void draw_objectives(const Landscape& scape);
/// What units carry, and the tiles on which something is being made.
void draw_activities(const Landscape& scape);
/// Over each tile with wounded units, a bar for their health.
void draw_health(const Landscape& scape);
/// The tiles that each player's units can strike, darker for more damage.
void draw_threat(const Landscape& scape);
/// The strategic locations of any commander.
void draw_locations(const Landscape& scape);
/// For the caption: each side's cities, income and army, or who has won.
[[nodiscard]] std::string war_summary(const World& world);

}  // namespace reeve::draw
