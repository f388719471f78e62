// The parts of the viewer that need no window.
#include <thread>

#include "base/util.hpp"
#include "draw/layers.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "support/small_worlds.hpp"
#include "support/support.hpp"
#include "text/content.hpp"
#include "viewer/insight.hpp"
#include "viewer/orders.hpp"
#include "viewer/patches.hpp"
#include "viewer/session.hpp"
#include "viewer/timeline.hpp"

namespace reeve::view {
namespace {

using test::small_world;

void play_to(Timeline& game, int turn) {
  for (game.jump(turn); game.turn() < turn && !war_outcome(game.world()).over; game.advance()) {
    while (!game.prepare()) std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

Result<> dab(Timeline& game, const Brush& brush, Tile tile) {
  return game.edit([&](World& world) { return paint(world, brush, {&tile, 1}); });
}

Brush random_brush(const World& world, Random& random) {
  const Rules& rules = world.rules;
  const std::array choices{
      count(rules.terrains), count(rules.features), count(rules.edges), count(rules.units), 1, 1};
  const int kind = random.below(count(choices));
  if (choices[kind] == 0) return {Brush::Kind::eraser};
  return {static_cast<Brush::Kind>(kind), random.below(choices[kind]), random.below(count(world.players))};
}

/// Half of them are where a unit stands, since edits matter most there.
Tile random_tile(const World& world, Random& random) {
  return world.units.empty() || random.chance(50) ? world.grid.tile(random.below(world.grid.size()))
                                                  : world.units[random.below(count(world.units))].tile;
}

void meddle(Timeline& game, Random& random) {
  const Tile tile = random_tile(game.world(), random);
  if (random.chance(20)) return static_cast<void>(random.chance(60) ? game.undo() : game.redo());
  if (game.world().units.empty() || random.chance(75))
    return static_cast<void>(dab(game, random_brush(game.world(), random), tile));
  const Unit unit = game.world().units[random.below(count(game.world().units))];
  const std::vector<Order> orders = orders_at(game.world(), unit, tile);
  if (orders.empty()) return;
  const Task task = orders[random.below(count(orders))].task;
  static_cast<void>(
      game.amend([&](World& world) { return give(world, {&unit.id, 1}, task, random.chance(30)); }));
}

TEST(Session, ASaveDoesNotReplaceTheScenarioThatItCameFrom) {
  const test::Scratch scratch;
  const std::string text = "format = 1\nrules = 'homeland'\n";
  const cli::GameArguments arguments{.scenario = scratch.write("mine.toml", text)};
  Session session(arguments, *arguments.load());
  session.playing = false;
  for (session.save(arguments.scenario); session.saving(); session.update(0)) std::this_thread::yield();
  EXPECT_THAT(session.notice.words, testing::HasSubstr("would replace the input"));
  EXPECT_EQ(scratch.read("mine.toml"), text);
}

struct Following : testing::Test {
  test::Scratch scratch;
  World played = small_world("homeland");
  cli::GameArguments arguments{.scenario = scratch.write("live.save", save_text(played))};
  Session session{arguments, *arguments.load()};
  Game game;

  void SetUp() override { ASSERT_TRUE(session.follow()); }
  void write_after(int turns) {
    for (int turn = 0; turn < turns; ++turn) game.step(played);
    static_cast<void>(scratch.write("live.save", save_text(played)));
  }
  bool comes(const std::function<bool()>& condition) {
    for (int look = 0; look < 10'000 && !condition(); ++look, session.update(0.01F))
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    return condition();
  }
  bool shows_what_is_played() {
    return comes([&] { return hash(session.world()) == hash(played); });
  }
};

TEST_F(Following, EachTurnThatIsWrittenJoinsTheTimeBarAndNoneIsPlayed) {
  const int edition = session.edition();
  for (const int turns : {1, 3}) {
    write_after(turns);
    ASSERT_TRUE(shows_what_is_played());
  }
  session.update(100);
  EXPECT_EQ(session.game().last_turn(), played.turn);
  EXPECT_FALSE(session.moving());
  EXPECT_EQ(session.edition(), edition);  // Which keeps the camera and the selection.
  EXPECT_FALSE(session.amend([](World& /*world*/) { return Result<>(); }));

  session.seek(played.turn - 1);
  const int studied = played.turn - 3;
  write_after(1);
  ASSERT_TRUE(comes([&] { return session.game().last_turn() == played.turn; }));
  EXPECT_EQ(session.game().turn(), studied);
  session.playing = true;
  EXPECT_TRUE(shows_what_is_played());
}

TEST_F(Following, ABrokenFileIsNamedAndTheNextGameIsTakenUp) {
  write_after(2);
  ASSERT_TRUE(shows_what_is_played());
  static_cast<void>(scratch.write("live.save", save_text(played).substr(0, 2000)));
  ASSERT_TRUE(comes([&] { return session.notice.error; }));
  EXPECT_THAT(session.notice.words, testing::HasSubstr("live.save"));
  EXPECT_EQ(hash(session.world()), hash(played));
  for (const char* scenario : {"homeland", "village"}) {
    played = small_world(scenario);
    write_after(0);
    ASSERT_TRUE(shows_what_is_played());
    EXPECT_EQ(session.game().last_turn(), played.turn);
  }
  EXPECT_FALSE(session.notice.error);
}

TEST(LongEditing, EveryScenarioPlaysOnAndSavesWhateverIsDoneToIt) {
  for (const std::string& name : content_names("scenarios")) {
    Timeline game(small_world(name));
    Random random{7};
    for (int turn = 1; turn <= 40; ++turn) {
      for (int i = 0; i < 5; ++i) meddle(game, random);
      const Result<> sound = check(game.world());
      ASSERT_TRUE(sound) << name << ": " << sound.error().message();
      const World& world = game.world();
      EXPECT_FALSE(study(world, {.tile = random_tile(world, random)}).facts.lines.empty());
      if (!world.units.empty())
        EXPECT_FALSE(
            study(world, {.units = {world.units[random.below(count(world.units))].id}}).facts.lines.empty());
      play_to(game, turn);
    }
    const Result<World> saved = parse_save(save_text(game.world()));
    ASSERT_TRUE(saved) << name << ": " << saved.error().message();
    EXPECT_EQ(hash(*saved), hash(game.world())) << name;
  }
}

TEST(Editing, UndoingEveryEditGivesBackTheLandAndThePieces) {
  for (const std::string& name : content_names("scenarios")) {
    Timeline game(small_world(name));
    const World before = game.world();
    Random random{3};
    for (int i = 0; i < 100; ++i)
      static_cast<void>(dab(game, random_brush(game.world(), random), random_tile(game.world(), random)));
    EXPECT_FALSE(game.world().land == before.land) << name;
    while (game.undo()) {
    }
    EXPECT_TRUE(game.world().land == before.land) << name;
    EXPECT_TRUE(std::ranges::equal(game.world().units, before.units, {}, &Unit::tile, &Unit::tile)) << name;
    EXPECT_TRUE(std::ranges::equal(game.world().cities, before.cities, {}, &City::name, &City::name)) << name;
  }
}

TEST(Editing, AnEditIsUndoneTurnsLaterWithoutTurningBackTheClock) {
  Timeline game(small_world("homeland"));
  const Land sea = game.world().land[Tile{0, 0}];
  ASSERT_TRUE(dab(game, {Brush::Kind::terrain, named(game.world().rules.terrains, "hills")}, {0, 0}));
  play_to(game, 8);
  Layer<Land> expected = game.world().land;
  expected[Tile{0, 0}] = sea;
  ASSERT_TRUE(game.undo());
  EXPECT_EQ(game.turn(), 8);
  EXPECT_TRUE(game.world().land == expected);
}

TEST(Editing, ATurnThatWasUnderWayDoesNotLoseAnEdit) {
  Timeline game(small_world("homeland"));
  const int hills = named(game.world().rules.terrains, "hills");
  EXPECT_FALSE(game.prepare());
  ASSERT_TRUE(dab(game, {Brush::Kind::terrain, hills}, {0, 0}));
  play_to(game, 1);
  EXPECT_EQ((game.world().land[Tile{0, 0}].terrain), hills);
}

TEST(Timeline, TurnsThatItHadNoRoomToKeepArePlayedAgainWithTheirEdits) {
  Timeline game(small_world("fleet"), 1);
  play_to(game, 5);
  ASSERT_TRUE(dab(game, {Brush::Kind::eraser}, game.world().units.front().tile));
  std::vector<std::uint64_t> hashes;
  for (int turn = 5; turn < 20; play_to(game, ++turn)) hashes.push_back(hash(game.world()));
  game.jump(12);
  EXPECT_LT(game.turn(), 12);
  for (const int turn : {12, 5, 19, 8}) {
    play_to(game, 2);
    play_to(game, turn);
    EXPECT_EQ(hash(game.world()), hashes[turn - 5]);
  }
}

TEST(Orders, RoadToHereIsForThoseWhoBuildRoadsAndLeavesOne) {
  World world(*builtin_rules("heartland"), *Grid::create({6, 1}));
  for (Land& land : world.land) land.terrain = named(world.rules.terrains, "meadow");
  const UnitId worker = world.put(UnitId{}).id;
  const UnitId settler = world.put(UnitId{}).id;
  world.find(settler)->type = named(world.rules.units, "settler");
  world.find(settler)->automated = false;
  const Order offer = orders_at(world, *world.find(worker), {4, 0}).back();
  EXPECT_EQ(offer.label, "Road to here");
  EXPECT_NE(orders_at(world, *world.find(settler), {4, 0}).back().label, offer.label);
  EXPECT_EQ(give(world, {&settler, 1}, offer.task, false).error().cause, "a settler builds no roads");
  ASSERT_TRUE(give(world, {&worker, 1}, offer.task, false));
  for (Game game; world.turn < 30;) game.step(world);
  for (int x = 0; x < 6; ++x)
    EXPECT_EQ(has(world.land[x].features, named(world.rules.features, "road")), x <= 4) << x;
}

TEST(Patches, OnlyThoseThatAnEditTouchesArePaintedAgain) {
  for (const float scale : {32.0F, 6.0F}) {
    World world(*builtin_rules("homeland"), *Grid::create({128, 128}));
    const draw::View view{.grid = world.grid, .scale = scale};
    const draw::Scene scene = [&](const draw::Painter& painter) { draw::draw_scenery(painter, world, {}); };
    std::map<Tile, std::uint64_t> known;
    const auto painted = [&] {
      std::vector<Tile> places;
      for (const Patch& patch : paint_patches(scene, view, {{0, 0}, {2, 1}}, known)) {
        known[patch.place] = patch.digest;
        if (!patch.pixels.empty()) places.push_back(patch.place);
      }
      return places;
    };
    EXPECT_EQ(painted().size(), 6);
    EXPECT_THAT(painted(), testing::IsEmpty());
    world.land[*view.tile_at({1.5F * patch_side, 0.5F * patch_side})].terrain = 3;
    EXPECT_THAT(painted(), testing::ElementsAre(Tile{1, 0}));
  }
}

TEST(Patches, TogetherTheyAreThePictureOfTheWhole) {
  const World world = small_world("homeland");
  const draw::View view{world.grid, {2 * patch_side, 2 * patch_side}, {}, 24};
  const draw::Scene scene = [&](const draw::Painter& painter) { draw::draw_scenery(painter, world, {}); };
  const std::vector<std::uint32_t> whole = paint_view(scene, view);
  const Patch last = paint_patches(scene, view, {{1, 1}, {1, 1}}, {}).front();
  int differing = 0;
  for (int i = 0; i < count(last.pixels); ++i) {
    const std::uint32_t expected =
        whole[(patch_side + i / patch_side) * 2 * patch_side + patch_side + i % patch_side];
    differing +=
        std::abs(static_cast<int>(expected >> 8 & 0xff) - static_cast<int>(last.pixels[i] >> 8 & 0xff)) > 16
            ? 1
            : 0;
  }
  EXPECT_LT(differing, 20);
}

}  // namespace
}  // namespace reeve::view
