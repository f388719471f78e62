// The parts of a map that a belief and a cost map both have.
#pragma once

#include "world/fields/fields.hpp"

namespace reeve {

/// Pairs of numbers: a value, and how many tiles in a row have it. An empty layer has no key.
template <class T>
void runs_fields(Fields& form, std::string_view key, Layer<T>& layer, const Grid& grid) {
  std::vector<int> runs;
  for (int index = 0; !form.reading() && index < layer.size(); ++index) {
    if (index == 0 || layer[index] != layer[index - 1]) runs.insert(runs.end(), {layer[index], 0});
    ++runs.back();
  }
  form.numbers(key, runs, Belief::never, most_int);
  if (!form.given(key) || form.failed()) return;
  layer = Layer<T>(grid);
  int filled = 0;
  int used = 0;
  for (; used + 1 < count(runs); used += 2) {
    const int length = runs[used + 1];
    if (!std::in_range<T>(runs[used]) || length < 1 || length > grid.size() - filled) break;
    std::fill_n(layer.begin() + filled, length, static_cast<T>(runs[used]));
    filled += length;
  }
  if (used != count(runs) || filled != grid.size()) {
    form.refuse(key,
                "\"" + std::string(key) + "\" needs pairs of a value and a count that just cover the map");
  }
}

inline void links_fields(Fields& form, std::vector<Link>& links, const Grid& grid) {
  if (!form.wants(!links.empty())) return;
  form.list("link", links, most_int, [&](Fields& entry, Link& link) {
    entry.tile("from", link.from, grid);
    entry.tile("to", link.to, grid);
    entry.number("cost", link.cost, 0, largest_extra);
  });
}

inline void corners_field(Fields& form, Corners& corners) {
  form.choice("corners", corners, {"rule for corners", {"never_cut", "past_one_wall", "always_cut"}});
}

inline void corners_fields(Fields& form, Corners& corners, bool& diagonals_cost_more) {
  corners_field(form, corners);
  form.flag("diagonals_cost_more", diagonals_cost_more);
}

}  // namespace reeve
