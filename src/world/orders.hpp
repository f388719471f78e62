// What the game did with the orders that it was advised. Its rules may forbid things that Reeve's do not, and
// it need not say so: an order that has left no trace by a later turn was declined.
#pragma once

#include "base/util.hpp"
#include "reeve/command.hpp"

namespace reeve {

/// The orders that a player's AIs must not give on this turn. Each is held back for twice as long as the last
/// time, or until the land of its tile changes.
class Declined {
 public:
  Declined() = default;
  Declined(const World& world, int player);

  [[nodiscard]] bool has(const Order& order) const { return std::ranges::binary_search(orders_, order); }
  [[nodiscard]] std::span<const Order> all() const { return orders_; }
  /// The jobs that it has declined on several tiles of a terrain and allowed on none: they wait on all.
  [[nodiscard]] Set jobs_on(int terrain) const { return jobs_.empty() ? 0 : jobs_[terrain]; }

 private:
  std::vector<Order> orders_;
  std::vector<Set> jobs_;
};

/// `remember` without the commands, for those who see them carried out.
void remember_plans(World& world, const Advice& advice);
/// Strikes the orders of the same units and cities from those that the game has yet to carry out.
void note_applied(World& world, int player, std::span<const Command> commands);
/// Whether a unit was advised a step on this turn, and has been given no command.
[[nodiscard]] bool awaits_step(const World& world, const Unit& unit);

}  // namespace reeve
