#pragma once

#include "grid/sparse_layer.hpp"

namespace reeve::villagers {

/// A `SparseLayer` for values that are too large to keep for a whole page of tiles.
template <class T>
class TileTable {
 public:
  void clear(int tiles) {
    places_.clear(tiles);
    values_.assign(1, T{});
  }

  [[nodiscard]] const T& operator[](int tile) const { return values_[places_[tile]]; }
  /// The reference lasts until the next edit.
  T& edit(int tile) {
    int& place = places_.edit(tile);
    if (place == 0) {
      place = count(values_);
      values_.emplace_back();
    }
    return values_[place];
  }

 private:
  SparseLayer<int> places_;  ///< Those never edited share the first.
  std::vector<T> values_;
};

}  // namespace reeve::villagers
