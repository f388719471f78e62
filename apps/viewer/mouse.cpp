// What the mouse does on the map.
#include <cmath>

#include "base/util.hpp"
#include "draw/routes.hpp"
#include "draw/shapes.hpp"
#include "reeve/sight.hpp"
#include "viewer.hpp"
#include "world/names.hpp"

namespace reeve::view {
namespace {

const Moment& moment_in_focus(const Viewer& viewer) { return *viewer.session.games()[viewer.pane].now(); }

Point drawn_at(const Viewer& viewer, const Unit& unit) {
  return viewer.view.centre(unit.tile) + stride_of(viewer, moment_in_focus(viewer), unit).behind;
}

/// A click on a unit means its tile, though it is drawn on the way there, or is too small to hit.
std::optional<Tile> tile_meant(const Viewer& viewer, Point mouse) {
  std::optional<Tile> meant = viewer.view.tile_at(mouse);
  float nearest = std::max(viewer.view.scale * 0.42F, em() / 4);
  for (const Unit& unit : moment_in_focus(viewer).world.units) {
    const float distance = length(drawn_at(viewer, unit) - mouse);
    if (distance < nearest) std::tie(nearest, meant) = std::pair(distance, unit.tile);
  }
  return meant;
}

void order(Viewer& viewer, const Task& task) {
  const std::vector<UnitId> units = own_selection(viewer);
  const bool given =
      viewer.session.amend([&](World& world) { return give(world, units, task, ImGui::GetIO().KeyShift); });
  if (given && task.aim == Aim::attack)
    viewer.session.notice = {"The win chance against the enemies now near there is " +
                             std::to_string(chance_against(viewer.world(), units, task.tile)) + "%."};
}

/// Each click on one tile goes on to the next thing there. A city comes before its units, bare land after.
void pick(Viewer& viewer, Tile tile) {
  const World& world = moment_in_focus(viewer).world;
  Question& question = viewer.question;
  std::vector<UnitId> things;
  for (const Unit& unit : world.units) {
    if (covers(world.grid, unit.tile, size_of(world, unit), tile)) things.push_back(unit.id);
  }
  const bool city = std::ranges::count(world.cities, tile, &City::tile) > 0;
  things.insert(city ? things.begin() : things.end(), UnitId{});
  auto picked = things.end();
  if (question.tile == tile) picked = std::ranges::find(things, UnitId{});
  if (question.units.size() == 1) picked = std::ranges::find(things, question.units.front());
  const UnitId next = picked == things.end() || picked + 1 == things.end() ? things.front() : picked[1];
  question.units.assign(next ? 1 : 0, next);
  question.tile = next ? std::nullopt : std::optional(tile);
}

/// Whether the click was an order, or gave up the selection.
bool steer(Viewer& viewer, const std::vector<UnitId>& ships, Tile tile) {
  const World& world = viewer.world();
  const Unit& ship = *world.find(ships.front());
  const auto there = std::ranges::find_if(world.units, [&](const Unit& unit) {
    return covers(world.grid, unit.tile, size_of(world, unit), tile);
  });
  if (there != world.units.end() && there->owner == ship.owner) return false;
  const bool queued = ImGui::GetIO().KeyShift;
  if (queued || ships.size() > 1 || Helm(world, ship).click(tile).kind != Click::Kind::cancelled) {
    order(viewer, orders_at(world, ship, tile).front().task);
  } else {
    viewer.session.notice = {"That is out of range. A right click sends a ship any distance."};
  }
  if (!queued) viewer.question.units.clear();
  return true;
}

/// The first unit in the city beside which the mouse is on a figure.
const Unit* townsman_at(const Viewer& viewer, Point mouse) {
  const World& world = moment_in_focus(viewer).world;
  const draw::View& view = viewer.view;
  const Point centre = mouse - draw::beside_city * view.scale;
  const std::optional<Tile> tile = view.tile_at(centre);
  if (!tile || length(view.centre(*tile) - centre) > view.scale * 0.3F ||
      std::ranges::count(world.cities, *tile, &City::tile) == 0)
    return nullptr;
  const auto unit = std::ranges::find(world.units, *tile, &Unit::tile);
  return unit == world.units.end() ? nullptr : &*unit;
}

void click(Viewer& viewer, Point mouse) {
  const std::optional<Tile> tile = tile_meant(viewer, mouse);
  const std::vector<UnitId> own = own_selection(viewer);
  if (const Unit* townsman = townsman_at(viewer, mouse)) {
    viewer.question = {viewer.question.player, {townsman->id}};
  } else if (!tile) {
    viewer.question = {.player = viewer.question.player};
  } else if (own.empty() || !draw::is_fleet(viewer.world()) || !steer(viewer, own, *tile)) {
    pick(viewer, *tile);
  }
}

void select_within(Viewer& viewer, Point a, Point b) {
  Question& question = viewer.question;
  if (!ImGui::GetIO().KeyShift) question.units.clear();
  question.tile.reset();
  for (const Unit& unit : moment_in_focus(viewer).world.units) {
    const Point at = drawn_at(viewer, unit);
    const bool inside = (at.x - a.x) * (at.x - b.x) <= 0 && (at.y - a.y) * (at.y - b.y) <= 0;
    if (inside && unit.owner == question.player && !contains(question.units, unit.id))
      question.units.push_back(unit.id);
  }
}

void right_click(Viewer& viewer, Tile tile) {
  const std::vector<UnitId> own = own_selection(viewer);
  const World& world = viewer.world();
  viewer.menu.clear();
  // A group is offered what its most able member is, and attacks if any of it can.
  Set types = 0;
  for (const UnitId id : own) {
    const Unit& unit = *world.find(id);
    if (has(std::exchange(types, types | only(unit.type)), unit.type)) continue;
    std::vector<Order> offers = orders_at(world, unit, tile);
    const bool attacking = !viewer.menu.empty() && viewer.menu.front().task.aim == Aim::attack;
    if (offers.front().task.aim == Aim::attack || (!attacking && offers.size() > viewer.menu.size()))
      viewer.menu = std::move(offers);
  }
  viewer.menu_tile = tile;
  if (viewer.menu.size() == 1) {
    order(viewer, viewer.menu.front().task);
  } else if (!viewer.menu.empty() || has_workers(world)) {
    ImGui::OpenPopup("orders");
  } else {
    viewer.session.notice = {"Select one of " + name_of(world, viewer.question.player) + "'s units first."};
  }
}

/// The tiles that the brush covers along a line, but for those under its last dab.
std::vector<Tile> swept(const Viewer& viewer, const Drag& drag, std::span<const Tile> centres) {
  const std::vector<Tile> done = drag.last ? brush_tiles(viewer, *drag.last) : std::vector<Tile>{};
  std::vector<Tile> tiles;
  for (const Tile centre : centres) {
    for (const Tile tile : brush_tiles(viewer, centre)) tiles.push_back(tile);
  }
  std::ranges::sort(tiles);
  tiles.erase(std::ranges::unique(tiles).begin(), tiles.end());
  std::erase_if(tiles, [&](Tile one) { return contains(done, one); });
  return tiles;
}

/// The mouse may have crossed many tiles since the last frame. The line between does not wrap.
void stroke_to(Viewer& viewer, Drag& drag, Tile tile) {
  Brush brush = viewer.tool == Tool::paint   ? viewer.paint
                : viewer.tool == Tool::place ? viewer.place
                                             : Brush{Brush::Kind::eraser};
  brush.owner = viewer.question.player;
  if (drag.last == tile || (drag.last && brush.kind == Brush::Kind::city)) return;
  Shape flat = viewer.view.grid.shape();
  flat.wrap_x = flat.wrap_y = false;
  flat.diagonals = false;  // A wall that only touches at corners would let units through.
  std::vector<Tile> tiles = line(*Grid::create(flat), drag.last.value_or(tile), tile);
  if (brush.kind != Brush::Kind::edge) tiles = swept(viewer, drag, tiles);
  drag.last = tile;
  drag.edited |= viewer.session.edit([&](World& world) { return paint(world, brush, tiles); }, drag.edited);
  if (drag.edited) viewer.session.notice = {};
}

void drag_path(Viewer& viewer, Drag& drag, Tile tile) {
  Probe& probe = *viewer.question.probe;
  if (!drag.last) {
    const float to_start = length(viewer.view.centre(probe.from) - drag.from);
    const float to_end = length(viewer.view.centre(probe.to) - drag.from);
    const bool grips = std::min(to_start, to_end) < std::max(viewer.view.scale * 0.7F, em());
    drag.holds_start = grips && to_start < to_end;
    if (!grips) probe.from = tile;
  }
  drag.last = tile;
  (drag.holds_start ? probe.from : probe.to) = tile;
}

void follow_left_button(Viewer& viewer, Point mouse) {
  Drag& drag = *viewer.drag;
  const std::optional<Tile> tile = viewer.view.tile_at(mouse);
  if (tile && viewer.tool == Tool::plan) {
    drag.first = drag.first.value_or(viewer.view.tile_at(drag.from).value_or(*tile));
    drag.last = tile;
  } else if (tile && viewer.tool != Tool::select) {
    viewer.tool == Tool::path ? drag_path(viewer, drag, *tile) : stroke_to(viewer, drag, *tile);
  }
  if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
  if (drag.first) {
    const std::vector<Tile> tiles = brush_tiles(viewer, *drag.last);
    viewer.session.amend([&](World& world) {
      return plan(world, viewer.question.player, viewer.plan, viewer.plan_priority, tiles);
    });
  }
  if (viewer.tool == Tool::select)
    length(mouse - drag.from) < em() / 2 ? click(viewer, mouse) : select_within(viewer, drag.from, mouse);
  viewer.drag.reset();
}

}  // namespace

std::vector<Tile> brush_tiles(const Viewer& viewer, Tile centre) {
  if (viewer.drag && viewer.drag->first)
    return plan_tiles(viewer.world().rules, viewer.plan, *viewer.drag->first, centre);
  const int radius = viewer.tool == Tool::paint || viewer.tool == Tool::erase ? viewer.brush_radius : 0;
  return viewer.view.grid.within(centre, radius * (radius + 1));
}

void follow_mouse(Viewer& viewer, int pane, Point corner) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(gui(corner));
  ImGui::InvisibleButton(pane == 0 ? "left" : "right", gui(viewer.view.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  const Point mouse = point_of(io.MousePos) - corner;
  const bool panning = io.MouseDown[ImGuiMouseButton_Right] || io.MouseDown[ImGuiMouseButton_Middle];
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && panning) pan(viewer, point_of(io.MouseDelta));
  if (ImGui::IsItemHovered()) {
    if (io.MouseWheel != 0) zoom(viewer, std::pow(1.25F, io.MouseWheel), mouse);
    viewer.hovered = viewer.view.tile_at(mouse);
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      viewer.drag = Drag{mouse};
      viewer.pane = pane;
      viewer.session.notice = {};
    }
    const bool still = io.MouseDragMaxDistanceSqr[ImGuiMouseButton_Right] < em() * em() / 4;
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Right) && still && viewer.hovered)
      right_click(viewer, *tile_meant(viewer, mouse));
  }
  if (viewer.drag && viewer.pane == pane) follow_left_button(viewer, mouse);
}

void show_order_menu(Viewer& viewer) {
  if (!ImGui::BeginPopup("orders")) return;
  const auto item = [&](const std::string& label) {
    const bool chosen = ImGui::MenuItem(label.c_str());
    note_control(viewer, label);
    return chosen;
  };
  for (const Order& offer : viewer.menu) {
    if (item(offer.label)) order(viewer, offer.task);
  }
  if (has_workers(viewer.world())) {
    if (!viewer.menu.empty()) ImGui::Separator();
    const int player = viewer.question.player;
    const bool locked = contains(viewer.world().players[player].workers.locked, viewer.menu_tile);
    if (item(locked ? "Unlock this tile" : "Lock this tile"))
      viewer.session.amend([&](World& world) { return toggle_lock(world, player, viewer.menu_tile); });
  }
  if (key_pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace reeve::view
