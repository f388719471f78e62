// The steps from a graph's vertices to each unit's goal, found as they are needed.
#pragma once

#include "traffic/graph.hpp"

namespace reeve::traffic {

/// Planners only compare neighbours, so a distance is kept modulo 128, in one byte. A unit has such a byte
/// for every vertex, unless it is confined to a corridor.
class Distances {
  /// A unit's bytes. Those of a corridor lie in pages, one for each square block of tiles that it has.
  struct Row {
    [[nodiscard]] std::uint8_t& operator[](int vertex) const {
      if (pages == nullptr) return bytes[vertex];
      return bytes[pages[places[vertex] / page_size] + places[vertex] % page_size];
    }

    std::uint8_t* bytes = nullptr;
    const std::uint32_t* pages = nullptr;
    const std::uint32_t* places = nullptr;
  };

 public:
  /// What a step does to the distance: -1 brings the goal nearer. It lasts until the unit is next asked
  /// about.
  class Slopes {
   public:
    Slopes(Row row, int from, int beyond) : row_(row), base_(row[from] - 1), beyond_(beyond) {}
    int operator()(int to) const {
      const int distance = row_[to];
      return distance == unknown ? beyond_ : ((distance - base_) & modulus_mask) - 1;
    }

   private:
    Row row_;
    int base_;
    int beyond_;
  };
  /// The slope of a step after which the goal is out of reach, or that leaves a corridor.
  static constexpr int no_return = 127;

  /// For a unit whose goal is `none`, every slope is 0.
  Distances(const Graph& graph, std::vector<int> goals);

  /// Measures a unit's distances only near some tiles that lead to its goal, so that it takes time and memory
  /// for its way and not for the map. The corridor widens wherever the unit is found outside it. All steps of
  /// the graph must go both ways.
  void confine(int unit, std::span<const int> tiles);
  /// About what that takes.
  [[nodiscard]] static std::int64_t corridor_bytes(const Grid& grid, int steps);

  [[nodiscard]] const std::vector<int>& goals() const { return goals_; }
  Slopes from(int unit, int vertex) {
    Field& field = fields_[unit];
    if (field.row.bytes == nullptr || field.row[vertex] == unknown) extend(unit, vertex);
    return {field.row, vertex, graph_.two_way() && field.row.pages == nullptr ? 1 : no_return};
  }
  /// The whole distance, or `none` if there is no way. It walks there.
  int steps(int unit, int vertex);
  /// The vertices visited so far.
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  static constexpr std::uint8_t unknown = 255;
  static constexpr int modulus_mask = 127;
  static constexpr int block_side = 16;
  static constexpr std::uint32_t page_size = block_side * block_side;

  struct Field {
    Row row;
    std::vector<std::uint8_t> bytes;
    std::vector<int> frontier;  ///< The vertices at the greatest distance known.
    /// Where each block begins in `bytes`. Those outside the corridor share the first page.
    std::vector<std::uint32_t> pages;
    std::uint32_t used = page_size;
  };

  void extend(int unit, int vertex);
  void spread(Field& field, const auto& row, int until);
  void take_in(Field& field, int tile, int margin) const;
  void measure_corridor(int unit);

  const Graph& graph_;
  std::vector<int> goals_;
  std::vector<Field> fields_;
  std::vector<std::uint32_t> places_;  ///< By vertex: its block times `page_size`, and its place in that.
  std::vector<int> queue_;
  std::int64_t work_ = 0;
};

}  // namespace reeve::traffic
