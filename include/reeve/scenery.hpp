// The parts of the rules that no AI reads: where the map generators put a thing, and how it is drawn.
#pragma once

#include <cstdint>

namespace reeve {

enum class Symbol : std::uint8_t {
  none,
  water,
  grass,
  dunes,
  snow,
  marsh,
  trees,
  palms,
  hills,
  peaks,  // Terrains.
  river,
  road,
  rails,
  field,
  mine,
  fort,
  spot,
  tree,
  rock,
  bush,
  sticks,
  pebbles,
  well,
  crates,
  hut,
  fire,  // Features.
  worker,
  settler,
  boat,
  soldier,
  tank,
  aircraft,
  gun,  // Units.
  fish,
  herd,
  grain,
  fruit,
  ore,  // Resources.
  nets,
  fence,
  orchard,
  cottage,
  houses,
  mill,  // Improvements.
  rampart,
  gate,
  dock,  // What traffic minds.
  bricks,
  door,
  boards,
  bed,
  blanket,
  bench,
  furrows,
  crop,  // Colonies.
  archer,
  rider,
  flag,  // A war's.
};

struct Look {
  std::uint32_t colour = 0x999999;  ///< 0xRRGGBB.
  Symbol symbol = Symbol::none;
};

enum class Zone : std::uint8_t {
  none,  ///< The generators never place it.
  sea,
  coast,
  lake,
  lowland,
  cover,
  upland,
  peak,       // Terrains. Cover, such as forest, grows on lowland.
  river,      // A feature, or a kind of edge.
  scattered,  // Features.
};

struct Habitat {
  Zone zone = Zone::none;
  int share = 10;    ///< Percent of the land; for a scattered feature, of the tiles that can hold it.
  int warmth = 50;   ///< From 0 at the poles to 100 at the equator.
  int wetness = 50;  ///< From 0 to 100.
};

}  // namespace reeve
