// What a save would hold, summed. Two worlds that save alike hash alike.
#include "world/fields/state.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

class Hasher final : public Fields {
 public:
  Hasher() : Fields(Purpose::hashing) {}

  std::uint64_t sum = 0;

  void flag(std::string_view key, bool& value) override { add(name(key), value); }
  void text(std::string_view /*key*/, std::string& value) override { add(value.size(), name(value)); }
  void numbers(std::string_view /*key*/, std::vector<int>& values, int /*low*/, int /*high*/) override {
    add(values.size());
    for (const int value : values) add(value);
  }
  void words(std::string_view key, std::vector<int>& values, const Names& /*names*/) override {
    numbers(key, values, 0, 0);
  }
  void tile(std::string_view /*key*/, Tile& value, const Grid& /*grid*/) override { add(value.x, value.y); }
  void tiles(std::string_view /*key*/, std::vector<Tile>& values, const Grid& /*grid*/) override {
    add(values.size());
    for (const Tile value : values) add(value.x, value.y);
  }
  void set(std::string_view /*key*/, Set& value, const Names& names, Set /*usual*/) override {
    add(count(names.words) < limits::kinds ? value & (only(count(names.words)) - 1) : value);
  }
  void amounts(std::string_view /*key*/, std::span<int> values, const Names& names, int /*low*/,
               int /*high*/) override {
    for (int i = 0; i < count(names.words); ++i) add(i < count(values) ? values[i] : 0);
  }
  void goods(std::string_view /*key*/, std::vector<Amount>& values, const RecipeBook& /*book*/,
             std::int64_t /*most*/) override {
    std::uint64_t in_any_order = 0;
    for (const auto [item, amount] : values) in_any_order += mix(mix(0, item), amount);
    add(in_any_order);
  }
  void genome(Genome& genome) override {
    for (const war::Gene& gene : war::genes) add(genome.*gene.value);
    add(name(genome.name), genome.whim, genome.fallback, genome.rules.size());
    for (const Genome::Rule& rule : genome.rules) {
      add(rule.when, rule.unless, rule.actions.size());
      for (const Action action : rule.actions) add(action);
      for (const Genome::Rule::Count& one : rule.counts) add(one.type, one.number, one.fewer, one.enemy);
    }
    for (const std::string& type : genome.types) add(name(type));
    const Genome usual;
    for (const war::Gene& gene : war::roster_genes) {
      if (genome.*gene.value != usual.*gene.value) add(name(gene.name), genome.*gene.value);
    }
  }
  void land(Layer<Land>& tiles, const Grid& /*grid*/,
            const std::function<void(Fields&, Land&)>& body) override {
    for (int i = 0; i < tiles.size(); ++i) {
      if (i > 0 && tiles[i] == tiles[i - 1]) continue;
      add(i);
      body(*this, tiles[i]);
    }
  }

 protected:
  /// The key tells apart two fields that may each be absent.
  void whole(std::string_view key, std::int64_t& value, std::int64_t /*low*/,
             std::int64_t /*high*/) override {
    add(name(key), value);
  }
  void word(std::string_view /*key*/, int& index, const Names& /*names*/, int /*least*/) override {
    add(index);
  }
  void presence(std::string_view /*key*/, bool present) override { add(present); }
  void nest(std::string_view /*key*/, const Part& body, bool /*kept*/) override { body(*this); }
  int list_length(std::string_view /*key*/, int length, int /*limit*/) override {
    add(length);
    return length;
  }
  void nest_each(std::string_view /*key*/, int length, const EachPart& body) override {
    for (int i = 0; i < length; ++i) body(*this, i);
  }

 private:
  void add(auto... values) { ((sum = mix(sum, static_cast<std::uint64_t>(values))), ...); }
  static std::uint64_t name(std::string_view letters) {
    std::uint64_t digest = 0;
    for (const char letter : letters) digest = digest * 257 + static_cast<unsigned char>(letter);
    return digest;
  }
};

}  // namespace

std::uint64_t hash(const World& world) {
  Hasher hasher;
  auto& unchanged = const_cast<World&>(world);
  header_fields(hasher, unchanged);
  world_fields(hasher, unchanged);
  return hasher.sum;
}

}  // namespace reeve
