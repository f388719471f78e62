// One description of a table serves both to read it and to write it, so that the two cannot drift apart.
#pragma once

#include "text/node.hpp"
#include "world/fields/fields.hpp"

namespace reeve {

/// In reading, an absent key leaves its variable as it is, and a key that no call names is a mistake.
class Form final : public Fields {
 public:
  using Body = std::function<void(Form&)>;
  using EachBody = std::function<void(Form&, int index)>;

  [[nodiscard]] static Result<> read(const Node& table, const std::string& file, const Body& body);
  [[nodiscard]] static Node write(const Body& body);

  [[nodiscard]] bool failed() const override { return report_.error.has_value(); }
  [[nodiscard]] bool given(std::string_view key) const override {
    return reading() && in_->find(key) != nullptr;
  }
  void require(std::string_view key) override;
  /// At the key's line, or the table's if it is absent.
  void refuse(std::string_view key, const std::string& cause) override;
  /// The key `format`, which every file has. It refuses one from a later release.
  void format(int current);

  void flag(std::string_view key, bool& value) override;
  void text(std::string_view key, std::string& value) override;
  void texts(std::string_view key, std::vector<std::string>& values);
  void numbers(std::string_view key, std::vector<int>& values, int low, int high) override;
  void tile(std::string_view key, Tile& value, const Grid& grid) override;
  void tiles(std::string_view key, std::vector<Tile>& values, const Grid& grid) override;
  using Fields::set;
  void set(std::string_view key, Set& value, const Names& names, Set usual) override;
  void words(std::string_view key, std::vector<int>& values, const Names& names) override;
  void amounts(std::string_view key, std::span<int> values, const Names& names, int low, int high) override;
  // These three are in the files of the recipes, the genome and the land.
  void goods(std::string_view key, std::vector<Amount>& values, const RecipeBook& book,
             std::int64_t most) override;
  void genome(Genome& genome) override;
  void land(Layer<Land>& tiles, const Grid& grid, const std::function<void(Fields&, Land&)>& body) override;

  /// These two are as for `Fields`, but hand on a `Form`.
  void table(std::string_view key, const Body& body, bool kept = false);
  template <class T>
  void list(std::string_view key, std::vector<T>& items, int limit, const auto& body) {
    const int length = list_length(key, count(items), limit);
    if (given(key)) items.assign(length, T{});
    tables(key, length, [&](Form& form, int index) { body(form, items[index]); });
  }
  /// The keys of the table that is being read, for one whose keys are the user's own names.
  [[nodiscard]] std::vector<std::string> keys() const;
  /// The `name` of each table in a list that is about to be read, so that entries may refer to later ones.
  [[nodiscard]] Names peek_names(std::string_view key, std::string kind, int limit);
  /// For a value of any other shape: its node, or null if it is absent, wrong or not being read.
  [[nodiscard]] const Node* take(std::string_view key, Node::Kind kind);
  void put(std::string_view key, Node node);
  void refuse_at(const Node& node, const std::string& cause);

 private:
  struct Report {
    std::string file;
    std::optional<Error> error;
  };

  Form(const Node* in, Report& report)
      : Fields(in != nullptr ? Purpose::reading : Purpose::writing), in_(in), report_(report) {}
  Node fill(const Node* in, const Body& body);
  void check_keys();
  bool is(const Node& node, Node::Kind kind, std::string_view key);
  void whole(std::string_view key, std::int64_t& value, std::int64_t low, std::int64_t high) override;
  std::int64_t number_in(const Node& node, std::string_view key, std::int64_t low, std::int64_t high);
  void word(std::string_view key, int& index, const Names& names, int least) override;
  void presence(std::string_view key, bool /*present*/) override { known_.emplace_back(key); }
  void nest(std::string_view key, const Part& body, bool kept) override { table(key, body, kept); }
  void nest_each(std::string_view key, int length, const EachPart& body) override {
    tables(key, length, body);
  }
  int index_of(const Node& node, std::string_view name, const Names& names);
  Tile tile_in(const Node& node, std::string_view key, const Grid& grid);
  int list_length(std::string_view key, int written, int limit) override;
  void tables(std::string_view key, int length, const EachBody& body);

  const Node* in_;
  Node out_;
  Report& report_;
  std::vector<std::string> known_;
  std::string missing_;
};

}  // namespace reeve
