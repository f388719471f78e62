// Evolution under rules with a roster.
#include "support/rosters.hpp"

#include "evolve/evolution.hpp"
#include "reeve/text/game.hpp"
#include "support/fixtures.hpp"
#include "text/checkpoint.hpp"

namespace reeve::test {
namespace {

TEST(RosterBreeding, EveryNeighbourIsASoundGenomeThatSurvivesItsFile) {
  const Rules rules = *builtin_rules("fiefdom");
  ASSERT_TRUE(evolve::has_roster(rules));
  EXPECT_FALSE(evolve::has_roster(*builtin_rules("skirmish")));
  Random random{3};
  evolve::Breeder breeder(rules, 2, random);
  evolve::Chromosome chromosome = evolve::Breeder::doctrine();
  int naming = 0;
  for (int round = 0; round < 10; ++round) {
    const std::vector<evolve::Chromosome> all = breeder.neighbours(chromosome);
    for (const evolve::Chromosome& one : all) {
      const Genome genome = express(one, rules);
      ASSERT_TRUE(is_sound(one) && war::check_genome(genome, rules));
      EXPECT_EQ(genome_text(*parse_genome(genome_text(genome))), genome_text(genome));
      naming += genome.types.empty() ? 0 : 1;
    }
    chromosome = all[random.below(count(all))];
  }
  EXPECT_GT(naming, 50);
}

TEST(Version2, AGenomeAndACheckpointOpenWhole) {
  const std::string genome = fixture("v2/genome.toml");
  EXPECT_EQ(genome_text(*parse_genome(genome)), genome);
  const std::string text = fixture("v2/checkpoint.toml");
  const Result<Checkpoint> checkpoint = parse_checkpoint(text, "checkpoint");
  ASSERT_TRUE(checkpoint) << checkpoint.error().message();
  EXPECT_EQ(checkpoint_text(*checkpoint), text);
}

}  // namespace
}  // namespace reeve::test
