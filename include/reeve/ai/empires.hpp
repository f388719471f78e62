// The AIs that grow an empire: settlers, ferries and production. `Player::empire` steers them, and
// docs/empires.md is the guide.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "reeve/command.hpp"

namespace reeve {

/// A place for a city, as one settler sees it.
struct Site {
  Tile tile;
  int yield = 0;    ///< Weighted, of the tiles that no other city has. Food and the best tiles count twice.
  int overlap = 0;  ///< Tiles of its radius that another city has, or will.
  bool coast = false;
  bool fresh_water = false;
  bool first = false;  ///< No city stands on its landmass.
  int risk = 0;        ///< The percentage of its worth that rivals' borders and settlers take off.
  int turns = 0;       ///< To get there, by land and sea.
  int worth = 0;       ///< All of these in one number, and the next two.
  int forecast = 0;    ///< The weighted output of a mean turn among the city's first hundred.
  Set resources = 0;   ///< Those that it would bring and that the empire lacks.
};

/// Which of the AIs to ask. The game sees to the rest itself.
struct EmpireOptions {
  bool settlers = true;    ///< Settlers choose sites and found cities; under fog, scouts explore.
  bool ferries = true;     ///< Ferries carry whoever needs them, and workers cross to where the work is.
  bool production = true;  ///< Each city that is ready turns out what is needed.
};

/// For a game that has its own idea of a good site. It must depend only on its arguments and the game's
/// state.
struct EmpireHooks {
  /// In place of `Site::worth`; 0 or less rules the site out. A site that Reeve rates far below the best that
  /// it has found may not be asked about.
  std::function<int(const Site&, int player)> site_worth;
};

/// It holds only scratch memory: one serves any world or player, on one thread.
class EmpireAi {
 public:
  EmpireAi();
  explicit EmpireAi(EmpireHooks hooks);
  EmpireAi(EmpireAi&& other) noexcept;
  EmpireAi& operator=(EmpireAi&& other) noexcept;
  ~EmpireAi();

  /// This turn's advice, for settlers, scouts, ferries and every unit that is on a journey. To send any unit
  /// on one, give it a task with `Aim::travel` or `Aim::settle`. Ask it on every turn, and `remember` the
  /// answer before asking `WorkerAi`.
  [[nodiscard]] Advice advise(const World& world, int player, const EmpireOptions& options = {});

  /// The same in parts, to spread over frames. The world must not change or move until `finish`.
  void begin(const World& world, int player, const EmpireOptions& options = {});
  /// `working` until the advice is ready, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// Does whatever is left, and gives the advice.
  [[nodiscard]] Advice finish();

  /// The best sites that a settler can get to, the best first and all far enough apart to be settled. Those
  /// for which its owner's other settlers are heading are left out. It searches the whole map.
  [[nodiscard]] std::vector<Site> rank_sites(const World& world, const Unit& settler, int most = 10);

  /// The quickest journey by land and sea: a `board` and a `land` for each crossing, then a `travel` to the
  /// goal. It uses only waters on which the owner has a ferry or can build one. Empty if there is no way.
  [[nodiscard]] std::vector<Task> journey(const World& world, const Unit& unit, Tile goal);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve
