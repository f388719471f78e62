// What the player has told Reeve. It is kept in a variable of the server's script, and so is in every save.
#pragma once

#include <optional>
#include <set>

#include "io/freeciv/atlas.hpp"
#include "io/freeciv/section_file.hpp"
#include "reeve/task.hpp"

namespace reeve::freeciv::live {

inline constexpr std::string_view ledger_variable = "reeve_ledger";
inline constexpr int greatest_weight = 10'000;

struct Ledger {
  std::set<std::int64_t> units;
  std::set<Tile> locked;     ///< In native coordinates.
  std::vector<int> weights;  ///< For food, shields and trade; or none.
  bool replace = false;

  /// The ledger that a save holds. What cannot be understood is left out.
  [[nodiscard]] static Ledger read(const SectionFile& save);
  /// Gives a policy the locks and any weights.
  void steer(const Atlas& atlas, WorkerPolicy& policy) const;
  /// The lines for the server's console that store it.
  [[nodiscard]] std::vector<std::string> commands() const;

  friend bool operator==(const Ledger&, const Ledger&) = default;
};

/// Whole numbers between commas or spaces. Empty if there is anything else.
[[nodiscard]] std::vector<int> numbers_in(std::string_view text);
[[nodiscard]] bool are_weights(const std::vector<int>& numbers);

}  // namespace reeve::freeciv::live
