// A grid and a cost map as tables of a save.
#pragma once

#include "text/form.hpp"

namespace reeve {

/// The keys `kind`, `format` and `grid`, with which traffic and scouts begin.
void opening_form(Form& form, const std::string& kind, int format, Grid& grid);

/// A cost map as plain data. Landmarks change no cost, and are left out.
struct MapData {
  struct Edge {
    Tile from;
    int direction = 0;
    Cost extra = 0;  ///< -1 if it cannot be crossed.
  };

  CostSettings settings;
  Layer<Weight> weights;
  Layer<std::uint8_t> ways;  ///< This and the next are empty if all are 0.
  Layer<std::uint8_t> ends_turn;
  std::vector<Edge> edges;
  std::vector<Link> links;

  [[nodiscard]] static MapData of(const CostMap& map);
  /// Once it has been read without a fault.
  [[nodiscard]] CostMap build(const Grid& grid) const;
};

void cost_map_form(Form& form, MapData& map, const Grid& grid);

}  // namespace reeve
