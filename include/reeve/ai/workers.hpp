// The worker AI: which tile to improve next, and who does it. `Player::workers` steers it.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "reeve/command.hpp"

namespace reeve {

/// From one turn on, a tile will be like this.
struct LandChange {
  Tile tile;
  Land land;
  int turn = 0;
};

/// A neighbour as it will be.
struct PlannedLand {
  Tile tile;
  Land land;
};

/// For a game whose rules the format cannot express. Each is optional, and must depend only on its arguments
/// and the state of the game. The land that they are asked about may be a planned one.
struct WorkerHooks {
  /// In place of `land_yield`. The city is null for a tile that none can work.
  std::function<Yields(Tile, const Land&, const City*)> tile_yield;
  /// Asked about each job that the rules allow; false forbids it.
  std::function<bool(Tile, const Land&, int job)> may_work;
  /// A city's weighted output over the coming turns if its tiles change so, the earliest change first.
  /// It is called thousands of times.
  std::function<std::int64_t(const City&, std::span<const LandChange>, int turns)> forecast;
  /// These two are `tile_yield` and `may_work` with the neighbours in view. The first is used in its place.
  std::function<Yields(Tile, const Land&, std::span<const PlannedLand>, const City*)> yield_among;
  std::function<bool(Tile, const Land&, std::span<const PlannedLand>, int job)> may_work_among;
  /// The weighted output that the whole empire has from a tile in each turn, worked or not, besides the
  /// rules' resources and upkeep.
  std::function<int(Tile, const Land&)> empire_gain;
};

struct WorkerOptions {
  bool review_all = false;  ///< Give every plan a full review now: for a game that does not ask every turn.
};

/// It holds only scratch memory and a search in progress: one serves any world or player, on one thread.
class WorkerAi {
 public:
  explicit WorkerAi(WorkerHooks hooks = {});
  WorkerAi(WorkerAi&& other) noexcept;
  WorkerAi& operator=(WorkerAi&& other) noexcept;
  ~WorkerAi();

  /// This turn's advice. It starts from the tasks that the units have, drops those that events have
  /// overtaken, and gives each part of the land a full review every few turns and wherever no worker has a
  /// plan.
  [[nodiscard]] Advice advise(const World& world, int player, const WorkerOptions& options = {});

  /// The same in parts, to spread over frames. The world must not change or move until `finish`.
  void begin(const World& world, int player, const WorkerOptions& options = {});
  /// `working` until the advice is ready, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// The best advice so far, which is usable however little thought it has had.
  [[nodiscard]] Advice finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve
