// One player's circumstances, which settle most of a rule set's requirements.
#pragma once

#include "io/freeciv/coming.hpp"
#include "io/freeciv/ruleset.hpp"
#include "io/freeciv/save.hpp"

namespace reeve::freeciv {

/// One of the player's cities.
struct Town {
  const Record* row = nullptr;
  Tile tile;
  int size = 1;
  bool celebrating = false;
  Names buildings;  ///< Without the obsolete ones, and with one that is nearly done.
};

/// What a requirement is asked about. Any part may be left out.
struct Subject {
  const TerrainKind* terrain = nullptr;
  const UnitKind* unit = nullptr;
  const Town* town = nullptr;
  std::string_view output;
  std::string_view specialist;
};

class Realm {
 public:
  /// The player is a number, or the name of a leader, a nation or a user.
  Realm(const Save& game, const Ruleset& game_rules, std::string_view player);
  Realm(const Realm&) = delete;
  Realm& operator=(const Realm&) = delete;

  [[nodiscard]] const Seat& seat() const { return seats[seat_]; }
  [[nodiscard]] bool knows(std::string_view tech) const { return lists(techs_, tech); }
  [[nodiscard]] bool awaits(std::string_view tech) const {
    return next_tech && same_name(next_tech->name, tech);
  }
  [[nodiscard]] bool has_building(std::string_view name) const { return lists(buildings_, name); }
  [[nodiscard]] const UnitKind& kind_of(const Record& unit) const;
  /// Whether a kind of unit improves land.
  [[nodiscard]] bool works(const UnitKind& kind) const;

  /// Whether a requirement is met, or nothing if that depends on more than the player and the subject.
  [[nodiscard]] std::optional<bool> meets(const Requirement& need, const Subject& subject) const;
  /// The sum of the effects of one type that are sure to hold.
  [[nodiscard]] int bonus(std::string_view type, const Subject& subject) const;
  /// The effects that `bonus` has left out so far because it could not tell, in words.
  [[nodiscard]] const std::vector<std::string>& doubts() const { return doubts_; }

  const Save& save;
  const Ruleset& ruleset;
  const std::vector<Seat> seats;
  std::vector<Town> towns;
  std::optional<Coming> next_tech;

 private:
  /// Returns the player's row of the table of research.
  std::optional<Record> read_techs();
  void read_towns();
  void add_coming_buildings();
  [[nodiscard]] Names standing(const Names& buildings) const;
  [[nodiscard]] std::optional<bool> is_present(const Requirement& need, const Subject& subject) const;
  [[nodiscard]] std::optional<bool> building_present(const Requirement& need, const Town* town) const;
  [[nodiscard]] std::optional<bool> celebrating(const Town* town) const;

  int seat_ = 0;

  std::string_view government_;

  Names techs_;
  Names world_techs_;
  Names buildings_;
  Names world_buildings_;
  mutable std::vector<std::string> doubts_;
};

/// The words for a rule that is left out because of one of its requirements.
[[nodiscard]] std::string depending_on(std::string_view what, const Requirement& need);

/// Whether a terrain is what a requirement names, or nothing if the requirement is not about terrain.
[[nodiscard]] std::optional<bool> terrain_is(const Ruleset& ruleset, const TerrainKind& terrain,
                                             const Requirement& need);

}  // namespace reeve::freeciv
