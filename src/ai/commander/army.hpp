// One side's units, their tasks and its means, as they will be after the commands so far.
#pragma once

#include "ai/commander/front.hpp"
#include "world/ground/marcher.hpp"

namespace reeve::war {

/// One of the side's fighting units or workers.
struct WarUnit : MovingUnit {
  bool armed = false;
  bool biddable = false;  ///< The commander may give it tasks, and moves it when it has none.
  bool at_sea = false;    ///< It is on a journey, and `EmpireAi` moves it. Its task is for when it lands.
  bool retasked = false;
  bool scouting = false;  ///< On this turn.
  std::optional<Task> task;
  int post = -1;     ///< The tile of its task.
  int landing = -1;  ///< Where a new task first takes it by sea.

  [[nodiscard]] bool free() const { return biddable && !task && !at_sea; }
  [[nodiscard]] bool doing(Aim aim) const { return task && task->aim == aim; }
};

struct Treasury {
  [[nodiscard]] Ledger& accounts() { return ledgers[player]; }
  [[nodiscard]] int spendable() const { return metal - set_aside; }

  int player = 0;
  int metal = 0;
  int set_aside = 0;  ///< For the buildings that workers have set out for.
  std::vector<Produce> queue;
  std::vector<Ledger> ledgers;  ///< Everyone's.
};

class Army {
 public:
  Army(Front& front, Treasury& treasury, Marcher& marcher)
      : front_(front), treasury_(treasury), marcher_(marcher) {}

  void muster(Walker& walker);
  /// For the units whose tasks have changed.
  [[nodiscard]] std::vector<Advice::Plan> plans() const;

  /// In order of id.
  [[nodiscard]] std::span<WarUnit> units() { return units_; }
  [[nodiscard]] std::span<const WarUnit> units() const { return units_; }
  /// The free worker or fighting unit that can get to a tile soonest, or null.
  [[nodiscard]] WarUnit* nearest_free(int tile, bool armed);
  [[nodiscard]] int count_free(bool armed) const;
  [[nodiscard]] Force free_force() const;

  void assign(WarUnit& unit, Task task, int tile);
  void release(WarUnit& unit);

 private:
  void take_up(WarUnit& unit, const Task& task);

  Front& front_;
  Treasury& treasury_;
  Marcher& marcher_;
  std::vector<WarUnit> units_;
};

}  // namespace reeve::war
