// Settlers and ferries that an enemy keeps from their goals, and the soldiers who see them through.
#include "support/isles.hpp"

namespace reeve {
namespace {

using test::Drawing;
using test::Isles;
using testing::IsEmpty;

/// Besides what `Isles` draws, where the settler stands on a mountain: g is a guard of the first player and G
/// its galley. The enemy has an archer at E, who stands still and can strike two tiles away.
struct Borderland : Isles {
  explicit Borderland(Drawing drawing) : Isles(std::move(drawing)) {
    std::vector<UnitType>& types = world.rules.units;
    const Set land = types[type("settler")].terrains;
    const Set water = types[type("ferry")].terrains;
    types.push_back({.name = "guard", .terrains = land, .range = 1});
    types.push_back({.name = "galley", .moves = 2, .terrains = water, .roads = false, .range = 1});
    types.push_back({.name = "archer", .terrains = land, .range = 2});
    for (int i = 0; i < world.grid.size(); ++i) {
      const Tile tile = world.grid.tile(i);
      const char sign = rows[tile.y][tile.x];
      if (sign == 's') world.land[tile].terrain = terrain("mountains");
      if (sign == 'g' || sign == 'G' || sign == 'E') set_down(sign, tile);
    }
    world.players[0].enemies = only(1);
    world.players[0].empire.escorts = true;
  }

  [[nodiscard]] std::uint8_t terrain(const char* name) const {
    return static_cast<std::uint8_t>(named(world.rules.terrains, name));
  }

  void set_down(char sign, Tile tile) {
    world.land[tile].terrain = terrain(sign == 'G' ? "coast" : "mountains");
    add(sign == 'g' ? "guard" : sign == 'G' ? "galley" : "archer", tile, sign == 'E' ? 1 : 0);
  }

  [[nodiscard]] int steps(const std::string& one, const std::string& other) {
    return world.grid.steps(first(one).tile, first(other).tile);
  }

  /// Plays until a city is founded. Returns the turns that a ward ended in the archer's reach; after each,
  /// its escort must be within some steps.
  int see_through(const std::string& ward, const std::string& escort, int most_apart) {
    int exposed = 0;
    EXPECT_TRUE(play_until(
        [&] {
          if (times(Happening::founded) > 0) return true;
          if (steps(ward, "archer") > 2) return false;
          ++exposed;
          EXPECT_LE(steps(ward, escort), most_apart) << "on turn " << world.turn;
          return false;
        },
        60));
    EXPECT_EQ(times(Happening::refused), 0);
    return exposed;
  }
};

const Drawing pass{"~~~~~~~~E~~~~~~~",  //
                   "g^^s^^^^^^^^^^x~",  //
                   "^^^^^^^^^^^^^^^~"};

const Drawing narrows{"^^~~~~~~~~E~~~~~~~^^",  //
                      "^sf~~~~~~~~~~~~~~~^x",  //
                      "^^~G~~~~~~~~~~~~~~^^"};

TEST(Escorts, ASettlerThatAnEnemyKeepsFromEverySiteTakesASoldierAlong) {
  Borderland land(pass);
  land.play(1);
  ASSERT_EQ(count(land.first("guard").tasks), 1);
  const Task duty = land.first("guard").tasks[0];
  EXPECT_EQ(std::tuple(duty.aim, duty.tile, duty.unit),
            std::tuple(Aim::escort, land.at('x'), land.first("settler").id));
  EXPECT_GE(land.see_through("settler", "guard", 0), 5);
  EXPECT_EQ(land.world.cities.at(0).tile, land.at('x'));
  land.play(1);
  EXPECT_EQ(land.first("guard").tile, land.at('x'));
  EXPECT_THAT(land.first("guard").tasks, IsEmpty());
}

TEST(Escorts, NoneIsTakenWithoutThePolicyOrFromThePlayersHand) {
  for (const bool policy : {false, true}) {
    Borderland land(pass);
    land.world.players[0].empire.escorts = policy;
    land.first("guard").automated = !policy;
    land.play(30);
    EXPECT_EQ(land.times(Happening::founded), 0);
    EXPECT_EQ(land.first("guard").tile, land.at('g'));
    EXPECT_GT(land.steps("settler", "archer"), 2);
  }
}

TEST(Escorts, NoneIsTakenWhereThereIsASafeWayRound) {
  Drawing wide = pass;
  wide.push_back(wide.back());
  Borderland land(wide);
  EXPECT_EQ(land.see_through("settler", "guard", 0), 0);
  EXPECT_EQ(land.first("guard").tile, land.at('g'));
}

TEST(Escorts, AQuickSettlerKeepsToItsEscortsPace) {
  Borderland land(pass);
  land.world.rules.units[land.type("settler")].moves = 9;
  land.first("settler").tasks = {{Aim::settle, land.at('x')}};
  EXPECT_GE(land.see_through("settler", "guard", 0), 5);
}

TEST(Escorts, WhereUnitsDoNotStackItWalksOneStepBehind) {
  for (const int x : {0, 5}) {
    Borderland land(pass);
    land.world.rules.stacking = false;
    land.first("guard").tile.x = x;
    EXPECT_GE(land.see_through("settler", "guard", 1), 5);
  }
}

TEST(Escorts, ASettlerWhoseEscortIsLostGetsOutOfReach) {
  Borderland land(pass);
  ASSERT_TRUE(land.play_until([&] { return land.steps("settler", "archer") <= 2; }));
  land.world.remove(land.first("guard").id);
  land.play(15);
  EXPECT_GT(land.steps("settler", "archer"), 2);
  EXPECT_EQ(land.times(Happening::founded), 0);
}

TEST(Escorts, ASoldierWhoCannotGoTheWholeWayStaysAtHome) {
  Borderland land(pass);
  const std::uint8_t jungle = land.terrain("jungle");
  land.world.rules.terrains[jungle].cities = false;
  land.world.rules.units[land.type("guard")].terrains &= ~only(jungle);
  for (const int y : {1, 2}) land.world.land[Tile{9, y}].terrain = jungle;
  land.play(20);
  EXPECT_THAT(land.track(land.first("guard").id), IsEmpty());
  EXPECT_GT(land.steps("settler", "archer"), 2);
}

TEST(Escorts, ALoadedFerryTakesAWarshipThroughTheNarrows) {
  Borderland land(narrows);
  EXPECT_GE(land.see_through("settler", "galley", 0), 2);
  EXPECT_EQ(land.world.cities.at(0).tile, land.at('x'));
  EXPECT_EQ(land.times(Happening::boarded), 1);
  EXPECT_THAT(land.first("galley").tasks, IsEmpty());
}

TEST(Escorts, WithNoWarshipNobodyEmbarksForTheNarrows) {
  Borderland land(narrows);
  land.world.remove(land.first("galley").id);
  land.add("guard", {0, 0});
  land.play(30);
  EXPECT_EQ(land.times(Happening::boarded), 0);
}

TEST(Escorts, ThePlayerCanOrderOneAndItStaysAfterTheDangerIsPast) {
  Borderland land(pass);
  land.world.players[0].empire.escorts = false;
  land.first("settler").tasks = {{Aim::travel, {12, 1}}};
  land.first("settler").automated = land.first("guard").automated = false;
  land.first("guard").tasks = {{.aim = Aim::escort, .unit = land.first("settler").id}};
  land.play(20);
  EXPECT_EQ(land.first("settler").tile, (Tile{12, 1}));
  EXPECT_EQ(land.steps("settler", "guard"), 0);
  EXPECT_EQ(land.first("guard").tasks.at(0).aim, Aim::escort);
}

TEST(Escorts, ASaveOnAnyTurnPlaysOnAlike) {
  for (const Drawing& drawing : {pass, narrows}) {
    Borderland land(drawing);
    while (land.world.turn < 12) {
      Result<World> loaded = parse_save(save_text(land.world));
      ASSERT_TRUE(loaded) << loaded.error().message();
      Game().step(*loaded);
      land.play(1);
      ASSERT_EQ(hash(*loaded), hash(land.world));
    }
  }
}

}  // namespace
}  // namespace reeve
