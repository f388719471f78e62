// What a search knows of each tile, packed so that one comparison says whether a way is better.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/speed.hpp"
#include "path/move_graph.hpp"

namespace reeve {

/// A view of one search's labels. It is three words, so that a hot loop can keep a copy in registers.
///
/// From the high bits down, a label holds the search's number, a cost, whether the tile awaits expansion at
/// that cost, and how it was reached. Searches count downwards, so whatever an earlier one left behind
/// compares as costlier than anything new. Each search has the number above its own for a rival, which shares
/// the words.
class Labels {
 public:
  using Word = std::uint64_t;
  static constexpr Word blank = ~Word{0} >> 1;

  Labels() = default;
  /// For words that are all `blank`.
  explicit Labels(Word* words) : words_(words), stamp_(blank & ~(2 * one_search - 1)) {}

  /// Whether the searches' numbers have run out, so that the words have to be made blank again.
  [[nodiscard]] bool worn_out() const { return stamp_ < 2 * one_search; }
  void forget() {
    rival_ = stamp_ - one_search;
    stamp_ = rival_ - one_search;
  }
  [[nodiscard]] Labels rival() const {
    Labels other = *this;
    std::swap(other.stamp_, other.rival_);
    return other;
  }

  [[nodiscard]] bool seen(int tile) const { return words_[tile] - stamp_ < one_search; }
  [[nodiscard]] bool held_by_rival(std::size_t tile) const {
    return (words_[tile] & ~(one_search - 1)) == rival_;
  }
  [[nodiscard]] Cost cost(int tile) const {
    return static_cast<Cost>((words_[tile] & (one_search - 1)) >> low_bits);
  }
  [[nodiscard]] int via(int tile) const { return static_cast<int>(words_[tile] & via_mask); }
  /// Any cost improves on what the rival above holds, and none on what the one below does.
  [[nodiscard]] bool improves(std::size_t tile, Cost cost) const {
    return word(cost, low_mask) < words_[tile];
  }
  /// The same as 1 or 0, but in a backward search any cost improves on the rival's.
  template <Flow flow>
  [[nodiscard]] std::size_t is_above(std::ptrdiff_t tile, Cost cost) const {
    const Word held = flow == Flow::forward ? words_[tile] : words_[tile] ^ (stamp_ ^ rival_);
    const Word stamp = flow == Flow::forward ? stamp_ : rival_;
    return static_cast<std::size_t>((stamp + (cost << low_bits) + low_mask - held) >> 63);
  }
  /// A view in which tiles are counted from this one.
  [[nodiscard]] Labels seen_from(int tile) const {
    Labels view = *this;
    view.words_ += tile;
    return view;
  }
  /// Asks the processor for a label ahead of need. The tile may be off the map.
  REEVE_INLINE void fetch(std::size_t tile) const { prefetch(words_, static_cast<std::ptrdiff_t>(tile)); }

  void settle(int tile, Cost cost, int via) const { words_[tile] = word(cost, via); }
  void open(int tile, Cost cost, int via) const { words_[tile] = word(cost, via) + unexpanded; }
  /// Marks a tile as expanded. False if it already was.
  [[nodiscard]] bool close(int tile) const {
    return (std::exchange(words_[tile], words_[tile] & ~unexpanded) & unexpanded) != 0;
  }
  /// Opens `to` if the cost improves it, and returns 1 if it did. The rival must not hold it.
  [[nodiscard]] std::size_t relax(std::size_t to, Cost cost, Word via) const {
    const Word held = words_[to];
    const Word change = word(cost, low_mask) - held;
    // Compilers turn any comparison here into a branch.
    const auto better = static_cast<Word>(static_cast<std::int64_t>(change) >> 63);
    words_[to] = held + ((change - via_mask + via) & better);
    return static_cast<std::size_t>(better & 1);
  }

 private:
  static constexpr Word via_mask = 15;
  static constexpr Word unexpanded = 16;
  static constexpr int low_bits = 5;
  static constexpr Word low_mask = (1 << low_bits) - 1;
  static constexpr int cost_bits = 43;
  static constexpr Word one_search = Word{1} << (cost_bits + low_bits);

  [[nodiscard]] Word word(Cost cost, Word low) const { return stamp_ + (cost << low_bits) + low; }

  Word* words_ = nullptr;
  Word stamp_ = 0;
  Word rival_ = 0;
};

}  // namespace reeve
