#include "io/freeciv/save.hpp"

#include <charconv>

#include <fmt/format.h>

#include "base/util.hpp"
#include "io/words.hpp"

namespace reeve::freeciv {
namespace {

constexpr int digit_bits = 4;  // Sets are stored in layers of one hexadecimal digit a tile.

/// The number after a prefix, as in "player3" or "t0012", or -1.
int number_after(std::string_view prefix, std::string_view key) {
  if (!key.starts_with(prefix)) return -1;
  int number = -1;
  const auto [end, problem] = std::from_chars(key.data() + prefix.size(), key.data() + key.size(), number);
  return problem == std::errc{} && end == key.data() + key.size() ? number : -1;
}

}  // namespace

Save::Save(const std::filesystem::path& path) : file_(path), version_(version_of_save(file_)) {
  settings_.head = file_["settings"].head;
  for (const Record& row : file_["settings"].table("set").rows)
    settings_.values.push_back({&file_, row["name"].text(), row["value"].raw});
  const Record& map = file_["map"];
  const auto is_row = [](const Value& value) { return number_after("t", value.key) >= 0; };
  const std::string topology = fmt::format("{}|{}", settings_.text("topology", "ISO|HEX"),
                                           settings_.text(version_.wrap_setting, "WRAPX"));
  const Result<Atlas> atlas = Atlas::create(
      count(map["t0000"].text()), static_cast<int>(std::ranges::count_if(map.values, is_row)), topology);
  if (!atlas) map.head.fail(atlas.error().cause);
  atlas_ = *atlas;
}

Names Save::numbering(std::string_view kind) const {
  Names names;
  for (const Value& item : file_["savefile"][fmt::format("{}_vector", kind)].items())
    names.push_back(item.text());
  return names;
}

Names Save::actions() const { return version_.jobs_are_actions ? numbering("action") : Names(); }

std::vector<Seat> Save::seats() const {
  std::vector<Seat> seats;
  for (const Record& section : file_.sections()) {
    const int number = number_after("player", section.head.key);
    if (number < 0) continue;
    if (number >= limits::players)
      section.head.fail(fmt::format("the game is over the limit of {} players", limits::players));
    if (!seats.empty() && number <= seats.back().number) section.head.fail("the players are out of order");
    seats.push_back({number, &section, section.table("c"), section.table("u")});
  }
  return seats;
}

Tile Save::tile_of(const Record& row) const {
  return atlas_.tile({row["x"].number(0, atlas_.columns() - 1), row["y"].number(0, atlas_.rows() - 1)});
}

std::vector<const Value*> Save::rows(const Record& section, std::string_view layer) const {
  std::vector<const Value*> rows(atlas_.rows());
  for (const Value& value : section.values) {
    const int y = number_after(layer, value.key);
    if (y >= 0 && y < count(rows)) rows[y] = &value;
  }
  for (int y = 0; y < count(rows); ++y) {
    if (rows[y] == nullptr) rows[y] = &section[fmt::format("{}{:04}", layer, y)];
  }
  return rows;
}

void Save::each_letter(const Record& section, std::string_view layer, const auto& visit) const {
  int y = 0;
  for (const Value* row : rows(section, layer)) {
    const std::string_view letters = row->text();
    if (count(letters) != atlas_.columns())
      row->fail(
          fmt::format("{} has {} tiles, but the map is {} wide", row->key, letters.size(), atlas_.columns()));
    for (int x = 0; x < count(letters); ++x) visit(atlas_.tile({x, y}), letters[x], *row);
    ++y;
  }
}

void Save::each_digit(const Record& section, std::string_view layer, const auto& visit) const {
  each_letter(section, layer, [&](Tile tile, char letter, const Value& row) {
    if (letter == '0') return;
    int digit = 0;
    if (std::from_chars(&letter, &letter + 1, digit, 16).ec != std::errc{})
      row.fail(fmt::format("{} holds '{}', which is no hexadecimal digit", row.key, letter));
    visit(tile, digit);
  });
}

Layer<Land> Save::land(const Rules& rules, const Record& section, std::string_view prefix,
                       int unknown) const {
  std::array<std::string_view, 256> names{};
  std::array<int, 256> terrains{};
  terrains.fill(-1);
  terrains['u'] = unknown;
  for (const Record& row : file_["savefile"].table("terrident").rows) {
    for (const unsigned char letter : row["identifier"].text().substr(0, 1)) {
      names[letter] = row["name"].text();
      terrains[letter] = called(rules.terrains, names[letter]);
    }
  }
  Layer<Land> land(atlas_.grid());
  each_letter(section, fmt::format("{}t", prefix), [&](Tile tile, unsigned char letter, const Value& row) {
    if (terrains[letter] < 0 && names[letter].empty())
      row.fail(fmt::format("{} holds '{:c}', which stands for no terrain", row.key, letter));
    if (terrains[letter] < 0)
      row.fail(fmt::format("the rules have no terrain with the name or alias \"{}\"", names[letter]));
    land[tile].terrain = static_cast<std::uint8_t>(terrains[letter]);
  });

  std::vector<int> features;
  for (const std::string_view name : numbering("extras")) features.push_back(called(rules.features, name));
  for (int first = 0; first < count(features); first += digit_bits) {
    each_digit(section, fmt::format("{}e{:02}_", prefix, first / digit_bits), [&](Tile tile, int digit) {
      for (int extra = first; extra < std::min(first + digit_bits, count(features)); ++extra) {
        const int feature = has(digit, extra - first) ? features[extra] : -1;
        if (feature >= 0 && has(rules.features[feature].terrains, land[tile].terrain))
          land[tile].features |= only(feature);
      }
    });
  }
  return land;
}

Layer<int> Save::numbers(const Record& section, std::string_view layer, int highest) const {
  Layer<int> numbers(atlas_.grid(), -1);
  int y = 0;
  for (const Value* row : rows(section, layer)) {
    std::string_view rest = row->text();
    for (int x = 0; x < atlas_.columns(); ++x) {
      if (rest.empty()) row->fail(fmt::format("{} has fewer tiles than the map is wide", row->key));
      const Value cell{&file_, row->key, rest.substr(0, rest.find(','))};
      if (cell.raw != "-") numbers[atlas_.tile({x, y})] = cell.number(0, highest);
      rest.remove_prefix(std::min(cell.raw.size() + 1, rest.size()));
    }
    ++y;
  }
  return numbers;
}

Layer<std::uint8_t> Save::discovered(int player) const {
  Layer<std::uint8_t> known(atlas_.grid());
  each_digit(file_["map"], fmt::format("k{:02}_", player / digit_bits),
             [&](Tile tile, int digit) { known[tile] = has(digit, player % digit_bits) ? 1 : 0; });
  return known;
}

Names chosen(const Names& names, const Value& bits) {
  const std::string_view text = bits.text();
  if (text.size() != names.size())
    bits.fail(fmt::format("{} has {} digits for {} names", bits.key, text.size(), names.size()));
  Names found;
  for (int i = 0; i < count(names); ++i) {
    if (text[i] == '1') found.push_back(names[i]);
  }
  return found;
}

}  // namespace reeve::freeciv
