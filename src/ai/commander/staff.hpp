// One side's situation while its advice is being made. Tiles are named by their index.
#pragma once

#include "ai/commander/army.hpp"
#include "world/war/genome.hpp"
#include "world/war/gunnery.hpp"

namespace reeve::war {

/// The target that a turn's strikes at a player's cities or harvesters have.
struct Quarry {
  int opponent = 0;
  Facility kind = Facility::city;
  int target = -1;
};

/// What a commander has made up its mind to on this turn, besides its units' tasks.
struct Resolve {
  int win_threshold = 0;
  int turns_threshold = 0;
  Random random;
  std::vector<Quarry> quarries;
  std::vector<Command> captures;  ///< They come last, since one may remove a whole side.
  std::vector<JobRequest> requests;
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

/// What the parts of a commander share. It keeps its memory from one turn to the next, and nothing else.
struct Staff {
  void begin(const World& world, int player);

  [[nodiscard]] const World& world() const { return front.world(); }
  [[nodiscard]] const Rules& rules() const { return world().rules; }
  [[nodiscard]] int player() const { return front.player(); }
  [[nodiscard]] const Side& side() const { return world().players[player()].side; }

  Theatre theatre;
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

// forces.cpp, scouts.cpp, sentries.cpp, builders.cpp and aim.cpp: tasks into commands.

/// Each `review` frees the units whose tasks are done, or cannot be.
void review_forces(Staff& staff);
void move_forces(Staff& staff);
/// Makes for an empty enemy building within a turn's walk, and captures it if it gets there. False if there
/// is none.
bool plunder(Staff& staff, WarUnit& unit);
/// Under fog, sends some free units to look for deposits and enemies. They stay free.
void reconnoitre(Staff& staff);
void review_sentries(Staff& staff);
void move_sentries(Staff& staff);
void review_builders(Staff& staff);
void move_builders(Staff& staff);
/// Each unit in turn aims at the best target that those before it are not expected to kill.
void take_aim(Staff& staff, Gunnery& gunnery);

}  // namespace reeve::war
