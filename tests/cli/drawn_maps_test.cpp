// A scenario on a map that was not made for it thrives, or says what the map lacks.
#include <nlohmann/json.hpp>

#include "support/freeciv_save.hpp"

namespace reeve::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class DrawnMaps : public testing::Test {
 protected:
  /// Land on the left, and so many columns of water on the right.
  std::string shore(int land, int water, int height) {
    std::string text = "type octile\nheight " + std::to_string(height) + "\nwidth " +
                       std::to_string(land + water) + "\nmap\n";
    for (int y = 0; y < height; ++y) text += std::string(land, '.') + std::string(water, '@') + "\n";
    return scratch.write("shore.map", text);
  }

  Scratch scratch;
};

TEST_F(DrawnMaps, VillagersAreGivenWhatTheyLiveOn) {
  for (const char* moves : {"4", "8", "hex"}) {
    const Ran ran = run_reeve({"run", "village", "--map", shore(24, 2, 20), "--moves", moves, "--json"});
    EXPECT_THAT(ran.err, HasSubstr(R"(what the map lacks: "tree", "rock", "bush")"));
    const json totals = json::parse(ran.out)["totals"];
    EXPECT_EQ(totals["deaths"], 0) << moves;
    EXPECT_EQ(totals["targets_unmet"], 0) << moves;
  }
}

TEST_F(DrawnMaps, VillagersAreProvidedForOnEitherOfTwoEqualLands) {
  std::string text = "type octile\nheight 14\nwidth 24\nmap\n";
  for (int y = 0; y < 14; ++y) text += "...........@@...........\n";
  const Ran ran = run_reeve({"run", "village", "--map", scratch.write("split.map", text), "--json"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(json::parse(ran.out)["totals"]["deaths"], 0);
}

TEST_F(DrawnMaps, WhatIsDrawnIsNotAddedToAndTooLittleOfItIsNamed) {
  const auto with_one = [&](const std::string& feature) {
    const std::string map =
        "<map tilewidth='8' tileheight='8' width='30' height='30'><objectgroup><object type='" + feature +
        "' x='12' y='12'><point/></object></objectgroup></map>";
    return run_reeve({"run", "village", "--turns", "0", "--map", scratch.write("a.tmx", map)});
  };
  const Ran starving = with_one("bush");
  EXPECT_EQ(starving.status, 2);
  EXPECT_THAT(starving.err, HasSubstr("a.tmx: the map has only 1 of the feature \"bush\" within reach, which "
                                      "cannot keep 8 villagers from hunger"));
  const Ran poor = with_one("tree");
  EXPECT_EQ(poor.status, 0);
  EXPECT_THAT(poor.err,
              HasSubstr("cannot meet all their targets: the map has only 1 of the feature \"tree\""));
}

TEST_F(DrawnMaps, AFleetNeedsWaterEnough) {
  const auto sail = [&](int water) {
    return run_reeve({"run", "fleet", "--map", shore(12, water, 20), "--turns", "30", "--json"});
  };
  EXPECT_THAT(sail(0).err, HasSubstr(R"(the map has no "ocean" or "coast" for the unit "cog")"));
  EXPECT_THAT(sail(2).err, HasSubstr("the map has 40 tiles of"));
  const json totals = json::parse(sail(20).out)["totals"];
  EXPECT_EQ(totals["stacked"], 0);
  EXPECT_GT(totals["waypoints"], 0);
}

TEST_F(DrawnMaps, RulesWithoutFreecivsTerrainsPlayOnItsMaps) {
  const FreecivSave save{.terrain = Drawing(20, "  ggggppppffffhhhhddddggggpp  ")};
  const std::string map = scratch.write("a.sav", save.text());
  for (const char* scenario : {"village", "frontier", "maze", "skirmish"}) {
    const Ran ran = run_reeve({"run", scenario, "--map", map, "--turns", "5"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    EXPECT_THAT(ran.err, HasSubstr("\"Grassland\""));
  }
}

}  // namespace
}  // namespace reeve::test
