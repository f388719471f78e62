// Traffic on a map drawn as text, with every tick checked for collisions.
#pragma once

#include "referee.hpp"
#include "support/support.hpp"

namespace reeve::test {

inline constexpr Shape four_moves{.diagonals = false};

inline TrafficReport checked_tick(Traffic& traffic) {
  const std::vector<Mover> before = referee::movers(traffic);
  TrafficReport report = traffic.tick();
  EXPECT_EQ(referee::fault_in_tick(traffic, before), "");
  return report;
}

/// Runs a property on some seeds. REEVE_SEEDS asks for more of them, and REEVE_FIRST_SEED for others.
inline void for_each_seed(int seeds, const std::function<void(Random&)>& property) {
  if (const char* more = std::getenv("REEVE_SEEDS")) seeds = std::stoi(more);
  const char* from = std::getenv("REEVE_FIRST_SEED");
  const int first = from == nullptr ? 0 : std::stoi(from);
  for (int seed = first; seed < first + seeds && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random{static_cast<std::uint64_t>(seed)};
    property(random);
  }
}

inline Tile any_tile(const Grid& grid, Random& random) { return grid.tile(random.below(grid.size())); }

inline char letter_of(UnitId unit) {
  return static_cast<char>('A' + (unit.value >= 'A' ? unit.value - 'A' : unit.value) % 26);
}

/// The map with each unit as a letter, for the message of a test that fails.
inline std::string picture(const Traffic& traffic) {
  const Grid& grid = traffic.map().grid();
  std::string text = "\n";
  for (int index = 0; index < grid.size(); ++index) {
    const Mover* unit = traffic.at(grid.tile(index));
    const char ground = traffic.map().weight(grid.tile(index)) == wall ? '#' : '.';
    text += unit == nullptr ? ground : letter_of(unit->id);
    if (grid.tile(index).x == grid.width() - 1) text += '\n';
  }
  for (const Mover& unit : referee::movers(traffic)) {
    if (unit.waypoints.empty()) continue;
    const Tile goal = unit.waypoints.front().tile;
    text += letter_of(unit.id) + (" of team " + std::to_string(unit.settings.team)) + " for " +
            std::to_string(goal.x) + "," + std::to_string(goal.y) + ": " + name(unit.status) + "\n";
  }
  return text;
}

/// Ticks until all is calm, and returns how many ticks that took.
inline int run_until_calm(Traffic& traffic, int most_ticks = 2000) {
  int ticks = 0;
  for (; !traffic.calm() && ticks < most_ticks; ++ticks) checked_tick(traffic);
  EXPECT_TRUE(traffic.calm()) << "still busy after " << ticks << " ticks" << picture(traffic);
  return ticks;
}

/// Each capital letter is a unit, and the same letter in lower case is its goal.
struct Street {
  explicit Street(Drawing drawing, const Shape& shape = four_moves, const TrafficSettings& settings = {})
      : rows(std::move(drawing)), traffic(drawn_map(rows, shape), settings) {
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (!has(letter)) continue;
      EXPECT_TRUE(traffic.add(id(letter), spot(letter)));
      const auto goal = static_cast<char>(letter - 'A' + 'a');
      if (has(goal)) traffic.order(id(letter), spot(goal));
    }
  }

  /// Adds a class for units of a size on the same drawing, and returns its number.
  int add_class(int size, int layer = 0) {
    return *traffic.add_class(drawn_map(rows, traffic.map().grid().shape(), {.unit_size = size}), layer);
  }
  /// Puts some of the units in a new class. They stand on their letters.
  void enlarge(const std::string& letters, int size) {
    const int large = add_class(size);
    for (const char letter : letters) EXPECT_TRUE(traffic.change_class(id(letter), large)) << letter;
  }
  /// Whether each unit that has a goal in the drawing is on it, and each other is where it began.
  [[nodiscard]] ::testing::AssertionResult all_in_place() const {
    for (const UnitId unit : traffic.units()) {
      const auto letter = static_cast<char>(unit.value);
      const auto goal = static_cast<char>(letter - 'A' + 'a');
      if (traffic.find(unit)->tile != spot(has(goal) ? goal : letter))
        return ::testing::AssertionFailure() << letter << " is not" << picture(traffic);
    }
    return ::testing::AssertionSuccess();
  }

  static UnitId id(char letter) { return {letter}; }
  static std::vector<UnitId> ids(const std::string& letters) {
    std::vector<UnitId> all;
    for (const char letter : letters) all.push_back(id(letter));
    return all;
  }
  [[nodiscard]] bool has(char letter) const {
    return std::ranges::any_of(rows,
                               [&](const std::string& row) { return row.find(letter) != std::string::npos; });
  }
  [[nodiscard]] Tile spot(char letter) const { return mark(rows, letter); }
  const Mover& operator[](char letter) const { return *traffic.find(id(letter)); }
  void send(char letter, char to) { traffic.order(id(letter), spot(to)); }
  int run() { return run_until_calm(traffic); }
  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) checked_tick(traffic);
  }

  Drawing rows;
  Traffic traffic;
};

inline constexpr auto id = Street::id;

}  // namespace reeve::test
