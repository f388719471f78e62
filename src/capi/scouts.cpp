// A team of scouts, with its eyes and its planner.
#include <ranges>
#include <unordered_map>

#include "capi/maps.hpp"
#include "reeve/scout.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_scouts : HandleOf<Kind::scouts> {
  ScoutTeam team;
  std::unordered_map<std::int64_t, int> places;  ///< Of each id in `team.scouts`.
  Eyes eyes;
  ScoutPlanner planner;
};

namespace {

static_assert(counts_up(Behaviour::idle, Behaviour::travel, Behaviour::explore, Behaviour::search,
                        Behaviour::chase, Behaviour::flee, Behaviour::wander));
static_assert(counts_up(Knowledge::unknown, Knowledge::remembered, Knowledge::in_sight));

constexpr reeve_scout_settings usual_scouting{.work_per_tick = ScoutSettings{}.work_per_tick,
                                              .memory = ScoutSettings{}.memory};

reeve_scout scout_to_c(const Scout& scout) {
  // A scout that has been moved since the last plan waits for the next.
  const bool planned = !scout.path.empty() && scout.path.front().tile == scout.tile;
  return {.sight = scout.sight,
          .id = scout.id.value,
          .target = scout.order.target.value,
          .tile = to_c(scout.tile),
          .goal = to_c(scout.order.goal),
          .behaviour = static_cast<int>(scout.order.behaviour),
          .outcome = static_cast<int>(scout.order == scout.notes.order ? scout.status : Status::working),
          .next = to_c(planned ? scout.next() : scout.tile),
          .heading = to_c(scout.goal)};
}

const Scout& scout_in(const reeve_scouts& scouts, std::int64_t id) {
  const auto place = scouts.places.find(id);
  if (place == scouts.places.end()) fail_to_find("scout", id);
  return scouts.team.scouts[place->second];
}

Scout& enlist_scout(reeve_scouts& scouts, UnitId id, Tile tile) {
  std::vector<Scout>& all = scouts.team.scouts;
  if (!scouts.places.contains(id.value)) {
    require_range("the number of scouts", std::ssize(all) + 1, 0, limits::units);
    scouts.places[id.value] = static_cast<int>(all.size());
    all.push_back({.id = id, .goal = tile});
  }
  return all[scouts.places[id.value]];
}

}  // namespace

reeve_status reeve_scout_settings_init(reeve_scout_settings* out, int32_t size) {
  return init(out, size, usual_scouting);
}

reeve_status reeve_scout_init(reeve_scout* out, int32_t size) { return init(out, size, scout_to_c({})); }

reeve_status reeve_scouts_create(const reeve_map* map, const reeve_scout_settings* settings,
                                 reeve_scouts** out) {
  return create(out, [&] {
    constexpr int largest = 1'000'000'000;
    const CostMap& costs = checked(map).costs;
    const reeve_scout_settings given = settings_over(usual_scouting, settings);
    const ScoutSettings pace{in_range("work_per_tick", given.work_per_tick, 1, largest),
                             in_range("memory", given.memory, 0, largest)};
    ScoutTeam team{
        .belief = given.knows_map != 0 ? Belief::of(costs) : Belief::blank(costs.grid(), costs.settings()),
        .settings = pace,
        .random = {given.seed}};
    auto scouts = std::make_shared<reeve_scouts>();
    scouts->team = std::move(team);
    return scouts;
  });
}

reeve_status reeve_scouts_put(reeve_scouts* scouts, const reeve_scout* scout) {
  return with(scouts, [&] {
    const Grid& grid = scouts->team.belief.grid;
    reeve_scout given = over(scout_to_c({}), scout, "scout");
    const auto id = id_from<UnitId>("id", given.id);
    if (scouts->places.contains(given.id))
      given = over(scout_to_c(scout_in(*scouts, given.id)), scout, "scout");
    const Tile tile = tile_on(grid, given.tile);
    const int sight = in_range("sight", given.sight, 1, limits::map_side);
    const Scout::Order order{up_to("behaviour", given.behaviour, Behaviour::wander),
                             tile_on(grid, given.goal), id_from<UnitId>("target", given.target, REEVE_NONE)};
    Scout& kept = enlist_scout(*scouts, id, tile);
    kept.tile = tile;
    kept.sight = sight;
    kept.order = order;
  });
}

reeve_status reeve_scouts_get(const reeve_scouts* scouts, int64_t id, reeve_scout* out, int32_t size) {
  return with(scouts, [&] { fill(out, size, scout_to_c(scout_in(*scouts, id))); });
}

reeve_status reeve_scouts_remove(reeve_scouts* scouts, int64_t id) {
  return with(scouts, [&] {
    ScoutTeam& team = scouts->team;
    if (!scouts->places.contains(id) && !team.belief.last_seen({id})) fail_to_find("scout or stranger", id);
    team.belief.forget_unit({id});
    scouts->places.erase(id);
    std::erase_if(team.scouts, [&](const Scout& scout) { return scout.id.value == id; });
    for (int i = 0; i < std::ssize(team.scouts); ++i) scouts->places[team.scouts[i].id.value] = i;
  });
}

reeve_status reeve_scouts_tick(reeve_scouts* scouts, const reeve_map* map, const reeve_sighting* strangers,
                               int32_t count) {
  return with(scouts, [&] {
    const Grid& grid = scouts->team.belief.grid;
    const CostMap& truth = costs_on(grid, map);
    std::vector<Sighting> others;
    for (const auto& [id, tile] : list_from("strangers", strangers, count))
      others.push_back({id_from<UnitId>("a stranger's id", id), tile_on(grid, tile)});
    scouts->eyes.look(scouts->team, truth, others);
    scouts->planner.plan(scouts->team);
  });
}

reeve_status reeve_scouts_route(const reeve_scouts* scouts, int64_t id, reeve_tile* out, int32_t capacity,
                                int32_t* count) {
  return with(scouts, [&] {
    const std::span<const Scout::Step> path = scout_in(*scouts, id).path;
    give(path.subspan(path.empty() ? 0 : 1), out, capacity, count,
         [](const Scout::Step& step) { return to_c(step.tile); });
  });
}

reeve_status reeve_scouts_knowledge(const reeve_scouts* scouts, uint8_t* out, int32_t capacity,
                                    int32_t* count) {
  return with(scouts, [&] {
    const Belief& belief = scouts->team.belief;
    give(std::views::iota(0, belief.grid.size()), out, capacity, count,
         [&](int index) { return static_cast<std::uint8_t>(belief.knowledge(belief.grid.tile(index))); });
  });
}

reeve_status reeve_scouts_learn(reeve_scouts* scouts, reeve_tile tile, int32_t weight) {
  return with(scouts, [&] {
    Belief& belief = scouts->team.belief;
    const Tile place = tile_on(belief.grid, tile);
    weight == REEVE_NONE ? belief.forget(place) : belief.learn(place, weight_from(weight));
  });
}
