// The panel on the left, with the tools and overlays, and the one on the right, with the minimap and the
// facts.
#include <fmt/format.h>

#include "base/util.hpp"
#include "draw/looks.hpp"
#include "draw/shapes.hpp"
#include "gui_canvas.hpp"
#include "viewer.hpp"
#include "world/names.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve::view {
namespace {

float half_width() { return (ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2; }

void offer_brush(Viewer& viewer, Brush& brush, Brush offer, const std::string& name, draw::Colour colour) {
  ImGui::PushID(static_cast<int>(offer.kind));
  if (swatch(viewer, name, colour, brush.kind == offer.kind && brush.index == offer.index)) brush = offer;
  ImGui::PopID();
}

void show_brush_size(Viewer& viewer) {
  ImGui::SetNextItemWidth(-1);
  const std::string label = fmt::format("Brush {}", 2 * viewer.brush_radius + 1);
  ImGui::PushStyleColor(ImGuiCol_SliderGrab, gui(draw::Colour{0x52657f}));
  ImGui::SliderInt("##brush", &viewer.brush_radius, 0, 7, label.c_str(), ImGuiSliderFlags_NoInput);
  ImGui::PopStyleColor();
}

void show_palette(Viewer& viewer) {
  const Rules& rules = viewer.world().rules;
  show_brush_size(viewer);
  heading("Terrain");
  for (int i = 0; i < count(rules.terrains); ++i)
    offer_brush(viewer, viewer.paint, {Brush::Kind::terrain, i}, rules.terrains[i].name,
                {draw::terrain_look(rules, i).colour});
  if (!rules.features.empty()) heading("Features");
  for (int i = 0; i < count(rules.features); ++i)
    offer_brush(viewer, viewer.paint, {Brush::Kind::feature, i}, rules.features[i].name,
                {draw::feature_look(rules, i).colour});
  if (!rules.edges.empty()) heading("Edges: drag across them");
  for (int i = 0; i < count(rules.edges); ++i)
    offer_brush(viewer, viewer.paint, {Brush::Kind::edge, i}, rules.edges[i].name,
                {rules.edges[i].look.colour});
}

void show_pieces(Viewer& viewer) {
  const Rules& rules = viewer.world().rules;
  const draw::Colour colour = draw::player_colour(viewer.question.player);
  heading("Pieces");
  for (int i = 0; i < count(rules.units); ++i)
    offer_brush(viewer, viewer.place, {Brush::Kind::unit, i}, rules.units[i].name, colour);
  if (!viewer.world().players.front().scouts && !has_villagers(rules))
    offer_brush(viewer, viewer.place, {Brush::Kind::city}, "city", colour);
}

void show_travellers(Viewer& viewer) {
  const Rules& rules = viewer.world().rules;
  int& type = viewer.question.probe->type;
  heading("For a");
  for (int i = 0; i < count(rules.units); ++i) {
    if (ImGui::RadioButton(rules.units[i].name.c_str(), type == i)) type = i;
  }
}

void show_seats(Viewer& viewer) {
  const std::vector<Player>& players = viewer.world().players;
  if (players.size() < 2) return;
  heading("You are");
  for (int i = 0; i < count(players); ++i) {
    ImGui::PushID(i);
    if (swatch(viewer, name_of(viewer.world(), i), draw::player_colour(i), viewer.question.player == i))
      viewer.question.player = i;
    tooltip("Whose units you order and place, and through whose eyes the overlays look");
    ImGui::PopID();
  }
}

void show_overlays(Viewer& viewer) {
  heading("Overlays");
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, em() / 8});
  int listed = 0;
  for (const draw::OverlayKind& kind : draw::overlay_kinds()) {
    bool shown = contains(viewer.overlays, kind.overlay);
    if (!shown && !kind.suits(viewer.world())) continue;
    if (listed++ % 2 == 1) ImGui::SameLine(6.4F * em());
    if (ImGui::Checkbox(kind.name, &shown)) toggle_overlay(viewer, kind.overlay);
    note_control(viewer, kind.name);
    tooltip(kind.meaning);
  }
  ImGui::PopStyleVar();
}

void show_minimap(Viewer& viewer) {
  const draw::View& view = viewer.view;
  const Point room{ImGui::GetContentRegionAvail().x, std::min(13 * em(), ImGui::GetWindowHeight() / 3.5F)};
  const float shrink = std::min(room.x / view.extent().x, room.y / view.extent().y);
  const Point size = view.extent() * shrink;
  const Point corner = point_of(ImGui::GetCursorScreenPos()) + Point{(room.x - size.x) / 2, 0};
  ImGui::InvisibleButton("minimap", {room.x, std::max(size.y, em())});
  note_control(viewer, "Minimap");
  if (ImGui::IsItemActive())
    pan(viewer, view.size * 0.5F - view.origin - (point_of(ImGui::GetMousePos()) - corner) * (1 / shrink));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  viewer.backdrops[viewer.pane].show_whole(list, corner, corner + size);
  if (viewer.fitted) return;
  list.PushClipRect(gui(corner), gui(corner + size), true);
  list.AddRect(gui(corner - view.origin * shrink), gui(corner + (view.size - view.origin) * shrink),
               gui(draw::paper), 0, 0, em() / 8);
  list.PopClipRect();
}

void show_bar(const Fact& fact) {
  const Point from = point_of(ImGui::GetCursorScreenPos());
  const Point size{ImGui::GetContentRegionAvail().x, em() * 1.1F};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(gui(from), gui(from + size), gui(draw::ink), em() / 5);
  const float filled = size.x * std::clamp(fact.share, 0.0F, 1.0F);
  if (filled >= 1)
    list.AddRectFilled(gui(from), gui(from + Point{filled, size.y}), gui(faded(fact.colour, 0.55F)),
                       em() / 5);
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + em() / 3);
  ImGui::TextUnformatted(fact.value.c_str());
}

void show_fact(const Fact& fact) {
  if (fact.kind == Fact::Kind::heading) return heading(fact.label, fact.colour);
  if (fact.kind == Fact::Kind::sentence) {
    wrapped(fact.label, draw::paper);
    if (fact.value.empty()) return;
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + em(), ImGui::GetCursorPosY() - em() / 4});
    return wrapped(fact.value, muted);
  }
  ImGui::TextDisabled("%s", fact.label.c_str());
  ImGui::SameLine(std::max(6 * em(), ImGui::GetItemRectSize().x + em() / 2));
  fact.kind == Fact::Kind::bar ? show_bar(fact) : wrapped(fact.value, draw::paper);
}

void show_output(const Session& session) {
  const std::array lines{draw::Series{"staged", session.games().front().output(), {0x56b4e9}},
                         draw::Series{"planned", session.game().output(), accent}};
  heading("Output a turn");
  const Point size{ImGui::GetContentRegionAvail().x, 11 * em()};
  GuiCanvas canvas(*ImGui::GetWindowDrawList(), point_of(ImGui::GetCursorScreenPos()));
  draw::draw_plot(canvas, {}, size, "", lines, em() * 0.8F);
  ImGui::Dummy(gui(size));
}

}  // namespace

void show_tools(Viewer& viewer) {
  const float half = half_width();
  key_button(viewer, "Select", "1", viewer.tool == Tool::select, half);
  ImGui::SameLine();
  key_button(viewer, "Path", "5", viewer.tool == Tool::path, half);
  key_button(viewer, "Paint", "2", viewer.tool == Tool::paint, half);
  ImGui::SameLine();
  key_button(viewer, "Place", "3", viewer.tool == Tool::place, half);
  key_button(viewer, "Erase", "4", viewer.tool == Tool::erase, half);
  const float quarter = (half - ImGui::GetStyle().ItemSpacing.x) / 2;
  for (const bool back : {true, false}) {
    ImGui::SameLine();
    ImGui::BeginDisabled(back ? !viewer.session.game().can_undo() : !viewer.session.game().can_redo());
    key_button(viewer, back ? "\xe2\x86\xb6" : "\xe2\x86\xb7", back ? "Ctrl+Z" : "Ctrl+Y", false, quarter);
    ImGui::EndDisabled();
  }
  if (has_villagers(viewer.world().rules)) key_button(viewer, "Plan", "6", viewer.tool == Tool::plan, -1);
  if (viewer.tool == Tool::plan) show_plan_brushes(viewer);
  if (viewer.tool == Tool::paint) show_palette(viewer);
  if (viewer.tool == Tool::erase) show_brush_size(viewer);
  if (viewer.tool == Tool::place) show_pieces(viewer);
  if (viewer.tool == Tool::path) show_travellers(viewer);
  show_seats(viewer);
  if (has_war(viewer.world().rules)) show_commanders(viewer);
  show_overlays(viewer);
}

void show_inspector(Viewer& viewer) {
  show_minimap(viewer);
  if (viewer.session.comparing()) show_output(viewer.session);
  ImGui::Spacing();
  if (in_command(viewer)) {
    show_production(viewer);
  } else if (!own_selection(viewer).empty()) {
    const float half = half_width();
    const Unit& first = *viewer.world().find(own_selection(viewer).front());
    const bool villager = is_villager(viewer.world().rules, first);
    const bool drafted = villager && !first.automated;
    key_button(viewer, villager ? "Release" : "Automate", "A", false, half);
    ImGui::SameLine();
    key_button(viewer, villager ? "Draft" : "Halt", "H", drafted, half);
    ImGui::Spacing();
  }
  ImGui::BeginChild("facts");
  if (has_villagers(viewer.world().rules)) show_colony_settings(viewer);
  for (const Fact& fact : viewer.insight.facts.lines) show_fact(fact);
  ImGui::EndChild();
}

}  // namespace reeve::view
