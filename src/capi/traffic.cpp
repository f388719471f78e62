// Traffic, behind the checks that its own API leaves to asserts.
#include "reeve/traffic.hpp"

#include "capi/maps.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_traffic : HandleOf<Kind::traffic> {
  reeve_traffic(const CostMap& map, const TrafficSettings& settings) : crowd(map, settings) {}

  Traffic crowd;
  std::vector<UnitId> arrived;  ///< In the last tick, in order of id.
};

namespace {

constexpr reeve_traffic_settings usual_traffic{.work_per_tick = TrafficSettings{}.work_per_tick,
                                               .work_per_jam = TrafficSettings{}.work_per_jam};

reeve_mover mover_to_c(const Mover& mover, std::span<const UnitId> arrived = {}) {
  return {.team = mover.settings.team,
          .id = mover.id.value,
          .tile = to_c(mover.tile),
          .speed = static_cast<std::int32_t>(mover.settings.speed),
          .outcome = static_cast<int>(mover.status),
          .from = to_c(mover.from),
          .step_done = mover.step_done,
          .step_ticks = mover.step_ticks,
          .waypoints = static_cast<std::int32_t>(mover.waypoints.size()),
          .arrived = std::ranges::binary_search(arrived, mover.id),
          .blocker = mover.blocker.value};
}

const Mover& mover_in(const reeve_traffic* traffic, std::int64_t id) {
  const Mover* mover = id >= 0 ? traffic->crowd.find(UnitId{id}) : nullptr;
  if (mover == nullptr) fail_to_find("unit", id);
  return *mover;
}

void require_small_units(const reeve_map* map) {
  require(checked(map).costs.settings().unit_size == 1, "traffic needs a map with a unit_size of 1");
}

void relocate(Traffic& crowd, UnitId id, Tile tile, const MoverSettings& settings) {
  if (!crowd.map().walkable(tile) || crowd.at(tile) != nullptr)
    fail(REEVE_REFUSED, "unit " + std::to_string(id.value) + " would stand in a wall or share a tile");
  crowd.remove(id);
  or_fail(crowd.add(id, tile, settings), REEVE_REFUSED);
}

}  // namespace

reeve_status reeve_traffic_settings_init(reeve_traffic_settings* out, int32_t size) {
  return init(out, size, usual_traffic);
}

reeve_status reeve_mover_init(reeve_mover* out, int32_t size) { return init(out, size, mover_to_c({})); }

reeve_status reeve_traffic_create(const reeve_map* map, const reeve_traffic_settings* settings,
                                  reeve_traffic** out) {
  return create(out, [&] {
    constexpr int most = std::numeric_limits<std::int32_t>::max();
    const reeve_traffic_settings given = settings_over(usual_traffic, settings);
    const TrafficSettings work{in_range("work_per_tick", given.work_per_tick, 1, most),
                               in_range("work_per_jam", given.work_per_jam, 0, most)};
    require_small_units(map);
    return std::make_shared<reeve_traffic>(map->costs, work);
  });
}

reeve_status reeve_traffic_set_weight(reeve_traffic* traffic, reeve_tile tile, int32_t weight) {
  return with(traffic, [&] {
    traffic->crowd.set_weight(tile_on(traffic->crowd.map().grid(), tile), weight_from(weight));
  });
}

reeve_status reeve_traffic_set_map(reeve_traffic* traffic, const reeve_map* map) {
  return with(traffic, [&] {
    require_small_units(map);
    traffic->crowd.set_map(costs_on(traffic->crowd.map().grid(), map));
  });
}

reeve_status reeve_traffic_put(reeve_traffic* traffic, const reeve_mover* mover) {
  return with(traffic, [&] {
    Traffic& crowd = traffic->crowd;
    const auto id = id_from<UnitId>("id", over(mover_to_c({}), mover, "mover").id);
    const Mover* known = crowd.find(id);
    const reeve_mover given = over(known != nullptr ? mover_to_c(*known) : mover_to_c({}), mover, "mover");
    const Tile tile = tile_on(crowd.map().grid(), given.tile);
    const MoverSettings settings{given.team, in_range("speed", given.speed, 1, largest_extra)};
    if (known == nullptr) {
      or_fail(crowd.add(id, tile, settings), REEVE_REFUSED);
    } else if (known->tile == tile) {
      crowd.change(id, settings);
    } else {
      relocate(crowd, id, tile, settings);
    }
  });
}

reeve_status reeve_traffic_get(const reeve_traffic* traffic, int64_t id, reeve_mover* out, int32_t size) {
  return with(traffic, [&] { fill(out, size, mover_to_c(mover_in(traffic, id), traffic->arrived)); });
}

reeve_status reeve_traffic_remove(reeve_traffic* traffic, int64_t id) {
  return with(traffic, [&] {
    traffic->crowd.remove(mover_in(traffic, id).id);
    std::erase(traffic->arrived, UnitId{id});
  });
}

reeve_status reeve_traffic_order(reeve_traffic* traffic, const int64_t* ids, int32_t count, reeve_tile goal,
                                 int32_t queued) {
  return with(traffic, [&] {
    const Tile place = tile_on(traffic->crowd.map().grid(), goal);
    std::vector<UnitId> group;
    for (const std::int64_t id : list_from("ids", ids, count)) group.push_back(mover_in(traffic, id).id);
    std::vector<UnitId> sorted = group;
    std::ranges::sort(sorted);
    require(std::ranges::adjacent_find(sorted) == sorted.end(), "a group names a unit twice");
    queued != 0 ? traffic->crowd.queue(group, place) : traffic->crowd.order(group, place);
  });
}

reeve_status reeve_traffic_stop(reeve_traffic* traffic, int64_t id, int32_t hold) {
  return with(traffic, [&] {
    const UnitId unit = mover_in(traffic, id).id;
    hold != 0 ? traffic->crowd.hold(unit) : traffic->crowd.cancel(unit);
  });
}

reeve_status reeve_traffic_tick(reeve_traffic* traffic, int32_t* calm) {
  return with(traffic, [&] {
    traffic->arrived = traffic->crowd.tick().arrived;
    std::ranges::sort(traffic->arrived);
    if (calm != nullptr) *calm = traffic->crowd.calm();
  });
}

reeve_status reeve_traffic_movers(const reeve_traffic* traffic, reeve_mover* out, int32_t capacity,
                                  int32_t size, int32_t* count) {
  return with(traffic, [&] {
    give_sized(traffic->crowd.units(), out, capacity, size, count,
               [&](UnitId id) { return mover_to_c(*traffic->crowd.find(id), traffic->arrived); });
  });
}

reeve_status reeve_traffic_route(const reeve_traffic* traffic, int64_t id, reeve_tile* out, int32_t capacity,
                                 int32_t* count) {
  return with(traffic,
              [&] { give(traffic->crowd.route(mover_in(traffic, id).id), out, capacity, count, to_c); });
}
