// What a search of a theatre found, kept in memory that grows with the search and not with the map.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/speed.hpp"
#include "base/util.hpp"

namespace reeve::war {

/// A distance that no path has.
inline constexpr int no_way = 1 << 29;

/// A number for each tile of the map.
using Field = std::vector<int>;

/// Where searches are made, one after another. It is wiped by pages, and only where it was written on.
class Slate {
 public:
  static constexpr unsigned page = 256;

  /// Afterwards every tile has `no_way`.
  void wipe(int tiles) {
    used_.resize(divide_up<unsigned>(tiles, page));
    field.resize(used_.size() * page, no_way);
    for (std::size_t i = 0; i < used_.size(); ++i) {
      if (std::exchange(used_[i], 0) != 0) std::fill_n(&field[i * page], page, no_way);
    }
  }
  /// Call it for each tile that is written on.
  REEVE_INLINE void use(unsigned tile) { used_[tile / page] = 1; }
  [[nodiscard]] const std::vector<int>& used() const { return used_; }

  Field field;

 private:
  std::vector<int> used_;  ///< By page. A byte might alias anything, which would slow the search.
};

/// For each tile, the cost of the cheapest way from it to a goal; `no_way` if the search did not get there.
class Distances {
 public:
  void copy(const Slate& slate) {
    const std::vector<int>& used = slate.used();
    pages_.assign(used.size(), 0);
    values_.clear();
    values_.reserve(page * (1 + std::ranges::count(used, 1)));
    values_.resize(page, no_way);
    for (std::size_t i = 0; i < used.size(); ++i) {
      if (used[i] == 0) continue;
      pages_[i] = static_cast<unsigned>(values_.size());
      values_.insert(values_.end(), slate.field.data() + i * page, slate.field.data() + (i + 1) * page);
    }
  }

  [[nodiscard]] REEVE_INLINE int operator[](unsigned tile) const {
    return values_[pages_[tile / page] + tile % page];
  }
  /// For those who read it all. The field may run on past the last tile.
  void unpack(Field& field) const {
    field.resize(pages_.size() * page);
    for (std::size_t i = 0; i < pages_.size(); ++i) std::copy_n(&values_[pages_[i]], page, &field[i * page]);
  }
  /// How many numbers it holds.
  [[nodiscard]] std::int64_t bulk() const { return std::ssize(pages_) + std::ssize(values_); }

 private:
  static constexpr unsigned page = Slate::page;

  std::vector<unsigned> pages_;  ///< Where each begins in `values_`. Those not searched share the first.
  std::vector<int> values_;
};

}  // namespace reeve::war
