// Every system works with every other.
#include "support/mixtures.hpp"

#include "game/watchdog.hpp"

namespace reeve::test {
namespace {

/// Each player's advice holds on the world that the player saw, whatever the others then do.
void expect_legal(const World& world, std::span<const Advice> advice) {
  for (int player = 0; player < count(world.players); ++player) {
    World seen = world.players[player].chart ? known_world(world, player) : world;
    for (const Advice& one : advice) {
      if (one.player != player) continue;
      remember(seen, one);
      for (const Event& event : apply_all(seen, player, one.commands)) {
        EXPECT_NE(event.what, Happening::refused)
            << "turn " << world.turn << ", unit " << event.unit.value << ": " << event.cause;
      }
    }
  }
}

void expect_resumes(const World& world) {
  Result<World> loaded = parse_save(save_text(world));
  ASSERT_TRUE(loaded) << "turn " << world.turn << ": " << loaded.error().message();
  loaded->step_cost = world.step_cost;
  World original = world;
  for (int turn = 0; turn < 2; ++turn) {
    Game().step(original);
    Game().step(*loaded);
  }
  EXPECT_EQ(hash(*loaded), hash(original)) << "turn " << world.turn;
}

/// Units that are over two tiles across can keep each other waiting on these small islands.
bool is_cramped(const Rules& rules) {
  return !rules.stacking &&
         std::ranges::any_of(rules.units, [](const UnitType& type) { return type.size > 2; });
}

void play_mixture(const Mixture& mixture, int turns) {
  SCOPED_TRACE("seed " + std::to_string(mixture.scenario.seed) + ": " + mixture.name);
  Result<World> world = mixed_world(mixture);
  ASSERT_TRUE(world) << world.error().message();
  Game game;
  Watchdog watchdog;
  std::ptrdiff_t steps = 0;
  while (world->turn < turns && !war_outcome(*world).over && !testing::Test::HasFailure()) {
    const std::vector<Advice> advice = game.advise(*world);
    expect_legal(*world, advice);
    if (world->turn % 17 == 5) {
      const std::uint64_t before = hash(*world);
      World fresh = *world;
      Game().step(fresh);
      World kept = *world;
      act(kept, advice);
      EXPECT_EQ(hash(fresh), hash(kept)) << "scratch memory mattered on turn " << world->turn;
      EXPECT_NE(hash(kept), before);
      expect_resumes(*world);
    }
    const Events events = act(*world, advice);
    steps += std::ranges::count(events, Happening::moved, &Event::what);
    if (!is_cramped(world->rules)) watchdog.observe(*world, events);
  }
  for (const Watchdog::Stall& stall : watchdog.stalls())
    ADD_FAILURE() << "unit " << stall.unit.value << " stalled at " << stall.tile << " on turn " << stall.turn;
  for (const Player& player : world->players) EXPECT_EQ(player.village.deaths, 0);
  EXPECT_GT(steps, 0);
}

class Mixtures : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, Mixtures, testing::Range(0, 14));
TEST_P(Mixtures, GetLegalAdviceNeverStallAndResumeFromASave) { play_mixture(draw_mixture(GetParam()), 40); }

/// REEVE_MIXTURES asks for more of them.
int long_mixtures() {
  const char* asked = std::getenv("REEVE_MIXTURES");
  return asked != nullptr ? std::stoi(asked) : 70;
}

class LongMixtures : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, LongMixtures, testing::Range(100, 100 + long_mixtures()));
TEST_P(LongMixtures, GetLegalAdviceNeverStallAndResumeFromASave) {
  play_mixture(draw_mixture(GetParam()), 150);
}

class LongEconomies : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, LongEconomies, testing::Range(0, long_mixtures() / 7));
TEST_P(LongEconomies, GetLegalAdviceNeverStallAndResumeFromASave) {
  play_mixture(draw_mixture(GetParam(), "heartland"), 150);
}

class LongFiefdoms : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, LongFiefdoms, testing::Range(0, long_mixtures() / 4));
TEST_P(LongFiefdoms, GetLegalAdviceNeverStallAndResumeFromASave) {
  Mixture mixture = draw_mixture(GetParam(), "fiefdom");
  if (GetParam() % 3 == 0) enlarge(mixture);
  play_mixture(mixture, 150);
}

class LongSizes : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, LongSizes, testing::Range(0, long_mixtures() / 3));
TEST_P(LongSizes, GetLegalAdviceNeverStallAndResumeFromASave) {
  Mixture mixture = draw_mixture(GetParam());
  enlarge(mixture);
  play_mixture(mixture, 80);
}

}  // namespace
}  // namespace reeve::test
