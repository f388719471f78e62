#pragma once

#include "ai/scouts.hpp"
#include "reeve/ai/commander.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/villagers.hpp"
#include "reeve/ai/workers.hpp"

namespace reeve {

/// Every AI. They hold only scratch memory and what follows from the land, so one council serves many
/// players.
class Council {
 public:
  /// From each AI that the rules have a use for, on the world as the player knows it.
  [[nodiscard]] std::vector<Advice> advise(const World& world, int player);

 private:
  using Adviser = std::function<Advice(const World&)>;

  [[nodiscard]] std::vector<Advice> advise_at_once(const World& world, int player);
  [[nodiscard]] std::vector<Advice> advise_in_turn(const World& world, int player);
  /// Besides those of the workers and the empire.
  [[nodiscard]] std::vector<Adviser> others(const World& world, int player);

  WorkerAi workers_;
  ScoutAi scouts_;
  EmpireAi empire_;
  VillagerAi villagers_;
  CommanderAi commander_;
};

}  // namespace reeve
