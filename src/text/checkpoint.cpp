#include "text/checkpoint.hpp"

#include "evolve/breeding.hpp"
#include "reeve/text/rules.hpp"
#include "text/war_form.hpp"

namespace reeve {
namespace {

constexpr int checkpoint_format = 2;

constexpr const char* damaged_genes = "the checkpoint is damaged: these are not the genes of a commander";

template <class Genes>
void genes_form(Form& form, Genes& genes, std::string_view key = "genes") {
  std::vector<int> numbers(genes.begin(), genes.end());
  form.require(key);
  form.numbers(key, numbers, 0, std::numeric_limits<int>::max());
  if (numbers.size() != genes.size()) form.refuse(key, damaged_genes);
  numbers.resize(genes.size());
  std::ranges::copy(numbers, genes.begin());
}

void chromosome_form(Form& form, evolve::Chromosome& chromosome) {
  genes_form(form, chromosome.core);
  form.list("trait", chromosome.traits, evolve::longest_genome - 1,
            [](Form& entry, evolve::Trait& trait) { genes_form(entry, trait); });
  if (form.reading() ? form.given("tuning") : chromosome.tuning != evolve::usual_tuning())
    genes_form(form, chromosome.tuning, "tuning");
  if (!evolve::is_sound(chromosome)) form.refuse("genes", damaged_genes);
}

void checkpoint_form(Form& form, Checkpoint& checkpoint) {
  using Wide = std::numeric_limits<std::int64_t>;
  constexpr int last_generation = 1'000'000'000;
  evolve::Lineage& lineage = checkpoint.lineage;
  form.format(checkpoint_format);
  for (const char* key : {"seed", "scenario", "generation", "games", "random", "size", "laureates"})
    form.require(key);
  form.number("seed", checkpoint.seed, Wide::min(), Wide::max());
  form.number("scenario", checkpoint.scenario, Wide::min(), Wide::max());
  form.number("generation", lineage.generation, 1, last_generation);
  form.number("games", lineage.games, 0, Wide::max() / 2);
  form.number("random", lineage.random.state, Wide::min(), Wide::max());
  int size = count(lineage.population);
  int laureates = count(lineage.hall);
  form.number("size", size, evolve::smallest_population, evolve::largest_population);
  form.number("laureates", laureates, 1, evolve::largest_hall);
  form.list("chromosome", lineage.population, evolve::largest_population, chromosome_form);
  form.list("laureate", lineage.hall, evolve::largest_hall, [](Form& entry, evolve::Laureate& one) {
    entry.number("generation", one.generation, 1, last_generation);
    entry.require("toughness");
    entry.number("toughness", one.toughness, 0, evolve::full_marks);
    genome_form(entry, one.genome);
    if (count(one.genome.rules) > evolve::longest_genome)
      entry.refuse("rule", "a bred genome never has so many rules");
  });
  if (size != count(lineage.population) || laureates != count(lineage.hall))
    form.refuse("size", "the checkpoint is damaged: some of its genomes are missing");
}

/// Stored checkpoints hold this of their first world, so it must never change, whatever `hash` does.
std::uint64_t digest_start(const World& world) {
  std::uint64_t sum = 0;
  const auto add = [&](auto... values) { ((sum = mix(sum, static_cast<std::uint64_t>(values))), ...); };
  add(world.turn, world.next_id, world.random.state, world.grid.width(), world.grid.height());
  for (const Land& land : world.land) add(land.features, land.terrain, land.owner, land.maker);
  for (const Player& player : world.players) {
    add(player.traits, player.allies, player.enemies, player.capital.value);
    for (const std::int64_t yield : player.tally.yields) add(yield);
  }
  for (const City& city : world.cities)
    add(city.id.value, city.owner, city.tile.x, city.tile.y, city.size, city.food, city.traits, city.ready_on,
        0);
  for (const Unit& unit : world.units) {
    add(unit.id.value, unit.owner, unit.type, unit.tile.x, unit.tile.y, unit.home.value, unit.aboard.value);
    add(unit.spent, unit.job, unit.progress, unit.automated, 0);
  }
  for (const Player& player : world.players) add(player.side.metal, 0, 0, 0, 0, 0, 0, 0, 0);
  for (const Unit& unit : world.units) add(unit.wounds, unit.target.value);
  return sum;
}

}  // namespace

Result<std::uint64_t> fingerprint(Scenario scenario) {
  scenario.commanders.clear();
  scenario.seed = 1;
  const Result<World> world = new_world(scenario);
  REEVE_TRY(world);
  std::uint64_t sum = digest_start(*world);
  // The rules count as their first format had them, which later ones only add to.
  scenario.rules.cities.wastes_food = false;  // Rules that extend `homeland` have come to say that.
  std::string rules = rules_text(scenario.rules);
  const std::size_t number = rules.find_first_of("0123456789", rules.find("format = "));
  rules.replace(number, rules.find('\n', number) - number, "1");
  for (const char letter : rules) sum = mix(sum, static_cast<unsigned char>(letter));
  return sum;
}

std::string checkpoint_text(Checkpoint checkpoint) {
  return "# A checkpoint of `reeve evolve`.\n" +
         to_toml(Form::write([&](Form& form) { checkpoint_form(form, checkpoint); }));
}

Result<Checkpoint> parse_checkpoint(std::string_view text, const std::string& file) {
  const Result<Node> document = parse_toml(text, file);
  REEVE_TRY(document);
  if (document->find("laureates") == nullptr)
    return Error{"this is not a checkpoint of `reeve evolve`", file};
  Checkpoint checkpoint;
  REEVE_TRY(Form::read(*document, file, [&](Form& form) { checkpoint_form(form, checkpoint); }));
  return checkpoint;
}

}  // namespace reeve
