// Freeciv 3.0 to 3.2 saves: a mirror of the game in, unit orders out. Part of reeve::io; see docs/freeciv.md.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "reeve/command.hpp"

namespace reeve {

struct FreecivSettings {
  std::string player = "0";  ///< A number, or the name of a leader, a nation or a user.
  /// Left as it is, rule sets are found along Freeciv's own search path. Any other folder, or list of folders
  /// with colons between them, is searched in place of that.
  std::filesystem::path data = "/usr/share/games/freeciv";
};

/// A saved game as one of its players knows it.
class FreecivGame {
 public:
  /// Reads a save, compressed or not, and the rule set that it names.
  [[nodiscard]] static Result<FreecivGame> read(const std::filesystem::path& save,
                                                const FreecivSettings& settings = {});
  FreecivGame(FreecivGame&& other) noexcept;
  FreecivGame& operator=(FreecivGame&& other) noexcept;
  ~FreecivGame();

  /// The game at the start of the next turn, which is when orders first run. Players, cities and units have
  /// Freeciv's numbers, and workers have the tasks that are left in their orders. Change only the policy.
  [[nodiscard]] World& world();
  [[nodiscard]] int player() const;
  /// What the world leaves out that bears on this player, and anything else that a user should hear.
  [[nodiscard]] const std::vector<std::string>& notes() const;
  /// The column and row that the save uses for a tile of the world.
  [[nodiscard]] Tile native(Tile tile) const;

  /// Fails if a name asks for a compression that the game's version cannot load, as `write` then would.
  [[nodiscard]] Result<> check_name(const std::filesystem::path& save) const;
  /// Writes the save with the plans as its workers' orders, and all else as it was. Orders cannot wait, so a
  /// plan is cut short where the server might refuse a step. Returns the plans as far as they were ordered.
  [[nodiscard]] Result<std::vector<Advice::Plan>> write(const std::filesystem::path& save,
                                                        const Advice& advice) const;

 private:
  struct State;
  explicit FreecivGame(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

/// The map of a Freeciv save or scenario under other rules, with no cities or units. Terrains and extras
/// become the terrains and features that have their names or aliases; other extras are left out.
[[nodiscard]] Result<World> read_freeciv_map(const std::filesystem::path& path, const Rules& rules,
                                             int players = 1);

}  // namespace reeve
