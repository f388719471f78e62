// What a Tiled map leaves to its project, list properties, and tiles that are lost.
#include "tiled_text.hpp"

namespace reeve::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using TiledProject = MapFiles;

const std::string classes = R"({"propertyTypes": [
  {"name": "Rock", "type": "class", "members": [{"name": "collides", "type": "bool", "value": true}]},
  {"name": "Door", "type": "class", "members": [{"name": "collides", "type": "bool", "value": false}]},
  {"name": "Mud", "type": "class", "members": [{"name": "cost", "type": "int", "value": 3},
                                               {"name": "enter_from", "type": "string", "value": ""}]},
  {"name": "Cliff", "type": "class",
   "members": [{"name": "body", "type": "class", "propertyType": "Rock", "value": {}},
               {"name": "self", "type": "class", "propertyType": "Cliff", "value": {}}]},
  {"name": "Sides", "type": "enum", "storageType": "int", "valuesAsFlags": true,
   "values": ["up", "left", "down", "right"]}]})";

TEST_F(TiledProject, AClassGivesWhatItsTileLeavesUnsaid) {
  const std::string map = tmx(6, 1,
                              tileset("<tile id='0' type='Rock'/><tile id='1' class='Mud'/><tile id='2' "
                                      "type='Cliff'/><tile id='3' type='Rock'>" +
                                      properties({{"collides", "false"}}) +
                                      "</tile><tile id='4'><properties><property name='p' type='class' "
                                      "propertytype='Rock'/></properties></tile>") +
                                  tile_layer("Ground", {"123456"}));
  EXPECT_THAT(walls(map), ElementsAre("......"));
  scratch.write("Game.Tiled-Project", "\xEF\xBB\xBF" + classes);
  EXPECT_THAT(walls(map), ElementsAre("#3#.#."));

  std::filesystem::create_directories(scratch.path("maps/north"));
  EXPECT_THAT(drawing_of(*read_map(scratch.write("maps/north/a.tmx", map))), ElementsAre("#3#.#."));
}

TEST_F(TiledProject, ObjectsAndLayersHaveClassesToo) {
  scratch.write("game.tiled-project", classes);
  const std::string things = objects(
      "<object type='Rock' x='0' y='0' width='16' height='16'/><object gid='1' x='16' y='16' width='16' "
      "height='16'/>"
      "<object gid='1' type='Door' x='32' y='16' width='16' height='16'/>");
  EXPECT_THAT(walls(tmx(5, 1,
                        tileset("<tile id='0' type='Rock'/>") + tile_layer("Top", {"....2"}, "class='Rock'") +
                            things)),
              ElementsAre("##..#"));
}

TEST_F(TiledProject, ADamagedOneIsNamedAndTheMapIsStillRead) {
  scratch.write("game.tiled-project", classes.substr(0, 200));
  EXPECT_THAT(load(tmx(1, 1, tileset("<tile id='0' type='Rock'/>") + tile_layer("Ground", {"1"}))).notes,
              Contains(HasSubstr("game.tiled-project:3: bad JSON")));
}

TEST_F(TiledProject, AListOrFlagsSayWhatTheSameWordsDo) {
  scratch.write("game.tiled-project", classes);
  const auto in_xml = [](const std::string& property) {
    return tmx(2, 2,
               tileset("<tile id='0'><properties>" + property + "</properties></tile>") +
                   tile_layer("Ground", {"12", "22"}));
  };
  const auto in_json = [](const std::string& property) {
    return R"({"width": 2, "height": 2, "tilewidth": 16, "tileheight": 16,
               "layers": [{"type": "tilelayer", "data": [1, 2, 2, 2]}],
               "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [)" +
           property + "]}]}]}";
  };
  const std::string items = R"([{"type": "string", "value": "left"}, {"type": "string", "value": "right"}])";
  for (const std::string& map :
       {in_xml("<property name='enter_from' value='left,right'/>"),
        in_xml("<property name='enter_from' type='list'><item value='left'/><item>right</item></property>"),
        in_xml("<property name='enter_from' type='int' propertytype='Sides' value='10'/>"),
        in_json(R"({"name": "enter_from", "type": "list", "value": )" + items + "}"),
        in_json(R"({"name": "way", "type": "class", "value": {"enter_from": )" + items + "}}")})
    EXPECT_THAT(barred(load(map).costs), ElementsAre("0,1>0,0")) << map;
}

TEST_F(TiledProject, ATileThatNoTilesetHasGetsANote) {
  const auto notes = [&](const std::string& set, const std::string& body) {
    return load(tmx(2, 1,
                    "<tileset firstgid='1' tilewidth='16' tileheight='16' " + set + "</tileset>" +
                        tile_layer("Collisions", {"1."}) + body))
        .notes;
  };
  const std::string collection = "tilecount='2' columns='0'><tile id='0'/><tile id='6'/>";
  for (const std::string set : {"tilecount='3'>", "><image width='48' height='16'/>"}) {
    EXPECT_THAT(notes(set, tile_layer("Top", {".3"})), IsEmpty());
    EXPECT_THAT(notes(set, tile_layer("Top", {".4"})),
                ElementsAre("the layer \"Top\" has tiles that are in no tileset, such as the id 4"));
    EXPECT_THAT(notes(set, objects("<object gid='9'/>")), ElementsAre(HasSubstr("the id 9")));
  }
  EXPECT_THAT(notes(collection, tile_layer("Top", {".7"})), IsEmpty());
  EXPECT_THAT(notes(collection, tile_layer("Top", {".2"})), ElementsAre(HasSubstr("the id 2")));
}

}  // namespace
}  // namespace reeve::test
