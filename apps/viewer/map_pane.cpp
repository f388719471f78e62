// One game's map: the scenery, and over it all that moves or follows the mouse.
#include <fmt/format.h>

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "gui_canvas.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

using draw::faded;
using draw::ink;
using draw::Painter;
using draw::paper;

void outline_tile(const Painter& painter, Tile tile, float width, draw::Colour colour) {
  const draw::View& view = painter.view;
  const float enlarged = std::max(1.0F, 6 / view.scale);
  for (int side = 0; side < view.sides(); ++side) {
    segment(painter.canvas, view.centre(tile) + view.corner(side) * enlarged,
            view.centre(tile) + view.corner(side + 1) * enlarged, width, colour);
  }
}

/// Tinted, with a line around the whole.
void draw_area(const Painter& painter, std::vector<Tile> tiles, draw::Colour colour) {
  const draw::View& view = painter.view;
  std::ranges::sort(tiles);
  for (const Tile tile : tiles) {
    painter.tint(tile, faded(colour, 0.25F));
    for (int side = 0; side < view.sides(); ++side) {
      const std::optional<Tile> next = view.grid.step(tile, side);
      if (next && std::ranges::binary_search(tiles, *next)) continue;
      const Point centre = view.centre(tile);
      segment(painter.canvas, centre + view.corner(side), centre + view.corner(side + 1), em() / 8, colour);
    }
  }
}

void draw_route(const Painter& painter, std::span<const Tile> route, draw::Colour colour) {
  const float width = std::max(0.12F, em() / 6 / painter.view.scale);
  painter.path(route, faded(ink, 0.7F), width * 1.8F);
  painter.path(route, colour, width);
  if (!route.empty()) painter.mark(route.back(), draw::Mark::dot, colour);
}

void draw_probe(const Painter& painter, const Probe& probe, const Path* path) {
  constexpr draw::Colour colour{0xff5d8f};
  if (path != nullptr) {
    draw_route(painter, path->tiles, colour);
    for (const int stop : path->turn_ends) {
      if (painter.view.scale > em()) painter.mark(path->tiles[stop], draw::Mark::dot, paper);
    }
  }
  for (const Tile end : {probe.from, probe.to}) {
    const float radius = std::max(painter.view.scale * 0.52F, em() * 0.7F);
    painter.canvas.disc(painter.view.centre(end), radius + 1.5F, ink);
    painter.canvas.disc(painter.view.centre(end), radius, paper);
  }
  painter.mark(probe.from, draw::Mark::disc, colour);
  painter.mark(probe.to, draw::Mark::flag, colour);
}

void draw_lock(const Painter& painter, Tile tile) {
  const Point at = painter.view.centre(tile);
  const float size = std::max(painter.view.scale * 0.17F, 3.0F);
  if (!painter.view.shows(at)) return;
  painter.canvas.disc(at, size * 1.8F, faded(ink, 0.85F));
  arc(painter.canvas, at - Point{0, size * 0.4F}, size * 0.6F, draw::circle_points, size * 0.3F, paper);
  painter.canvas.fill(draw::rectangle(at - Point{size, size * 0.3F}, at + Point{size, size * 1.1F}), accent);
}

void draw_selection(const Viewer& viewer, const Painter& painter, const Moment& moment) {
  const Question& question = viewer.question;
  if (question.probe) return;
  if (question.tile) outline_tile(painter, *question.tile, em() / 5, accent);
  if (question.units.empty()) return;
  draw_area(painter, viewer.insight.range, paper);
  for (const std::vector<Tile>& route : viewer.insight.routes) draw_route(painter, route, accent);
  for (const UnitId id : question.units) {
    const Unit* unit = moment.world.find(id);
    if (unit == nullptr) continue;
    for (int i = 0; !unit->automated && i < count(unit->tasks); ++i)
      painter.mark(unit->tasks[i].tile,
                   unit->tasks[i].aim == Aim::attack || (unit->tasks[i].aim == Aim::go && unit->tasks[i].unit)
                       ? draw::Mark::cross
                       : draw::Mark::flag,
                   accent);
    const int size = moment.world.rules.units[unit->type].size;
    const Point at = painter.view.centre(unit->tile) + stride_of(viewer, moment, *unit).behind +
                     to_middle(painter.view, size);
    const float radius = std::max(painter.view.scale * 0.56F * static_cast<float>(size), em() / 2);
    painter.canvas.disc(at, radius, faded(accent, 0.35F));
    arc(painter.canvas, at, radius, draw::circle_points, em() / 3.5F, ink);
    arc(painter.canvas, at, radius, draw::circle_points, em() / 6, paper);
  }
}

/// The area that is being painted, and those of the selected villagers.
void draw_allowed_areas(const Viewer& viewer, const Painter& painter, const World& world) {
  const std::vector<AllowedArea>& areas = world.players[viewer.question.player].village.areas;
  const std::vector<UnitId> own = own_selection(viewer);
  const Unit* first = own.empty() ? nullptr : world.find(own.front());
  const Villager self = first != nullptr ? first->villager : Villager{};
  for (int i = 0; i < count(areas); ++i) {
    const bool painted = viewer.tool == Tool::plan && (viewer.plan == PlanBrush{PlanBrush::Kind::area, i} ||
                                                       viewer.plan.kind == PlanBrush::Kind::no_area);
    if (painted || has(self.keeps_to | self.keeps_out, i))
      draw_area(painter, areas[i].tiles, has(self.keeps_out, i) ? alarm : draw::Colour{0x56b4e9});
  }
}

/// Shots fly late in the turn, and a ring spreads from wherever a unit or a building was lost.
void draw_blows(const Painter& painter, const Moment& moment, float glide) {
  for (const Event& event : glide < 1 ? std::span(moment.events) : std::span<const Event>()) {
    const Unit* shooter =
        event.what == Happening::shot && glide > 0.4F ? moment.world.find(event.unit) : nullptr;
    if (shooter != nullptr) {
      const Point from = painter.view.centre(shooter->tile);
      const Point way = painter.view.along(painter.view.grid.offset(shooter->tile, event.tile));
      const float flown = (glide - 0.4F) / 0.6F;
      segment(painter.canvas, from + way * std::max(0.0F, flown - 0.3F), from + way * flown, em() / 6,
              {0xffe14d});
    }
    if (!contains(std::array{Happening::died, Happening::caught, Happening::captured}, event.what)) continue;
    const float radius = std::max(painter.view.scale, em()) * (0.3F + glide);
    arc(painter.canvas, painter.view.centre(event.tile), radius, draw::circle_points, em() / 4,
        faded(alarm, 1 - glide));
  }
}

void draw_cursor(const Viewer& viewer, const Painter& painter, Point corner) {
  if (viewer.drag && viewer.tool == Tool::select) {
    const auto box = draw::rectangle(viewer.drag->from, point_of(ImGui::GetMousePos()) - corner);
    painter.canvas.fill(box, faded(paper, 0.15F));
    for (int i = 0; i < 4; ++i) segment(painter.canvas, box[i], box[(i + 1) % 4], 1, paper);
  }
  if (viewer.hovered) draw_area(painter, brush_tiles(viewer, *viewer.hovered), faded(paper, 0.8F));
}

void draw_banner(const Painter& painter, float y, const std::string& words, draw::Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float room = painter.view.size.x - 4 * em();
  const Point size = point_of(ImGui::CalcTextSize(words.c_str(), nullptr, false, room));
  const Point margin{em() * 0.8F, em() * 0.45F};
  const Point from = point_of(list.GetClipRectMin()) + Point{std::round((painter.view.size.x - size.x) / 2),
                                                             y < 0 ? painter.view.size.y + y - size.y : y};
  list.AddRectFilled(gui(from - margin), gui(from + size + margin), gui(faded(ink, 0.92F)), em() / 3);
  list.AddRect(gui(from - margin), gui(from + size + margin), gui(faded(colour, 0.5F)), em() / 3);
  list.AddText(nullptr, 0, gui(from), gui(colour), words.c_str(), nullptr, room);
}

void draw_banners(const Session& session, const Painter& painter, int pane) {
  const Timeline& game = session.games()[pane];
  if (session.comparing()) {
    const std::int64_t output = output_of(game.world());
    const auto baseline = static_cast<double>(output_of(session.games().front().world()));
    const std::string lead =
        pane == 0 || baseline <= 0
            ? ""
            : fmt::format("  ({:+.1f}%)", 100 * (static_cast<double>(output) / baseline - 1));
    draw_banner(painter, em(), fmt::format("{}: {} output{}", pane == 0 ? "staged" : "planned", output, lead),
                paper);
  }
  if (&game != &session.game()) return;
  if (!session.rules_error().empty())
    draw_banner(painter, 3.5F * em(), session.rules_error() + "\nThe game goes on under the last good rules.",
                alarm);
  std::string words = session.notice.words;
  if (words.empty() && session.waited() > 0.5F) words = "The AIs are thinking\xe2\x80\xa6";
  if (!words.empty()) draw_banner(painter, -1.2F * em(), words, session.notice.error ? alarm : paper);
}

}  // namespace

draw::Stride stride_of(const Viewer& viewer, const Moment& moment, const Unit& unit) {
  const float left = 1 - viewer.session.glide();
  const auto found = left > 0 ? moment.trails.find(unit.aboard ? unit.aboard : unit.id) : moment.trails.end();
  if (found == moment.trails.end() || found->second.back() != unit.tile) return {};
  const std::vector<Tile>& trail = found->second;
  draw::Stride stride{.from = trail.front(), .left = left};
  float steps = left * static_cast<float>(count(trail) - 1);
  for (int i = count(trail) - 1; steps > 0; --i, --steps) {
    const Point back = viewer.view.along(viewer.view.grid.offset(trail[i], trail[i - 1]));
    stride.behind = stride.behind + back * std::min(steps, 1.0F);
  }
  return stride;
}

void show_map(Viewer& viewer, int pane, Point corner) {
  const Session& session = viewer.session;
  const Timeline& game = session.games()[pane];
  const Moment& moment = *game.now();
  const Question& question = viewer.question;
  const bool focused = pane == viewer.pane;
  const std::shared_ptr<const Path> search = focused && question.probe ? viewer.insight.probe : nullptr;
  viewer.backdrops[pane].show(*ImGui::GetBackgroundDrawList(), corner, viewer.view,
                              {game.now(), viewer.overlays, question.player, search}, session.playing);

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(gui(corner), gui(corner + viewer.view.size));
  GuiCanvas canvas(list, corner);
  const Painter painter{canvas, viewer.view};
  for (const Tile tile : moment.world.players[question.player].workers.locked) draw_lock(painter, tile);
  draw_allowed_areas(viewer, painter, moment.world);
  if (focused) draw_selection(viewer, painter, moment);
  const draw::WorldStyle style{viewer.overlays, false, question.player, game.ai_ms()};
  draw::draw_figures(painter, moment.world, style,
                     [&](const Unit& unit) { return stride_of(viewer, moment, unit); });
  draw_blows(painter, moment, session.glide());
  if (focused && question.probe) draw_probe(painter, *question.probe, search.get());
  draw_cursor(viewer, painter, corner);
  draw_banners(session, painter, pane);
  list.PopClipRect();
}

}  // namespace reeve::view
