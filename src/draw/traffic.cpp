#include "reeve/draw/traffic.hpp"

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "grid/body.hpp"

namespace reeve::draw {
namespace {

Colour team_colour(int team) {
  return player_colour((team % limits::players + limits::players) % limits::players);
}

Colour ground_colour(const Traffic& traffic, const CostMap& map, int layer, Tile tile) {
  constexpr Colour others_ground{0x8fb6d6};
  constexpr Colour paving{0xcfc3a5};
  if (map.weight(tile) != wall) return map.way(tile) != Way::none ? paving : weight_colour(map.weight(tile));
  for (int other = 0; other < traffic.classes(); ++other) {
    if (traffic.map(other).weight(tile) != wall && traffic.layer(other) == layer) return others_ground;
  }
  return weight_colour(wall);
}

/// A bar for each team that it opens for.
void draw_door(const Painter& painter, const Door& door) {
  constexpr int most_bars = 4;
  const Point centre = painter.view.centre(door.tile);
  if (!painter.view.shows(centre)) return;
  fill_tile(painter, centre, 0.96F, {0x5a4026});
  const float side = painter.view.scale * 0.64F;
  const int bars = std::min(count(door.teams), most_bars);
  for (int i = 0; i < bars; ++i) {
    const float width = side / static_cast<float>(bars);
    const Point corner = centre + Point{width * static_cast<float>(i) - side / 2, -side / 2};
    painter.canvas.fill(rectangle(corner, corner + Point{width, side}),
                        faded(team_colour(door.teams[i]), 0.55F));
  }
}

/// From the centre of its tile back to where it is on its way there.
Point lag_of(const View& view, const Mover& mover, float phase) {
  if (mover.step_ticks <= mover.step_delay || view.grid.steps(mover.from, mover.tile) > 1) return {};
  const float done = (static_cast<float>(mover.step_done - mover.step_delay - 1) + phase) /
                     static_cast<float>(mover.step_ticks - mover.step_delay);
  return view.along(view.grid.offset(mover.tile, mover.from)) * (1 - std::clamp(done, 0.0F, 1.0F));
}

/// The route as far as it is known, and faint lines from there to each waypoint.
void draw_plan(const Painter& painter, const Traffic& traffic, const Mover& mover) {
  const Colour colour = team_colour(mover.settings.team);
  std::vector<Tile> route = traffic.route(mover.id);
  route.insert(route.begin(), mover.tile);
  const int size = traffic.map(mover.settings.movement_class).settings().unit_size;
  Painter centred = painter;
  centred.view.origin = painter.view.origin + to_middle(painter.view, size);
  centred.path(route, faded(colour, 0.5F), 0.12F);
  Tile last = route.back();
  for (const Waypoint& waypoint : mover.waypoints) {
    const Mover* target = traffic.find(waypoint.options.target);
    const Tile goal = target != nullptr ? target->tile : waypoint.tile;
    centred.path(std::array{last, goal}, faded(colour, 0.25F), 0.06F);
    last = goal;
    if (target != nullptr) continue;
    const bool blocked = mover.status == Status::unreachable && &waypoint == mover.waypoints.data();
    centred.mark(goal,
                 blocked                          ? Mark::cross
                 : waypoint.options.use_ticks > 0 ? Mark::ring
                                                  : Mark::flag,
                 colour);
  }
}

void draw_hull(const Painter& painter, Point stand, int size, float margin, Colour colour) {
  const View& view = painter.view;
  if (size == 1)
    return painter.canvas.disc(stand, std::max(view.scale * (0.5F - margin), 1.5F * view.density), colour);
  // The tiles are drawn in towards the middle, so that they still meet.
  const Point middle = to_middle(view, size);
  const float shrunk = 1 - 2 * margin / static_cast<float>(size);
  all_parts(view.grid, size, [&](Offset part) {
    fill_tile(painter, stand + middle + (view.along(part) - middle) * shrunk, shrunk + 1 / view.scale,
              colour);
    return true;
  });
}

/// One letter for what keeps a unit standing, or nothing.
const char* sign_of(const Mover& mover) {
  constexpr std::array queueing{"", "Q", "", "U", ""};
  return mover.holding                                      ? "H"
         : !mover.paused.empty() && mover.waypoints.empty() ? "P"
                                                            : queueing[static_cast<int>(mover.queueing)];
}

void draw_mover(const Painter& painter, const Traffic& traffic, const Mover& mover, float phase) {
  const View& view = painter.view;
  const Point stand = view.centre(mover.tile) + lag_of(view, mover, phase);
  const int size = traffic.map(mover.settings.movement_class).settings().unit_size;
  if (!view.shows(stand) && !view.shows(stand + view.along({size / 2, size / 2}))) return;
  const Colour colour = team_colour(mover.settings.team);
  const bool aloft = traffic.layer(mover.settings.movement_class) != 0;
  const float margin = aloft ? 0.16F : 0.07F;
  if (aloft) draw_hull(painter, stand + Point{0.16F, 0.24F} * view.scale, size, margin, faded(ink, 0.3F));
  draw_hull(painter, stand, size, margin, aloft ? Colour{0xffffff} : ink);
  draw_hull(painter, stand, size, margin + 0.06F, colour);
  if (view.scale < smallest_polygon) return;
  const Point middle = stand + to_middle(view, size);
  const float radius = view.scale * (0.5F * static_cast<float>(size) - margin) * 0.62F;
  if (const std::string_view sign = sign_of(mover); !sign.empty())
    return painter.canvas.text(middle, sign, radius * 1.9F, legible_on(colour));
  const Point way = view.along(view.grid.offset(mover.facing));
  const Point ahead = way * (radius / length(way));
  const Point aside = across(way) * (radius * 0.6F);
  painter.canvas.fill(
      std::array{middle + ahead, middle - ahead * 0.4F + aside, middle - ahead * 0.4F - aside},
      legible_on(colour));
}

}  // namespace

void draw_traffic_ground(const Painter& painter, const Traffic& traffic, const TrafficStyle& style) {
  const CostMap& map = traffic.map(style.movement_class);
  REEVE_ASSERT(painter.view.grid == map.grid());
  painter.tiles(
      [&](Tile tile) { return ground_colour(traffic, map, traffic.layer(style.movement_class), tile); });
  draw_thin_walls(painter, map);
  for (const Door& door : traffic.doors()) {
    if (door.layer == traffic.layer(style.movement_class)) draw_door(painter, door);
  }
  draw_links(painter, map.links());
}

void draw_movers(const Painter& painter, const Traffic& traffic, const TrafficStyle& style) {
  std::vector<const Mover*> movers;
  for (const UnitId id : traffic.units()) movers.push_back(traffic.find(id));
  for (const Mover* mover : movers) {
    if (style.routes) draw_plan(painter, traffic, *mover);
  }
  // Those with no layer come last.
  std::ranges::stable_sort(movers, {}, [&](const Mover* mover) {
    return static_cast<unsigned>(traffic.layer(mover->settings.movement_class));
  });
  for (const Mover* mover : movers) draw_mover(painter, traffic, *mover, style.phase);
}

}  // namespace reeve::draw
