// The units of a traffic, and their orders.
#include "capi/traffic.hpp"
#include "grid/body.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Formation::loose, Formation::line, Formation::column, Formation::box,
                        Formation::as_they_stand));
static_assert(counts_up(Queueing::none, Queueing::waiting, Queueing::called, Queueing::in_use,
                        Queueing::leaving));

reeve_mover mover_to_c(const Mover& mover, const TrafficReport& last = {}) {
  return {.team = mover.settings.team,
          .id = mover.id.value,
          .tile = to_c(mover.tile),
          .speed = static_cast<std::int32_t>(std::min(mover.settings.speed, largest_extra)),
          .outcome = static_cast<int>(mover.status),
          .from = to_c(mover.from),
          .step_done = mover.step_done,
          .step_ticks = mover.step_ticks,
          .waypoints = static_cast<std::int32_t>(mover.waypoints.size()),
          .arrived = std::ranges::binary_search(last.arrived, mover.id),
          .blocker = mover.blocker.value,
          .movement_class = mover.settings.movement_class,
          .turn_ticks = mover.settings.turn_ticks,
          .facing = mover.facing,
          .step_delay = mover.step_delay,
          .stepped = std::ranges::binary_search(last.stepped, mover.id),
          .holding = mover.holding,
          .paused = static_cast<std::int32_t>(mover.paused.size()),
          .queueing = static_cast<int>(mover.queueing)};
}

reeve_order waypoint_to_c(const Waypoint& waypoint) {
  const OrderOptions& options = waypoint.options;
  return {.goal = to_c(waypoint.tile),
          .target = options.target.value,
          .range = options.range,
          .escort = options.escort,
          .nearest = options.nearest,
          .formation = static_cast<int>(options.formation),
          .use_ticks = options.use_ticks,
          .group = waypoint.group};
}

OrderOptions order_options_from(const reeve_traffic* traffic, const reeve_order& given,
                                std::span<const UnitId> group) {
  const OrderOptions options{
      .nearest = given.nearest != 0,
      .range = in_range("range", given.range, 0, Traffic::most_range),
      .target = given.target == REEVE_NONE ? UnitId{} : mover_in(traffic, given.target).id,
      .escort = given.escort != 0,
      .formation = up_to("formation", given.formation, Formation::as_they_stand),
      .use_ticks = in_range("use_ticks", given.use_ticks, 0, Traffic::most_ticks)};
  require(std::ranges::count(group, options.target) == 0, "a unit cannot be its own target");
  require(!options.escort || options.target, "an escort needs a target");
  require(options.use_ticks == 0 || (!options.target && options.range == 0),
          "an order with use_ticks can have no target or range");
  require(options.formation == Formation::loose ||
              (!options.target && options.range == 0 && options.use_ticks == 0),
          "an order with a formation can have no target, range or use_ticks");
  return options;
}

std::vector<UnitId> group_from(const reeve_traffic* traffic, std::span<const std::int64_t> ids) {
  std::vector<UnitId> group;
  for (const std::int64_t id : ids) group.push_back(mover_in(traffic, id).id);
  std::vector<UnitId> sorted = group;
  std::ranges::sort(sorted);
  require(std::ranges::adjacent_find(sorted) == sorted.end(), "a group names a unit twice");
  return group;
}

/// It makes sure first, since a unit that has been removed has lost its orders.
void put_elsewhere(Traffic& crowd, UnitId id, Tile tile, const MoverSettings& settings) {
  const CostMap& map = crowd.map(settings.movement_class);
  const int layer = crowd.layer(settings.movement_class);
  const auto is_free = [&](Tile part) {
    const Mover* other = layer == Traffic::no_layer ? nullptr : crowd.at(part, layer);
    return other == nullptr || other->id == id;
  };
  if (!map.walkable(tile) || !all_under(map.grid(), tile, map.settings().unit_size, is_free))
    fail(REEVE_REFUSED, "unit " + std::to_string(id.value) + " would stand in a wall or share a tile");
  const int facing = crowd.find(id)->facing;
  crowd.remove(id);
  or_fail(crowd.add(id, tile, settings), REEVE_REFUSED);
  crowd.face(id, facing);
}

}  // namespace

reeve_status reeve_mover_init(reeve_mover* out, int32_t size) { return init(out, size, mover_to_c({})); }

reeve_status reeve_order_init(reeve_order* out, int32_t size) { return init(out, size, waypoint_to_c({})); }

reeve_status reeve_traffic_put(reeve_traffic* traffic, const reeve_mover* mover) {
  return with(traffic, [&] {
    Traffic& crowd = traffic->crowd;
    const auto id = id_from<UnitId>("id", over(mover_to_c({}), mover, "mover").id);
    const Mover* known = crowd.find(id);
    const reeve_mover given = over(known != nullptr ? mover_to_c(*known) : mover_to_c({}), mover, "mover");
    const Tile tile = tile_on(traffic->grid(), given.tile);
    const MoverSettings settings{given.team, in_range("speed", given.speed, 1, largest_extra),
                                 class_in(traffic, given.movement_class),
                                 in_range("turn_ticks", given.turn_ticks, 0, Traffic::most_ticks)};
    if (known == nullptr) {
      or_fail(crowd.add(id, tile, settings), REEVE_REFUSED);
    } else if (known->tile == tile) {
      if (known->settings.movement_class != settings.movement_class)
        or_fail(crowd.change_class(id, settings.movement_class), REEVE_REFUSED);
      crowd.change(id, settings);
    } else {
      put_elsewhere(crowd, id, tile, settings);
    }
  });
}

reeve_status reeve_traffic_get(const reeve_traffic* traffic, int64_t id, reeve_mover* out, int32_t size) {
  return with(traffic, [&] { fill(out, size, mover_to_c(mover_in(traffic, id), traffic->last)); });
}

reeve_status reeve_traffic_remove(reeve_traffic* traffic, int64_t id) {
  return with(traffic, [&] {
    traffic->crowd.remove(mover_in(traffic, id).id);
    std::erase(traffic->last.arrived, UnitId{id});
    std::erase(traffic->last.stepped, UnitId{id});
  });
}

reeve_status reeve_traffic_order(reeve_traffic* traffic, const int64_t* ids, int32_t count, reeve_tile goal,
                                 int32_t queued) {
  const reeve_order order{.size = sizeof order, .queued = queued, .goal = goal, .target = REEVE_NONE};
  return reeve_traffic_send(traffic, ids, count, &order);
}

reeve_status reeve_traffic_send(reeve_traffic* traffic, const int64_t* ids, int32_t count,
                                const reeve_order* order) {
  return with(traffic, [&] {
    const reeve_order given = over(waypoint_to_c({}), order, "order");
    const std::vector<UnitId> group = group_from(traffic, list_from("ids", ids, count));
    const OrderOptions options = order_options_from(traffic, given, group);
    const Tile goal =
        options.target ? traffic->crowd.find(options.target)->tile : tile_on(traffic->grid(), given.goal);
    given.queued != 0 ? traffic->crowd.queue(group, goal, options)
                      : traffic->crowd.order(group, goal, options);
  });
}

reeve_status reeve_traffic_pause(reeve_traffic* traffic, int64_t id) {
  return with(traffic, [&] { traffic->crowd.pause(mover_in(traffic, id).id); });
}

reeve_status reeve_traffic_resume(reeve_traffic* traffic, int64_t id) {
  return with(traffic, [&] { traffic->crowd.resume(mover_in(traffic, id).id); });
}

reeve_status reeve_traffic_face(reeve_traffic* traffic, int64_t id, int32_t direction) {
  return with(traffic, [&] {
    traffic->crowd.face(mover_in(traffic, id).id, direction_from("direction", traffic->grid(), direction));
  });
}

reeve_status reeve_traffic_stop(reeve_traffic* traffic, int64_t id, int32_t hold) {
  return with(traffic, [&] {
    const UnitId unit = mover_in(traffic, id).id;
    hold != 0 ? traffic->crowd.hold(unit) : traffic->crowd.cancel(unit);
  });
}

reeve_status reeve_traffic_movers(const reeve_traffic* traffic, reeve_mover* out, int32_t capacity,
                                  int32_t size, int32_t* count) {
  return with(traffic, [&] {
    give_sized(traffic->crowd.units(), out, capacity, size, count,
               [&](UnitId id) { return mover_to_c(*traffic->crowd.find(id), traffic->last); });
  });
}

reeve_status reeve_traffic_route(const reeve_traffic* traffic, int64_t id, reeve_tile* out, int32_t capacity,
                                 int32_t* count) {
  return with(traffic,
              [&] { give(traffic->crowd.route(mover_in(traffic, id).id), out, capacity, count, to_c); });
}

reeve_status reeve_traffic_waypoints(const reeve_traffic* traffic, int64_t id, int32_t paused,
                                     reeve_order* out, int32_t capacity, int32_t size, int32_t* count) {
  return with(traffic, [&] {
    const Mover& mover = mover_in(traffic, id);
    give_sized(paused != 0 ? mover.paused : mover.waypoints, out, capacity, size, count, waypoint_to_c);
  });
}

reeve_status reeve_traffic_covered(const reeve_traffic* traffic, int64_t id, reeve_tile* out,
                                   int32_t capacity, int32_t* count) {
  return with(traffic,
              [&] { give(traffic->crowd.covered(mover_in(traffic, id).id), out, capacity, count, to_c); });
}
