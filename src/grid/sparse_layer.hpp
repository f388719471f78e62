#pragma once

#include <vector>

#include "base/speed.hpp"
#include "base/util.hpp"

namespace reeve {

/// A value for each tile, by index, where few differ from the default. It takes memory and time only for the
/// pages of tiles that were edited.
template <class T>
class SparseLayer {
 public:
  void clear(int tiles) {
    pages_.assign(divide_up<unsigned>(tiles, page), 0);
    values_.reserve(page * std::min<std::size_t>(pages_.size() + 1, first_pages));
    values_.assign(page, T{});
  }
  [[nodiscard]] T operator[](unsigned tile) const { return values_[pages_[tile / page] + tile % page]; }
  /// The reference lasts until the next edit.
  REEVE_INLINE T& edit(unsigned tile) {
    unsigned& first = pages_[tile / page];
    if (first == 0) [[unlikely]]
      first = add_page();
    return values_[first + tile % page];
  }
  /// Calls `body(tile)` for each whose value is not the default.
  void for_each_edited(const auto& body) const {
    for (unsigned i = 0; i < pages_.size(); ++i) {
      for (unsigned place = 0; place < page && pages_[i] != 0; ++place) {
        if (values_[pages_[i] + place] != T{}) body(static_cast<int>(i * page + place));
      }
    }
  }

 private:
  static constexpr unsigned page = 256;
  static constexpr unsigned first_pages = 8;  ///< Room for so many spares a small map all growing.

  REEVE_NEVER_INLINE unsigned add_page() {
    values_.resize(values_.size() + page);
    return count(values_) - page;
  }

  std::vector<unsigned> pages_;  ///< Where each begins. Those never edited share the first.
  std::vector<T> values_;
};

}  // namespace reeve
