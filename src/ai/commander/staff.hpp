// One side's situation while its advice is being made. Tiles are named by their index.
#pragma once

#include "ai/commander/chokepoints.hpp"
#include "ai/commander/odds.hpp"
#include "base/util.hpp"
#include "world/ground/approach.hpp"
#include "world/ground/walker.hpp"
#include "world/war/genome.hpp"
#include "world/war/gunnery.hpp"

namespace reeve::war {

/// Enemies this near to a target are its defenders.
inline constexpr int defence_steps = 4;
/// An armed enemy this near to a city threatens it.
inline constexpr int alarm_steps = 7;

/// One of the side's fighting units or workers.
struct WarUnit : MovingUnit {
  bool armed = false;
  bool biddable = false;  ///< The commander may give it tasks, and moves it when it has none.
  bool at_sea = false;    ///< It is on a journey, and `EmpireAi` moves it. Its task is for when it lands.
  bool retasked = false;
  std::optional<Task> task;
  int post = -1;     ///< The tile of its task.
  int landing = -1;  ///< Where a new task first takes it by sea.

  [[nodiscard]] bool free() const { return biddable && !task && !at_sea; }
  [[nodiscard]] bool doing(Aim aim) const { return task && task->aim == aim; }
};

/// The units on one tile, all of one player.
struct Camp {
  int tile = 0;
  int owner = 0;
  int range = 0;
  int damage = 0;
  int exposure = 100;
  Force force;
};

/// What is known of a tile, as bits.
enum Mark : std::uint8_t {
  enemy_unit = 1,
  enemy_city = 2,
  enemy_structure = 4,
  own_city = 8,
  any_building = 16,
  planned = 32,   ///< One of the side's workers means to build there.
  seized = 64,    ///< One of its units captures it on this turn.
  sighted = 128,  ///< It holds enemies that one of the side's units can shoot at.
};

/// A way to a goal.
struct Route {
  const Field* field = nullptr;
  bool wary = false;  ///< It weighs threats, and lasts only until the next such route.
};

/// The target that a turn's strikes at a player's cities or harvesters have.
struct Quarry {
  int opponent = 0;
  Facility kind = Facility::city;
  int target = -1;
};

/// The first item with the least key. Unlike `std::ranges::min_element`, it works out each key once.
[[nodiscard]] auto& least_by(auto&& items, const auto& key) {
  auto best = std::begin(items);
  auto least = key(*best);
  for (auto item = std::next(best); item != std::end(items); ++item) {
    if (auto own = key(*item); own < least) {
      least = own;
      best = item;
    }
  }
  return *best;
}

/// It keeps its memory from one turn to the next, and nothing else.
class Staff {
 public:
  void begin(const World& of, int player_index);
  [[nodiscard]] Advice finish();

  [[nodiscard]] const Rules& rules() const { return world->rules; }
  [[nodiscard]] const Side& side() const { return world->players[player].side; }
  [[nodiscard]] Ledger& accounts() { return ledgers[player]; }
  [[nodiscard]] int spendable() const { return metal - set_aside; }
  [[nodiscard]] int index(Tile tile) const { return world->grid.index(tile); }
  [[nodiscard]] bool marked(int tile, int bits) const { return (marks[tile] & bits) != 0; }
  [[nodiscard]] bool is_opponent(int other) const {
    return is_foreign(*world, player, other) && !world->players[other].side.out;
  }

  /// The damage that enemies can do to each tile from where they stand.
  [[nodiscard]] const std::vector<int>& threat();
  /// A worker's steps from the nearest own city without passing a tile under threat.
  [[nodiscard]] const Field& access();
  [[nodiscard]] const std::vector<int>& locations();
  [[nodiscard]] std::vector<int> locations(int spread);
  /// Those within some steps of a tile, as they stood when the turn began.
  [[nodiscard]] Force foes_near(int tile, int steps) const { return gather(foes, tile, steps); }
  [[nodiscard]] Force friends_near(int tile, int steps) const { return gather(friends, tile, steps); }
  /// Steps to the nearest armed enemy, or `no_way`.
  [[nodiscard]] int steps_to_foe(int tile) const;
  /// Whole moves from a unit to a tile, or `no_way`.
  [[nodiscard]] int distance(const WarUnit& unit, int tile) {
    return theatre.field(unit.real->type, tile, unit.at)[unit.at];
  }
  /// The free worker or fighting unit that can get to a tile soonest, or null.
  [[nodiscard]] WarUnit* nearest_free(int tile, bool armed);
  [[nodiscard]] int count_free(bool armed) const;
  [[nodiscard]] Force free_force() const;

  void assign(WarUnit& unit, Task task, int tile);
  void release(WarUnit& unit);
  [[nodiscard]] bool can_step(const MovingUnit& unit, int to) const;
  void step(WarUnit& unit, int to) { walker.step(unit, to); }
  [[nodiscard]] Route plain_route(const WarUnit& unit, int goal) {
    return {&theatre.field(unit.real->type, goal, unit.at)};
  }
  /// The plain one, unless its next few steps are blocked or under threat. Then the path of least resistance.
  [[nodiscard]] Route wary_route(const WarUnit& unit, int goal);
  /// -1 if it has no movement left, or no step takes it nearer.
  [[nodiscard]] int next_step(const MovingUnit& unit, Route route) const;
  void walk(WarUnit& unit, Route route);
  /// The cheapest step that is nearer to a tile as the crow flies, or -1. It needs no search.
  [[nodiscard]] int step_toward(const MovingUnit& unit, int tile) const;

  const World* world = nullptr;
  int player = 0;
  Theatre theatre;
  std::vector<Ledger> ledgers;  ///< Its own follows the commands so far.
  int metal = 0;
  int set_aside = 0;  ///< For the buildings that workers have set out for.
  int win_threshold = 0;
  int turns_threshold = 0;
  Random random;
  std::vector<WarUnit> units;  ///< In order of id.
  std::vector<Camp> friends;   ///< Only its own fighting units.
  std::vector<Camp> foes;
  std::vector<int> cities;      ///< Its own,
  std::vector<int> threatened;  ///< and those of them that are.
  std::vector<Produce> queue;
  std::vector<std::uint8_t> marks;
  Walker walker;
  std::vector<Command>& commands = walker.commands;
  std::vector<Command> captures;  ///< They come last, since one may remove a whole side.
  std::vector<JobRequest> requests;
  std::vector<Quarry> quarries;
  Approach approach;
  Field scratch;
  std::vector<WarUnit*> roster;  ///< Scratch memory for lists of units,
  std::vector<int> trail;        ///< and for the steps of a leader.

 private:
  void note_buildings();
  void enrol(const Unit& unit);
  void encamp(std::vector<Camp>& camps, const Unit& unit);
  [[nodiscard]] Force gather(const std::vector<Camp>& camps, int tile, int steps) const;
  void take_aim();

  std::vector<int> camp_of_;  ///< By tile. It is never cleared, so the camp must be checked.
  Locations finder_;
  Gunnery gunnery_;
  std::vector<int> threat_;  ///< This and the next two are empty until they are asked for.
  Field access_;
  std::optional<std::vector<int>> locations_;
  Field wary_;
};

// prospects.cpp: where to build.

/// The free and accessible deposit that would earn most, if it would soon pay; or -1.
[[nodiscard]] int best_deposit(Staff& staff);
/// What a harvester on a deposit would earn.
[[nodiscard]] int deposit_income(Staff& staff, int tile);
/// -1 if no accessible site is worth anything.
[[nodiscard]] int best_city_site(Staff& staff);
/// Whether some safe site would give a deposit a city beside it.
[[nodiscard]] bool any_rich_site(Staff& staff);
/// The nearest safe tile for a power plant, or -1.
[[nodiscard]] int plant_site(Staff& staff, const WarUnit& worker);

// targets.cpp: where to strike, and with what.

/// One for all of a turn's strikes, so that they join into one force.
/// A player's nearest accessible city or harvester; with none, the first obstacle on the path of least
/// resistance to one; -1 if it has none at all. The side must have a free fighting unit.
[[nodiscard]] int choose_target(Staff& staff, int opponent, Facility kind);
/// Whether all the free units together meet the win threshold against a target's defenders.
[[nodiscard]] bool within_means(const Staff& staff, int target);
/// Sends the smallest force that meets the win threshold, nearest first. False if all together fall short.
[[nodiscard]] bool send_force(Staff& staff, int target);
/// The units that hold a site or are on their way to.
[[nodiscard]] Force garrison(const Staff& staff, int site);
/// The site that is least likely to hold, or -1 of none.
[[nodiscard]] int weakest_site(Staff& staff, std::span<const int> sites);

// senses.cpp and actions.cpp: what the genome says.

[[nodiscard]] bool senses(Staff& staff, Sense sense);
/// Runs the first rule that holds, and writes down what followed.
void decide(Staff& staff, CommanderNotes& notes);

// forces.cpp, sentries.cpp and builders.cpp: tasks into commands.

/// Each `review` frees the units whose tasks are done, or cannot be.
void review_forces(Staff& staff);
void move_forces(Staff& staff);
/// Makes for an empty enemy building within a turn's walk, and captures it if it gets there. False if there
/// is none.
bool plunder(Staff& staff, WarUnit& unit);
void review_sentries(Staff& staff);
void move_sentries(Staff& staff);
void review_builders(Staff& staff);
void move_builders(Staff& staff);

}  // namespace reeve::war
