// The villager AI: it keeps them alive, shares out the work and makes the tools that pay. See
// docs/villagers.md.
#pragma once

#include <memory>
#include <string>

#include "reeve/command.hpp"

namespace reeve {

/// It holds only scratch memory: `remember` each advice, and the next carries on from it.
class VillagerAi {
 public:
  VillagerAi();
  VillagerAi(VillagerAi&& other) noexcept;
  VillagerAi& operator=(VillagerAi&& other) noexcept;
  ~VillagerAi();

  /// A step or a `Toil` for each of the player's automated villagers that has something to do.
  [[nodiscard]] Advice advise(const World& world, int player);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What a villager is doing and why: "picking up a stick, for an axe, for 20 wood".
[[nodiscard]] std::string describe_villager(const World& world, const Unit& villager);

}  // namespace reeve
