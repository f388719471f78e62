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
  /// `attack`, `guard`, `construct`, `gather` and `make` tasks that a person has assigned; for a side with no
  /// genome, that is all.
  [[nodiscard]] Advice advise(const World& world, int player);

  /// The same in parts, to spread over frames. The world must not change or move until `finish`.
  void begin(const World& world, int player);
  /// `working` until the advice is ready, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// Does whatever is left, and gives the advice.
  [[nodiscard]] Advice finish();

  /// Only how to fight: this turn's steps and shots for those of some units that are near an enemy, and no
  /// plans. Each makes for the tile of its first task, as far as the fight allows, and without one for the
  /// enemy. The side needs no genome.
  [[nodiscard]] Advice fight(const World& world, int player, std::span<const UnitId> units);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The percentage chance that a force which walks up to some defenders kills them all and survives. It plays
/// the fight out up to 64 times by the world's rules. That takes milliseconds, or up to seconds where a step
/// or a shot takes many turns.
[[nodiscard]] int win_chance(const World& world, std::span<const UnitId> force,
                             std::span<const UnitId> defenders);

/// What a player's commander last decided: "rule 2 (rich, !military-last): make-tank > seize-metal;
/// attack-1".
[[nodiscard]] std::string describe_decision(const World& world, int player);

}  // namespace reeve
