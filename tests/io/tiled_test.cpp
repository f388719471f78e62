// What Reeve makes of a Tiled map: its shape, its walls, and its land, cities and units.
#include <set>

#include "io/tiled/frame.hpp"
#include "reeve/io/games.hpp"
#include "reeve/text/game.hpp"
#include "tiled_text.hpp"

namespace reeve::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

using TiledWalls = MapFiles;
using TiledShapes = MapFiles;
using Legends = MapFiles;

TEST_F(TiledWalls, ALayerOfCollisionsBlocksEvenIfHiddenOrInAGroup) {
  const std::string ground = tileset() + tile_layer("Walls", {"111"});
  for (const char* name : {"Collision", "collisions", "Tree colliders"}) {
    const DrawnMap map = load(tmx(3, 1, ground + tile_layer(name, {".1."}, "visible='0'")));
    EXPECT_THAT(drawing_of(map.costs), ElementsAre(".#."));
    EXPECT_THAT(map.conventions, ElementsAre("the layer \"" + std::string(name) + "\""));
    EXPECT_THAT(map.notes, IsEmpty());
  }
  EXPECT_THAT(walls(tmx(3, 1, "<group name='Collision'>" + tile_layer("Trees", {"1.."}) + "</group>")),
              ElementsAre("#.."));
  EXPECT_THAT(walls(tmx(3, 1, tile_layer("No collision", {"1.."}))), ElementsAre("..."));
}

TEST_F(TiledWalls, PropertiesAndClassesBlockOrCost) {
  const std::string tiles = tileset(
      "<tile id='0'>" + properties({{"collides", "true"}}) + "</tile><tile id='1'>" +
      properties({{"collides", "false"}}) + "</tile><tile id='2'>" + properties({{"Walkable", "false"}}) +
      "</tile><tile id='3' class='Wall'/><tile id='4'>" + properties({{"cost", "7"}}) +
      "</tile><tile id='5'>" + properties({{"cost", "300"}}) + "</tile>");
  const DrawnMap map =
      load(tmx(6, 1, tiles + tile_layer("Low", {"123456"}) + tile_layer("High", {"2...2."})));
  EXPECT_THAT(drawing_of(map.costs), ElementsAre("#.##7."));
  EXPECT_THAT(map.conventions, Contains("the property \"collides\""));
  EXPECT_THAT(map.notes, ElementsAre(HasSubstr("a cost of \"300\" is left out")));
}

TEST_F(TiledWalls, AnObjectBlocksTheTilesWhoseCentresItCovers) {
  EXPECT_THAT(
      walls(tmx(9, 4,
                objects("<object type='collision' x='1' y='-5' width='30' height='22'/>"
                        "<object type='collision' x='64' y='0' width='48' height='16' rotation='90'/>"
                        "<object class='collision' x='0' y='32'><polygon points='0,0 0,32 34,32'/></object>"
                        "<object type='collision' x='130' y='2' width='3' height='3'/>"
                        "<object type='door' x='64' y='0' width='16' height='16'/>") +
                    objects("<object x='64' y='0' width='64' height='64'><ellipse/></object>"
                            "<object type='event' x='128' y='48' width='16' height='16'/>",
                            "Collisions"))),
      ElementsAre("##.#.##.#",  //
                  "...#####.",  //
                  "#..#####.",  //
                  "##...##.."));
}

TEST_F(TiledWalls, ALineOrAThinShapeBarsTheStepsAcrossIt) {
  const DrawnMap map = load(
      tmx(3, 3,
          objects("<object type='collision-line' x='16' y='0'><polyline points='0,0 0,16.2 -16,16'/></object>"
                  "<object type='collision' x='31' y='16' width='2' height='32'/>")));
  EXPECT_THAT(drawing_of(map.costs), ElementsAre("...", "...", "..."));
  EXPECT_THAT(barred(map.costs), UnorderedElementsAre("0,0|1,0", "0,0|0,1", "1,1|2,1", "1,2|2,2"));
  EXPECT_EQ(map.costs.regions(), 2);
  EXPECT_EQ(barred(*read_map(scratch.path("a.tmx"), {.moves = Moves::four})), barred(map.costs));
}

TEST_F(TiledWalls, ALedgeIsCrossedOneWayAndTurnsWithItsTile) {
  const std::string tiles =
      tileset("<tile id='0'>" + properties({{"enter_from", "up"}, {"exit_from", "down"}}) +
              "</tile><tile id='1'>" + properties({{"enter_from", ""}}) + "</tile><tile id='2'>" +
              properties({{"exit_from", "down"}}) + "</tile>");
  const auto column = [&](const char* tile, std::uint32_t flips) {
    return barred(load(tmx(1, 3, tiles + tile_layer("a", {".", tile, "."}, "", flips))).costs);
  };
  EXPECT_THAT(column("1", 0), ElementsAre("0,1>0,0", "0,2>0,1"));
  EXPECT_THAT(column("3", tiled::flip_across), ElementsAre("0,1>0,0", "0,2>0,1"));
  EXPECT_THAT(column("1", tiled::flip_down), ElementsAre("0,0>0,1", "0,1>0,2"));
  EXPECT_THAT(column("1", tiled::flip_diagonal), ElementsAre("0,0|0,1", "0,1|0,2"));
  EXPECT_THAT(walls(tmx(2, 1, tiles + tile_layer("a", {"2."}))), ElementsAre("#."));
  const std::string gate = "<object type='collision' width='16' height='16'>" +
                           properties({{"enter_from", "right"}}) + "</object>";
  EXPECT_THAT(walls(tmx(2, 1, tiles + tile_layer("a", {"2."}) + objects(gate))), ElementsAre(".."));
}

TEST_F(TiledWalls, ATilesShapesFollowItsSizeAndItsFlips) {
  const std::string tiles = tileset(
      "<tile id='0'><objectgroup><object x='1' y='1' width='3' height='3'/></objectgroup></tile>"
      "<tile id='1'><image width='48' height='32'/><objectgroup><object x='0' y='16' width='16' "
      "height='16'/></objectgroup></tile>"
      "<tile id='2'><objectgroup><object><polyline points='0,0 0,16'/></object></objectgroup></tile>");
  const auto tree = [&](std::uint32_t flips) {
    return walls(tmx(3, 3, tiles + tile_layer("a", {"...", "...", "2.."}, "", flips)));
  };
  EXPECT_THAT(walls(tmx(2, 1, tiles + tile_layer("a", {"1."}))), ElementsAre("#."));
  EXPECT_THAT(tree(0), ElementsAre("...", "...", "#.."));
  EXPECT_THAT(tree(tiled::flip_across), ElementsAre("...", "...", "..#"));
  EXPECT_THAT(tree(tiled::flip_down), ElementsAre("...", "#..", "..."));
  EXPECT_THAT(tree(tiled::flip_diagonal), ElementsAre(".#.", "...", "..."));
  EXPECT_THAT(tree(tiled::flip_diagonal | tiled::flip_across), ElementsAre("#..", "...", "..."));
  EXPECT_THAT(barred(load(tmx(3, 1, tiles + tile_layer("a", {".3."}, "", tiled::flip_across))).costs),
              ElementsAre("1,0|2,0"));
  EXPECT_THAT(walls(tmx(3, 2, tiles + objects("<object gid='2' x='16' y='32' width='96' height='32'/>"))),
              ElementsAre("...", ".##"));
}

const std::string shore = tileset(
    "<wangsets><wangset><wangcolor name='Grass'/><wangcolor name='Deep Water'/>"
    "<wangtile tileid='0' wangid='0,1,0,1,0,1,0,2'/><wangtile tileid='1' wangid='0,1,0,1,0,2,0,2'/>"
    "<wangtile tileid='2' wangid='0,2,0,2,0,2,0,2'/><wangtile tileid='3' "
    "wangid='0,0,0,0,0,0,0,2'/></wangset></wangsets>");

TEST_F(TiledWalls, WaterBlocksOnlyWhereTheMapMarksNoWallsOfItsOwn) {
  const std::string layers = shore + tile_layer("a", {"12343"}) + tile_layer("b", {"....1"});
  EXPECT_THAT(walls(tmx(5, 1, layers)), ElementsAre(".##.."));
  EXPECT_THAT(load(tmx(5, 1, layers)).conventions, ElementsAre("the terrain \"Deep Water\""));
  EXPECT_THAT(walls(tmx(5, 1, layers + tile_layer("Collision", {"1...."}))), ElementsAre("#...."));
}

TEST_F(TiledWalls, TheTerrainsOfOlderReleasesCountToo) {
  const std::string terrains =
      "<terraintypes><terrain name='Sand'/><terrain name='Water'/></terraintypes>"
      "<tile id='0' terrain='0,0,,1'/><tile id='1' terrain='1,1,1,'/>";
  const std::string corners =
      "<wangsets><wangset><wangcornercolor name='Sand'/><wangcornercolor name='Water'/>"
      "<wangtile tileid='0' wangid='0x10101020'/><wangtile tileid='1' "
      "wangid='0x20202010'/></wangset></wangsets>";
  for (const std::string& tiles : {terrains, corners})
    EXPECT_THAT(walls(tmx(2, 1, tileset(tiles) + tile_layer("a", {"12"}))), ElementsAre(".#"));
}

TEST_F(TiledWalls, TheCommandNamesTheConventionOrSaysThatItFoundNone) {
  const std::string bare = scratch.write("bare.tmx", tmx(2, 1, tileset() + tile_layer("Trees", {"1."})));
  EXPECT_THAT(run_reeve({"map", bare}).out, HasSubstr("found no walls"));
  EXPECT_THAT(run_reeve({"path", bare, "0,0", "1,0"}).err, HasSubstr("found no walls"));
  const std::string legend = scratch.write("l.toml", "format = 1\n[[entry]]\nlayer = 'trees'\nwall = true");
  EXPECT_THAT(run_reeve({"map", bare, "--legend", legend}).out, HasSubstr("walls     the legend"));
  EXPECT_EQ(run_reeve({"path", bare, "0,0", "1,0", "--legend", legend}).status, 1);
}

TEST_F(TiledWalls, AThinWallIsDrawnAndUnitsGoRoundIt) {
  const auto picture = [&](const std::string& body) {
    run_reeve({"map", scratch.write("a.tmx", tmx(2, 3, body)), "--image", scratch.path("a.svg")});
    return scratch.read("a.svg");
  };
  const std::string bare = picture("");
  EXPECT_NE(picture(objects("<object type='collision-line' x='16'><polyline points='0,0 0,32'/></object>")),
            bare);
  EXPECT_THAT(run_reeve({"scout", scratch.path("a.tmx"), "0,0", "1,0", "--json"}).out,
              HasSubstr("[0,2],[1,2]"));
  const std::string trips = scratch.write("a.scen", "version 1\n0 a.tmx 2 3 0 0 1 0 5");
  EXPECT_THAT(run_reeve({"move", scratch.path("a.tmx"), "--scen", trips, "--json"}).out,
              HasSubstr("\"makespan\":5"));
}

TEST_F(TiledShapes, OffsetsOfLayersAndGroupsAddUp) {
  const std::string layers = tile_layer("Collision", {"1...", "...."}, "offsetx='18'") +
                             objects("<object type='collision' x='-16' width='16' height='16'/>");
  EXPECT_THAT(walls(tmx(4, 2, "<group offsetx='16'><group offsety='16'>" + layers + "</group></group>")),
              ElementsAre("....", "#.#."));
}

TEST_F(TiledShapes, AnIsometricMapMeasuresObjectsAlongItsAxes) {
  const std::string kind = "orientation='isometric' tilewidth='64' tileheight='32'";
  EXPECT_THAT(
      walls(tmx(3, 2, objects("<object type='collision' x='32' y='32' width='64' height='32'/>"), kind)),
      ElementsAre("...", ".##"));
  EXPECT_THAT(walls(tmx(3, 2, tile_layer("Collision", {"1..", "..."}, "offsetx='32' offsety='16'"), kind)),
              ElementsAre(".#.", "..."));
  const std::string block =
      "<tileset firstgid='1' tilewidth='64' tileheight='96'><grid orientation='isometric' width='64' "
      "height='32'/>"
      "<tile id='0'><objectgroup><object x='-32' width='64' height='32'/></objectgroup></tile></tileset>";
  EXPECT_THAT(walls(tmx(3, 2, block + tile_layer("a", {"...", "..1"}), kind)), ElementsAre("...", ".##"));
  EXPECT_THAT(walls(tmx(3, 2, block + objects("<object gid='1' x='64' y='32'/>"), kind)),
              ElementsAre("##.", "..."));
}

/// An infinite map of five tiles by five, from the tile `first`,`first`.
std::string staggered_map(const std::string& orientation, bool columns, bool even, int first) {
  std::string ids = "1";
  for (int i = 1; i < 25; ++i) ids += ",1";
  const std::string at = "'" + std::to_string(first) + "'";
  return tmx(9, 9,
             "<layer><data encoding='csv'><chunk x=" + at + " y=" + at + " width='5' height='5'>" + ids +
                 "</chunk></data></layer>",
             "infinite='1' hexsidelength='8' orientation='" + orientation + "' staggeraxis='" +
                 (columns ? "x" : "y") + "' staggerindex='" + (even ? "even" : "odd") + "'");
}

/// By Tiled's manual, not by Reeve's geometry.
std::set<Tile> touching(Tile tile, bool hex, bool columns, bool even) {
  const int shift = ((columns ? tile.x : tile.y) % 2 == 0) == even ? 1 : 0;
  std::set<Tile> tiles;
  const auto add = [&](int along, int across) {
    tiles.insert(columns ? Tile{tile.x + across, tile.y + along} : Tile{tile.x + along, tile.y + across});
  };
  for (const int side : {-1, 1}) {
    add(shift - 1, side);
    add(shift, side);
    add(side, 0);
    if (!hex) add(0, 2 * side);
  }
  return tiles;
}

TEST_F(TiledShapes, StaggeredTilesHaveTheirNeighboursOnBothAxesOddAndEven) {
  for (int variant = 0; variant < 24; ++variant) {
    const bool hex = has(variant, 0);
    const bool columns = has(variant, 1);
    const bool even = has(variant, 2);
    const int first = -3 * (variant / 8);
    SCOPED_TRACE(variant);
    const tiled::Map map =
        tiled::decode("", staggered_map(hex ? "hexagonal" : "staggered", columns, even, first));
    const tiled::Frame frame(map);
    const Tile middle{first + 2, first + 2};
    std::set<Tile> wanted;
    std::set<Tile> found;
    for (const Tile tile : touching(middle, hex, columns, even)) wanted.insert(frame.local(tile));
    for (const auto [tile, direction] : frame.grid().neighbours(frame.local(middle))) {
      found.insert(tile);
      for (const tiled::Point off : {tiled::Point{6, 0}, {-6, 0}, {0, 6}, {0, -6}})
        EXPECT_EQ(frame.under(frame.centre(tile) + off), tile);
    }
    EXPECT_EQ(found, wanted);
    EXPECT_EQ(frame.local({first + 1, first + 3}), (Tile{1, 3}));
    const CostMap costs = load(staggered_map(hex ? "hexagonal" : "staggered", columns, even, first)).costs;
    EXPECT_EQ(std::ranges::count(costs.weights(), plain), 25);
  }
}

TEST_F(TiledShapes, AnInfiniteMapIsCutToWhatIsPainted) {
  const DrawnMap map =
      load(tmx(30, 20,
               "<layer name='Collision'><data encoding='csv'><chunk x='-4' y='-2' width='4' "
               "height='2'>0,0,0,0,0,0,1,0</chunk>"
               "<chunk x='0' y='0' width='4' height='2'>0,1,0,0,0,0,0,0</chunk></data></layer><layer "
               "name='Empty'><data encoding='csv'/></layer>" +
                   objects("<object type='collision' x='-16' y='0' width='16' height='16'/>"),
               "infinite='1'"));
  EXPECT_THAT(drawing_of(map.costs), ElementsAre("#...", ".#.#"));
  EXPECT_EQ(map.origin, (Tile{-2, -1}));
}

TEST_F(Legends, EntriesMatchAnythingAndLaterOnesWin) {
  const std::string map = tmx(
      7, 1,
      tileset("<tile id='1' type='Deep Mud'/><tile id='2'>" + properties({{"height", "2"}}) + "</tile>") +
          tile_layer("Ground", {"1234.11"}) + tile_layer("Collision", {".....11"}) +
          tile_layer("Bridges", {"......1"}) + objects("<object name='Rock' x='3' y='3'><point/></object>"));
  const DrawnMap read = load(map, R"(empty = "wall"
    entry = [{ class = "deep_mud", cost = 9 }, { class = "deep_mud", layer = "ground", cost = 4 }, { properties = { height = 2 }, wall = true },
             { tileset = "set", tiles = [3], cost = 2 }, { layer = "Bridges", wall = false }, { name = "rock", wall = true },
             { layer = "Tress", wall = true }])");
  EXPECT_THAT(drawing_of(read.costs), ElementsAre("#4#2##."));
  EXPECT_THAT(read.notes, ElementsAre(HasSubstr("legend.toml:5: this entry matches nothing")));
  EXPECT_THAT(walls(map, "conventions = false"), ElementsAre("......."));
  EXPECT_THAT(walls(map, "[[entry]]\nlayer = 'Collision'\nignore = true"), ElementsAre("......."));
}

TEST_F(Legends, GiveTheLettersOfAMovingAiMapOtherMeanings) {
  EXPECT_THAT(walls("type octile\nheight 1\nwidth 5\nmap\n.WS@x\n",
                    "entry = [{ letters = 'W', wall = false }, { letters = 'S', cost = 3 }, { letters = 'x', "
                    "wall = true }]"),
              ElementsAre("..3##"));
}

TEST_F(Legends, AMistakeIsReportedWithItsLine) {
  const std::string map = tmx(1, 1, "");
  EXPECT_THAT(refusal(map, "[[entry]]\nlayr = 'a'\nwall = true"),
              HasSubstr("legend.toml:3: unknown key \"layr\""));
  EXPECT_THAT(refusal(map, "[[entry]]\nwall = true"), HasSubstr("legend.toml:2: an entry needs either"));
  EXPECT_THAT(refusal(map, "[[entry]]\nlayer = 'a'"), HasSubstr("legend.toml:2: an entry needs a meaning"));
  const auto later = read_map(scratch.path("a.tmx"), {.legend = scratch.write("l.toml", "format = 2")});
  EXPECT_THAT(later.error().message(), HasSubstr("l.toml:1: format 2 is from a later release"));
}

class TiledLand : public MapFiles {
 protected:
  Result<World> start(const std::string& map, const std::string& legend = "") {
    const std::string legend_file = scratch.write("legend.toml", "format = 1\n" + legend);
    const auto land = read_land(scratch.write("a.tmx", map), scenario.rules, {.legend = legend_file}, notes);
    return land ? new_world(scenario, **land) : land.error();
  }
  static std::string thing(const std::string& attributes, Tile tile, const std::string& inside = "") {
    return "<object " + attributes + " x='" + std::to_string(tile.x * 16 + 4) + "' y='" +
           std::to_string(tile.y * 16 + 4) + "'>" + inside + "</object>";
  }

  Scenario scenario = *builtin_scenario("homeland");
  std::vector<std::string> notes;
};

TEST_F(TiledLand, ClassesAndWangNamesBecomeTerrainsAndFeatures) {
  const std::string tiles = tileset(
      "<tile id='0' type='Forest'/><tile id='1' type='road'/><tile id='2' type='Lawn'/><tile id='4' "
      "type='Crag'/>"
      "<wangsets><wangset><wangcolor name='Water'/><wangtile tileid='3' "
      "wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets>");
  const std::string map = tmx(5, 1,
                              tiles + tile_layer("a", {"13453"}) + tile_layer("b", {"2...."}) +
                                  objects(thing("type='city'", {4, 0})));
  const World world = *start(map, "[[entry]]\nclass = 'crag'\nterrain = 'mountains'");
  std::vector<std::string> terrains;
  for (const Land& land : world.land) terrains.push_back(world.rules.terrains[land.terrain].name);
  EXPECT_THAT(terrains, ElementsAre("forest", "grassland", "coast", "mountains", "grassland"));
  EXPECT_EQ(world.land[0].features, only(named(world.rules.features, "road")));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("no terrain or feature named \"Lawn\"")));
  EXPECT_THAT(
      start(map, "[[entry]]\nclass = 'crag'\nterrain = 'mountain'").error().message(),
      HasSubstr("legend.toml:4: unknown terrain or feature \"mountain\"; did you mean \"mountains\"?"));
}

TEST_F(TiledLand, ObjectsBecomeCitiesAndUnitsAndTheScenarioGivesWhatIsMissing) {
  const World world = *start(
      tmx(12, 8,
          objects(thing("class='City' name='Ashford'", {8, 5}, properties({{"owner", "2"}, {"size", "4"}})) +
                  thing("type='Camp'", {2, 2}, properties({{"owner", "1"}})) +
                  thing("type='worker'", {3, 2}, properties({{"player", "1"}})) +
                  thing("type='unit'", {4, 2}, properties({{"type", "worker"}, {"owner", "1"}})) +
                  thing("type='chest'", {5, 5}))),
      "[[entry]]\nclass = 'camp'\ncity = true");
  ASSERT_EQ(world.cities.size(), 2);
  EXPECT_EQ(world.players.size(), 2);
  const City& ashford = world.cities[0];
  EXPECT_EQ(std::tie(ashford.name, ashford.owner, ashford.size, ashford.tile),
            std::tuple("Ashford", 1, 4, Tile{8, 5}));
  EXPECT_EQ(std::ranges::count(world.units, 0, &Unit::owner), 2);
  EXPECT_EQ(std::tie(world.units[0].tile, world.units[0].home), std::tuple(Tile{3, 2}, world.cities[1].id));
  EXPECT_EQ(std::tie(world.units.back().owner, world.units.back().tile), std::tuple(1, Tile{8, 5}));
}

TEST_F(TiledLand, ARaidStartsWhereItsUnitsAreDrawn) {
  scenario = *builtin_scenario("maze");
  const World world =
      *start(tmx(6, 1, objects(thing("type='fugitive'", {1, 0}) + thing("name='Searcher'", {5, 0}))));
  ASSERT_EQ(world.units.size(), 2);
  EXPECT_EQ(world.units[0].owner, 1);
  EXPECT_EQ(world.players[0].scouts->scouts.at(0).id, world.units[1].id);
}

TEST_F(TiledLand, ACityOrUnitThatCannotBeIsRefusedWithItsLine) {
  const auto fault = [&](const std::string& things) {
    return start(tmx(2, 1, tile_layer("Collision", {".1"}) + objects(things))).error().message();
  };
  EXPECT_THAT(fault(thing("type='city'", {1, 0})),
              HasSubstr("a.tmx:3: the city at 1,0 cannot stand on ocean"));
  EXPECT_THAT(fault(thing("type='worker'", {7, 0})), HasSubstr("a.tmx:3: the worker at 7,0 is off the map"));
  EXPECT_THAT(fault(thing("type='unit' name='werker'", {0, 0})), HasSubstr("did you mean \"worker\"?"));
  EXPECT_THAT(fault(thing("type='city'", {0, 0}) + thing("type='city'", {0, 0})),
              HasSubstr("already a city at 0,0"));
  EXPECT_THAT(fault(thing("type='city'", {0, 0}, properties({{"size", "big"}}))),
              HasSubstr("size is \"big\""));
}

}  // namespace
}  // namespace reeve::test
