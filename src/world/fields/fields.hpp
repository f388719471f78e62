// Each field of the state is described once, by a call that binds its name and range to its variable. Reading
// and writing a save, `check` and `hash` all run that description, so they cannot drift apart.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/util.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// The bounds of a number that may be anything.
inline constexpr std::int64_t lowest = std::numeric_limits<std::int64_t>::min();
inline constexpr std::int64_t highest = std::numeric_limits<std::int64_t>::max();

inline constexpr int most_int = std::numeric_limits<int>::max();

/// The words that a key may take, and what a message calls them.
struct Names {
  std::string kind;
  std::vector<std::string> words;
};

[[nodiscard]] Names names_of(std::string kind, const auto& entries) {
  Names names{std::move(kind), {}};
  for (const auto& entry : entries) names.words.push_back(entry.name);
  return names;
}

/// The names that a rule set gives, by which files refer to its entries.
struct Vocabulary {
  explicit Vocabulary(const Rules& rules);

  Names yields, traits, terrains, features, jobs, units, edges, resources;
};

/// The largest size of a yield, and of a weight or taste.
inline constexpr int largest_yield = 1000;
inline constexpr int largest_weight = 10'000;
inline constexpr int longest_growth = 10'000;  ///< Of a feature, in turns.
inline constexpr int most_charges = 1000;
inline constexpr int longest_stay = 1000;  ///< At a dock, in turns.

/// Only reading changes a variable. The first mistake is kept, and later calls do nothing.
class Fields {
 public:
  enum class Purpose : std::uint8_t { reading, writing, checking, hashing };
  using Part = std::function<void(Fields&)>;
  using EachPart = std::function<void(Fields&, int index)>;

  explicit Fields(Purpose purpose) : purpose_(purpose) {}
  Fields(const Fields&) = delete;
  Fields& operator=(const Fields&) = delete;
  virtual ~Fields() = default;

  [[nodiscard]] bool reading() const { return purpose_ == Purpose::reading; }
  /// Whether to describe something that a save leaves out unless it is needed.
  [[nodiscard]] bool wants(bool needed) const { return needed || reading() || purpose_ == Purpose::checking; }
  [[nodiscard]] virtual bool failed() const { return false; }
  /// Whether the table that is being read has a key.
  [[nodiscard]] virtual bool given(std::string_view /*key*/) const { return false; }
  virtual void require(std::string_view /*key*/) {}
  /// Reports a mistake in a field.
  virtual void refuse(std::string_view /*key*/, const std::string& /*cause*/) {}

  template <class T>
  void number(std::string_view key, T& value, std::int64_t low, std::int64_t high) {
    auto wide = static_cast<std::int64_t>(+value);
    whole(key, wide, low, high);
    if (reading()) value = static_cast<T>(wide);
  }
  template <class Kind>
  void id(std::string_view key, Id<Kind>& value) {
    if (reading() || value) whole(key, value.value, 0, highest - 1);
  }
  virtual void flag(std::string_view key, bool& value) = 0;
  virtual void text(std::string_view key, std::string& value) = 0;
  /// A list, or one number alone.
  virtual void numbers(std::string_view key, std::vector<int>& values, int low, int high) = 0;
  virtual void tile(std::string_view key, Tile& value, const Grid& grid) = 0;
  virtual void tiles(std::string_view key, std::vector<Tile>& values, const Grid& grid) = 0;

  /// One word, as an index or an enum. With a `least` of -1 it may be none, which is not written.
  template <class T>
  void choice(std::string_view key, T& value, const Names& names, int least = 0) {
    auto index = static_cast<int>(value);
    word(key, index, names, least);
    if (reading()) value = static_cast<T>(index);
  }
  /// A list of words. It is not written if it equals `usual`. Members that have no word count for nothing.
  virtual void set(std::string_view key, Set& value, const Names& names, Set usual) = 0;
  void set(std::string_view key, Set& value, const Names& names) { set(key, value, names, 0); }
  /// The same for any number of words, as indexes.
  virtual void words(std::string_view key, std::vector<int>& values, const Names& names) = 0;
  /// A table of numbers by word, as in `{ food = 2 }`. Zeros are not written.
  virtual void amounts(std::string_view key, std::span<int> values, const Names& names, int low,
                       int high) = 0;
  /// The same by item. It is read in order of item.
  virtual void goods(std::string_view key, std::vector<Amount>& values, const RecipeBook& book,
                     std::int64_t most) = 0;
  virtual void genome(Genome& genome) = 0;
  /// Every tile's land, each described by `body`.
  virtual void land(Layer<Land>& tiles, const Grid& grid,
                    const std::function<void(Fields&, Land&)>& body) = 0;

  /// Calls `body(value)` if the key is there to read, or the value is there.
  template <class T>
  void optional(std::string_view key, std::optional<T>& value, const auto& body) {
    presence(key, value.has_value());
    if (given(key) && !value) value = T{};
    if (value && (given(key) || !reading())) body(*value);
  }
  /// A table within this one. An empty one is not written, unless it is `kept`.
  void table(std::string_view key, const auto& body, bool kept = false) { nest(key, std::cref(body), kept); }
  /// A list of tables, each described by `body(fields, item)`.
  template <class T>
  void list(std::string_view key, std::vector<T>& items, int limit, const auto& body) {
    const int length = list_length(key, count(items), limit);
    if (given(key)) items.assign(length, T{});
    const auto each = [&](Fields& entry, int index) {
      body(entry, items[index]);
      if constexpr (requires { items[index].id; })
        entry.blame(key, items[index].id.value);
      else
        entry.blame(key, index);
    };
    nest_each(key, length, std::cref(each));
  }

 protected:
  virtual void whole(std::string_view key, std::int64_t& value, std::int64_t low, std::int64_t high) = 0;
  virtual void word(std::string_view key, int& index, const Names& names, int least) = 0;
  virtual void presence(std::string_view /*key*/, bool /*present*/) {}
  virtual void nest(std::string_view key, const Part& body, bool kept) = 0;
  virtual int list_length(std::string_view key, int length, int limit) = 0;
  virtual void nest_each(std::string_view key, int length, const EachPart& body) = 0;
  /// Says which entry of a list any mistake so far was found in.
  virtual void blame(std::string_view /*key*/, std::int64_t /*entry*/) {}

 private:
  Purpose purpose_;
};

}  // namespace reeve
