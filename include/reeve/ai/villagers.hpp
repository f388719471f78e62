// The villager AI: it keeps them alive, shares out the work, makes the tools that pay and says why a job
// waits. See docs/villagers.md and docs/colonies.md.
#pragma once

#include <memory>
#include <string>

#include "reeve/colony.hpp"

namespace reeve {

/// It holds only scratch memory: `remember` each advice, and the next carries on from it.
class VillagerAi {
 public:
  VillagerAi();
  VillagerAi(VillagerAi&& other) noexcept;
  VillagerAi& operator=(VillagerAi&& other) noexcept;
  ~VillagerAi();

  /// A step or a `Toil` for each of the player's villagers that has something to do. One that is not
  /// `automated` is drafted: it does only its tasks.
  [[nodiscard]] Advice advise(const World& world, int player);

  /// The same in parts, to spread over frames. The world must not change or move until `finish`.
  void begin(const World& world, int player);
  /// `working` until the advice is ready, then `reached`. How it is sliced changes no result.
  Status resume(Budget& budget);
  /// Does whatever is left, and gives the advice.
  [[nodiscard]] Advice finish();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// What a villager is doing and why: "picking up a stick, for an axe, for 20 wood". For one that is idle
/// it reads the whole map, to find what holds the work up.
[[nodiscard]] std::string describe_villager(const World& world, const Unit& villager);

/// Why a job is not being done, at the root.
enum class Hindrance : std::uint8_t {
  none,
  busy,           ///< Some villager can do it, when it gets to it.
  nobody,         ///< Nobody may do `work_kind`; with -1, all are drafted or gone.
  unreachable,    ///< The job; or every `feature`; or else all the stock of the last thing that it lacks.
  out_of_bounds,  ///< Those who could get there must keep to other areas.
  left_alone,
  would_shut,    ///< The building would cut off what is on `other`.
  no_room,       ///< No store takes what it would bring.
  no_place,      ///< There is no `feature`.
  undesignated,  ///< No `feature` is designated.
  growing,       ///< The `feature` is bare, or not ripe.
  in_use,        ///< Others have taken every `feature`.
  no_recipe,  ///< There is none to spare of the last thing that it lacks, and no recipe to be used makes it.
  too_heavy,
  enough,    ///< A standing order has all that it is to keep.
  declined,  ///< The game has lately refused work there.
  foreign,   ///< It would pull something down on another player's land.
};

/// Something that the player wants done, and how it stands.
struct VillageJob {
  enum class Kind : std::uint8_t { gather, pull_down, build, order, haul, target };
  Kind kind = Kind::gather;
  Tile tile;
  int what = 0;  ///< By kind: the feature, the feature, the building, the recipe, the item, the item.
  int priority = 0;
  UnitId worker{};  ///< One who is on it, if any.
  Hindrance hindrance = Hindrance::none;
  int obstacle = -1;         ///< A feature that must first be cleared from a site.
  std::vector<int> lacks{};  ///< An item that it needs, one that is needed for that, and so on to the root.
  int feature = -1;
  int work_kind = -1;
  Tile other{};
};

/// A player's open jobs, or those on one tile. It reads the whole map and tries a plan for each, so ask when
/// the player looks, and not in every turn.
[[nodiscard]] std::vector<VillageJob> village_jobs(const World& world, int player,
                                                   std::optional<Tile> tile = std::nullopt);
/// "build a bed at 4,7: no plank, because there is no sawbench"
[[nodiscard]] std::string describe_job(const World& world, const VillageJob& job);

}  // namespace reeve
