// Traffic in a world: every class and size at once, kept from turn to turn.
#include <map>
#include <set>

#include "game/patrols.hpp"
#include "reeve/text/game.hpp"
#include "support/mixtures.hpp"
#include "support/worlds.hpp"

namespace reeve::test {
namespace {

/// Checks each tick of the convoy from its events, by the rules as a person reads them. It shares no code
/// with the ground or with traffic.
class Marshal {
 public:
  explicit Marshal(const World& world) : world_(world) {
    for (const Unit& unit : world.units) tiles_[unit.id] = unit.tile;
    inspect({});
  }

  void observe(const Events& events) {
    std::map<int, std::map<UnitId, Tile>> ticks;
    for (const Event& event : events) EXPECT_TRUE(ticks[event.value].emplace(event.unit, event.tile).second);
    for (const auto& [tick, steps] : ticks) inspect(steps);
    for (const Unit& unit : world_.units) EXPECT_EQ(unit.tile, tiles_[unit.id]) << "moved without a step";
  }

  /// Which units have been on each terrain and feature.
  std::map<std::string, std::set<UnitId>> visitors;

 private:
  [[nodiscard]] const std::string& type_of(UnitId id) const {
    return world_.rules.units[world_.find(id)->type].name;
  }
  [[nodiscard]] int layer_of(UnitId id) const {
    return type_of(id) == "boat" ? 1 : type_of(id) == "aircraft" ? 2 : 0;
  }

  void check_ground(UnitId id, Tile tile) {
    ASSERT_TRUE(world_.grid.contains(tile));
    const Land& land = world_.land[tile];
    const std::string& terrain = world_.rules.terrains[land.terrain].name;
    const bool fits = layer_of(id) == 0 ? terrain != "river" && !built(world_, tile, "wall")
                                        : layer_of(id) == 2 || terrain == "river" || terrain == "bridge";
    EXPECT_TRUE(fits && (land.owner < 0 || land.owner == world_.find(id)->owner))
        << type_of(id) << " at " << tile;
    visitors[terrain].insert(id);
    for (const char* name : {"gate", "dock"}) {
      if (built(world_, tile, name)) visitors[name].insert(id);
    }
  }

  void inspect(const std::map<UnitId, Tile>& steps) {
    std::set<std::tuple<int, int, int>> middles;  // Two steps that swap or cross have the same.
    for (const auto& [id, to] : steps) {
      const Tile from = std::exchange(tiles_[id], to);
      EXPECT_EQ(std::max(std::abs(to.x - from.x), std::abs(to.y - from.y)), 1);
      EXPECT_TRUE(middles.emplace(layer_of(id), from.x + to.x, from.y + to.y).second) << "crossing at " << to;
    }
    std::set<std::pair<int, Tile>> taken;
    for (const auto& [id, at] : tiles_) {
      const int size = type_of(id) == "tank" ? 2 : type_of(id) == "siege gun" ? 3 : 1;
      for (int part = 0; part < size * size; ++part) {
        const Tile tile{at.x + part % size - size / 3, at.y + part / size - size / 3};
        EXPECT_TRUE(taken.emplace(layer_of(id), tile).second)
            << "turn " << world_.turn << ": two on " << tile;
        if (steps.empty() || steps.contains(id)) check_ground(id, tile);
      }
    }
  }

  const World& world_;
  std::map<UnitId, Tile> tiles_;
};

World convoy(std::uint64_t seed) {
  Scenario scenario = *builtin_scenario("convoy");
  scenario.seed = seed;
  return *new_world(scenario);
}

/// REEVE_CONVOYS asks for more of them.
int convoys() {
  const char* asked = std::getenv("REEVE_CONVOYS");
  return asked != nullptr ? std::stoi(asked) : 2;
}

class LongConvoy : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, LongConvoy, testing::Range(1, 1 + convoys()));

TEST_P(LongConvoy, DoesItsRoundsWithNothingStackedAndNobodyStalled) {
  World world = convoy(GetParam());
  Marshal marshal(world);
  PatrolWatch watch;
  std::map<UnitId, int> arrivals;
  for (Game game; world.turn < 600 && !HasFailure();) {
    const std::vector<Unit> before = world.units;
    marshal.observe(game.step(world));
    watch.observe(world);
    for (const Unit& unit : before) {
      const Unit& now = *world.find(unit.id);
      constexpr int beside_the_flag = 6;
      arrivals[unit.id] += now.tasks[0].tile != unit.tasks[0].tile &&
                           world.grid.steps(now.tile, unit.tasks[0].tile) <= beside_the_flag;
    }
  }
  EXPECT_THAT(watch.stalls(), testing::IsEmpty());
  for (const Unit& unit : world.units) {
    const std::string& type = world.rules.units[unit.type].name;
    EXPECT_GE(arrivals[unit.id], 5) << type << " " << unit.id.value;
    EXPECT_TRUE(type == "aircraft" || marshal.visitors[type == "boat" ? "dock" : "gate"].contains(unit.id))
        << type << " " << unit.id.value;
  }
  EXPECT_GT(marshal.visitors["bridge"].size(), 30);
}

TEST(Convoy, IsLaidOnAMapOfAnySizeForAnyNumberOfPlayers) {
  Scenario scenario = *builtin_scenario("convoy");
  for (Muster& muster : scenario.units) muster.count = {1, 1};
  for (Random random{2}; scenario.seed < 40; ++scenario.seed) {
    scenario.shape = {random.between(12, 70), random.between(12, 70)};
    scenario.players = random.between(1, 4);
    SCOPED_TRACE(scenario.seed);
    Result<World> world = new_world(scenario);
    ASSERT_TRUE(world) << world.error().message();
    Marshal marshal(*world);
    for (int turn = 0; turn < 5; ++turn) marshal.observe(end_turn(*world));
  }
}

TEST(PatrolWatch, FindsAUnitThatIsShutIn) {
  World world = convoy(1);
  for (Land& land : world.land) land.owner = land.owner == 0 ? 1 : land.owner;
  world.units.resize(1);
  for (Task& task : world.units[0].tasks) task.tile.x = world.grid.width() - 1;
  PatrolWatch watch;
  for (Game game; world.turn < 100; watch.observe(world)) game.step(world);
  EXPECT_EQ(watch.stalls().size(), 1);
}

TEST(KeptTraffic, ChangesNoResultThroughAJamAnEditOrACopy) {
  Scenario narrows = *builtin_scenario("fleet");
  narrows.shape = {100, 3};
  narrows.seed = 9001;
  for (World kept : {*new_world(narrows), convoy(3)}) {
    World restored = kept;
    for (Random random{7}; kept.turn < 120;) {
      if (kept.turn % 25 == 24) {
        const int tile = random.below(kept.grid.size());
        restored.land[tile].terrain = kept.land[tile].terrain = 3;
      }
      if (kept.turn == 60) {
        World thief = kept;
        end_turn(thief);
      }
      restored.traffic_notes.kept.reset();
      end_turn(kept);
      end_turn(restored);
      ASSERT_EQ(hash(kept), hash(restored)) << kept.rules.name << ", turn " << kept.turn;
    }
  }
}

/// Under the convoy's rules: ~ river, # wall, = road, G a gate of the first player, D a dock.
struct Valley {
  World world;

  explicit Valley(const Drawing& rows, const std::string& more = "")
      : world(*parse_rules("format = 2\nextends = 'convoy'\n" + more), drawn_map(rows).grid(), 2) {
    const std::map<char, const char*> features{{'#', "wall"}, {'=', "road"}, {'G', "gate"}, {'D', "dock"}};
    for (int i = 0; i < world.grid.size(); ++i) {
      const char letter = rows[world.grid.tile(i).y][world.grid.tile(i).x];
      if (letter == '~') world.land[i].terrain = named(world.rules.terrains, "river");
      if (letter == 'G') world.land[i].owner = 0;
      if (features.contains(letter)) world.land[i].features = feature(world, features.at(letter));
    }
  }

  UnitId send(const char* type, Tile from, std::optional<Tile> to, int owner = 0) {
    Unit& unit = world.put(UnitId{});
    unit = {.id = unit.id,
            .owner = owner,
            .type = named(world.rules.units, type),
            .tile = from,
            .automated = false};
    if (to) unit.tasks = {{.tile = *to}};
    return unit.id;
  }

  void play(int turns) {
    for (; turns > 0; --turns) end_turn(world);
  }
  [[nodiscard]] Tile at(UnitId id) const { return world.find(id)->tile; }
};

TEST(WorldTraffic, InfantryMakeWayForATankOnABridge) {
  Valley valley({"....~~~~~....", ".............", ".............", "....~~~~~....", "....~~~~~...."});
  const UnitId tank = valley.send("tank", {0, 1}, Tile{11, 1});
  valley.send("infantry", {6, 1}, {});
  const UnitId oncoming = valley.send("infantry", {12, 4}, Tile{0, 4});
  valley.play(40);
  EXPECT_EQ(valley.at(tank), (Tile{11, 1}));
  EXPECT_EQ(valley.at(oncoming), (Tile{0, 4}));
}

TEST(WorldTraffic, ARoadIsAsQuickAsTheRulesSay) {
  Valley valley({"====================", "~~~~~~~~~~~~~~~~~~~~", "...................."});
  const UnitId on_road = valley.send("infantry", {0, 0}, Tile{19, 0});
  const UnitId off_road = valley.send("infantry", {0, 2}, Tile{19, 2});
  valley.play(6);
  EXPECT_EQ(valley.at(on_road).x, 12);
  EXPECT_EQ(valley.at(off_road).x, 6);
}

TEST(WorldTraffic, AGateOpensForItsOwnerAndForWhoeverBecomesAnAlly) {
  Valley valley({"...#...", "...G...", "...#..."});
  const UnitId own = valley.send("infantry", {0, 0}, Tile{6, 0});
  const UnitId guest = valley.send("infantry", {0, 2}, Tile{6, 2}, 1);
  valley.play(12);
  EXPECT_EQ(valley.at(own).x, 6);
  EXPECT_LT(valley.at(guest).x, 3);
  valley.world.players[1].allies = only(0);
  valley.play(12);
  EXPECT_EQ(valley.at(guest).x, 6);
}

TEST(WorldTraffic, EachUnitHasItsTurnAtADock) {
  Valley valley({"#D#....", ".......", ".......", ".......", "......."});
  std::map<UnitId, int> stays;
  for (int i = 0; i < 5; ++i) stays[valley.send("infantry", {6, i}, Tile{1, 0})] = 0;
  for (int turn = 0; turn < 60; ++turn) {
    valley.play(1);
    for (auto& [id, turns] : stays) turns += valley.at(id) == Tile{1, 0} ? 1 : 0;
  }
  for (const auto& [id, turns] : stays) EXPECT_THAT(turns, testing::AllOf(testing::Ge(2), testing::Le(4)));
  EXPECT_EQ(valley.world.players[0].tally.waypoints, 5);
}

TEST(WorldTraffic, OnlyAClassThatIsApartPassesOverAForeigner) {
  for (const bool apart : {true, false}) {
    Valley valley({".....", "....."});
    valley.world.rules.stacks[2].apart = apart;
    valley.send("tank", {2, 0}, {}, 1);
    const UnitId aircraft = valley.send("aircraft", {0, 0}, Tile{4, 0});
    valley.play(6);
    EXPECT_EQ(valley.at(aircraft).x == 4, apart);
    EXPECT_TRUE(apart || valley.at(aircraft).x < 2);
  }
}

}  // namespace
}  // namespace reeve::test
