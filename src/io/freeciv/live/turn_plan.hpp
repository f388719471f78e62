// The plan for the turn that the player is ending, from a save of it, as instructions for the server.
#pragma once

#include "io/freeciv/live/ledger.hpp"
#include "io/freeciv/live/protocol.hpp"
#include "io/freeciv/save.hpp"
#include "reeve/command.hpp"

namespace reeve::freeciv::live {

struct PlanSettings {
  std::filesystem::path data;  ///< As in `FreecivSettings`.
  int horizon = WorkerPolicy{}.horizon;
  Effort effort = Effort::normal;
  std::vector<int> weights;  ///< If there are any, they take the place of those that the game was saved with.
};

struct TurnPlan {
  World world;  ///< The mirror, in which Reeve's workers are the automated ones and have their new tasks.
  int player = 0;
  std::vector<Instruction> instructions;
  /// Jobs that no list can hold. Each is to start in this turn, if its unit gets to `Instruction::from`.
  std::vector<Instruction> on_arrival;
  std::vector<std::string> notes;
};

/// It starts from the last plan, if there is one. Bad data is thrown as a `Fault`.
[[nodiscard]] TurnPlan plan_turn(const Save& save, int player, const Ledger& ledger,
                                 const PlanSettings& settings, const TurnPlan* last);

/// The server's number for a tile of the world.
[[nodiscard]] int tile_number(const Atlas& atlas, Tile tile);

}  // namespace reeve::freeciv::live
