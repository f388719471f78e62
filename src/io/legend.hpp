// The legend file, which says what the things in a map mean. docs/maps.md is its reference.
#pragma once

#include <map>

#include "io/drawn_map.hpp"

namespace reeve {

struct LegendEntry {
  // What it matches: whatever fits all that is given. Names are `folded`.
  std::string layer;
  std::string kind;
  std::string name;
  std::string tileset;
  std::vector<int> tiles;
  std::map<std::string, std::string> properties;
  std::string letters;

  // What that means.
  std::optional<bool> wall;
  Weight cost = 0;  ///< 0 if it does not say.
  Label label;
  bool city = false;
  std::string unit;
  std::string owner;
  bool ignore = false;

  int line = 0;
  bool used = false;

  /// Takes over each meaning that a later entry gives.
  void add(const LegendEntry& later);
};

struct Legend {
  std::string file;
  bool conventions = true;
  bool empty_is_wall = false;
  std::vector<LegendEntry> entries;

  /// A note for each entry that has matched nothing.
  [[nodiscard]] std::vector<std::string> unused() const;
};

/// An empty path gives a legend that changes nothing.
[[nodiscard]] Result<Legend> read_legend(const std::filesystem::path& path);

}  // namespace reeve
