// The commander: an AI that plays a whole side of a war, as `Side::genome` says. See docs/commanders.md.
#pragma once

#include <memory>
#include <span>
#include <string>

#include "reeve/command.hpp"

namespace reeve {

/// It holds only scratch memory: one serves any world or player, on one thread.
class CommanderAi {
 public:
  CommanderAi();
  CommanderAi(CommanderAi&& other) noexcept;
  CommanderAi& operator=(CommanderAi&& other) noexcept;
  ~CommanderAi();

  /// This turn's advice, with plans only for the units whose tasks change. It also sees through the `go`,
  /// `attack`, `guard` and `construct` tasks that a person has assigned; for a side with no genome, that is
  /// all.
  [[nodiscard]] Advice advise(const World& world, int player);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The percentage chance that a force which walks up to some defenders kills them all and survives. It counts
/// wounds, counters, ranges and the defenders' protection.
[[nodiscard]] int win_chance(const World& world, std::span<const UnitId> force,
                             std::span<const UnitId> defenders);

/// What a player's commander last decided: "rule 2 (rich, !military-last): make-tank > seize-metal;
/// attack-1".
[[nodiscard]] std::string describe_decision(const World& world, int player);

}  // namespace reeve
