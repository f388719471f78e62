#include "viewer.hpp"

#include <bit>
#include <cmath>

#include "base/util.hpp"
#include "draw/layers.hpp"
#include "draw/routes.hpp"
#include "text/content.hpp"
#include "world/expansion.hpp"
#include "world/village.hpp"

namespace reeve::view {
namespace {

constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                   ImGuiWindowFlags_NoNav;

/// A terrain that stops the units, which is the most telling thing to paint.
int first_obstacle(const World& world) {
  const Set open = world.units.empty() ? 0 : world.rules.units[world.units.front().type].terrains;
  return std::countr_one(open) % count(world.rules.terrains);
}

/// Closes in on the towns and their people, unless they are going to roam the whole map.
void frame_the_action(Viewer& viewer) {
  const World& world = viewer.world();
  draw::View& view = viewer.view;
  viewer.fitted = true;
  view.scale = fitting_scale(view);
  const bool settled = has_villagers(world.rules) ||
                       (!world.cities.empty() && !has_empires(world.rules) && has_workers(world));
  if (!settled || world.units.empty()) return;
  Point low = view.centre(world.units.front().tile);
  Point high = low;
  const auto include = [&](Tile tile) {
    low = {std::min(low.x, view.centre(tile).x), std::min(low.y, view.centre(tile).y)};
    high = {std::max(high.x, view.centre(tile).x), std::max(high.y, view.centre(tile).y)};
  };
  for (const Unit& unit : world.units) include(unit.tile);
  for (const City& city : world.cities) include(city.tile);
  const float margin = view.scale * (world.cities.empty() ? 20.0F : 7.0F);
  const float closer = std::min({view.size.x / (high.x - low.x + margin),
                                 view.size.y / (high.y - low.y + margin), 3 * em() / view.scale});
  if (closer < 1.1F) return;
  viewer.fitted = false;
  view.origin = view.size * 0.5F - ((low + high) * 0.5F - view.origin) * closer;
  view.scale *= closer;
  const Point spare = view.size - view.extent();
  view.origin = {spare.x > 0 ? spare.x / 2 : std::clamp(view.origin.x, spare.x, 0.0F),
                 spare.y > 0 ? spare.y / 2 : std::clamp(view.origin.y, spare.y, 0.0F)};
}

/// After a new map, new rules, or a change of the number of games.
void suit_to_game(Viewer& viewer) {
  const Session& session = viewer.session;
  const World& world = session.world();
  const bool same_game = viewer.scenario == session.arguments().scenario;
  if (!same_game) {
    std::erase_if(viewer.overlays, [&](draw::Overlay overlay) {
      return !viewer.scenario.empty() && overlay != draw::Overlay::time;
    });
    for (const draw::Overlay usual : draw::usual_overlays(world)) viewer.overlays.push_back(usual);
  }

  viewer.scenario = session.arguments().scenario;
  viewer.edition = session.edition();
  viewer.view.grid = world.grid;
  viewer.backdrops = std::vector<Backdrop>(session.games().size());
  viewer.question = {.player = std::min(viewer.question.player, count(world.players) - 1)};
  viewer.pane = count(session.games()) - 1;
  viewer.insight = {};
  viewer.studying = {};
  viewer.paint = {.index = first_obstacle(world)};
  viewer.place = {world.rules.units.empty() ? Brush::Kind::city : Brush::Kind::unit};
  viewer.plan = {};
  viewer.drag.reset();
  viewer.hovered.reset();
  viewer.menu.clear();
  viewer.menu_tile = {};
  viewer.tool = Tool::select;
}

void keep_studying(Viewer& viewer) {
  if (std::optional<Insight> found = viewer.studying.take()) viewer.insight = *std::move(found);
  const Snapshot& moment = viewer.session.games()[viewer.pane].now();
  std::erase_if(viewer.question.units, [&](UnitId id) { return moment->world.find(id) == nullptr; });
  if (viewer.studying.busy() || viewer.studied == std::pair(moment, viewer.question)) return;
  viewer.studied = {moment, viewer.question};
  viewer.studying.start([moment, question = viewer.question] { return study(moment->world, question); });
}

/// A tile that the unit can get to, to end a first path on.
Tile far_in_view(const draw::View& view, const World& world, const Unit& unit) {
  const CostMap map = draw::travel_map(world, unit.owner, unit.type);
  Tile farthest = unit.tile;
  view.for_each_visible([&](Tile tile) {
    const Point at = view.centre(tile);
    const float margin = 2 * em();
    const bool clear =
        at.x > margin && at.y > margin && at.x < view.size.x - margin && at.y < view.size.y - margin;
    if (clear && map.connected(unit.tile, tile) &&
        world.grid.steps(unit.tile, tile) > world.grid.steps(unit.tile, farthest))
      farthest = tile;
  });
  return farthest;
}

void follow_session(Viewer& viewer) {
  if (viewer.edition != viewer.session.edition()) suit_to_game(viewer);
}

void show_panes(Viewer& viewer, Box box) {
  const int panes = count(viewer.session.games());
  const float gap = std::round(em() / 4);
  const Point size{std::floor((box.size.x - gap * static_cast<float>(panes - 1)) / static_cast<float>(panes)),
                   box.size.y};
  draw::View& view = viewer.view;
  view.origin = view.origin + (size - view.size) * 0.5F;
  view.size = size;
  view.density = em() / usual_em;
  if (std::exchange(viewer.framed, viewer.session.opened()) != viewer.session.opened())
    frame_the_action(viewer);
  if (viewer.fitted) view.scale = fitting_scale(view);
  pan(viewer, {});
  viewer.hovered.reset();
  const auto corner = [&](int pane) {
    return box.corner + Point{(size.x + gap) * static_cast<float>(pane), 0};
  };
  for (int pane = 0; pane < panes; ++pane) follow_mouse(viewer, pane, corner(pane));
  show_order_menu(viewer);
  for (int pane = 0; pane < panes; ++pane) show_map(viewer, pane, corner(pane));
  viewer.controls["map"] = corner(viewer.pane) + view.centre({});
}

}  // namespace

void panel(const char* name, Box box, ImGuiWindowFlags flags, const std::function<void()>& body) {
  ImGui::SetNextWindowPos(gui(box.corner));
  ImGui::SetNextWindowSize(gui(box.size));
  ImGui::Begin(name, nullptr, fixed | flags);
  body();
  ImGui::End();
}

float fitting_scale(draw::View view) {
  view.scale = 1;
  const Point room = view.size - Point{em(), em()};
  return std::clamp(std::min(room.x / view.extent().x, room.y / view.extent().y), 0.01F, 6 * em());
}

void build_frame(Viewer& viewer, const Input& input) {
  viewer.controls.clear();
  viewer.session.update(std::min(ImGui::GetIO().DeltaTime, 0.1F));
  follow_session(viewer);
  if (input.close) {
    viewer.dialog = Dialog::none;
    press(viewer, "Ctrl+Q");
  }
  if (!input.dropped.empty()) open_game(viewer, {.scenario = input.dropped});
  if (viewer.screening) {
    show_screening(viewer, input);
    show_dialog(viewer);
    return ImGui::Render();
  }
  follow_keys(viewer, input);
  follow_session(viewer);

  const Point screen = point_of(ImGui::GetIO().DisplaySize);
  const float top = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float bottom = top + std::round(em() * 1.7F);
  const float left = std::round(em() * 12.5F);
  const float right = std::round(em() * 20);
  const float middle = std::max(em(), screen.y - top - bottom);
  panel("game", {{}, {screen.x, top}}, unscrolled, [&] { show_game_bar(viewer); });
  follow_session(viewer);
  panel("tools", {{0, top}, {left, middle}}, 0, [&] { show_tools(viewer); });
  panel("time", {{0, top + middle}, {screen.x, bottom}}, unscrolled, [&] { show_time_bar(viewer); });
  panel("inspector", {{screen.x - right, top}, {right, middle}}, unscrolled, [&] { show_inspector(viewer); });
  const Box map{{left, top}, {std::max(4 * em(), screen.x - left - right), middle}};
  panel("map", map, unscrolled | ImGuiWindowFlags_NoBackground, [&] { show_panes(viewer, map); });
  show_dialog(viewer);
  keep_studying(viewer);
  ImGui::Render();
}

void unless_unsaved(Viewer& viewer, std::function<void()> action) { viewer.once_saved = std::move(action); }

void open_game(Viewer& viewer, const cli::GameArguments& arguments) {
  if (!contains(content_names("scenarios"), arguments.scenario) && cli::Replay::is_in(arguments.scenario)) {
    const Result<> opened = open_screening(viewer, arguments.scenario);
    Notice& notice = viewer.screening ? viewer.screening->notice : viewer.session.notice;
    if (!opened) notice = Notice{opened.error().message(), true};
    return;
  }
  viewer.screening.reset();
  unless_unsaved(viewer, [&viewer, arguments] { viewer.session.open(arguments); });
}

bool zoom(draw::View& view, float factor, Point about) {
  const float least = fitting_scale(view);
  const float scale = std::clamp(view.scale * factor, least, 10 * em());
  view.origin = about - (about - view.origin) * (scale / view.scale);
  view.scale = scale;
  return scale == least;
}

void zoom(Viewer& viewer, float factor, Point about) {
  viewer.fitted = zoom(viewer.view, factor, about);
  pan(viewer, {});
}

/// The origin stays on a whole pixel, so that the scenery's textures are not blurred.
void pan(Viewer& viewer, Point by) {
  draw::View& view = viewer.view;
  const auto held = [&](float origin, float size, float extent) {
    return std::round(viewer.fitted ? (size - extent) / 2 : std::clamp(origin, size / 2 - extent, size / 2));
  };
  view.origin = {held(view.origin.x + by.x, view.size.x, view.extent().x),
                 held(view.origin.y + by.y, view.size.y, view.extent().y)};
}

void look_at(Viewer& viewer, Tile tile) { pan(viewer, viewer.view.size * 0.5F - viewer.view.centre(tile)); }

void choose_tool(Viewer& viewer, Tool tool) {
  const World& world = viewer.world();
  Question& question = viewer.question;
  viewer.drag.reset();
  if (tool == Tool::path && world.rules.units.empty()) {
    viewer.session.notice = {"these rules have no unit to find a path for", true};
    return;
  }
  if (tool == Tool::plan && !has_villagers(world.rules)) {
    viewer.session.notice = {"these rules have no villagers to plan for", true};
    return;
  }
  viewer.tool = tool;
  if (tool == Tool::select) question.probe.reset();
  if (tool != Tool::path || question.probe) return;
  const Unit* unit = world.find(question.units.empty() ? UnitId{} : question.units.front());
  if (unit == nullptr && !world.units.empty()) unit = &world.units.front();
  question.probe = Probe{{}, {world.grid.width() - 1, world.grid.height() - 1}};
  question.units.clear();
  if (unit == nullptr) return;
  question.probe = Probe{unit->tile, far_in_view(viewer.view, world, *unit), unit->type};
}

void toggle_overlay(Viewer& viewer, draw::Overlay overlay) {
  if (std::erase(viewer.overlays, overlay) == 0) viewer.overlays.push_back(overlay);
}

std::vector<UnitId> own_selection(const Viewer& viewer) {
  std::vector<UnitId> own = viewer.question.units;
  std::erase_if(own, [&](UnitId id) {
    const Unit* unit = viewer.world().find(id);
    return unit == nullptr || unit->owner != viewer.question.player;
  });
  return own;
}

}  // namespace reeve::view
