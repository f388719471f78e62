#include "world/fields/checker.hpp"

#include "world/movement.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

class Checker final : public Fields {
 public:
  Checker() : Fields(Purpose::checking) {}

  [[nodiscard]] Result<> verdict() const { return fault_ ? Error{*fault_} : Result<>{}; }
  [[nodiscard]] bool failed() const override { return fault_.has_value(); }
  void refuse(std::string_view /*key*/, const std::string& cause) override {
    if (!fault_) fault_ = cause;
  }

  void flag(std::string_view /*key*/, bool& /*value*/) override {}
  void text(std::string_view /*key*/, std::string& /*value*/) override {}
  void set(std::string_view /*key*/, Set& /*value*/, const Names& /*names*/, Set /*usual*/) override {}
  void numbers(std::string_view key, std::vector<int>& values, int low, int high) override {
    for (const int value : values) within(key, value, low, high);
  }
  void words(std::string_view key, std::vector<int>& values, const Names& names) override {
    numbers(key, values, 0, count(names.words) - 1);
  }
  void tile(std::string_view key, Tile& value, const Grid& grid) override {
    if (!grid.contains(value)) refuse(key, "the tile " + to_text(value) + " is off the map");
  }
  void tiles(std::string_view key, std::vector<Tile>& values, const Grid& grid) override {
    for (Tile& value : values) tile(key, value, grid);
  }
  void amounts(std::string_view key, std::span<int> values, const Names& /*names*/, int low,
               int high) override {
    for (const int value : values) within(key, value, low, high);
  }
  void goods(std::string_view key, std::vector<Amount>& values, const RecipeBook& book,
             std::int64_t most) override {
    for (const Amount& amount : values) {
      within("an item", amount.item, 0, count(book.items) - 1);
      within("an item's count", amount.count, 1, most);
      if (&*std::ranges::find(values, amount.item, &Amount::item) != &amount)
        refuse(key, "a list names an item twice");
    }
  }
  void genome(Genome& genome) override {
    if (const Result<> sound = war::check_genome(genome); !sound) refuse("genome", sound.error().cause);
  }
  void land(Layer<Land>& tiles, const Grid& grid, const std::function<void(Fields&, Land&)>& body) override {
    within("the number of tiles", tiles.size(), grid.size(), grid.size());
    for (int i = 0; i < tiles.size() && !fault_; ++i) {
      if (i == 0 || tiles[i] != tiles[i - 1]) body(*this, tiles[i]);
      if (fault_) fault_ = "tile " + to_text(grid.tile(i)) + ": " + *fault_;
    }
  }

 protected:
  void whole(std::string_view key, std::int64_t& value, std::int64_t low, std::int64_t high) override {
    within(key, value, low, high);
  }
  void word(std::string_view key, int& index, const Names& names, int least) override {
    within(key, index, least, count(names.words) - 1);
  }
  void nest(std::string_view /*key*/, const Part& body, bool /*kept*/) override {
    if (!fault_) body(*this);
  }
  int list_length(std::string_view key, int length, int limit) override {
    if (length > limit) within("the number of " + std::string(key) + " entries", length, 0, limit);
    return length;
  }
  void nest_each(std::string_view /*key*/, int length, const EachPart& body) override {
    for (int i = 0; i < length && !fault_; ++i) body(*this, i);
  }
  void blame(std::string_view key, std::int64_t entry) override {
    if (fault_) fault_ = std::string(key) + " " + std::to_string(entry) + ": " + *fault_;
  }

 private:
  void within(std::string_view what, std::int64_t value, std::int64_t low, std::int64_t high) {
    if (value < low || value > high) refuse(what, check_range(what, value, low, high).error().cause);
  }

  std::optional<std::string> fault_;
};

}  // namespace

Result<> check_range(std::string_view what, std::int64_t value, std::int64_t low, std::int64_t high) {
  if (value >= low && value <= high) return {};
  return Error{std::string(what) + " is " + std::to_string(value) + ", but must be from " +
               std::to_string(low) + " to " + std::to_string(high)};
}

Result<> check_fields(const Fields::Part& description) {
  Checker checker;
  description(checker);
  return checker.verdict();
}

}  // namespace reeve
