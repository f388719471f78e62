// The layers that a world with villagers adds to its picture.
#pragma once

#include <string>

#include "draw/landscape.hpp"

namespace reeve::draw {

/// Sources, buildings, stockpiles, sites, piles and designations.
void draw_village_ground(const Landscape& scape);
/// Over a villager: its needs, its load, its tools, and a flag if it is drafted.
void draw_villager_signs(const Pen& pen, const Rules& rules, const Unit& unit);
/// For the caption: the villagers, and what the stores hold of their targets.
[[nodiscard]] std::string village_summary(const World& world);

}  // namespace reeve::draw
