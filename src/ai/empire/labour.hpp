// The work that is left for one type of worker, and the hands that there are for it.
#pragma once

#include "ai/empire/empire.hpp"

namespace reeve {

/// A unit counts as a hand if it can do all that the type can, wherever the type can.
class Labour {
 public:
  Labour(Empire& empire, int type);
  /// Call it once, before all else. It reads the whole map.
  Steps survey();

  [[nodiscard]] int type() const { return type_; }
  /// How much a city's land calls for one more, while there are fewer than a percentage of the cities; or 0.
  [[nodiscard]] int need(Tile city, int percent) const;
  /// Counts a new unit.
  void hire(int type, Tile city);

 private:
  /// Of an area that the type walks, or of all those that ferries join.
  struct Tally {
    int cities = 0;
    int workers = 0;
    int jobs = 0;
    int own_jobs = 0;       ///< Those within the player's borders.
    int charges_short = 0;  ///< What those take, less what the workers have left.
    bool idlers = false;
  };

  [[nodiscard]] bool stands_in(int type) const;
  /// Changes the tallies of a tile's area and network, if it has any.
  void note(Tile tile, const auto& change);
  Steps count_jobs();
  void count_workers();
  void add_worker(Tile tile, std::optional<int> charges, bool idle);

  Empire& empire_;
  const Rules& rules_;
  int type_;
  const Gait& gait_;
  const Areas& areas_;
  std::vector<int> network_of_;
  std::vector<Tally> lands_;
  std::vector<Tally> networks_;
  int cheapest_job_ = std::numeric_limits<int>::max();  ///< In charges, of those that are open.
};

}  // namespace reeve
