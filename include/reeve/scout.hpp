// Units that move on what they have seen. Each tick: `Eyes::look`, `ScoutPlanner::plan`, then move each scout
// to its `next` tile. docs/scouts.md is the guide.
#pragma once

#include <memory>
#include <span>

#include "reeve/belief.hpp"
#include "reeve/sight.hpp"

namespace reeve {

enum class Behaviour : std::uint8_t {
  idle,
  travel,   ///< To `goal`. Ends `reached` or `unreachable`, and tries again when it sees a way open.
  explore,  ///< Ends `reached` when nothing reachable is unknown.
  search,   ///< Is `reached` while `target` is in sight. Without a target it is a patrol, and never ends.
  chase,    ///< `target`, or any stranger. Is `reached` while on the same tile.
  flee,     ///< From `target`, or every stranger. Is `reached` while it knows of no better place.
  wander,   ///< Between random goals.
};

struct Scout {
  struct Order {
    Behaviour behaviour = Behaviour::idle;
    Tile goal;
    UnitId target;
    friend bool operator==(const Order&, const Order&) = default;
  };

  /// A tile of a path, with the direction and the weight that were expected on entering it.
  struct Step {
    static constexpr std::uint8_t by_link = 8;

    Tile tile;
    std::uint8_t direction = 0;  ///< Or `by_link`,
    Weight weight = plain;
    int link_cost = 0;  ///< and then this is what the step was expected to cost.
    friend bool operator==(const Step&, const Step&) = default;
  };

  /// The planner's working notes. With `path` they may be dropped, and the order then starts afresh.
  struct Notes {
    Order order;                ///< The one being carried out.
    bool unchecked = false;     ///< News may have spoilt the path.
    bool improvable = false;    ///< A long search may find a better path.
    bool lost = false;          ///< The path falls short, and only a long search can help.
    Cost open_country = 0;      ///< Nearer to the goal than this, nothing is known to be in the way.
    Cost detours = 0;           ///< What mending has added to the path since it was planned whole.
    int planned = 0;            ///< The tick of the last search; 0 before the first.
    int round = 0;              ///< A tile that was seen since this tick counts as examined.
    int lead = Belief::never;   ///< The tick of the sighting that it acts on.
    bool casting_about = true;  ///< A chaser has no lead left to follow.
    bool seeking_link = false;  ///< A traveller knows of no way, and explores in the hope of a link.
    friend bool operator==(const Notes&, const Notes&) = default;
  };

  // The game sets these, at any time.
  UnitId id;
  Tile tile;
  int sight = 8;  ///< The straight distance that it sees, in tiles, from 1. It always sees its neighbours.
  Order order;

  // The planner sets these.
  Status status = Status::working;
  Tile goal;               ///< Where it is heading now.
  std::vector<Step> path;  ///< From `tile`. It stops short of `goal` where the rest is straight through fog.
  int replans = 0;         ///< Searches after the first, under this order.
  Notes notes;

  // The game sets these too, at any time.
  int facing = 0;  ///< A direction of the grid. Each plan turns it to the next step, if there is one.
  int cone = 360;  ///< The width of its view around that, in degrees from 1.

  /// The tile to move to, as of the last plan: a neighbour, the far end of a link, or `tile` to wait.
  [[nodiscard]] Tile next() const { return path.size() > 1 ? path[1].tile : tile; }
  friend bool operator==(const Scout&, const Scout&) = default;
};

struct ScoutSettings {
  /// About how many tiles searches may visit in an average tick. Past it scouts take turns, and walk on or
  /// wait meanwhile. One scout alone never waits.
  int work_per_tick = 16'000;
  int memory = 100;  ///< For how many ticks a sighting steers a chaser or a fugitive.
  friend bool operator==(const ScoutSettings&, const ScoutSettings&) = default;
};

/// Scouts of one class of movement that share a belief: all that they remember, as plain data.
struct ScoutTeam {
  Belief belief;
  std::vector<Scout> scouts;
  ScoutSettings settings;
  /// How likely each tile is to hide someone, beside the others; 0 is never searched. Empty means all alike.
  Layer<std::uint8_t> likelihood;
  Random random;
  int turn = 0;           ///< Working note: the scout that is next in line for a long search.
  std::int64_t debt = 0;  ///< Working note: work that was done ahead of its tick.

  friend bool operator==(const ScoutTeam&, const ScoutTeam&) = default;
};

/// Refuses a team whose parts do not fit together. Call it on one that comes from a file.
[[nodiscard]] Result<> check(const ScoutTeam& team);

/// The only part of scouting that is shown the true map. It holds nothing but tables.
class Eyes {
 public:
  Eyes();
  Eyes(Eyes&& other) noexcept;
  Eyes& operator=(Eyes&& other) noexcept;
  ~Eyes();

  /// Starts the next tick, and tells the belief of the tiles and the `strangers` that any scout sees. Walls
  /// block the view, unless `opaque` is given to say what does.
  void look(ScoutTeam& team, const CostMap& truth, std::span<const Sighting> strangers = {},
            const Opaque& opaque = {});
  /// The same for a game that has only weights, with no fences, links or large units.
  void look(ScoutTeam& team, const Layer<Weight>& truth, std::span<const Sighting> strangers = {},
            const Opaque& opaque = {});

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

/// Scratch memory for planning, 8 to 17 bytes a tile. One can serve many teams, on one thread at a time.
class ScoutPlanner {
 public:
  ScoutPlanner();
  ScoutPlanner(ScoutPlanner&& other) noexcept;
  ScoutPlanner& operator=(ScoutPlanner&& other) noexcept;
  ~ScoutPlanner();

  /// Brings every scout's status, goal and path up to date. Returns the number of tiles that it visited.
  std::int64_t plan(ScoutTeam& team);

  /// The same in parts, to spread over frames. The team must not change or move until `finish`.
  void begin(ScoutTeam& team);
  /// `working` until every scout has its plan, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// Does whatever is left, and returns what `plan` does.
  std::int64_t finish();

 private:
  struct Scratch;
  std::unique_ptr<Scratch> scratch_;
};

}  // namespace reeve
