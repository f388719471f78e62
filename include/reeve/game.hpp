// A whole simulation: a world made from a scenario, and stepped with an AI for each player.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "reeve/command.hpp"
#include "reeve/mapgen.hpp"

namespace reeve {

/// The seed picks a number from these, both included.
struct Range {
  int low = 0;
  int high = 0;
};

/// Units that each player starts with.
struct Muster {
  int type = 0;
  Range count{1, 1};
  bool per_city = false;  ///< Otherwise the count is shared among the player's cities.
};

/// A hunt in place of cities. The last of two or more players has the second muster, which flees; the others
/// have the first, which searches.
struct Raid {
  int sight = 8;
  bool wander = false;  ///< Nobody hunts: all walk between random goals.
  int cone = 360;       ///< The width of each unit's view, in degrees.
};

struct Scenario {
  Rules rules;
  Shape shape{40, 30};
  LandSettings map;
  std::uint64_t seed = 1;
  int turns = 200;  ///< How long it is usually played.
  int players = 1;
  Range cities{1, 1};  ///< For each player. With none, its units start on a site for one.
  int spread = 0;      ///< Steps between those cities where the land has room, if more than the rules demand.
  std::vector<Muster> units;
  std::optional<Raid> raid;
  int patrol = 0;  ///< Where units do not stack: the places on the round that each unit is given.
  WorkerPolicy workers;
  EmpirePolicy empire;
  bool fog = false;  ///< Whether each player starts with a blank `Chart`,
  int sight = 2;     ///< and how many steps its units then see.
  VillageSettings village;
  std::vector<Genome> commanders;  ///< In a war: dealt to the seats in turn. With none, people play.
};

/// Generates the land and sets the players down, or says why they do not fit.
[[nodiscard]] Result<World> new_world(const Scenario& scenario);

/// The same on given land, such as a drawn map. Its cities and units replace the scenario's.
[[nodiscard]] Result<World> new_world(const Scenario& scenario, const World& map);

/// The AIs of every player. It holds only scratch memory: a game is its `World`.
class Game {
 public:
  explicit Game(ParallelFor parallel = {});
  Game(Game&& other) noexcept;
  Game& operator=(Game&& other) noexcept;
  ~Game();

  /// Every AI's advice for this turn. The players think at once, and all see the same world.
  [[nodiscard]] std::vector<Advice> advise(const World& world);
  /// Advises, then acts.
  Events step(World& world);

  /// `advise` in parts, on this thread, to spread over frames. The world must not change or move until
  /// `finish`.
  void begin(const World& world);
  /// `working` until the advice is ready, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// Does whatever is left, and gives the advice.
  [[nodiscard]] std::vector<Advice> finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Remembers and carries out each advice in order, and ends the turn. A war that is over stays as it is.
Events act(World& world, std::span<const Advice> advice);

}  // namespace reeve
