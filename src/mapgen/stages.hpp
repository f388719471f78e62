// The stages of making land, in the order in which they run.
#pragma once

#include "grid/adjacency.hpp"
#include "mapgen/plane.hpp"
#include "reeve/mapgen.hpp"

namespace reeve::mapgen {

enum class Surface : std::uint8_t { sea, lake, land };

/// What the stages share. Tiles that meet at a corner count as neighbours, whatever the game's own moves.
struct Draft {
  explicit Draft(World& target);

  World& world;
  Plane plane;
  Adjacency adjacency;
  Layer<Surface> surface;
  Field relief;  ///< High where the mountains are.
};

/// Turns sea into separate landmasses, each of them joined side to side.
void raise_land(Draft& draft, const LandSettings& settings);
/// Turns small seas into lakes and digs more, up to the rules' share. It cuts no landmass in two.
void dig_lakes(Draft& draft);
/// Gives every tile its terrain.
void lay_terrains(Draft& draft);
void run_rivers(Draft& draft, int feature);
void run_edge_rivers(Draft& draft, int kind);

/// In tiles.
[[nodiscard]] int percent_of_land(const Draft& draft, int percent);

}  // namespace reeve::mapgen
