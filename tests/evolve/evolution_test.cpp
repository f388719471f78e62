// Breeding, the search for openings, and whole runs.
#include "evolve/evolution.hpp"

#include "base/util.hpp"
#include "evolve/match.hpp"
#include "evolve/openings.hpp"
#include "reeve/text/game.hpp"
#include "support/battlefields.hpp"

namespace reeve::test {
namespace {

using evolve::Chromosome;
using war::Sense;

const evolve::Opening metal_then_cities{{Sense::deposit_free, Action::seize_metal},
                                        {Sense::can_expand, Action::found_city}};

Scenario small_war() {
  Scenario scenario = *builtin_scenario("skirmish");
  scenario.shape.width = scenario.shape.height = 16;
  scenario.rules.war.turn_limit = 60;
  return scenario;
}

class Breeding : public testing::Test {
 protected:
  Random random{5};
  evolve::Breeder breeder{*builtin_rules("skirmish"), 4, random};
  Chromosome chromosome = breeder.any_chromosome(metal_then_cities);
};

TEST_F(Breeding, EveryChildIsSoundAndReadsBackFromItsFile) {
  for (int i = 0; i < 300; ++i) {
    chromosome = breeder.cross(chromosome, breeder.any_chromosome({}), false);
    breeder.mutate(chromosome, false);
    ASSERT_TRUE(evolve::is_sound(chromosome));
    Genome genome = evolve::express(chromosome);
    if (i % 2 == 0) evolve::restyle(genome, random);
    ASSERT_TRUE(war::check_genome(genome));
    ASSERT_EQ(*parse_genome(genome_text(genome)), genome);
  }
}

TEST_F(Breeding, AKeptOpeningStaysFirstAndUnchanged) {
  const Genome ancestor = evolve::express(chromosome);
  for (int i = 0; i < 300; ++i) {
    chromosome =
        breeder.cross(chromosome, breeder.any_chromosome({{Sense::rich, Action::make_worker}}), true);
    breeder.mutate(chromosome, true);
    const Genome genome = evolve::express(chromosome);
    ASSERT_EQ(genome.rules.at(0), ancestor.rules[0]);
    ASSERT_EQ(genome.rules.at(1), ancestor.rules[1]);
  }
}

TEST_F(Breeding, TheLongestChromosomeHasNoLongerNeighbour) {
  while (count(chromosome.traits) < evolve::longest_genome - 1)
    chromosome = evolve::combine({}, chromosome, breeder.any_chromosome({}));
  EXPECT_THAT(breeder.neighbours(chromosome), testing::Each(testing::Truly(evolve::is_sound)));
  EXPECT_THAT(breeder.reopenings(chromosome), testing::Each(testing::Truly(evolve::is_sound)));
}

TEST_F(Breeding, AReopeningMendsAnOpeningThatHasTheWrongHabitOrNone) {
  const auto begun_with = [&](const evolve::Opening& opening) {
    Chromosome begun = breeder.any_chromosome(opening);
    begun.core = chromosome.core;
    begun.traits.resize(opening.size());
    return begun;
  };
  const Genome mended = evolve::express(begun_with(metal_then_cities));
  const evolve::Habit metal = metal_then_cities[0];
  for (const evolve::Opening& opening :
       {evolve::Opening{metal}, {{Sense::low_power, Action::found_city}, metal}}) {
    EXPECT_THAT(
        breeder.reopenings(begun_with(opening)),
        testing::Contains(testing::ResultOf([](const Chromosome& one) { return express(one); }, mended)));
  }
}

TEST_F(Breeding, ACombinationHasTheChangesOfBoth) {
  const evolve::Trait added = breeder.any_chromosome({}).traits[0];
  Chromosome first = chromosome;
  first.core[0] += 1;
  first.traits.push_back(added);
  Chromosome second = chromosome;
  second.core[1] += 1;
  second.traits.erase(second.traits.begin());
  const Chromosome both = evolve::combine(chromosome, first, second);
  EXPECT_EQ(both.core[0], first.core[0]);
  EXPECT_EQ(both.core[1], second.core[1]);
  EXPECT_THAT(both.traits, testing::ElementsAre(chromosome.traits[1], chromosome.traits[2], added));
}

TEST(Openings, RulesWithoutAWorkerHaveNone) {
  Scenario scenario = small_war();
  scenario.rules.war.worker = -1;
  evolve::Lineage lineage;
  EXPECT_THAT(evolve::find_openings(scenario, evolve::on_this_thread, lineage),
              testing::ElementsAre(testing::IsEmpty()));
}

TEST(Effort, CountsEachRaceOnceHoweverARunIsSplit) {
  EXPECT_EQ(evolve::effort(0, 7), 7);
  EXPECT_EQ(evolve::effort(7, 8), 21);
  EXPECT_EQ(evolve::effort(0, 9) + evolve::effort(9, 18), 18 + 7 * 10);
}

TEST(LongEvolution, ImprovesOnItsFirstGenerationAndKeepsOnlyRulesThatFire) {
  const Scenario scenario = small_war();
  const evolve::Evolution evolution(scenario, evolve::on_this_thread);
  evolve::Lineage lineage = evolution.begin(40, 1);
  const Genome ancestor = evolve::express(lineage.population[0]);
  for (int i = 0; i < 8; ++i) evolution.advance(lineage);
  const Genome::Rule dead{.when = only(0), .unless = only(0), .actions = {Action::nothing}};
  for (evolve::Laureate& one : lineage.hall) one.genome.rules.insert(one.genome.rules.begin(), dead);
  const Genome champion = evolution.crown(lineage);
  EXPECT_FALSE(contains(champion.rules, dead));
  EXPECT_GE(evolve::play_match(scenario, std::vector{champion, ancestor}, 20, 7)->players[0].wins, 15);
}

TEST(Match, AStopKeepsTheFirstMapsInWhateverOrderTheThreadsCome) {
  const std::vector players{*builtin_genome("rush"), *builtin_genome("expand")};
  const ParallelFor backwards = [](int tasks, const std::function<void(int)>& body) {
    while (tasks > 0) body(--tasks);
  };
  int asked = 0;
  const auto cut =
      evolve::play_match(small_war(), players, 1000, 7, backwards, {}, [&] { return ++asked > 2; });
  const auto whole = evolve::play_match(small_war(), players, 6, 7);
  EXPECT_EQ(cut->games, 6);
  EXPECT_EQ(cut->turns, whole->turns);
  EXPECT_EQ(cut->winners.units, whole->winners.units);
}

}  // namespace
}  // namespace reeve::test
