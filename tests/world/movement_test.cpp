// The rules of movement, as `apply` holds units to them.
#include "base/util.hpp"
#include "reeve/text/game.hpp"
#include "support/mixtures.hpp"
#include "support/worlds.hpp"
#include "world/ground/walker.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

/// Open grassland with a rider of three moves at 0,1. A move is three fragments.
struct Field {
  World world = homeland({"......", "......", "......"});
  UnitId rider;

  explicit Field(const std::string& more, const std::string& keys = "") {
    const Result<Rules> rules = parse_rules("format = 2\nextends = 'homeland'\n" + keys + edges_and_mud +
                                            "[[unit]]\nname = 'rider'\nmoves = 3\n"
                                            "[[unit]]\nname = 'guard'\nrange = 1\n"
                                            "[[trait]]\nname = 'engineering'\n" +
                                            more);
    EXPECT_TRUE(rules) << rules.error().message();
    const Layer<Land> land = world.land;
    world = World(*rules, world.grid, 2);
    world.land = land;
    world.players[0].enemies = only(1);
    rider = add("rider", {0, 1});
  }

  UnitId add(const std::string& type, Tile tile, int owner = 0) {
    Unit& unit = world.put(UnitId{});
    unit = {.id = unit.id, .owner = owner, .type = named(world.rules.units, type), .tile = tile};
    return unit.id;
  }
  void put(const std::string& name, Tile tile) { world.land[tile].features |= feature(world, name); }
  void part(Tile one, Tile other, const std::string& kind) {
    EXPECT_TRUE(set_edges(world, one, other,
                          edges_between(world, one, other) | only(named(world.rules.edges, kind))));
  }
  void learn() { world.players[0].traits |= only(named(world.rules.traits, "engineering")); }

  /// The fragments that the rider has spent after some steps, or the first refusal. Nothing really moves.
  [[nodiscard]] std::string walk(std::initializer_list<Tile> tiles) const {
    World copy = world;
    std::vector<Command> commands;
    for (const Tile tile : tiles) commands.emplace_back(Move{rider, tile});
    for (const Event& event : apply_all(copy, 0, commands)) {
      if (event.what == Happening::refused) return event.cause;
    }
    return std::to_string(copy.find(rider)->spent);
  }
};

TEST(Movement, TheWholeMapIsWeighedAsEachTileWouldBe) {
  Field field("");
  field.put("mud", {1, 0});
  field.put("boulder", {2, 0});
  field.put("doorway", {3, 0});
  field.world.land[Tile{0, 0}].owner = 1;
  field.add("guard", {5, 2}, 1);
  Ground ground(field.world, 0);
  Trail trail;
  ground.beware(trail);
  Layer<Weight> weights(field.world.grid);
  ground.weigh_open(ground.gait(field.world.find(field.rider)->type), weights);
  EXPECT_THAT(std::vector(weights.begin(), weights.end()), testing::ElementsAre(0, 3, 0, 0, 1, 1,  //
                                                                                1, 1, 1, 1, 0, 0,  //
                                                                                1, 1, 1, 1, 0, 0));
}

TEST(Movement, AFeatureCostsMovesUnlessARoadLeadsThroughIt) {
  Field field("");
  field.put("mud", {1, 1});
  EXPECT_EQ(field.walk({{1, 0}}), "3");
  EXPECT_EQ(field.walk({{1, 1}}), "9");
  for (const Tile tile : {Tile{0, 1}, Tile{1, 1}}) field.put("road", tile);
  EXPECT_EQ(field.walk({{1, 1}}), "1");
}

TEST(Movement, AFeatureThatBlocksIsNamedInTheRefusal) {
  Field field("");
  field.put("boulder", {1, 1});
  EXPECT_THAT(field.walk({{1, 1}}), HasSubstr("boulder"));
}

TEST(Movement, AnEdgeCostsOrBlocksFromBothSidesUntilAGateOpensIt) {
  Field field("");
  field.part({0, 1}, {1, 1}, "stream");
  EXPECT_EQ(field.walk({{1, 1}}), "6");
  EXPECT_EQ(field.walk({{1, 0}, {1, 1}, {0, 1}}), "9");
  field.part({1, 1}, {0, 1}, "wall");
  EXPECT_THAT(field.walk({{1, 1}}), HasSubstr("wall"));
  field.part({0, 1}, {1, 1}, "gate");
  EXPECT_EQ(field.walk({{1, 1}}), "3");
}

TEST(Movement, ADiagonalStepDoesNotSlipThroughAWall) {
  Field field("");
  for (int y = 0; y < 3; ++y) field.part({0, y}, {1, y}, "wall");
  EXPECT_THAT(field.walk({{1, 0}}), HasSubstr("wall"));
}

TEST(Movement, ARoadBridgesARiverOnlyForThoseWhoKnowHow) {
  Field field("[[edge]]\nname = 'river'\nends_turn = true\nbridges = ['road']\ntraits = ['engineering']");
  field.part({0, 1}, {1, 1}, "river");
  for (const Tile tile : {Tile{0, 1}, Tile{1, 1}}) field.put("road", tile);
  EXPECT_EQ(field.walk({{1, 1}}), "9");
  field.learn();
  EXPECT_EQ(field.walk({{1, 1}}), "1");
}

TEST(Movement, ASpeedHoldsForThePlayersThatHaveItsTrait) {
  Field field("[[speed]]\ntraits = ['engineering']\nmoves = 1\nignores = ['mud']\ncrosses = ['wall']");
  field.put("mud", {1, 1});
  field.part({1, 1}, {2, 1}, "wall");
  EXPECT_THAT(field.walk({{1, 1}, {2, 1}}), HasSubstr("unit"));
  field.learn();
  EXPECT_EQ(field.walk({{1, 1}, {2, 1}, {3, 1}, {4, 1}}), "12");
}

TEST(Movement, EachKindOfZoneOfControlHasItsOwnEffect) {
  const auto past_a_guard = [](const std::string& control, std::initializer_list<Tile> way) {
    Field field("[zones]\ncontrol = '" + control + "'");
    field.add("guard", {2, 0}, 1);
    return field.walk(way);
  };
  EXPECT_EQ(past_a_guard("none", {{1, 1}, {2, 1}}), "6");
  EXPECT_EQ(past_a_guard("halts", {{1, 1}}), "9");
  EXPECT_EQ(past_a_guard("slows", {{1, 1}}), "3");
  EXPECT_EQ(past_a_guard("slows", {{1, 1}, {2, 1}}), "9");
  EXPECT_THAT(past_a_guard("bars", {{1, 1}, {2, 1}}), HasSubstr("zone"));
  EXPECT_EQ(past_a_guard("bars", {{1, 1}, {2, 2}}), "6");
}

TEST(Movement, OneOfEachClassSharesATileAndAFriendCanBePassed) {
  Field field("[[stack]]\nunits = ['rider', 'guard']\n[[stack]]\nunits = ['worker']");
  field.add("worker", {1, 0});
  field.add("guard", {1, 1});
  EXPECT_EQ(field.walk({{1, 0}}), "3");
  EXPECT_THAT(field.walk({{0, 0}, {1, 0}, {1, 1}}), HasSubstr("another unit"));
  EXPECT_EQ(field.walk({{1, 1}, {2, 1}}), "6");
}

TEST(Movement, WithoutStackingNobodyPassesAFriend) {
  Field field("", "stacking = false\n");
  field.add("worker", {1, 1});
  EXPECT_THAT(field.walk({{1, 1}, {2, 1}}), HasSubstr("another unit"));
}

TEST(Movement, ATileThatIsOnlyToBePassedCannotEndAWalk) {
  Field field("");
  field.put("doorway", {1, 1});
  EXPECT_EQ(field.walk({{1, 1}, {2, 1}}), "6");
  EXPECT_THAT(field.walk({{0, 0}, {1, 0}, {1, 1}}), HasSubstr("cannot end its turn"));
  ASSERT_TRUE(apply(field.world, 0, Move{field.rider, {1, 1}}));
  end_turn(field.world);
  EXPECT_EQ(field.world.grid.steps(field.world.find(field.rider)->tile, {1, 1}), 1);
}

TEST(Movement, TheGamesOwnPriceHasTheLastWord) {
  Field field("");
  field.world.step_cost = [](const StepQuery& step) { return step.to.y == 0 ? -1 : step.cost + step.to.x; };
  EXPECT_EQ(field.walk({{1, 1}}), "4");
  EXPECT_THAT(field.walk({{1, 0}}), HasSubstr("game"));
}

TEST(Movement, EdgesAreSavedAndOnlyLieOnSides) {
  Field field("");
  field.part({2, 1}, {2, 0}, "wall");
  const World loaded = *parse_save(save_text(field.world));
  EXPECT_EQ(edges_between(loaded, {2, 0}, {2, 1}), only(named(loaded.rules.edges, "wall")));
  EXPECT_NE(hash(loaded), hash(Field("").world));
  EXPECT_THAT(set_edges(field.world, {0, 0}, {1, 1}, 1).error().cause, HasSubstr("share no side"));
}

constexpr const char* wagons = "[[unit]]\nname = 'wagon'\nsize = 2\nmoves = 3\n";

TEST(Size, AUnitPaysForTheDearestTileAndFitsOnlyWhereAllOfItDoes) {
  Field field(wagons);
  field.world.remove(field.rider);
  field.rider = field.add("wagon", {0, 1});
  field.put("mud", {2, 2});
  EXPECT_EQ(field.walk({{1, 0}}), "3");
  EXPECT_EQ(field.walk({{1, 1}}), "9");
  EXPECT_THAT(field.walk({{0, 2}}), HasSubstr("off the map"));
  field.put("boulder", {3, 1});
  EXPECT_THAT(field.walk({{1, 0}, {2, 0}}), HasSubstr("boulder blocks 3,1"));
  field.part({0, 0}, {1, 0}, "wall");
  EXPECT_THAT(field.walk({{0, 0}}), HasSubstr("cannot cross the wall"));
}

TEST(Size, AUnitHoldsEveryTileThatItCoversButIsNotInItsOwnWay) {
  Field field(wagons, "stacking = false\n");
  const UnitId wagon = field.add("wagon", {1, 0});
  EXPECT_THAT(field.walk({{1, 1}}), HasSubstr("another unit stands on 1,1"));
  EXPECT_TRUE(apply(field.world, 0, Move{wagon, {2, 0}}));
  EXPECT_EQ(field.walk({{1, 1}}), "3");
  field.world.find(wagon)->owner = 1;
  EXPECT_THAT(field.walk({{1, 1}, {2, 1}}), HasSubstr("a foreign unit or city holds 2,1"));
}

TEST(Size, UnitsThatOverlapAreMovedApartWhenTheTurnEnds) {
  Field field(wagons, "stacking = false\n");
  const UnitId wagon = field.add("wagon", {0, 0});
  end_turn(field.world);
  EXPECT_GT(gap_between(field.world, *field.world.find(wagon), *field.world.find(field.rider)), 0);
}

TEST(Size, RangeCountsBetweenTheNearestTiles) {
  World world(*builtin_rules("skirmish"), *Grid::create({12, 12}), 2);
  const int tank = world.rules.war.tank;
  world.rules.units[tank].size = 3;
  for (Land& land : world.land) land.terrain = std::countr_zero(world.rules.units[tank].terrains);
  for (const int apart : {0, 1}) {
    world.units = {
        {.id = {0}, .type = tank, .tile = {1, 1}},
        {.id = {1}, .owner = 1, .type = tank, .tile = {3 + world.rules.units[tank].range + apart, 1}}};
    EXPECT_EQ(std::ranges::count(end_turn(world), Happening::shot, &Event::what), apart == 0 ? 2 : 0);
  }
}

TEST(Size, WhatCannotWorkIsRefusedWithItsLine) {
  const auto fault = [](const std::string& base, const std::string& more) {
    const Result<Rules> rules = parse_rules("format = 2\nextends = '" + base + "'\n" + more, "r");
    return rules ? "" : rules.error().message();
  };
  EXPECT_THAT(fault("homeland", "[[unit]]\nname = 'x'\nsize = 5"), HasSubstr("r:5: \"size\" is 5, outside"));
  EXPECT_THAT(fault("homeland", "[[unit]]\nname = 'x'\nsize = 2\ncarries = 1"),
              HasSubstr("r:5: a ferry's size"));
  EXPECT_THAT(fault("village", "[[unit]]\nname = 'villager'\nsize = 2"), HasSubstr("r:5: a villager's size"));
  EXPECT_THAT(fault("homeland", "[[feature]]\nname = 'x'\ndock = 2"), HasSubstr("r:5: a dock needs"));
}

TEST(Gate, OpensOnlyForItsOwnerEvenInAWar) {
  World world(*parse_rules("format = 2\nextends = 'skirmish'\n[[feature]]\nname = 'gate'\ngate = true"),
              *Grid::create({3, 1}), 2);
  const WarRules& war = world.rules.war;
  for (Land& land : world.land) land.terrain = std::countr_zero(world.rules.units[war.tank].terrains);
  world.land[1] = {.features = feature(world, "gate"), .terrain = world.land[1].terrain, .owner = 0};
  const auto fault = [&](int owner, int type) {
    world.units = {{.id = {0}, .owner = owner, .type = type}};
    const Result<Events> stepped = apply(world, owner, Move{{0}, {1, 0}});
    return stepped ? "" : stepped.error().cause;
  };
  EXPECT_EQ(fault(0, war.tank) + fault(1, war.air), "");
  EXPECT_THAT(fault(1, war.tank), HasSubstr("the gate at 1,0 opens only for its owner"));
}

TEST(Size, TheWalkerHasIdleFriendsClearTheWayForALargeUnit) {
  Field field(wagons, "stacking = false\n");
  field.world.find(field.rider)->tile = {2, 0};
  field.add("rider", {2, 1});
  field.put("boulder", {2, 2});
  const UnitId wagon = field.add("wagon", {0, 0});
  for (int turn = 0; turn < 6; ++turn, end_turn(field.world)) {
    Walker walker;
    walker.begin(field.world, 0);
    MovingUnit unit = walker.ground().moving(*field.world.find(wagon));
    walker.enrol(unit);
    ASSERT_TRUE(walker.reach(unit, 3));
    walker.press_on(unit, walker.way_to(3));
    EXPECT_EQ(
        std::ranges::count(apply_all(field.world, 0, walker.commands), Happening::refused, &Event::what), 0);
  }
  EXPECT_EQ(field.world.find(wagon)->tile, (Tile{3, 0}));
}

TEST(Sight, TheRulesSayWhatHidesAScoutsView) {
  World world = homeland({".f..~.."});
  world.players[0].scouts = {Belief::blank(world.grid), {{.id = add_worker(world, {2, 0}), .tile = {2, 0}}}};
  const auto sees = [&](Tile tile) {
    end_turn(world);
    return world.players[0].scouts->belief.knowledge(tile) == Knowledge::in_sight;
  };
  EXPECT_TRUE(sees({0, 0}) && !sees({6, 0}));
  world.rules.terrains[named(world.rules.terrains, "forest")].opaque = true;
  world.rules.terrains[named(world.rules.terrains, "ocean")].opaque = false;
  EXPECT_TRUE(!sees({0, 0}) && sees({6, 0}));
}

TEST(State, TheHashSeesEveryFieldThatASaveHolds) {
  World world = homeland({"C.."});
  add_worker(world, {1, 0});
  const std::vector<std::function<void(World&)>> edits{
      [](World& one) { one.cities[0].upkeep = 1; },
      [](World& one) { one.cities[0].max_worked = 2; },
      [](World& one) { one.players[0].workers.leash = 3; },
      [](World& one) { one.players[0].workers.locked = {{2, 0}}; },
      [](World& one) { one.players[1].empire.least_site = 9; },
      [](World& one) { one.traffic.emplace_back(); },
      [](World& one) { ++one.next_id; },
  };
  for (const auto& edit : edits) {
    World edited = world;
    edit(edited);
    EXPECT_NE(save_text(edited), save_text(world));
    EXPECT_NE(hash(edited), hash(world));
  }
}

TEST(State, CheckRefusesWhatTheLoaderWould) {
  World world = homeland({"C.C"});
  const std::vector<std::function<void(World&)>> edits{
      [](World& one) { one.cities[0].food = std::numeric_limits<int>::max(); },
      [](World& one) { one.cities[1].tile = one.cities[0].tile; },
      [](World& one) { one.next_id = 1; },
  };
  ASSERT_TRUE(check(world));
  for (const auto& edit : edits) {
    World edited = world;
    edit(edited);
    EXPECT_FALSE(check(edited));
    EXPECT_FALSE(parse_save(save_text(edited)));
  }
}

}  // namespace
}  // namespace reeve::test
