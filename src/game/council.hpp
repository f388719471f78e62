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
  /// Fills an empty list from each AI that the rules have a use for, on the world as the player knows it.
  Steps advise(const World& world, int player, std::vector<Advice>& advice);

 private:
  enum class Adviser : std::uint8_t { workers, empire, scouts, villagers, commander };

  Steps advise_under_fog(const World& world, int player, std::vector<Advice>& advice);
  Steps advise_at_once(const World& world, int player, std::vector<Advice>& advice);
  Steps advise_in_turn(const World& world, int player, std::vector<Advice>& advice);
  /// Besides those of the workers and the empire.
  [[nodiscard]] static std::vector<Adviser> others(const World& world, int player);
  /// Adds one AI's advice to a list.
  Steps ask(Adviser adviser, const World& world, int player, std::vector<Advice>& advice);

  WorkerAi workers_;
  ScoutAi scouts_;
  EmpireAi empire_;
  VillagerAi villagers_;
  CommanderAi commander_;
};

}  // namespace reeve
