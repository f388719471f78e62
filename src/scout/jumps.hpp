// Jump point search (Harabor and Grastien, AAAI 2011) on a belief. Unlike the pathfinder's it keeps only the
// walls, so that news costs four bits, and it rations its diagonals, which in fog would run to the map's
// edge.
#pragma once

#include "scout/search.hpp"

namespace reeve::scouting {

/// Brings the belief's index of walls up to date, if it has one, for a tile that had another weight before.
void reindex(Belief& belief, Tile tile, Weight before);

/// Whether all that is known is plain squares with the usual eight moves. Builds the index if that is
/// missing.
[[nodiscard]] bool suits_jumping(Belief& belief);

/// Opens the tiles at which a way from a closed tile towards the goal may next have to turn. With a `greed`
/// of over 100, the percentage at which it counts the way that is left, it may overlook a way.
void jump(const Belief& belief, const Ground& ground, Search& search, Tile from, Tile goal, int greed);

}  // namespace reeve::scouting
