// One player's units while advice is being made, and the steps that make it, in their order.
#pragma once

#include "ai/empire/prospects.hpp"
#include "ai/land/workload.hpp"
#include "base/steps.hpp"
#include "reeve/ai/empires.hpp"
#include "world/ground/voyager.hpp"

namespace reeve {

struct EmpireUnit : MovingUnit {
  bool advised = false;  ///< Otherwise it is another's to command, and `tasks` is empty.
  bool gone = false;     ///< It was disbanded.
  std::vector<Task> tasks;

  [[nodiscard]] bool doing(Aim aim) const { return !tasks.empty() && tasks[0].aim == aim; }
  /// Its tasks, whoever gave them.
  [[nodiscard]] const std::vector<Task>& plan() const { return advised ? tasks : real->tasks; }
  /// Keeps up with a ferry, if it is aboard.
  void ride(const MovingUnit& vessel) {
    if (ferry == vessel.real->id) std::tie(tile, at) = std::pair(vessel.tile, vessel.at);
  }
  /// Where its journey ends; null if it is on none.
  [[nodiscard]] Task* goal();
};

/// Memory that is worth keeping from one advice to the next.
struct EmpireTools {
  Walker walker;
  Atlas atlas;
  Voyager voyager{walker};
  EmpireHooks hooks;
};

class Empire {
 public:
  /// Whatever is not urgent is looked at this often.
  static constexpr int review_turns = 5;
  /// What it costs to see to one unit, besides its searches.
  static constexpr int work_per_unit = 16;

  Empire(const World& of, int player_index, EmpireTools& memory);

  [[nodiscard]] bool reviewing() const { return (world.turn + player) % review_turns == 0; }
  [[nodiscard]] EmpireUnit* find(UnitId id);
  [[nodiscard]] Prospects& prospects();
  /// Each worker on a journey counts where it is bound for. Doing it again costs nothing.
  Steps survey_workload();
  /// Once that is done.
  [[nodiscard]] Workload& workload() { return *workload_; }

  /// Unless the game has lately declined that.
  void disband(EmpireUnit& unit);

  const World& world;
  const int player;
  const EmpirePolicy& policy;
  EmpireTools& tools;
  Walker& walker = tools.walker;
  const Ground& ground = walker.ground();
  std::vector<EmpireUnit> units;     ///< All the player's units, in order of id.
  std::vector<EmpireUnit*> escorts;  ///< Those of them that are escorts, or were when the advice began.
  std::vector<Command>& commands = walker.commands;
  /// The steps of a ferry type from a tile to beside a shore, or -1, as far as this turn has asked.
  std::map<std::tuple<int, Tile, Tile>, int> courses;

 private:
  std::optional<Prospects> prospects_;
  std::optional<Workload> workload_;
};

// journeys.cpp

/// What each sea offers to a passenger near a tile.
[[nodiscard]] std::vector<Service> services(Empire& empire, Tile near);
/// Starts the voyager from where a unit is.
void set_out(Empire& empire, const EmpireUnit& unit, bool by_sea = true);
/// As the crow flies, of the tiles that suit and that ferries join to a start. It reads the whole map.
[[nodiscard]] std::optional<Tile> nearest(Empire& empire, const Gait& gait, Tile from,
                                          const std::function<bool(int)>& suits);
/// Sends a unit to the first tile that `accept(tile, turns)` takes within some turns, if there is one.
bool send(Empire& empire, EmpireUnit& unit, Task goal, const std::function<bool(int, int)>& accept,
          int most_turns = std::numeric_limits<int>::max());
/// Sends a unit to the nearest of its owner's cities, or if it is aboard and there is none, to any land.
bool send_home(Empire& empire, EmpireUnit& unit);
/// Plans the way to its goal anew. If there is none it waits a while, and then gives the goal up.
void reroute(Empire& empire, EmpireUnit& unit, bool by_sea = true);
/// For a unit that has nowhere to go: it waits a while, and is then disbanded if the policy allows.
void strand(Empire& empire, EmpireUnit& unit);
/// Whether a unit that has no goal should look for one on this turn.
[[nodiscard]] bool due(const Empire& empire, const EmpireUnit& unit);

/// Whether a unit that has a long way round a rival like itself stays put for this turn. Two that meet in a
/// strait would otherwise both turn back, find it clear, and meet again for ever.
[[nodiscard]] bool holds_back(const Empire& empire, const EmpireUnit& unit, Tile goal, int steps);

void drop_lost_goals(Empire& empire);

// settlers.cpp, scouts.cpp and crossings.cpp give goals.

Steps choose_sites(Empire& empire);
[[nodiscard]] std::vector<Site> rank_sites(Empire& empire, const EmpireUnit& settler, int most);
/// Sends a unit to the nearest edge of the unknown that no other is making for.
bool explore(Empire& empire, EmpireUnit& unit);
/// Whether another explorer's goal is too near a tile for it to be worth the trip.
[[nodiscard]] bool spoken_for(const Empire& empire, const EmpireUnit& unit, Tile tile);
Steps send_scouts(Empire& empire);
Steps send_workers(Empire& empire);

// journeys.cpp, dispatch.cpp and ferries.cpp carry them out.

Steps mend_journeys(Empire& empire);
Steps book_ferries(Empire& empire);
void walk(Empire& empire, EmpireUnit& unit);
Steps sail_ferries(Empire& empire);

/// A passenger waits so long for a busy ferry before another is built.
inline constexpr int queue_turns = 3;

/// The units that are aboard a ferry or booked on it.
[[nodiscard]] std::vector<EmpireUnit*> riders(Empire& empire, const EmpireUnit& ferry);
/// Where a ferry could set out from, and on which turn; or on which it would come to a shore from there.
struct Sailing {
  Tile from;
  int turn = 0;
};
/// The port from which a new ferry would be beside a shore soonest, if any would.
[[nodiscard]] std::optional<Sailing> soonest_port(Empire& empire, const Sea& sea, Tile shore);
/// Whether a sea's ports may add to its ferries.
[[nodiscard]] bool may_add_ferry(const Sea& sea);

// production.cpp

Steps choose_production(Empire& empire);

}  // namespace reeve
