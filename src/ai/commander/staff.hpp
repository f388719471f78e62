// One side's situation while its advice is being made. Tiles are named by their index.
#pragma once

#include "ai/commander/army.hpp"
#include "ai/commander/playout.hpp"
#include "base/steps.hpp"
#include "world/war/genome.hpp"
#include "world/war/gunnery.hpp"

namespace reeve::war {

/// The target that a turn's strikes at a player's cities or harvesters have.
struct Quarry {
  int opponent = 0;
  Facility kind = Facility::city;
  int target = -1;
};

/// What it costs to move one unit, and to take one action, besides their searches.
inline constexpr int work_per_unit = 16;
inline constexpr int work_per_action = 64;

/// A lode this near to a depot needs no other.
inline constexpr int served_steps = 6;

/// A lode, as the side's gatherers see it.
struct Pit {
  int tile = 0;
  int supply = 0;
  int haul = no_way;  ///< Moves from the nearest depot.
  int faces = 0;      ///< The tiles from which it can be worked.
  int crew = 0;
  bool exposed = false;  ///< It is the enemy's.
};

struct BuildOrders {
  Set possible = 0;          ///< The types that the side could come to make.
  std::vector<Set> missing;  ///< For each, the types that it would first have to.
  int provider = -1;         ///< The one that gives most power for its price.
};

struct Buy {
  int type = 0;
  std::int64_t merit = 0;
};

/// What a commander has made up its mind to on this turn, besides its units' tasks.
struct Resolve {
  int win_threshold = 0;
  int turns_threshold = 0;
  Random random;
  std::vector<Quarry> quarries;
  std::vector<Command> captures;  ///< They come last, since one may remove a whole side.
  std::vector<JobRequest> requests;
  bool spent = false;
  int saving_for = -1;
  // Each of these is worked out when it is first asked for.
  std::optional<std::vector<Pit>> pits;
  std::optional<BuildOrders> build_orders;
  std::optional<std::vector<Buy>> buys;
  int assault_odds = -1;
  bool stage_is_set = false;
};

/// Within how many steps of a tile so many units like one can stand, with room to get by; 0 if they stack.
[[nodiscard]] inline int crowd_steps(const MovingUnit& unit, int units) {
  int steps = 0;
  while (unit.gait->most != Gait::unlimited &&
         (1 + 2 * steps * (steps + 1)) * unit.gait->most < 3 * units / 2)
    ++steps;
  return steps;
}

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

/// Of some items that each have a bound on their key, the first with the least key; or -1. `exact(item,
/// bound)` is a search that may find nothing, so it is asked about as few as can be.
template <class Key>
[[nodiscard]] int least_within_bounds(std::vector<std::pair<Key, int>> bounds, const auto& exact) {
  std::optional<std::pair<Key, int>> best;
  std::ranges::make_heap(bounds, std::greater{});
  for (; !bounds.empty() && (!best || bounds.front() < *best); bounds.pop_back()) {
    std::ranges::pop_heap(bounds, std::greater{});
    const std::optional<Key> key = exact(bounds.back().second, bounds.back().first);
    if (key && (!best || std::pair(*key, bounds.back().second) < *best)) best = {*key, bounds.back().second};
  }
  return best ? best->second : -1;
}

/// What the parts of a commander share. It keeps its memory from one turn to the next, and nothing else.
struct Staff {
  void begin(const World& world, int player);

  [[nodiscard]] const World& world() const { return front.world(); }
  [[nodiscard]] const Rules& rules() const { return world().rules; }
  [[nodiscard]] int player() const { return front.player(); }
  [[nodiscard]] const Side& side() const { return world().players[player()].side; }
  /// Whether a type is kept out of the fighting, because the war may be lost with it.
  [[nodiscard]] bool is_precious(int type) const {
    const Set vital = rules().war.vital;
    return has(vital, type) &&
           (roster.fighters & ~vital & (army.types() | roster.for_sale) & ~roster.gatherers) != 0;
  }
  [[nodiscard]] Playout& playout() {
    if (!std::exchange(resolve.stage_is_set, true)) stage.begin(walker.ground());
    return stage;
  }

  Roster roster;
  Theatre theatre;
  Playout stage{theatre};
  Walker walker;
  Marcher marcher{theatre, walker};
  Front front{theatre};
  Treasury treasury;
  Army army{front, treasury, marcher};
  Resolve resolve;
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

/// A player's nearest accessible city or harvester; with none, the first obstacle on the path of least
/// resistance to one; -1 if it has none at all. The side must have a free fighting unit. The answer stands
/// for the turn, so that its strikes join into one force.
[[nodiscard]] int choose_target(Staff& staff, int opponent, Facility kind);
/// The first of some tiles that takes a unit the fewest moves, and fewer than `within`; or -1.
[[nodiscard]] int nearest_by_walk(Staff& staff, const WarUnit& unit, std::span<const int> goals,
                                  int within = no_way);
/// Whether all the free units together meet the win threshold against a target's defenders.
[[nodiscard]] bool within_means(const Staff& staff, int target);
/// The chance of some of the side's units against the enemies within some steps of a tile, given its quick
/// estimate. A genome that `rehearses` plays the fight out unless it is one-sided.
[[nodiscard]] int settle_odds(const Staff& staff, std::span<const UnitId> force, int tile, int steps,
                              int estimate);
/// Sends the smallest force that meets the win threshold, nearest first. It sets `sent` unless all together
/// fall short.
Steps send_force(Staff& staff, int target, bool& sent);
/// The units that hold a site or are on their way to.
[[nodiscard]] Force garrison(const Staff& staff, int site);
/// The site that is least likely to hold, or -1 of none.
[[nodiscard]] int weakest_site(Staff& staff, std::span<const int> sites);

// assault.cpp: the whole army at once.

/// In percent: the chance of its free and attacking units against all that its enemies have.
[[nodiscard]] int assault_odds(Staff& staff);
/// Whether those meet the win threshold, or the army can grow no more.
[[nodiscard]] bool would_assault(Staff& staff);
/// If so, every free unit joins the attack. False if they would, and know of no enemy that they can walk to.
[[nodiscard]] bool assault(Staff& staff);

// build_orders.cpp: what could be made, and after what. A type may be -1.

[[nodiscard]] std::int64_t worth_of_all(const Rules& rules, Set types);
/// Whether the side has, or could come by, enough of each supply for one.
[[nodiscard]] bool can_ever_pay(Staff& staff, const UnitType& type);
[[nodiscard]] const BuildOrders& build_orders(Staff& staff);
[[nodiscard]] int best_provider(Staff& staff);
/// With what it would first have to make. A type that is at hand costs nothing.
[[nodiscard]] int cheapest_of(Staff& staff, Set types, Set at_hand = 0);

// counters.cpp, economy.cpp, production.cpp and sites.cpp: what to make, how and where. A type may be -1.

/// Whether a type could get from the side's homes to some enemy's, as far as is known.
[[nodiscard]] bool gets_to_enemy(Staff& staff, int type);
/// The fighting types that it could make, the best first.
[[nodiscard]] const std::vector<Buy>& best_buys(Staff& staff);

/// Whether units gather, or have an income.
[[nodiscard]] bool has_trades(const Staff& staff);
[[nodiscard]] int gatherer_to_make(Staff& staff);
/// For a lode that has none near it.
[[nodiscard]] int depot_to_make(Staff& staff);
/// What its income lacks most: a gatherer, a depot, or a type that earns.
[[nodiscard]] int earner_to_make(Staff& staff);
[[nodiscard]] int tower_to_make(Staff& staff);

struct Wish {
  bool saves = false;  ///< If it cannot be afforded, its price is kept from the turn's later wishes.
  int wanted_at = -1;
};
enum class Outcome : std::uint8_t {
  ordered,
  waiting,
  makers_busy,
  short_of_means,
  short_of_power,
  impossible
};
struct Purchase {
  Outcome outcome = Outcome::impossible;
  int type = -1;  ///< The step of the build order that it got to.
};
/// Takes the next step toward one more of a type.
Purchase procure(Staff& staff, int type, const Wish& wish);
Purchase procure_best(Staff& staff);
/// Enters some that are paid for, or with a number below 0, refunded.
void account_for(Staff& staff, int type, int more);
/// Whatever is set aside.
[[nodiscard]] bool can_pay_now(const Staff& staff, int type);
void order_made(Staff& staff, WarUnit& maker, int type, int tile);

[[nodiscard]] bool has_birthplace(Staff& staff, const WarUnit& maker, int type);
/// Each is a tile, or -1.
[[nodiscard]] int birthplace(Staff& staff, const WarUnit& maker, int type);
[[nodiscard]] int building_site(Staff& staff, const WarUnit& builder, int type);
[[nodiscard]] int unserved_lode(Staff& staff, int type);
[[nodiscard]] int depot_site(Staff& staff, const WarUnit& builder, int type, int lode);
Steps review_makers(Staff& staff);
Steps move_makers(Staff& staff);

// gatherers.cpp and trips.cpp

/// In order of supply, and then of tile.
[[nodiscard]] std::vector<Pit>& pits_of(Staff& staff);
/// Summed over the supplies, as the side now stands.
[[nodiscard]] std::int64_t earnings_in(Staff& staff, int turns);
[[nodiscard]] int gatherers_wanted(Staff& staff);
/// It also gives lodes to those that have none.
Steps review_gatherers(Staff& staff);
/// The tiles of the side's depots for a supply, and the nearest for a unit's cargo or -1.
[[nodiscard]] std::vector<int> depots_for(const Staff& staff, int supply);
[[nodiscard]] int depot_for(Staff& staff, const WarUnit& unit);
Steps move_gatherers(Staff& staff);

// tactics.cpp and ranks.cpp: fighting tile by tile.

/// The steps within which a unit has armed enemies to mind; 0 if it has none.
[[nodiscard]] int contact_with(const Staff& staff, const WarUnit& unit);
/// For a unit that means to take a way, or to be `busy` where it stands for some turns. True if an enemy is
/// near, and it has been given its orders for this turn; false if it may go on.
bool overrule(Staff& staff, WarUnit& unit, std::span<const int> way, int busy = 0);
/// Whether one of the side's units stands on a tile.
[[nodiscard]] bool is_held(const Staff& staff, int tile);
Steps move_ranks(Staff& staff);
/// Moves only some units, and only those of them that are near an enemy.
void fight(Staff& staff, std::span<const UnitId> ids);

// senses.cpp, actions.cpp and decision.cpp: what the genome says.

/// Whether the enemies near its homes might beat its own units that are.
[[nodiscard]] bool in_danger(const Staff& staff);
[[nodiscard]] bool senses(Staff& staff, Sense sense);
/// The senses `can_attack` and `can_harass`, which take a search for each opponent.
Steps can_strike(Staff& staff, Sense sense, bool& can);
/// With those that it hands over to. It adds each to the notes.
Steps take_action(Staff& staff, CommanderNotes& notes, Action first);
/// Runs the first rule that holds, and writes down what followed.
Steps decide(Staff& staff, CommanderNotes& notes);

// forces.cpp, scouts.cpp, sentries.cpp, builders.cpp and aim.cpp: tasks into commands.

/// Each `review` frees the units whose tasks are done, or cannot be.
Steps review_forces(Staff& staff);
Steps move_forces(Staff& staff);
/// Makes for an empty enemy building within a turn's walk, and captures it if it gets there. False if there
/// is none.
bool plunder(Staff& staff, WarUnit& unit);
/// Under fog, sends some free units to look for deposits and enemies. They stay free.
Steps reconnoitre(Staff& staff);
Steps review_sentries(Staff& staff);
Steps move_sentries(Staff& staff);
void review_builders(Staff& staff);
Steps move_builders(Staff& staff);
/// Each unit in turn aims at the best target that those before it are not expected to kill.
void take_aim(Staff& staff, Gunnery& gunnery, const std::function<bool(const WarUnit&)>& is_asked = {});

}  // namespace reeve::war
