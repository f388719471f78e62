// Small Tiled maps, drawn as text.
#pragma once

#include "io/drawn_map.hpp"
#include "support/support.hpp"

namespace reeve::test {

/// A layer in which a digit is a tile's global id, and anything else is empty.
inline std::string tile_layer(const std::string& name, const Drawing& rows, const std::string& more = "",
                              std::uint32_t flips = 0) {
  std::string ids;
  for (const std::string& row : rows) {
    for (const char letter : row)
      ids += std::to_string(std::isdigit(letter) != 0 ? (letter - '0') | flips : 0) + ",";
  }
  ids.pop_back();
  return "<layer name='" + name + "' width='" + std::to_string(rows[0].size()) + "' height='" +
         std::to_string(rows.size()) + "' " + more + "><data encoding='csv'>" + ids + "</data></layer>\n";
}

/// With tiles of 16 pixels, unless `kind` says otherwise. The body starts on line 2.
inline std::string tmx(int width, int height, const std::string& body,
                       const std::string& kind = "orientation='orthogonal'") {
  const bool sized = kind.find("tilewidth") != std::string::npos;
  return "<map " + kind + (sized ? "" : " tilewidth='16' tileheight='16'") + " width='" +
         std::to_string(width) + "' height='" + std::to_string(height) + "'>\n" + body + "</map>\n";
}

inline std::string tileset(const std::string& tiles = "") {
  return "<tileset firstgid='1' name='Set' tilewidth='16' tileheight='16'>" + tiles + "</tileset>\n";
}

inline std::string objects(const std::string& list, const std::string& name = "Things") {
  return "<objectgroup name='" + name + "'>" + list + "</objectgroup>\n";
}

inline std::string properties(const std::vector<std::pair<std::string, std::string>>& values) {
  std::string text = "<properties>";
  for (const auto& [name, value] : values) text += "<property name='" + name + "' value='" + value + "'/>";
  return text + "</properties>";
}

/// As `drawn_map` takes it.
inline Drawing drawing_of(const CostMap& map) {
  Drawing rows(map.grid().height());
  for (int tile = 0; tile < map.grid().size(); ++tile)
    rows[map.grid().tile(tile).y] += "#.23456789+"[std::min<int>(map.weights()[tile], 10)];
  return rows;
}

/// "x,y|x,y" for a thin wall, and "x,y>x,y" for a step that is barred one way.
inline std::vector<std::string> barred(const CostMap& map) {
  std::vector<std::string> steps;
  for (const auto [from, to, one_way] : barred_steps(map))
    steps.push_back((std::ostringstream() << from << (one_way ? '>' : '|') << to).str());
  return steps;
}

class MapFiles : public testing::Test {
 protected:
  Result<DrawnMap> attempt(const std::string& text, const std::string& legend = "") {
    const std::string legend_file =
        legend.empty() ? "" : scratch.write("legend.toml", "format = 1\n" + legend);
    return read_drawn_map(scratch.write("a.tmx", text), {.legend = legend_file});
  }
  DrawnMap load(const std::string& text, const std::string& legend = "") {
    Result<DrawnMap> map = attempt(text, legend);
    if (!map) throw std::runtime_error(map.error().message());
    return *std::move(map);
  }
  Drawing walls(const std::string& text, const std::string& legend = "") {
    return drawing_of(load(text, legend).costs);
  }
  std::string refusal(const std::string& text, const std::string& legend = "") {
    const Result<DrawnMap> map = attempt(text, legend);
    return map ? "no refusal" : map.error().message();
  }

  Scratch scratch;
};

}  // namespace reeve::test
