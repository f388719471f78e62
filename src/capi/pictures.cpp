// Worlds, maps, traffic and scouts as lists of shapes.
#include <cmath>
#include <ranges>

#include "base/util.hpp"
#include "capi/traffic.hpp"
#include "capi/worlds.hpp"
#include "draw/layers.hpp"
#include "draw/recording.hpp"
#include "reeve/draw/paths.hpp"
#include "reeve/draw/scouts.hpp"
#include "reeve/draw/traffic.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_picture : HandleOf<Kind::picture> {
  draw::Recording shapes;
  std::optional<draw::View> view;  ///< None until something is drawn.
  bool ground = true;
};

namespace {

using draw::Figure;
using draw::Overlay;

static_assert(counts_up(Figure::Kind::fill, Figure::Kind::stroke, Figure::Kind::disc, Figure::Kind::text,
                        Figure::Kind::image));
static_assert(counts_up(Overlay::regions, Overlay::values, Overlay::sites, Overlay::belief, Overlay::visited,
                        Overlay::threat, Overlay::locations, Overlay::worked, Overlay::roads, Overlay::paths,
                        Overlay::tasks));

constexpr int widest_canvas = 16384;
constexpr int usual_canvas = 960;
constexpr reeve_view usual_view{.ground = 1, .density = 1};
constexpr reeve_world_style usual_style{.usual = 1, .caption = 1};

/// Floats of this size still tell pixels apart.
draw::Point pixel_from(reeve_position position) {
  require(std::abs(position.x) <= 1e7 && std::abs(position.y) <= 1e7,
          "a pixel's x and y must be numbers from -1e7 to 1e7");
  return {static_cast<float>(position.x), static_cast<float>(position.y)};
}

/// Gives the map the band that `View` keeps for a caption; or, if the canvas is ours to choose, cuts that
/// off.
void drop_caption(draw::View& view, bool fixed_canvas) {
  const draw::Point map = view.extent();
  if (fixed_canvas)
    view.scale *= std::min(view.size.x / map.x, view.size.y / map.y);
  else
    view.size.y = std::ceil(map.y);
  view.origin = (view.size - view.extent()) * 0.5F;
}

draw::View view_from(const Grid& grid, const reeve_view& given, bool caption) {
  require(given.scale == 0 || (given.scale >= 0.001 && given.scale <= 2048),
          "scale must be 0, or from 0.001 to 2048");
  require(given.density >= 0.25 && given.density <= 8, "density must be from 0.25 to 8");
  const auto side = [](const char* what, int pixels) {
    return in_range<float>(what, pixels, 1, widest_canvas);
  };
  draw::View view = given.width == 0 && given.height == 0
                        ? draw::View::whole(grid, usual_canvas)
                        : draw::View::fit(grid, {side("width", given.width), side("height", given.height)});
  if (!caption) drop_caption(view, given.width != 0);
  view.density = static_cast<float>(given.density);
  if (given.scale == 0) return view;
  view.scale = static_cast<float>(given.scale);
  view.origin = pixel_from(given.origin);
  return view;
}

/// Nothing may be refused after this.
draw::Painter start_picture(reeve_picture& picture, const Grid& grid, const reeve_view* view,
                            bool caption = false) {
  const reeve_view given = settings_over(usual_view, view);
  picture.view = view_from(grid, given, caption);
  picture.ground = given.ground != 0;
  picture.shapes.figures.clear();
  picture.shapes.points.clear();
  picture.shapes.words.clear();
  picture.shapes.images.clear();
  return {picture.shapes, *picture.view};
}

draw::WorldStyle style_from(const World& world, const reeve_world_style& given) {
  draw::WorldStyle style{.caption = given.caption != 0, .player = player_in(world, given.player)};
  if (given.usual != 0) style.overlays = draw::usual_overlays(world);
  for_each_in(set_from("overlays", given.overlays, REEVE_OVERLAY_TASKS + 1),
              [&](int overlay) { style.overlays.push_back(static_cast<Overlay>(overlay)); });
  return style;
}

const draw::View& view_of(const reeve_picture& picture) {
  if (!picture.view) fail(REEVE_BAD_ARGUMENT, "nothing has been drawn yet");
  return *picture.view;
}

reeve_shape shape_to_c(const Figure& figure) {
  return {static_cast<int>(figure.kind),
          static_cast<std::int32_t>(figure.colour.rgb),
          figure.first,
          figure.points,
          figure.content,
          figure.colour.opacity,
          figure.size};
}

}  // namespace

reeve_status reeve_view_init(reeve_view* out, int32_t size) { return init(out, size, usual_view); }

reeve_status reeve_world_style_init(reeve_world_style* out, int32_t size) {
  return init(out, size, usual_style);
}

reeve_status reeve_picture_create(reeve_picture** out) {
  return create(out, [] { return std::make_shared<reeve_picture>(); });
}

reeve_status reeve_picture_draw_world(reeve_picture* picture, const reeve_world* world,
                                      const reeve_view* view, const reeve_world_style* style) {
  return with(picture, [&] {
    const World& state = checked(world).sound_state();
    const draw::WorldStyle look = style_from(state, settings_over(usual_style, style));
    const draw::Painter painter = start_picture(*picture, state.grid, view, look.caption);
    const Asking asking(picture);  // Routes ask the world's hook for the price of a step.
    picture->ground ? draw_world(painter, state, look) : draw_reasons(painter, state, look);
  });
}

reeve_status reeve_picture_draw_map(reeve_picture* picture, const reeve_map* map, const reeve_search* search,
                                    const reeve_view* view) {
  return with(picture, [&] {
    const CostMap& costs = checked(map).costs;
    const auto paths = search != nullptr ? std::span(&path_on(*map, search), 1) : std::span<const Path>();
    const draw::Painter painter = start_picture(*picture, costs.grid(), view);
    picture->ground ? draw_paths(painter, costs, paths) : draw_path_lines(painter, paths);
  });
}

reeve_status reeve_picture_draw_traffic(reeve_picture* picture, const reeve_traffic* traffic, double phase,
                                        const reeve_view* view) {
  return with(picture, [&] {
    const Traffic& crowd = checked(traffic).crowd;
    require(phase >= 0 && phase <= 1, "phase must be from 0 to 1");
    const draw::Painter painter = start_picture(*picture, traffic->grid(), view);
    if (picture->ground) draw_traffic_ground(painter, crowd);
    draw_movers(painter, crowd, {.phase = static_cast<float>(phase)});
  });
}

reeve_status reeve_picture_draw_scouts(reeve_picture* picture, const reeve_scouts* scouts,
                                       const reeve_map* map, const reeve_view* view) {
  return with(picture, [&] {
    const ScoutTeam& team = team_on(checked(map), scouts);
    const draw::Painter painter = start_picture(*picture, map->costs.grid(), view);
    if (picture->ground)
      draw_belief(painter, team.belief, [&](Tile tile) { return map->costs.weight(tile); });
    draw_scouts(painter, team, draw::player_colour(0));
  });
}

reeve_status reeve_picture_view(const reeve_picture* picture, reeve_view* out, int32_t size) {
  return with(picture, [&] {
    const draw::View& view = view_of(*picture);
    fill(out, size,
         {.width = static_cast<int>(view.size.x),
          .height = static_cast<int>(view.size.y),
          .ground = picture->ground,
          .scale = view.scale,
          .origin = {view.origin.x, view.origin.y},
          .density = view.density});
  });
}

reeve_status reeve_picture_shapes(const reeve_picture* picture, reeve_shape* out, int32_t capacity,
                                  int32_t* count) {
  return with(picture, [&] { give(picture->shapes.figures, out, capacity, count, shape_to_c); });
}

reeve_status reeve_picture_points(const reeve_picture* picture, float* out, int32_t capacity,
                                  int32_t* count) {
  return with(picture, [&] {
    const std::vector<draw::Point>& points = picture->shapes.points;
    give(std::views::iota(0, 2 * reeve::count(points)), out, capacity, count,
         [&](int at) { return at % 2 == 0 ? points[at / 2].x : points[at / 2].y; });
  });
}

reeve_status reeve_picture_words(const reeve_picture* picture, int32_t content, char* out, int32_t capacity,
                                 int32_t* count) {
  return with(picture, [&] {
    const std::vector<std::string>& words = picture->shapes.words;
    give_text(words[index_in("content", content, words)], out, capacity, count);
  });
}

reeve_status reeve_picture_pixels(const reeve_picture* picture, int32_t content, int32_t* out,
                                  int32_t capacity, int32_t* count) {
  return with(picture, [&] {
    const std::vector<std::vector<std::uint32_t>>& images = picture->shapes.images;
    give(images[index_in("content", content, images)], out, capacity, count,
         [](std::uint32_t pixel) { return static_cast<std::int32_t>(pixel); });
  });
}

reeve_status reeve_picture_tile_at(const reeve_picture* picture, reeve_position position, reeve_tile* out) {
  return with(picture, [&] {
    require_pointer(out, "out");
    const std::optional<Tile> tile = view_of(*picture).tile_at(pixel_from(position));
    if (!tile) fail(REEVE_NOT_FOUND, "the pixel is off the map");
    *out = to_c(*tile);
  });
}

reeve_status reeve_picture_centre(const reeve_picture* picture, reeve_tile tile, reeve_position* out) {
  return with(picture, [&] {
    const draw::View& view = view_of(*picture);
    const draw::Point centre = view.centre(tile_on(view.grid, tile));
    target(out) = {centre.x, centre.y};
  });
}
