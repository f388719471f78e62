// Every AI can be spread over frames. Work is counted, and never timed.
#include "reeve/ai/commander.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/villagers.hpp"
#include "reeve/ai/workers.hpp"
#include "support/mixtures.hpp"

namespace reeve::test {
namespace {

/// Returns the work of each slice.
std::vector<std::int64_t> think_in_slices(auto& ai, std::int64_t budget) {
  std::vector<std::int64_t> slices;
  for (Status status = Status::working; status == Status::working;) {
    Budget slice{budget};
    status = ai.resume(slice);
    slices.push_back(budget - slice.left);
  }
  return slices;
}

std::uint64_t hash_after(World world, const std::vector<Advice>& advice) {
  act(world, advice);
  return hash(world);
}

World played(const char* name, int turns) {
  World world = *new_world(*builtin_scenario(name));
  Game game;
  while (world.turn < turns) game.step(world);
  return world;
}

class FramesOfAMixture : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(, FramesOfAMixture, testing::Range(0, 8));

TEST_P(FramesOfAMixture, SlicingChangesNoResultEvenAfterAnAdviceIsGivenUp) {
  World world = *mixed_world(draw_mixture(GetParam()));
  Random random{static_cast<std::uint64_t>(GetParam())};
  Game whole;
  Game sliced;
  while (world.turn < 25) {
    sliced.begin(world);
    Budget false_start{random.below(1 << random.below(14))};
    sliced.resume(false_start);
    sliced.begin(world);
    think_in_slices(sliced, 1 + random.below(1 << random.below(14)));
    const std::uint64_t expected = hash_after(world, whole.advise(world));
    act(world, sliced.finish());
    ASSERT_EQ(hash(world), expected) << "turn " << world.turn;
  }
}

class LongFrames : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(, LongFrames,
                         testing::Values("homeland", "heartland", "archipelago", "archipelago-war", "village",
                                         "colony", "skirmish", "fiefdom", "maze"));

TEST_P(LongFrames, NoSliceTakesTwiceItsBudget) {
  const Scenario scenario = *builtin_scenario(GetParam());
  const std::int64_t budget = scenario.rules.jobs.empty() ? 20'000 : 40'000;
  World world = *new_world(scenario);
  Game game;
  while (world.turn < 80) {
    game.begin(world);
    ASSERT_LE(std::ranges::max(think_in_slices(game, budget)), 2 * budget) << "turn " << world.turn;
    act(world, game.finish());
  }
}

/// `meanwhile` is done between any two slices.
template <class Ai>
void expect_same_in_slices(const World& world, const auto& meanwhile) {
  Ai ai;
  ai.begin(world, 0);
  int slices = 1;
  for (Budget slice{1}; ai.resume(slice) == Status::working; slice = {1}) {
    if (++slices < 40) meanwhile(ai);
  }
  EXPECT_GT(slices, 8);
  EXPECT_EQ(hash_after(world, {ai.finish()}), hash_after(world, {Ai().advise(world, 0)}));
}

TEST(Frames, WorkersAndVillagersThinkInTheSmallestSlices) {
  expect_same_in_slices<WorkerAi>(played("homeland", 0), [](WorkerAi&) {});
  expect_same_in_slices<VillagerAi>(played("village", 0), [](VillagerAi&) {});
}

TEST(Frames, WorkersThatAreAlwaysHurriedStillGetPlans) {
  const World world = played("homeland", 0);
  WorkerAi ai;
  ai.begin(world, 0);
  Budget little{100};
  EXPECT_EQ(ai.resume(little), Status::working);
  const auto gains = [](const Advice::Plan& plan) {
    return !plan.tasks.empty() && plan.tasks.back().reason.worth > 0;
  };
  EXPECT_TRUE(std::ranges::any_of(ai.finish().plans, gains));
}

TEST(Frames, LinkingAFewCitiesDoesNotSearchTheirWholeContinent) {
  Scenario scenario = *builtin_scenario("homeland");
  scenario.shape.width = scenario.shape.height = 300;
  scenario.workers.method = WorkerMethod::staged;
  const World world = *new_world(scenario);
  WorkerAi ai;
  ai.begin(world, 0);
  Budget budget{world.grid.size() / 3};
  EXPECT_EQ(ai.resume(budget), Status::reached);
  EXPECT_FALSE(ai.finish().worker_notes->roads.empty());
}

TEST(Frames, AVillagerAiMayBeUsedAgainAfterAMove) {
  const World world = played("village", 0);
  std::vector<VillagerAi> ais(1);
  VillagerAi other = std::move(ais[0]);
  EXPECT_EQ(hash_after(world, {ais[0].advise(world, 0)}), hash_after(world, {other.advise(world, 0)}));
}

TEST(Frames, AnEmpireMayBeAskedAboutSitesBetweenSlices) {
  const World world = played("archipelago", 0);
  const auto founds = [&](const Unit& unit) { return world.rules.units[unit.type].founds; };
  const auto settler = std::ranges::find_if(world.units, founds);
  ASSERT_NE(settler, world.units.end());
  expect_same_in_slices<EmpireAi>(
      world, [&](EmpireAi& ai) { EXPECT_FALSE(ai.rank_sites(world, *settler, 1).empty()); });
}

TEST(Frames, ACommanderMayBeAskedHowToFightBetweenSlices) {
  const World world = played("skirmish", 40);
  expect_same_in_slices<CommanderAi>(world,
                                     [&](CommanderAi& ai) { EXPECT_EQ(ai.fight(world, 1, {}).player, 1); });
}

TEST(Frames, FinishingEarlyDoesWhatIsLeft) {
  const World world = played("archipelago-war", 10);
  Game game;
  game.begin(world);
  Budget little{100};
  EXPECT_EQ(game.resume(little), Status::working);
  EXPECT_EQ(hash_after(world, game.finish()), hash_after(world, Game().advise(world)));
}

}  // namespace
}  // namespace reeve::test
