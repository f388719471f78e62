// A player's selection, with a table of ranges in place of the function that C++ gives it.
#include <map>

#include "capi/traffic.hpp"
#include "reeve/selection.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_selection : HandleOf<Kind::selection> {
  explicit reeve_selection(int team)
      : clicks(team, [this](UnitId id) { return ranges.at(ranges.contains(id) ? id : UnitId{}); }) {}

  std::map<UnitId, UnitRange> ranges{{UnitId{}, UnitRange{}}};
  Selection clicks;
};

static_assert(counts_up(Click::Kind::selected, Click::Kind::moved, Click::Kind::attacked,
                        Click::Kind::cancelled));

reeve_status reeve_selection_create(int32_t team, reeve_selection** out) {
  return create(out, [&] { return std::make_shared<reeve_selection>(team); });
}

reeve_status reeve_selection_set_range(reeve_selection* selection, int64_t id, int32_t move, int32_t attack) {
  return with(selection, [&] {
    const UnitRange range{in_range("move", move, 0, largest_extra),
                          in_range("attack", attack, 0, limits::map_side)};
    selection->ranges[id_from<UnitId>("id", id, REEVE_NONE)] = range;
  });
}

reeve_status reeve_selection_click(reeve_selection* selection, reeve_traffic* traffic, reeve_tile tile,
                                   reeve_click* out, int32_t size) {
  if (const reeve_status status = with(selection, [&] { require_room(out, size); }); status != REEVE_OK)
    return status;
  return with(traffic, [&] {
    const Click click = selection->clicks.click(traffic->crowd, {tile.x, tile.y});
    fill(out, size,
         {.kind = static_cast<int>(click.kind),
          .unit = click.unit.value,
          .target = click.target.value,
          .tile = to_c(click.tile)});
  });
}

reeve_status reeve_selection_clear(reeve_selection* selection) {
  return with(selection, [&] { selection->clicks.clear(); });
}

reeve_status reeve_selection_selected(const reeve_selection* selection, int64_t* out) {
  return with(selection, [&] { target(out) = selection->clicks.selected().value; });
}

reeve_status reeve_selection_in_range(const reeve_selection* selection, reeve_tile* out, int32_t capacity,
                                      int32_t* count) {
  return with(selection, [&] { give(selection->clicks.in_range(), out, capacity, count, to_c); });
}
