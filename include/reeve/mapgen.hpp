// New worlds from a seed. Each terrain's and feature's `Habitat` says where it goes.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

namespace limits {
inline constexpr int islands = 1024;
}

enum class Generator : std::uint8_t {
  island,  ///< One island, grown by a random walk.
  stamps,  ///< Land raised by overlapping stamps: continents or an archipelago.
  maze,    ///< Passages of the first terrain that a unit can enter, in the first that none can.
  arena,   ///< Channels, crossings and deposits that look the same from each of two to four starts.
  valley,  ///< A river with bridges and a dock, and a walled yard with gates for each player.
};

struct LandSettings {
  Generator generator = Generator::island;
  int land = 45;    ///< Percent of the map.
  int islands = 3;  ///< About how many landmasses `stamps` makes.
  int loops = 10;   ///< Percent of the inner walls that `maze` knocks through.
};

/// Replaces all of a world's land, drawing on `world.random`.
[[nodiscard]] Result<> generate_land(World& world, const LandSettings& settings = {});

}  // namespace reeve
