// A team of scouts, with its eyes and its planner.
#include "reeve/text/scouts.hpp"

#include <ranges>
#include <unordered_map>

#include "capi/maps.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_scouts : HandleOf<Kind::scouts> {
  ScoutTeam team;
  std::unordered_map<std::int64_t, int> places;  ///< Of each id in `team.scouts`.
  std::vector<Sighting> strangers;               ///< As of the last tick.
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
          .heading = to_c(scout.goal),
          .facing = scout.facing,
          .cone = scout.cone};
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

const ScoutTeam& reeve::capi::team_on(const reeve_map& map, const reeve_scouts* scouts) {
  static_cast<void>(costs_on(checked(scouts).team.belief.grid, &map));
  return scouts->team;
}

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
    const int facing = direction_from("facing", grid, given.facing);
    const int cone = in_range("cone", given.cone, 0, 360);
    Scout& kept = enlist_scout(*scouts, id, tile);
    kept.facing = facing;
    kept.cone = cone == 0 ? 360 : cone;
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
    scouts->strangers = std::move(others);
    scouts->eyes.look(scouts->team, truth, scouts->strangers,
                      map->opaque.size() == 0 ? Opaque() : map->view_test());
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

reeve_status reeve_scouts_grid(const reeve_scouts* scouts, reeve_grid* out, int32_t size) {
  return with(scouts, [&] { fill(out, size, grid_to_c(scouts->team.belief.grid)); });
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

reeve_status reeve_scouts_learn_link(reeve_scouts* scouts, reeve_tile from, reeve_tile to, int32_t cost) {
  return with(scouts, [&] {
    Belief& belief = scouts->team.belief;
    const Link link{tile_on(belief.grid, from), tile_on(belief.grid, to), extra_from(cost)};
    std::vector<Link> links;
    std::ranges::copy_if(belief.links_from(link.from), std::back_inserter(links),
                         [&](const Link& other) { return other.to != link.to; });
    if (link.cost != impassable) links.push_back(link);
    belief.see_links(link.from, links);
  });
}

reeve_status reeve_scouts_set_likelihood(reeve_scouts* scouts, const uint8_t* likelihood, int32_t count) {
  return with(scouts, [&] {
    const Grid& grid = scouts->team.belief.grid;
    require(count == 0 || count == grid.size(), "there must be a likelihood for each tile, or none");
    Layer<std::uint8_t> layer = count == 0 ? Layer<std::uint8_t>() : Layer<std::uint8_t>(grid);
    std::ranges::copy(list_from("likelihood", likelihood, count), layer.begin());
    scouts->team.likelihood = std::move(layer);
  });
}

reeve_status reeve_scouts_sightings(const reeve_scouts* scouts, reeve_sighting* out, int32_t capacity,
                                    int32_t* count) {
  return with(scouts, [&] {
    give(scouts->team.belief.sightings, out, capacity, count,
         [](const Sighting& last) { return reeve_sighting{last.unit.value, to_c(last.tile)}; });
  });
}

reeve_status reeve_scouts_list(const reeve_scouts* scouts, reeve_scout* out, int32_t capacity, int32_t size,
                               int32_t* count) {
  return with(scouts, [&] { give_sized(scouts->team.scouts, out, capacity, size, count, scout_to_c); });
}

reeve_status reeve_scouts_save(const reeve_scouts* scouts, const reeve_map* truth, char* out,
                               int32_t capacity, int32_t* count) {
  return with(scouts, [&] {
    const Grid& grid = scouts->team.belief.grid;
    SavedScouts saved{scouts->team};
    if (truth != nullptr) {
      saved.truth = costs_on(grid, truth);
      saved.strangers = scouts->strangers;
      if (truth->opaque.size() != 0) saved.opaque = Layer<std::uint8_t>(grid);
      for (int index = 0; index < saved.opaque.size(); ++index)
        saved.opaque[index] = truth->blocks_view(grid.tile(index)) ? 1 : 0;
    }
    give_text(scouts_text(saved), out, capacity, count);
  });
}

reeve_status reeve_scouts_load(const char* save, reeve_scouts** out) {
  return create(out, [&] {
    SavedScouts saved = or_fail(parse_scouts(&target(save, "save"), "save"), REEVE_BAD_TEXT);
    auto scouts = std::make_shared<reeve_scouts>();
    scouts->team = std::move(saved.team);
    scouts->strangers = std::move(saved.strangers);
    for (int i = 0; i < std::ssize(scouts->team.scouts); ++i) {
      const UnitId id = scouts->team.scouts[i].id;
      if (!id || !scouts->places.emplace(id.value, i).second)
        fail(REEVE_BAD_TEXT, "save: scout " + std::to_string(i) + " has no id of its own");
    }
    return scouts;
  });
}
