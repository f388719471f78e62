// Tiled's formats, in and out, and what Tiled itself makes of the same files.
#include <fstream>

#include <nlohmann/json.hpp>
#include <zlib.h>

#include "io/tiled/layer_data.hpp"
#include "io/tiled/model.hpp"
#include "reeve/io/files.hpp"
#include "tiled_text.hpp"

#define REQUIRE_TILED() \
  if (std::system("command -v tiled >/dev/null") != 0) GTEST_SKIP() << "Tiled is not installed"

namespace reeve::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class TiledFiles : public MapFiles {
 protected:
  /// `write_file` has every method but zlib.
  std::string packed(const std::string& bytes, const std::string& method) {
    if (method.empty()) return bytes;
    if (method == "zlib") {
      uLongf size = compressBound(bytes.size());
      std::string out(size, '\0');
      compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
               bytes.size());
      return out.substr(0, size);
    }
    const std::string name = method == "gzip" ? "data.gz" : "data.zst";
    EXPECT_TRUE(write_file(scratch.path(name), bytes));
    return scratch.read(name);
  }
  std::string coded_map(const std::string& bytes, const std::string& method) {
    return tmx(3, 1,
               "<layer name='Collision'><data encoding='base64' compression='" + method + "'>\n " +
                   tiled::to_base64(bytes) + "\n</data></layer>");
  }
  static std::string tmj(const std::string& rest) {
    return R"({"width":3,"height":1,"tilewidth":16,"tileheight":16,)" + rest + "}";
  }

  const std::string three_tiles{"\0\0\0\0\1\0\0\xf0\0\0\0\0", 12};
};

TEST_F(TiledFiles, EveryEncodingGivesTheSameTiles) {
  const std::string layer = R"("layers":[{"type":"tilelayer","name":"Collision",)";
  std::vector<std::string> maps{
      tmx(3, 1,
          "<layer name='Collision'><data><tile/><tile gid='4026531841'/><tile gid='0'/></data></layer>"),
      tmx(3, 1,
          "<layer name='Collision'><data encoding='csv'>\r\n0, 4026531841,\r\n\r\n2147483648 "
          "\r\n</data></layer>"),
      tmx(3, 1, "<layer name='Collision'><data encoding='base64'>AAAAAAEAAPAAAAAA</data></layer>"),
      tmj(layer + R"("data":[0,4026531841,0]}])"),
      tmj(R"("infinite":true,)" + layer + R"("chunks":[{"x":-16,"y":5,"width":3,"height":1,"data":[0,1,0]}]},
             {"type":"tilelayer","chunks":[{"x":-16,"y":5,"width":3,"height":1,"data":[1,1,1]}]},{"type":"tilelayer","chunks":[]}])")};
  for (const std::string method : {"", "zlib", "gzip", "zstd"}) {
    const std::string bytes = packed(three_tiles, method);
    maps.push_back(coded_map(bytes, method));
    maps.push_back(tmj(layer + R"("encoding":"base64","compression":")" + method + R"(","data":")" +
                       tiled::to_base64(bytes) + "\"}]"));
  }
  for (const std::string& map : maps) EXPECT_THAT(walls(map), ElementsAre(".#.")) << map;
}

TEST_F(TiledFiles, DataOfTheWrongLengthIsRefusedWithoutUnpackingIt) {
  for (const std::string method : {"zlib", "gzip", "zstd"}) {
    EXPECT_THAT(refusal(coded_map(packed(std::string(1 << 20, '\0'), method), method)),
                HasSubstr("a.tmx:2: the data holds more than the 3 tiles"));
    EXPECT_THAT(refusal(coded_map(packed(three_tiles.substr(4), method), method)),
                HasSubstr("holds 2 tiles, but its size needs 3"));
    const std::string whole = packed(three_tiles, method);
    EXPECT_THAT(refusal(coded_map(whole.substr(0, whole.size() - 2), method)), HasSubstr("damaged"));
  }
}

TEST_F(TiledFiles, AMistakeNamesTheFileTheLineAndTheCause) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {tmx(1, 1, "<layer>\n"), "a.tmx:3: bad XML"},
           {"{\n\"width\": 3,\n]", "a.tmx:3: bad JSON: unexpected ']'"},
           {tileset(), "a.tmx:1: this is not a Tiled map, but \"tileset\""},
           {"{\"name\": 1}", "this is not a Tiled map"},
           {tmx(1, 1, "", "orientation='hexagon'"), "did you mean \"hexagonal\"?"},
           {tmx(1, 1, "", "tilewidth='0' tileheight='1'"), "\"tilewidth\" is 0"},
           {tmx(1, 1, objects("<object x='1,5'/>")), "a.tmx:2: \"x\" needs a number, not \"1,5\""},
           {tmx(1, 1, objects("<object x='nan'/>")), "needs a number"},
           {tmx(2, 1, "<layer><data encoding='csv'>1,x</data></layer>"), "tile 2 is \"x\""},
           {tmx(1, 1, "<layer><data encoding='base64'>A*</data></layer>"), "not base64"},
           {tmx(1, 1, "<layer><data encoding='base64' compression='lz4'>AA</data></layer>"),
            "unknown compression \"lz4\""},
           {tmx(1, 1, "<tileset firstgid='1' source='lost.tsx'/>"),
            "a.tmx:2: the tileset \"lost.tsx\" cannot be read"},
           {tmx(1, 1, "<tileset firstgid='1' source='.'/>"), "is not a file"},
           {tmj("\"layers\":[\n\n{\"data\":[1]}]"), "a.tmx:3: the data holds 1 tiles"}}) {
    EXPECT_THAT(refusal(text), HasSubstr(cause));
  }
}

TEST_F(TiledFiles, TilesetsAndTemplatesAreFoundFromTheFileThatNamesThem) {
  fs::create_directory(scratch.path("décor & co"));
  scratch.write(
      "décor & co/rocks.tsj",
      R"({"type":"tileset","tiles":[{"id":1,"properties":[{"name":"physics","type":"class","value":{"collides":true}}]}]})");
  scratch.write("décor & co/rock.tx",
                "<template><tileset firstgid='7' source='rocks.tsj'/><object gid='8' width='16' "
                "height='16'/></template>");
  scratch.write(
      "fence.tj",
      R"({"type":"template","object":{"type":"collision","polyline":[{"x":0,"y":0},{"x":0,"y":16}]}})");
  const DrawnMap map = load(tmx(
      7, 1,
      tileset() + "<tileset firstgid='3' source='décor &amp; co/rocks.tsj'/>" + tile_layer("a", {"234...."}) +
          objects("<object template='décor &amp; co\\rock.tx' x='48' y='16' width='32'/>"
                  "<object template='décor &amp; co/rock.tx' x='80' y='16'>" +
                  properties({{"collides", "false"}}) + "</object><object template='fence.tj' x='96'/>")));
  EXPECT_THAT(drawing_of(map.costs), ElementsAre("..###.."));
  EXPECT_THAT(barred(map.costs), ElementsAre("5,0|6,0"));
}

TEST_F(TiledFiles, JsonFromOldReleasesKeepsItsProperties) {
  EXPECT_THAT(walls(tmj(R"("layers":[{"type":"tilelayer","data":[1,2,3],"properties":{"cost":2}}],
                           "tilesets":[{"firstgid":1,"tileproperties":{"0":{"collides":true}},"tiles":{"2":{"type":"wall"}}}])")),
              ElementsAre("#2#"));
}

CostMap random_fenced_map(Random& random) {
  const Grid grid = random_grid(random, 9);
  CostMap map(grid, {.corners = Corners(random.below(3)), .diagonals_cost_more = random.chance(50)});
  for (int i = 0; i < grid.size(); ++i)
    map.set_weight(grid.tile(i), random.chance(70) ? plain : Weight(random.below(4) * 85));
  for (int i = 0; i < grid.size() && std::min(grid.width(), grid.height()) > 2; ++i) {
    const Tile from = grid.tile(i);
    const int direction = random.below(grid.is_hex() ? 6 : 4);
    const std::optional<Tile> to = grid.step(from, direction);
    if (to && map.walkable(from) && map.walkable(*to) && std::abs(to->x - from.x) < 2 &&
        std::abs(to->y - from.y) < 2)
      map.set_edge(from, direction, impassable, random.chance(50) ? Travel::one_way : Travel::both_ways);
  }
  return map;
}

void expect_same_steps(const CostMap& found, const CostMap& wanted) {
  const Grid& grid = wanted.grid();
  ASSERT_EQ(drawing_of(found), drawing_of(wanted));
  ASSERT_EQ(barred(found), barred(wanted));
  ASSERT_EQ(found.grid().directions(), grid.directions());
  for (int i = 0; i < grid.size() * grid.directions(); ++i)
    ASSERT_EQ(found.step_cost(grid.tile(i % grid.size()), i / grid.size()),
              wanted.step_cost(grid.tile(i % grid.size()), i / grid.size()));
}

TEST_F(TiledFiles, EveryStepOfAWrittenMapCostsTheSameWhenItIsRead) {
  Random random{1};
  for (int i = 0; i < 60; ++i) {
    const CostMap map = random_fenced_map(random);
    ASSERT_TRUE(write_map(scratch.path("b.tmx"), map));
    expect_same_steps(*read_map(scratch.path("b.tmx")), map);
  }
}

TEST_F(TiledFiles, AMovingAiMapSaysThatItLosesThinWalls) {
  const DrawnMap map =
      load(tmx(2, 1, objects("<object type='collision-line' x='16'><polyline points='0,0 0,16'/></object>")));
  EXPECT_THAT(*write_drawn_map(scratch.path("b.map"), map),
              ElementsAre(HasSubstr("cannot hold 1 of the thin walls")));
  EXPECT_EQ(scratch.read("b.map"), "type octile\nheight 1\nwidth 2\nmap\n..\n");
}

/// Tiled writes every layer in the encoding of the last one that it read, so a copy gets one more, in CSV.
json exported_by_tiled(const fs::path& path) {
  std::string text = *read_file(path);
  if (path.extension() == ".tmx") {
    text.insert(text.rfind("</map>"), tile_layer("last", {"."}));
  } else {
    json map = json::parse(text);
    map["layers"].push_back(
        {{"type", "tilelayer"}, {"name", "last"}, {"width", 1}, {"height", 1}, {"data", {0}}});
    text = map.dump();
  }
  const std::string copy = path.string() + path.extension().string();
  std::ofstream(copy) << text;
  const std::string command =
      "QT_QPA_PLATFORM=offscreen tiled --embed-tilesets --detach-templates --export-map json '" + copy +
      "' '" + copy + ".json' 2>/dev/null";
  EXPECT_EQ(std::system(command.c_str()), 0);
  json map = json::parse(std::ifstream(copy + ".json"));
  map["layers"].erase(map["layers"].size() - 1);
  return map;
}

/// What is on each layer, as lines of text. Tiled numbers the tiles afresh, so they go by tileset.
struct Inventory {
  std::vector<std::string> lines;

  static std::string tile_name(const std::string& tileset, std::uint32_t id, std::uint32_t flips) {
    return tileset + ' ' + std::to_string(id) + ' ' + std::to_string(flips);
  }

  void add(const auto&... parts) {
    std::ostringstream line;
    ((line << parts << ' '), ...);
    lines.push_back(line.str());
  }

  explicit Inventory(const tiled::Map& map) {
    // Tiled's export drops a tile whose tileset only a template names.
    const auto tile = [&](tiled::Cell cell) {
      const auto is_its = [&](const auto& entry) { return entry.second == cell.tileset; };
      return std::ranges::any_of(map.tilesets.by_first, is_its)
                 ? tile_name(cell.tileset->name, cell.id, cell.flips)
                 : "";
    };
    for (const tiled::MapLayer& layer : map.layers) {
      for (const tiled::Chunk& chunk : layer.chunks) {
        for (int i = 0; i < std::ssize(chunk.ids); ++i) {
          if (chunk.ids[i] != 0) add(layer.name, chunk.tile(i), tile(map.tilesets.cell(chunk.ids[i])));
        }
      }
      for (const tiled::Object& one : layer.objects)
        add(layer.name, one.name, one.kind, one.at.x, one.at.y, one.size.x, one.size.y, one.rotation,
            one.points.size(), tile(one.cell));
    }
  }

  explicit Inventory(const json& map) { add_layers(map, map["layers"]); }

  void add_layers(const json& map, const json& layers) {
    std::map<std::uint32_t, std::string, std::greater<>> sets;
    for (const json& set : map["tilesets"]) sets[set["firstgid"]] = set["name"];
    const auto tile = [&](std::uint32_t id) {
      const auto set = sets.lower_bound(id % (1 << 28));
      return set != sets.end() ? tile_name(set->second, id % (1 << 28) - set->first, id >> 28 << 28) : "";
    };
    for (const json& layer : layers) {
      const std::string name = layer["name"];
      for (const json& chunk :
           layer.contains("data") ? json::array({layer}) : layer.value("chunks", json::array())) {
        const int width = chunk["width"];
        for (int i = 0; i < std::ssize(chunk["data"]); ++i) {
          if (chunk["data"][i] != 0)
            add(name, Tile{chunk.value("x", 0) + i % width, chunk.value("y", 0) + i / width},
                tile(chunk["data"][i]));
        }
      }
      for (const json& one : layer.value("objects", json::array())) {
        add(name, one.value("name", ""), one.value("type", one.value("class", "")), one.value("x", 0.0),
            one.value("y", 0.0), one.value("width", 0.0), one.value("height", 0.0),
            one.value("rotation", 0.0), one.value("polygon", one.value("polyline", json::array())).size(),
            tile(one.value("gid", 0U)));
      }
      add_layers(map, layer.value("layers", json::array()));
    }
  }
};

/// Tile by tile and object by object; and its walls, which also depend on the tilesets that Tiled has read.
void expect_tiled_agrees(const fs::path& path) {
  SCOPED_TRACE(path);
  const json theirs = exported_by_tiled(path);
  std::vector<std::string> wanted = Inventory(theirs).lines;
  std::vector<std::string> found = Inventory(tiled::decode(path, *read_file(path))).lines;
  std::ranges::sort(wanted);
  std::ranges::sort(found);
  EXPECT_FALSE(wanted.empty());
  ASSERT_EQ(found.size(), wanted.size());
  for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], wanted[i]);
  std::ofstream(path.string() + ".json") << theirs;
  expect_same_steps(*read_map(path), *read_map(path.string() + ".json"));
}

TEST_F(TiledFiles, TiledOpensWhatReeveWrites) {
  REQUIRE_TILED();
  Random random{2};
  for (int i = 0; i < 6; ++i) {
    ASSERT_TRUE(write_map(scratch.path("b.tmx"), random_fenced_map(random)));
    expect_tiled_agrees(scratch.path("b.tmx"));
  }
}

using LongTiledFiles = TiledFiles;

TEST_F(LongTiledFiles, EveryPublicMapIsDecodedAsTiledDoesAndSurvivesBeingWritten) {
  REQUIRE_DATA();
  REQUIRE_TILED();
  std::vector<fs::path> maps;
  for (const auto& entry : fs::recursive_directory_iterator(data_folder() / "tiled")) {
    const fs::path copy = scratch.path(fs::relative(entry, data_folder() / "tiled"));
    entry.is_directory() ? fs::create_directory(copy) : fs::copy_file(entry, copy);
    if (copy.extension() == ".tmx" || copy.extension() == ".tmj") maps.push_back(copy);
  }
  EXPECT_GE(maps.size(), 12);
  for (const fs::path& path : maps) {
    expect_tiled_agrees(path);
    const DrawnMap map = *read_drawn_map(path, {});
    ASSERT_TRUE(write_drawn_map(scratch.path("b.tmx"), map));
    expect_same_steps(*read_map(scratch.path("b.tmx")), map.costs);
  }
}

}  // namespace
}  // namespace reeve::test
