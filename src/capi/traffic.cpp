// A traffic as a whole: its classes, doors, ticks and saves.
#include "capi/traffic.hpp"

#include "reeve/text/traffic.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(REEVE_LAYERS == Traffic::layers && REEVE_NONE == Traffic::no_layer);

constexpr int most_work = std::numeric_limits<std::int32_t>::max();
constexpr reeve_traffic_settings usual_traffic{.work_per_tick = TrafficSettings{}.work_per_tick,
                                               .work_per_jam = TrafficSettings{}.work_per_jam};

int layer_from(std::int32_t layer, int lowest = 0) {
  return in_range("layer", layer, lowest, Traffic::layers - 1);
}

const Door& door_in(const reeve_traffic* traffic, reeve_tile tile, std::int32_t layer) {
  const std::pair place(tile_on(traffic->grid(), tile), layer_from(layer));
  const std::vector<Door>& doors = traffic->crowd.doors();
  const auto found =
      std::ranges::find(doors, place, [](const Door& door) { return std::pair(door.tile, door.layer); });
  if (found == doors.end()) fail(REEVE_NOT_FOUND, "there is no door on that tile and layer");
  return *found;
}

std::shared_ptr<reeve_map> copy_of(const CostMap& map) {
  return std::make_shared<reeve_map>(Space{map.grid()}, map);
}

}  // namespace

namespace reeve::capi {

const Mover& mover_in(const reeve_traffic* traffic, std::int64_t id) {
  const Mover* mover = id >= 0 ? traffic->crowd.find(UnitId{id}) : nullptr;
  if (mover == nullptr) fail_to_find("unit", id);
  return *mover;
}

int class_in(const reeve_traffic* traffic, std::int32_t movement_class) {
  return in_range("movement_class", movement_class, 0, traffic->crowd.classes() - 1);
}

}  // namespace reeve::capi

reeve_status reeve_traffic_settings_init(reeve_traffic_settings* out, int32_t size) {
  return init(out, size, usual_traffic);
}

reeve_status reeve_traffic_create(const reeve_map* map, const reeve_traffic_settings* settings,
                                  reeve_traffic** out) {
  return create(out, [&] {
    const reeve_traffic_settings given = settings_over(usual_traffic, settings);
    const TrafficSettings work{in_range("work_per_tick", given.work_per_tick, 1, most_work),
                               in_range("work_per_jam", given.work_per_jam, 0, most_work)};
    return std::make_shared<reeve_traffic>(
        Traffic(checked(map).costs, work, layer_from(given.layer, REEVE_NONE)));
  });
}

reeve_status reeve_traffic_get_settings(const reeve_traffic* traffic, reeve_traffic_settings* out,
                                        int32_t size) {
  return with(traffic, [&] {
    const auto narrowed = [](std::int64_t work) {
      return static_cast<std::int32_t>(std::min<std::int64_t>(work, most_work));
    };
    const Traffic& crowd = traffic->crowd;
    fill(out, size,
         {.work_per_tick = narrowed(crowd.settings().work_per_tick),
          .work_per_jam = narrowed(crowd.settings().work_per_jam),
          .layer = crowd.layer(0),
          .classes = crowd.classes(),
          .work = narrowed(traffic->last.work)});
  });
}

reeve_status reeve_traffic_add_class(reeve_traffic* traffic, const reeve_map* map, int32_t layer,
                                     int32_t* out) {
  return with(traffic, [&] {
    require_pointer(out, "out");
    const CostMap& costs = costs_on(traffic->grid(), map);
    *out = or_fail(traffic->crowd.add_class(costs, layer_from(layer, REEVE_NONE)), REEVE_REFUSED);
  });
}

reeve_status reeve_traffic_set_weight(reeve_traffic* traffic, reeve_tile tile, int32_t weight) {
  return reeve_traffic_set_class_weight(traffic, 0, tile, weight);
}

reeve_status reeve_traffic_set_map(reeve_traffic* traffic, const reeve_map* map) {
  return reeve_traffic_set_class_map(traffic, 0, map);
}

reeve_status reeve_traffic_set_class_weight(reeve_traffic* traffic, int32_t movement_class, reeve_tile tile,
                                            int32_t weight) {
  return with(traffic, [&] {
    traffic->crowd.set_weight(tile_on(traffic->grid(), tile), weight_from(weight),
                              class_in(traffic, movement_class));
  });
}

reeve_status reeve_traffic_set_class_map(reeve_traffic* traffic, int32_t movement_class,
                                         const reeve_map* map) {
  return with(traffic, [&] {
    const CostMap& costs = costs_on(traffic->grid(), map);
    const int which = class_in(traffic, movement_class);
    require(costs.settings().unit_size == traffic->crowd.map(which).settings().unit_size,
            "the map's unit_size is not that of the class");
    traffic->crowd.set_map(costs, which);
  });
}

reeve_status reeve_traffic_class_layer(const reeve_traffic* traffic, int32_t movement_class, int32_t* out) {
  return with(traffic, [&] { target(out) = traffic->crowd.layer(class_in(traffic, movement_class)); });
}

reeve_status reeve_traffic_class_map(const reeve_traffic* traffic, int32_t movement_class, reeve_map** out) {
  return create(out, [&] {
    const Traffic& crowd = checked(traffic).crowd;
    return copy_of(crowd.map(class_in(traffic, movement_class)));
  });
}

reeve_status reeve_traffic_unit_map(const reeve_traffic* traffic, int64_t id, reeve_map** out) {
  return create(out, [&] {
    const Traffic& crowd = checked(traffic).crowd;
    return copy_of(crowd.map_for(mover_in(traffic, id).id));
  });
}

reeve_status reeve_traffic_set_door(reeve_traffic* traffic, reeve_tile tile, int32_t layer,
                                    const int32_t* teams, int32_t count) {
  return with(traffic, [&] {
    const std::span<const std::int32_t> welcome = list_from("teams", teams, count);
    traffic->crowd.set_door(
        {tile_on(traffic->grid(), tile), {welcome.begin(), welcome.end()}, layer_from(layer)});
  });
}

reeve_status reeve_traffic_get_door(const reeve_traffic* traffic, reeve_tile tile, int32_t layer,
                                    int32_t* out, int32_t capacity, int32_t* count) {
  return with(traffic, [&] {
    require_buffer(out, capacity, count);
    give(door_in(traffic, tile, layer).teams, out, capacity, count);
  });
}

reeve_status reeve_traffic_remove_door(reeve_traffic* traffic, reeve_tile tile, int32_t layer) {
  return with(traffic, [&] { traffic->crowd.remove_door(door_in(traffic, tile, layer).tile, layer); });
}

reeve_status reeve_traffic_doors(const reeve_traffic* traffic, reeve_tile_value* out, int32_t capacity,
                                 int32_t* count) {
  return with(traffic, [&] {
    give(traffic->crowd.doors(), out, capacity, count,
         [](const Door& door) { return reeve_tile_value{to_c(door.tile), door.layer}; });
  });
}

reeve_status reeve_traffic_tick(reeve_traffic* traffic, int32_t* calm) {
  return with(traffic, [&] {
    traffic->last = traffic->crowd.tick();
    std::ranges::sort(traffic->last.arrived);
    std::ranges::sort(traffic->last.stepped);
    if (calm != nullptr) *calm = traffic->crowd.calm();
  });
}

reeve_status reeve_traffic_at(const reeve_traffic* traffic, reeve_tile tile, int32_t layer, int64_t* out) {
  return with(traffic, [&] {
    const Tile place = tile_on(traffic->grid(), tile);
    const Mover* mover =
        layer == REEVE_NONE ? traffic->crowd.at(place) : traffic->crowd.at(place, layer_from(layer));
    target(out) = mover != nullptr ? mover->id.value : UnitId{}.value;
  });
}

reeve_status reeve_traffic_save(const reeve_traffic* traffic, char* out, int32_t capacity, int32_t* count) {
  return with(traffic, [&] { give_text(traffic_text(traffic->crowd), out, capacity, count); });
}

reeve_status reeve_traffic_load(const char* save, reeve_traffic** out) {
  return create(out, [&] {
    return std::make_shared<reeve_traffic>(
        or_fail(parse_traffic(&target(save, "save"), "save"), REEVE_BAD_TEXT));
  });
}
