// Answers to "why": a unit, a tile or the players, as lines for an inspector.
#pragma once

#include "reeve/draw/canvas.hpp"
#include "reeve/world.hpp"
#include "world/estate.hpp"

namespace reeve {

/// One line of the inspector.
struct Fact {
  enum class Kind : std::uint8_t { heading, row, sentence, bar };

  Kind kind = Kind::row;
  std::string label;
  std::string value;
  float share = 0;  ///< Of a bar.
  draw::Colour colour{0xe69f00};
};

inline constexpr int longest_list = 12;

struct Facts {
  std::vector<Fact> lines;

  void heading(std::string words, draw::Colour colour = {0, 0});
  void row(std::string label, std::string value);
  void sentence(std::string words, std::string aside = "");
  void bar(std::string label, std::int64_t part, std::int64_t whole, draw::Colour colour = {0xe69f00});
};

/// As `reeve_world_explain_unit` gives them.
[[nodiscard]] std::string facts_text(const Facts& facts);

void explain_unit(Facts& facts, const World& world, const Unit& unit);
/// Any city on it comes first.
void explain_tile(Facts& facts, const World& world, Tile tile, int player);
void explain_players(Facts& facts, const World& world);

/// Each `{}` of the pattern gives way to the next value, a whole number or a text. The core has no `format`.
[[nodiscard]] std::string filled_with(std::string_view pattern, std::initializer_list<std::string> values);
[[nodiscard]] std::string filled(std::string_view pattern, const auto&... values) {
  const auto text = [](const auto& value) {
    if constexpr (requires { std::to_string(value); }) {
      return std::to_string(value);
    } else {
      return std::string(value);
    }
  };
  return filled_with(pattern, {text(values)...});
}
/// Adds to a list with commas.
void append_word(std::string& list, const std::string& word);
/// "2 food, 1 trade", or with `signs` "+2 food, -1 trade".
[[nodiscard]] std::string yields_text(const Rules& rules, const Yields& yields, bool signs = false);

// Their lines about the economy.
void explain_estate(Facts& facts, const Rules& rules, const Estate& estate);
void explain_prospects(Facts& facts, const World& world, int player);
void explain_border(Facts& facts, const World& world, const City& city);
void explain_holding(Facts& facts, const World& world, Tile tile, int player);
/// What a job brings, costs and lacks besides its tile's yield, each part after a semicolon.
[[nodiscard]] std::string job_terms(const World& world, Tile tile, const Job& job, Set traits);

// Those about villagers.
void explain_villager(Facts& facts, const World& world, const Unit& unit);
void explain_village_tile(Facts& facts, const World& world, Tile tile, int player);
void explain_village(Facts& facts, const World& world, int player);

// The same in a war.
void explain_side(Facts& facts, const World& world, int player);
void explain_fighter(Facts& facts, const World& world, const Unit& unit);
void explain_works(Facts& facts, const World& world, Tile tile);
/// In percent, against the enemies on and near a tile. The force is not empty.
[[nodiscard]] int chance_against(const World& world, std::span<const UnitId> force, Tile target);
/// "40 gold, 20 timber"
[[nodiscard]] std::string price_text(const Rules& rules, const UnitType& type);
[[nodiscard]] std::string stock_text(const Rules& rules, const Side& side);

}  // namespace reeve
