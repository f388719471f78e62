#include "io/moving_ai.hpp"

#include <charconv>
#include <cmath>
#include <span>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve::moving_ai {
namespace {

constexpr std::string_view blanks = " \t";

/// Goes through the lines that are not blank.
class Lines {
 public:
  explicit Lines(std::string_view text) : rest_(text) {
    if (rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
  }

  bool next() {
    while (!rest_.empty()) {
      text_ = {rest_.begin(), std::ranges::find_if(rest_, [](char c) { return c == '\r' || c == '\n'; })};
      rest_.remove_prefix(text_.size());
      rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, rest_.size()));
      ++number_;
      text_ = text_.substr(0, text_.find_last_not_of(blanks) + 1);
      if (!text_.empty()) return true;
    }
    return false;
  }

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] int number() const { return number_; }
  [[nodiscard]] Error error(std::string cause) const { return {std::move(cause), "", number_}; }

  [[nodiscard]] std::vector<std::string_view> words() const {
    std::vector<std::string_view> found;
    for (std::size_t at = 0; (at = text_.find_first_not_of(blanks, at)) != std::string_view::npos;) {
      found.push_back(text_.substr(at, text_.find_first_of(blanks, at) - at));
      at += found.back().size();
    }
    return found;
  }

 private:
  std::string_view rest_;
  std::string_view text_;
  int number_ = 0;
};

/// A word from the file, short and printable enough for a message.
std::string shown(std::string_view word) {
  std::string text;
  for (const unsigned char letter : word.substr(0, 40)) {
    text += letter >= ' ' && letter <= '~' ? std::string(1, static_cast<char>(letter))
                                           : fmt::format("\\x{:02x}", letter);
  }
  return text;
}

template <class Number>
Result<> read_number(const Lines& lines, std::string_view what, std::string_view word, Number& number) {
  const char* last = word.data() + word.size();
  const auto [end, fault] = std::from_chars(&word.front(), last, number);
  if (fault == std::errc() && end == last && std::isfinite(number)) return {};
  const char* kind = std::is_integral_v<Number> ? "a whole number" : "a number";
  return lines.error(
      fmt::format("the {} \"{}\" is {}", what, shown(word),
                  fault == std::errc::result_out_of_range ? "too large" : fmt::format("not {}", kind)));
}

/// The words of the `type` line. Only the first is Moving AI's; the others keep a shape that Reeve writes.
const std::array<std::string, layouts + 3> type_words{"octile",
                                                      "diamond-odd-rows",
                                                      "diamond-even-rows",
                                                      "diamond-odd-columns",
                                                      "diamond-even-columns",
                                                      "hex-odd-rows",
                                                      "hex-even-rows",
                                                      "hex-odd-columns",
                                                      "hex-even-columns",
                                                      "four-moves",
                                                      "wrap-x",
                                                      "wrap-y"};
enum TypeWord : int { four_moves = layouts, wrap_x, wrap_y };

Result<> read_type(const Lines& lines, std::span<const std::string_view> words, Shape& shape) {
  for (const std::string_view word : words) {
    const auto which = static_cast<int>(std::ranges::find(type_words, word) - type_words.begin());
    if (which == count(type_words)) return lines.error(unknown_name("type", shown(word), type_words));
    if (which < four_moves) shape.layout = static_cast<Layout>(which);
    shape.diagonals &= which != four_moves;
    shape.wrap_x |= which == wrap_x;
    shape.wrap_y |= which == wrap_y;
  }
  return {};
}

Result<> read_side(const Lines& lines, std::span<const std::string_view> words, int& side) {
  if (words.size() != 2) return lines.error(fmt::format("expected \"{}\" and one number", words[0]));
  if (side != 0) return lines.error(fmt::format("the {} is given twice", words[0]));
  REEVE_TRY(read_number(lines, words[0], words[1], side));
  if (side >= 1 && side <= limits::map_side) return {};
  return lines.error(
      fmt::format("a {} of {} is outside the limit of 1 to {}", words[0], side, limits::map_side));
}

Result<Grid> read_header(Lines& lines) {
  Shape shape{.width = 0, .height = 0};
  for (bool first = true; lines.next(); first = false) {
    const auto words = lines.words();
    if (words[0] == "type") {
      REEVE_TRY(read_type(lines, std::span(words).subspan(1), shape));
    } else if (words[0] == "height" || words[0] == "width") {
      REEVE_TRY(read_side(lines, words, words[0] == "width" ? shape.width : shape.height));
    } else if (first) {
      return lines.error(
          "this is not a map that Reeve reads: it is not from Tiled or Freeciv, and a Moving AI map starts "
          "with \"type octile\"");
    } else if (words[0] != "map") {
      const std::array<std::string, 4> keys{"map", "type", "height", "width"};
      return lines.error(unknown_name("header line", shown(words[0]), keys));
    } else if (shape.width == 0 || shape.height == 0) {
      return lines.error(fmt::format("the header gives no {}", shape.width == 0 ? "width" : "height"));
    } else {
      const Result<Grid> grid = Grid::create(shape);
      return grid ? grid : lines.error(grid.error().cause);
    }
  }
  return lines.error(lines.number() == 0 ? "the file is empty" : "the file ends before the line \"map\"");
}

std::optional<Weight> weight_of(char letter) {
  if (letter == '.' || letter == 'G' || letter == 'S') return plain;
  if (letter == '@' || letter == 'O' || letter == 'T' || letter == 'W') return wall;
  if (letter >= '1' && letter <= '9') return static_cast<Weight>(letter - '0');
  return std::nullopt;
}

/// Reads rows by what their letters mean, with a legend laid over the usual ones.
struct Alphabet {
  std::array<std::optional<Weight>, 256> weights;
  std::array<std::uint16_t, 256> label_numbers{};
  std::array<bool, 256> seen{};
  std::vector<Label> labels{1};

  explicit Alphabet(const Legend& legend) {
    for (int letter = 0; letter < count(weights); ++letter) {
      LegendEntry meaning;
      for (const LegendEntry& entry : legend.entries) {
        if (contains(entry.letters, static_cast<char>(letter))) meaning.add(entry);
      }
      const std::optional<Weight> usual = weight_of(static_cast<char>(letter));
      weights[letter] = usual && !legend.conventions ? plain : usual;
      if (meaning.ignore || meaning.wall == false) weights[letter] = plain;
      if (meaning.cost > 0) weights[letter] = meaning.cost;
      if (meaning.wall == true) weights[letter] = wall;
      if (meaning.label.names.empty()) continue;
      weights[letter] = weights[letter].value_or(plain);
      label_numbers[letter] = static_cast<std::uint16_t>(labels.size());
      labels.push_back(meaning.label);
    }
  }

  Result<> read_row(const Lines& lines, int width, int y, Layer<std::uint8_t>& letters) {
    const std::string_view row = lines.text();
    for (int x = 0; x < std::min(width, count(row)); ++x) {
      const auto letter = static_cast<std::uint8_t>(row[x]);
      if (!weights[letter]) {
        return lines.error(fmt::format("unknown tile \"{}\" at {},{}; the tiles are . G S @ O T W and 1 to 9",
                                       shown(row.substr(x, 1)), x, y));
      }
      letters[{x, y}] = letter;
      seen[letter] = true;
    }
    if (count(row) == width) return {};
    return lines.error(fmt::format("this row has {} tiles, but the width is {}", row.size(), width));
  }

  [[nodiscard]] DrawnMap spell(const Grid& grid, const Layer<std::uint8_t>& letters) const {
    Layer<Weight> ground(grid);
    std::ranges::transform(letters, ground.begin(), [&](int letter) { return *weights[letter]; });
    DrawnMap map{{grid, {}, ground}, labels};
    if (count(labels) > 1) {
      std::ranges::transform(letters, map.strata.emplace_back(grid).begin(),
                             [&](int letter) { return label_numbers[letter]; });
    }
    if (contains(ground, wall)) map.conventions = {"Moving AI's letters"};
    return map;
  }
};

Result<MapQuery> read_query(const Lines& lines, const Grid& grid) {
  const auto words = lines.words();
  if (words.size() < 9) {
    return lines.error(fmt::format(
        "expected 9 columns (bucket, map, width, height, start x, start y, goal x, goal y, length), found {}",
        words.size()));
  }
  // Counted from the end, because the name of the map may hold spaces.
  const auto columns = std::span(words).last(7);
  constexpr std::array names{"width", "height", "start x", "start y", "goal x", "goal y"};
  std::array<int, 6> numbers{};
  for (int i = 0; i < count(names); ++i) REEVE_TRY(read_number(lines, names[i], columns[i], numbers[i]));
  MapQuery query{{numbers[2], numbers[3]}, {numbers[4], numbers[5]}, 0, lines.number()};
  REEVE_TRY(read_number(lines, "length", columns[6], query.length));
  if (numbers[0] != grid.width() || numbers[1] != grid.height()) {
    return lines.error(fmt::format("this query is for a map of {}x{}, but the map is {}x{}", numbers[0],
                                   numbers[1], grid.width(), grid.height()));
  }
  for (const auto& [what, tile] : {std::pair("start", query.start), std::pair("goal", query.goal)}) {
    if (grid.contains(tile)) continue;
    return lines.error(fmt::format("the {} {},{} is off the map, which is {}x{}", what, tile.x, tile.y,
                                   grid.width(), grid.height()));
  }
  return query;
}

}  // namespace

Result<DrawnMap> parse_map(std::string_view text, Legend& legend) {
  Lines lines(text);
  const Result<Grid> grid = read_header(lines);
  REEVE_TRY(grid);
  Alphabet alphabet(legend);
  Layer<std::uint8_t> letters(*grid);
  for (int y = 0; y < grid->height(); ++y) {
    if (!lines.next()) {
      return lines.error(fmt::format("the map ends after {} rows, but the height is {}", y, grid->height()));
    }
    REEVE_TRY(alphabet.read_row(lines, grid->width(), y, letters));
  }
  if (lines.next())
    return lines.error(fmt::format("there are more rows than the height, {}", grid->height()));
  for (LegendEntry& entry : legend.entries)
    entry.used =
        std::ranges::any_of(entry.letters, [&](unsigned char letter) { return alphabet.seen[letter]; });
  return alphabet.spell(*grid, letters);
}

Result<std::vector<MapQuery>> parse_queries(std::string_view text, const Grid& grid) {
  Lines lines(text);
  if (!lines.next() || lines.words()[0] != "version") {
    return lines.error("this is not a Moving AI scenario, which starts with \"version 1\"");
  }
  std::vector<MapQuery> queries;
  while (lines.next()) {
    const Result<MapQuery> query = read_query(lines, grid);
    REEVE_TRY(query);
    queries.push_back(*query);
  }
  return queries;
}

Result<std::string> format_map(const CostMap& map) {
  const Shape& shape = map.grid().shape();
  std::string text = "type " + type_words[static_cast<int>(shape.layout)];
  if (map.grid().directions() == 4) text += " " + type_words[four_moves];
  if (shape.wrap_x) text += " " + type_words[wrap_x];
  if (shape.wrap_y) text += " " + type_words[wrap_y];
  text += fmt::format("\nheight {}\nwidth {}\nmap\n", shape.height, shape.width);
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      const int weight = map.weight({x, y});
      if (weight > 9)
        return Error{fmt::format("the tile {},{} costs {}; a .map holds 9 at most", x, y, weight)};
      text += "@.23456789"[weight];
    }
    text += '\n';
  }
  return text;
}

}  // namespace reeve::moving_ai
