// A Freeciv save: its settings, players and map layers.
#pragma once

#include "io/freeciv/atlas.hpp"
#include "io/freeciv/versions.hpp"
#include "reeve/world.hpp"

namespace reeve::freeciv {

/// One player's part of a save.
struct Seat {
  int number = 0;
  const Record* section = nullptr;
  Table cities;
  Table units;
};

class Save {
 public:
  /// Refuses a version that it does not know.
  explicit Save(const std::filesystem::path& path);

  [[nodiscard]] const SectionFile& file() const { return file_; }
  [[nodiscard]] const Version& version() const { return version_; }
  [[nodiscard]] const Atlas& atlas() const { return atlas_; }
  /// The server's settings, by name.
  [[nodiscard]] const Record& settings() const { return settings_; }
  /// What numbers and bit positions stand for: "extras", "technology", "improvement" or "activities".
  [[nodiscard]] Names numbering(std::string_view kind) const;
  /// The numbering of actions, which is empty in a version whose jobs are none.
  [[nodiscard]] Names actions() const;
  /// Every player, in order of number.
  [[nodiscard]] std::vector<Seat> seats() const;
  /// Where a city or a unit is.
  [[nodiscard]] Tile tile_of(const Record& row) const;

  /// Terrain and extras as the entries of the rules with those names or aliases; other extras are left out.
  /// The prefix is "" for the true map, and "map_" for a player's memory, in which what the player has not
  /// discovered becomes the terrain `unknown`.
  [[nodiscard]] Layer<Land> land(const Rules& rules, const Record& section, std::string_view prefix = "",
                                 int unknown = -1) const;
  /// A layer of numbers, such as "owner", with -1 where there is none.
  [[nodiscard]] Layer<int> numbers(const Record& section, std::string_view layer, int highest) const;
  /// 1 for each tile that a player has discovered.
  [[nodiscard]] Layer<std::uint8_t> discovered(int player) const;

 private:
  /// A layer's row for each row of the map.
  [[nodiscard]] std::vector<const Value*> rows(const Record& section, std::string_view layer) const;
  void each_letter(const Record& section, std::string_view layer, const auto& visit) const;
  void each_digit(const Record& section, std::string_view layer, const auto& visit) const;

  SectionFile file_;
  const Version& version_;
  Record settings_;
  Atlas atlas_;
};

/// The names at the places where a string of 0s and 1s has a 1.
[[nodiscard]] Names chosen(const Names& names, const Value& bits);

}  // namespace reeve::freeciv
