// The game's own functions for the workers and the settlers. What they return is held to a range in which no
// sum overflows, since a hook cannot be told of a fault.
#include "base/util.hpp"
#include "capi/worlds.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

constexpr int largest_hooked_yield = 1000;
constexpr int largest_hooked_gain = 1'000'000;
constexpr int largest_hooked_site = 1'000'000'000;
constexpr std::int64_t largest_hooked_forecast = std::int64_t{1} << 44;

using PlannedLands = std::span<const PlannedLand>;

reeve_plot plot_to_c(Tile tile, const Land& land, int turn = 0) {
  return {to_c(tile), land.features, land.terrain, land.owner, land.use, turn};
}

struct Surroundings {
  Surroundings(Tile tile, const Land& land, PlannedLands neighbours) : plot(plot_to_c(tile, land)) {
    REEVE_ASSERT(neighbours.size() <= around.size());
    for (const PlannedLand& next : neighbours) around[size++] = plot_to_c(next.tile, next.land);
  }

  reeve_plot plot;
  std::array<reeve_plot, 8> around{};
  int size = 0;
};

/// An AI takes its hooks when it is made. The new one knows nothing of an advice in parts.
reeve_status change_worker_hooks(reeve_world* world, const auto& change) {
  return with(world, [&] {
    world->drop_thought();
    change(world->worker_hooks);
    world->workers = WorkerAi(world->worker_hooks);
  });
}

}  // namespace

reeve_status reeve_world_set_tile_yield(reeve_world* world, reeve_tile_yield hook, void* context,
                                        int32_t neighbours) {
  const auto among = [ask = asked_by(world, hook, context)](Tile tile, const Land& land, PlannedLands around,
                                                            const City* city) {
    const Surroundings asked(tile, land, around);
    Yields yields{};
    ask(&asked.plot, asked.around.data(), asked.size, (city != nullptr ? city->id : CityId{}).value,
        yields.data());
    for (int& yield : yields) yield = std::clamp(yield, -largest_hooked_yield, largest_hooked_yield);
    return yields;
  };
  const auto alone = [among](Tile tile, const Land& land, const City* city) {
    return among(tile, land, {}, city);
  };
  return change_worker_hooks(world, [&](WorkerHooks& hooks) {
    hooks.tile_yield = nullptr;
    hooks.yield_among = nullptr;
    if (hook != nullptr && neighbours == 0) hooks.tile_yield = alone;
    if (hook != nullptr && neighbours != 0) hooks.yield_among = among;
  });
}

reeve_status reeve_world_set_may_work(reeve_world* world, reeve_may_work hook, void* context,
                                      int32_t neighbours) {
  const auto among = [ask = asked_by(world, hook, context)](Tile tile, const Land& land, PlannedLands around,
                                                            int job) {
    const Surroundings asked(tile, land, around);
    return ask(&asked.plot, asked.around.data(), asked.size, job) != 0;
  };
  const auto alone = [among](Tile tile, const Land& land, int job) { return among(tile, land, {}, job); };
  return change_worker_hooks(world, [&](WorkerHooks& hooks) {
    hooks.may_work = nullptr;
    hooks.may_work_among = nullptr;
    if (hook != nullptr && neighbours == 0) hooks.may_work = alone;
    if (hook != nullptr && neighbours != 0) hooks.may_work_among = among;
  });
}

reeve_status reeve_world_set_empire_gain(reeve_world* world, reeve_empire_gain hook, void* context) {
  const auto gain = [ask = asked_by(world, hook, context)](Tile tile, const Land& land) {
    const reeve_plot plot = plot_to_c(tile, land);
    return std::clamp(ask(&plot), -largest_hooked_gain, largest_hooked_gain);
  };
  return change_worker_hooks(world, [&](WorkerHooks& hooks) {
    hooks.empire_gain = nullptr;
    if (hook != nullptr) hooks.empire_gain = gain;
  });
}

reeve_status reeve_world_set_forecast(reeve_world* world, reeve_forecast hook, void* context) {
  const auto forecast = [ask = asked_by(world, hook, context), plots = std::vector<reeve_plot>()](
                            const City& city, std::span<const LandChange> changes, int turns) mutable {
    plots.clear();
    for (const LandChange& change : changes)
      plots.push_back(plot_to_c(change.tile, change.land, change.turn));
    return std::clamp(ask(city.id.value, plots.data(), count(plots), turns), -largest_hooked_forecast,
                      largest_hooked_forecast);
  };
  return change_worker_hooks(world, [&](WorkerHooks& hooks) {
    hooks.forecast = nullptr;
    if (hook != nullptr) hooks.forecast = forecast;
  });
}

reeve_status reeve_world_set_site_worth(reeve_world* world, reeve_site_worth hook, void* context) {
  const auto worth = [ask = asked_by(world, hook, context)](const Site& site, int player) {
    const reeve_site asked = site_to_c(site);
    return std::clamp(ask(&asked, player), 0, largest_hooked_site);
  };
  return with(world, [&] {
    world->drop_thought();
    world->empire = hook != nullptr ? EmpireAi(EmpireHooks{worth}) : EmpireAi();
  });
}
