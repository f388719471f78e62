// One side's units, their tasks and its means, as they will be after the commands so far.
#pragma once

#include "ai/commander/front.hpp"
#include "world/ground/marcher.hpp"

namespace reeve::war {

/// One of the side's units or buildings.
struct WarUnit : MovingUnit {
  bool armed = false;
  bool builder = false;   ///< It is the rules' worker, which turns into what it builds.
  bool tactical = false;  ///< As in `Roster`.
  bool biddable = false;  ///< The commander may give it tasks, and moves it when it has none.
  bool at_sea = false;    ///< It is on a journey, and `EmpireAi` moves it. Its task is for when it lands.
  bool retasked = false;
  bool drafted = false;   ///< A gatherer that fights on this turn.
  bool scouting = false;  ///< On this turn.
  bool settled = false;   ///< It has its last order of the turn. That may be
  int aimed_at = -1;      ///< to aim at a tile,
  int busy = 0;           ///< or to work for some turns.
  std::optional<Task> task;
  int post = -1;     ///< The tile of its task.
  int landing = -1;  ///< Where a new task first takes it by sea.

  [[nodiscard]] bool free() const { return biddable && !task && !at_sea; }
  [[nodiscard]] bool doing(Aim aim) const { return task && task->aim == aim; }
};

struct Treasury {
  [[nodiscard]] Ledger& accounts() { return ledgers[player]; }
  [[nodiscard]] const Ledger& accounts() const { return ledgers[player]; }
  [[nodiscard]] int spendable(int supply = 0) const { return stock[supply] - set_aside[supply]; }
  [[nodiscard]] bool affords(const UnitType& type) const {
    for (int supply = 0; supply < std::max(1, count(type.arms.price)); ++supply) {
      if (cost_in(type, supply) > std::max(0, spendable(supply))) return false;
    }
    return true;
  }
  void set_aside_for(const UnitType& type, int more) {
    for (int supply = 0; supply < std::max(1, count(type.arms.price)); ++supply)
      set_aside[supply] += more * cost_in(type, supply);
  }

  int player = 0;
  Purse stock{};
  Purse set_aside{};  ///< For the buildings that workers have set out for, and what it is saving for.
  std::vector<Produce> queue;
  std::vector<Ledger> ledgers;  ///< Everyone's.
};

class Army {
 public:
  Army(Front& front, Treasury& treasury, Marcher& marcher)
      : front_(front), treasury_(treasury), marcher_(marcher) {}

  void muster(Walker& walker, const Roster& roster);
  /// For the units whose tasks have changed.
  [[nodiscard]] std::vector<Advice::Plan> plans() const;

  /// In order of id.
  [[nodiscard]] std::span<WarUnit> units() { return units_; }
  [[nodiscard]] std::span<const WarUnit> units() const { return units_; }
  /// These are not among the `units`.
  [[nodiscard]] std::span<WarUnit> buildings() { return buildings_; }
  [[nodiscard]] std::span<const WarUnit> buildings() const { return buildings_; }
  /// Null if it is none of the `units`.
  [[nodiscard]] const WarUnit* find(const Unit& real) const;

  /// The types that the side has, of those that are under way, and both.
  [[nodiscard]] Set types() const { return types_; }
  [[nodiscard]] Set types_coming() const;
  [[nodiscard]] Set types_with_coming() const { return types_ | types_coming(); }
  [[nodiscard]] int coming(int type) const { return coming_[type]; }
  [[nodiscard]] int with_coming(int type) const { return standing_[type] + coming_[type]; }
  void expect(int type, int more) { coming_[type] += more; }

  /// The free worker or fighting unit that can get to a tile soonest, or null.
  [[nodiscard]] WarUnit* nearest_free(int tile, bool armed);
  [[nodiscard]] int count_free(bool armed) const;
  [[nodiscard]] Force free_force() const;

  void assign(WarUnit& unit, Task task, int tile);
  void release(WarUnit& unit);

 private:
  void take_up(WarUnit& unit, const Task& task);
  /// Sets aside the site and the price of what a unit means to build, or with -1 frees them.
  void provide_for(const WarUnit& unit, int more);

  Front& front_;
  Treasury& treasury_;
  Marcher& marcher_;
  std::vector<WarUnit> units_;
  std::vector<WarUnit> buildings_;
  Set types_ = 0;
  std::vector<int> standing_;  ///< By type, as is the next.
  std::vector<int> coming_;
};

}  // namespace reeve::war
