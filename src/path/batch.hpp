// Expanding many tiles at once. The processor cannot guess which neighbours will improve, so the tiles go
// through stages that hardly branch: each fills a list by writing every candidate and counting only the good.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <vector>

#include "base/speed.hpp"
#include "base/util.hpp"
#include "path/frontier.hpp"
#include "path/labels.hpp"
#include "path/move_graph.hpp"

namespace reeve {

/// Which of a tile's equally good steps a search follows first.
enum class StepOrder : std::uint8_t { diagonal_first, straight_first };
/// Whether another search shares the labels.
enum class Rival : std::uint8_t { none, present };

struct Landing {
  std::size_t to;
  Cost cost;  ///< Of the whole way there.
};

/// What differs between maps is the `moves`, which have an `order` and these members:
/// - `Origin` is what they keep of a tile while they move from it;
/// - `depart(tile, labels, origin)` fills that in, and gives the directions to try;
/// - `move(origin, direction)` gives the `Landing` in one of them;
/// - `fetch(tile, labels)` may ask the processor for what departing from a tile will read.
class Batch {
 public:
  static constexpr int capacity = 64;
  static constexpr int most_steps = 8 * capacity;

  /// A step onto a tile that the rival holds, with the cost after it.
  struct Contact {
    int from;
    int to;
    int direction;
    Cost cost;
  };

  void clear() { size_ = 0; }
  /// Adds the entries whose tile `admit(entry)` wants expanded.
  REEVE_INLINE void take(std::span<const Frontier::Entry> entries, auto admit) {
    std::size_t size = size_;
    for (const Frontier::Entry entry : entries) {
      tiles_[size] = Frontier::tile(entry);
      size += admit(entry) ? 1 : 0;
    }
    size_ = size;
  }
  [[nodiscard]] int size() const { return static_cast<int>(size_); }

  /// Labels what the moves from its tiles improve.
  template <Rival rival, class Moves>
  REEVE_NEVER_INLINE void expand(Moves moves, Labels labels) {
    std::array<typename Moves::Origin, capacity> origins;  // Clearing it would take too long.
    const std::span<const Step> steps = list_steps(moves, labels, origins);
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Landing move = moves.move(origins[steps[i] / 8], steps[i] % 8);
      ends_[i] = static_cast<int>(move.to);
      costs_[i] = move.cost;
      labels.fetch(move.to);
    }
    keep_better<rival>(steps, labels);
    for (const int tile : improved()) moves.fetch(tile, labels);
  }

  // What the last expansion found. The tiles may be read on to the next multiple of 8.
  [[nodiscard]] std::span<const int> improved() const { return {ends_.data(), improved_count_}; }
  [[nodiscard]] std::span<Cost> costs() { return {costs_.data(), improved_count_}; }
  [[nodiscard]] std::span<const Contact> contacts() const { return contacts_; }

 private:
  /// 8 times a tile's place in the batch, plus a direction.
  using Step = std::uint16_t;

  /// The members of each set of directions. The last is the first to leave the frontier.
  struct DirectionLists {
    std::array<std::array<Step, 8>, 256> members;
    std::array<std::uint8_t, 256> sizes;
  };
  template <StepOrder order>
  static constexpr DirectionLists lists_in = [] {
    DirectionLists all{};
    for (int set = 0; set < count(all.sizes); ++set) {
      for (int place = 0; place < 8; ++place) {
        const int direction = order == StepOrder::straight_first ? place ^ 4 : place;
        if (has(set, direction)) all.members[set][all.sizes[set]++] = static_cast<Step>(direction);
      }
    }
    return all;
  }();

  REEVE_NEVER_INLINE void add_contact(std::size_t step, int to, Cost cost) {
    contacts_.push_back({tiles_[step / 8], to, static_cast<int>(step % 8), cost});
  }

  template <class Moves>
  REEVE_INLINE std::span<const Step> list_steps(const Moves& moves, Labels labels, auto& origins) {
    const DirectionLists& lists = lists_in<Moves::order>;
    std::size_t listed = 0;
    for (std::size_t place = 0, size = size_; place < size; ++place) {
      const Directions ways = moves.depart(tiles_[place], labels, origins[place]);
      // Four steps to a word, as compilers do not reliably use vector instructions here.
      const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(lists.members[ways]);
      for (std::size_t half = 0; half < words.size(); ++half) {
        const std::uint64_t four = words[half] + place * 0x0008'0008'0008'0008;
        std::memcpy(&steps_[listed + 4 * half], &four, sizeof four);
      }
      listed += lists.sizes[ways];
    }
    return {steps_.data(), listed};
  }

  template <Rival rival>
  REEVE_INLINE void keep_better(std::span<const Step> steps, Labels labels) {
    contacts_.clear();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const int end = ends_[i];
      const Cost cost = costs_[i];
      if (rival == Rival::present && labels.held_by_rival(end)) [[unlikely]] {
        add_contact(steps[i], end, cost);
        continue;
      }
      ends_[kept] = end;
      costs_[kept] = cost;
      kept += labels.relax(end, cost, steps[i] % 8);
    }
    improved_count_ = kept;
  }

  std::array<int, capacity> tiles_{};
  std::size_t size_ = 0;
  std::array<Step, most_steps> steps_{};
  std::array<int, most_steps> ends_{};
  std::array<Cost, most_steps> costs_{};
  std::size_t improved_count_ = 0;
  std::vector<Contact> contacts_;
};

}  // namespace reeve
