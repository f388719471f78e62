// Traffic and scouts, saved on their own.
#include <regex>

#include "reeve/text/game.hpp"
#include "reeve/text/traffic.hpp"
#include "support/fixtures.hpp"
#include "support/junction.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

std::string unsealed(const std::string& text) { return text.substr(text.find("format = ")); }

int line_of(const std::string& text, const std::string& words) {
  return 1 + static_cast<int>(std::ranges::count(text.substr(0, text.find(words)), '\n'));
}

TEST(SavedTraffic, AtAnyTickCarriesOnExactly) {
  Traffic traffic = busy_junction();
  std::string twin = traffic_text(traffic);
  for (int tick = 0; tick < 70; ++tick) {
    Result<Traffic> loaded = parse_traffic(twin);
    ASSERT_TRUE(loaded) << loaded.error().message();
    traffic.tick();
    loaded->tick();
    ASSERT_TRUE(loaded->state() == traffic.state()) << "at tick " << tick;
    twin = traffic_text(*loaded);
  }
  EXPECT_TRUE(twin == traffic_text(traffic));
}

TEST(SavedTraffic, KeepsEveryCostOfAMapOfAnyShape) {
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    Random random{seed};
    CostMap map(random_grid(random, 8), {static_cast<Corners>(random.below(3)), random.chance(50), 200, 50});
    const Grid& grid = map.grid();
    const auto any = [&] { return grid.tile(random.below(grid.size())); };
    for (int i = 0; i < grid.size() / 2; ++i) {
      map.set_weight(any(), static_cast<Weight>(random.below(5)));
      map.set_way(any(), static_cast<Way>(random.below(3)));
      map.set_edge(any(), random.below(grid.directions()), random.chance(50) ? impassable : 77,
                   Travel::one_way);
      map.set_link(any(), any(), random.below(900), Travel::one_way);
    }
    const Traffic loaded = *parse_traffic(traffic_text(Traffic(map)));
    for (int i = 0; i < grid.size() * grid.size(); ++i) {
      const Tile from = grid.tile(i / grid.size());
      const Tile to = grid.tile(i % grid.size());
      ASSERT_EQ(loaded.map().step_cost(from, to), map.step_cost(from, to)) << "seed " << seed;
    }
  }
}

TEST(SavedScouts, AtAnyTickCarryOnExactly) {
  SavedScouts scouts = junction_scouts();
  std::string twin = scouts_text(scouts);
  for (int tick = 0; tick < 70; ++tick) {
    Result<SavedScouts> loaded = parse_scouts(twin);
    ASSERT_TRUE(loaded) << loaded.error().message();
    tick_scouts(scouts);
    tick_scouts(*loaded);
    ASSERT_TRUE(loaded->team == scouts.team) << "at tick " << tick;
    twin = scouts_text(*loaded);
  }
  EXPECT_EQ(scouts.team.scouts[0].tile, (Tile{29, 10}));
  EXPECT_FALSE(parse_scouts(scouts_text({scouts.team}))->truth);
}

TEST(SavedTraffic, OfTheFirstFormatOpensWithOrWithoutItsNotesAndArrives) {
  const std::string text = fixture("v2/traffic.toml");
  const std::size_t notes = text.find("notes = [");
  for (const std::string& one :
       {text, unsealed(text.substr(0, notes) + text.substr(text.find(']', notes) + 1))}) {
    Result<Traffic> traffic = parse_traffic(one);
    ASSERT_TRUE(traffic) << traffic.error().message();
    EXPECT_EQ(traffic->classes(), 4);
    EXPECT_EQ(traffic->doors(), busy_junction().doors());
    EXPECT_EQ(traffic->find({15})->paused.size(), 1);
    for (int tick = 0; tick < 400; ++tick) traffic->tick();
    EXPECT_EQ(traffic->find({11})->tile, (Tile{29, 12}));
    EXPECT_EQ(traffic->find({13})->tile, (Tile{29, 10}));
    EXPECT_EQ(traffic->find({14})->status, Status::unreachable);
  }
}

TEST(SavedScouts, OfTheFirstFormatOpenAndArrive) {
  Result<SavedScouts> scouts = parse_scouts(fixture("v2/scouts.toml"));
  ASSERT_TRUE(scouts) << scouts.error().message();
  EXPECT_EQ(scouts->team.scouts[1].cone, 90);
  for (int tick = 0; tick < 150; ++tick) tick_scouts(*scouts);
  EXPECT_EQ(scouts->team.scouts[0].tile, (Tile{29, 10}));
  EXPECT_TRUE(scouts->team.belief.last_seen({9}));
}

TEST(SavedTraffic, ThatIsWrongIsRefusedWithTheLine) {
  const std::string whole = traffic_text(busy_junction());
  const std::string text = unsealed(whole);
  const auto expect_fault = [&](const std::string& from, const std::string& to, const std::string& cause,
                                int lines_up = 0) {
    const Error error = parse_traffic(replaced(text, from, to), "t").error();
    EXPECT_THAT(error.cause, HasSubstr(cause));
    EXPECT_EQ(error.line, line_of(text, from) - lines_up) << error.message();
  };
  expect_fault("format = 1", "format = 2", "from a later release");
  expect_fault("work_per_jam", "work_per_jan", "did you mean");
  expect_fault("unit_size = 2", "unit_size = 0", "outside its limits");
  expect_fault("id = 3\n", "id = 2\n", "listed twice", 3);
  EXPECT_THAT(parse_traffic(replaced(whole, "5000", "5001")).error().cause,
              HasSubstr("does not match its checksum"));
  EXPECT_TRUE(parse_traffic(std::regex_replace(whole, std::regex("\n"), "\r\n")));
  EXPECT_THAT(parse_scouts(whole).error().cause, HasSubstr("no save of scouts"));
  EXPECT_THAT(parse_game(whole).error().cause, HasSubstr("reeve step"));
}

TEST(SavedMovers, WithAnyNumberChangedAreRefusedWithALineOrPlay) {
  Random random{4};
  int refused = 0;
  for (int round = 0; round < 160; ++round) {
    std::string text = unsealed(fixture(round % 2 == 0 ? "v2/traffic.toml" : "v2/scouts.toml"));
    const std::size_t digit = text.find_first_of("0123456789", random.below(static_cast<int>(text.size())));
    if (digit == std::string::npos) continue;
    text.replace(digit, 1, std::array{"0", "-1", "9", "999999"}[random.below(4)]);
    Result<Traffic> traffic = parse_traffic(text);
    Result<SavedScouts> scouts = parse_scouts(text);
    for (int tick = 0; tick < 5 && (traffic || scouts); ++tick)
      traffic ? void(traffic->tick()) : tick_scouts(*scouts);
    if (traffic || scouts) continue;
    ++refused;
    EXPECT_GT(std::min(traffic.error().line, scouts.error().line), 0) << round;
  }
  EXPECT_GT(refused, 30);
}

}  // namespace
}  // namespace reeve::test
