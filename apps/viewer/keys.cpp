// Every shortcut, once: the keyboard, the buttons and the list on screen all come from here.
#include <SDL_keycode.h>

#include "base/util.hpp"
#include "draw/routes.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

void change_speed(Viewer& viewer, int by) {
  viewer.session.speed = std::clamp(viewer.session.speed + by, 0, count(Session::speeds) - 1);
}

void select_next_unit(Viewer& viewer) {
  const World& world = viewer.session.games()[viewer.pane].world();
  Question& question = viewer.question;
  const UnitId last = question.units.empty() ? UnitId{} : question.units.back();
  const auto turn_of = [&](const Unit& unit) {
    return std::pair(unit.owner != question.player, unit.id <= last);
  };
  const auto next = std::ranges::min_element(world.units, {}, turn_of);
  if (next == world.units.end()) return;
  choose_tool(viewer, Tool::select);
  question = {question.player, {next->id}};
  look_at(viewer, next->tile);
}

void cancel(Viewer& viewer) {
  viewer.question = {.player = viewer.question.player};
  viewer.session.notice = {};
  choose_tool(viewer, Tool::select);
}

void hand_back(Viewer& viewer) {
  viewer.session.amend(
      [&](World& world) { return automate(world, own_selection(viewer), viewer.session.start()); });
}

void lock_tile(Viewer& viewer) {
  const std::optional<Tile> tile = viewer.hovered ? viewer.hovered : viewer.question.tile;
  if (tile)
    viewer.session.amend([&](World& world) { return toggle_lock(world, viewer.question.player, *tile); });
}

void ask_for_file(Viewer& viewer, Dialog dialog) {
  viewer.dialog = dialog;
  viewer.file_name = viewer.session.saved_as();
}

void play_or_pause(Viewer& viewer) {
  viewer.session.playing = !viewer.session.playing;
  viewer.session.notice = {};
}

constexpr std::array every_shortcut{
    Shortcut{"Time", nullptr},
    Shortcut{"Space", "Play or pause", {SDLK_SPACE}, play_or_pause},
    Shortcut{"Enter",
             "Play one turn; so does the full stop",
             {SDLK_PERIOD, SDLK_RETURN},
             [](Viewer& v) { v.session.step(); }},
    Shortcut{"Comma",
             "Go back one turn",
             {SDLK_COMMA},
             [](Viewer& v) { v.session.seek(v.session.wanted_turn() - 1); }},
    Shortcut{"Home", "Go to the first turn", {SDLK_HOME}, [](Viewer& v) { v.session.seek(0); }},
    Shortcut{"End",
             "Go to the latest turn",
             {SDLK_END},
             [](Viewer& v) { v.session.seek(v.session.game().last_turn()); }},
    Shortcut{"+", "Faster", {SDLK_EQUALS, SDLK_PLUS}, [](Viewer& v) { change_speed(v, 1); }},
    Shortcut{"-", "Slower", {SDLK_MINUS, SDLK_KP_MINUS}, [](Viewer& v) { change_speed(v, -1); }},
    Shortcut{"View", nullptr},
    Shortcut{"Right drag, arrows", "Pan"},
    Shortcut{"Wheel", "Zoom at the pointer"},
    Shortcut{"Page Up", "Zoom in", {SDLK_PAGEUP}, [](Viewer& v) { zoom(v, 1.5F, v.view.size * 0.5F); }},
    Shortcut{
        "Page Down", "Zoom out", {SDLK_PAGEDOWN}, [](Viewer& v) { zoom(v, 1 / 1.5F, v.view.size * 0.5F); }},
    Shortcut{"F", "Show the whole map", {SDLK_f}, [](Viewer& v) { v.fitted = true; }},
    Shortcut{"F1", "List the keys", {SDLK_F1, SDLK_SLASH}, [](Viewer& v) { v.dialog = Dialog::keys; }},
    Shortcut{"Game", nullptr},
    Shortcut{"N",
             "A new map, from the next seed",
             {SDLK_n},
             [](Viewer& v) {
               if (v.session.may_leave()) open_game(v, v.session.next_map());
             }},
    Shortcut{"R", "Start again", {SDLK_r}, [](Viewer& v) { open_game(v, v.session.arguments()); }},
    Shortcut{"C",
             "Run staged and planned workers side by side",
             {SDLK_c},
             [](Viewer& v) { v.session.compare(!v.session.comparing()); }},
    Shortcut{"T",
             "Attract mode: a new map after each run",
             {SDLK_t},
             [](Viewer& v) { v.session.playing |= v.session.attract = !v.session.attract; }},
    Shortcut{"Ctrl+O",
             "Open a save or a scenario",
             {SDLK_o},
             [](Viewer& v) { ask_for_file(v, Dialog::open); },
             true},
    Shortcut{"Ctrl+S", "Save", {SDLK_s}, [](Viewer& v) { ask_for_file(v, Dialog::save); }, true},
    Shortcut{
        "Ctrl+Q", "Quit", {SDLK_q}, [](Viewer& v) { unless_unsaved(v, [&v] { v.closed = true; }); }, true},
    Shortcut{"Units", nullptr},
    Shortcut{"Click", "Ask why; again for the next thing there"},
    Shortcut{"Drag", "Select a group"},
    Shortcut{"Right click", "Give an order"},
    Shortcut{"Shift", "Queue the order, or add to the group"},
    Shortcut{"Tab", "Select the next unit", {SDLK_TAB}, select_next_unit},
    Shortcut{"A", "Hand the units back to automation", {SDLK_a}, hand_back},
    Shortcut{"H",
             "Halt the units, or draft villagers",
             {SDLK_h},
             [](Viewer& v) { v.session.amend([&](World& world) { return halt(world, own_selection(v)); }); }},
    Shortcut{"L", "Lock or unlock a tile against workers", {SDLK_l}, lock_tile},
    Shortcut{"S", "Take the chosen player's seat in a war", {SDLK_s}, take_seat},
    Shortcut{"Esc", "Select nothing", {SDLK_ESCAPE}, cancel},
    Shortcut{"Tools", nullptr},
    Shortcut{"1", "Select, ask and order", {SDLK_1}, [](Viewer& v) { choose_tool(v, Tool::select); }},
    Shortcut{"2", "Paint terrain and features", {SDLK_2}, [](Viewer& v) { choose_tool(v, Tool::paint); }},
    Shortcut{"3", "Place units and cities", {SDLK_3}, [](Viewer& v) { choose_tool(v, Tool::place); }},
    Shortcut{
        "4", "Erase units, cities and features", {SDLK_4}, [](Viewer& v) { choose_tool(v, Tool::erase); }},
    Shortcut{"5", "Drag the ends of a path", {SDLK_5}, [](Viewer& v) { choose_tool(v, Tool::path); }},
    Shortcut{"6", "Plan a colony's work", {SDLK_6}, [](Viewer& v) { choose_tool(v, Tool::plan); }},
    Shortcut{"Ctrl+Z",
             "Undo the last edit",
             {SDLK_z},
             [](Viewer& v) { ImGui::GetIO().KeyShift ? v.session.redo() : v.session.undo(); },
             true},
    Shortcut{"Ctrl+Y", "Redo it", {SDLK_y}, [](Viewer& v) { v.session.redo(); }, true},
};

void pan_by_arrows(Viewer& viewer) {
  const auto held = [](ImGuiKey key) { return key_down(key) ? 1.0F : 0.0F; };
  const Point way{held(ImGuiKey_LeftArrow) - held(ImGuiKey_RightArrow),
                  held(ImGuiKey_UpArrow) - held(ImGuiKey_DownArrow)};
  viewer.scrolling = way.x != 0 || way.y != 0;
  pan(viewer, way * (60 * em() * std::min(ImGui::GetIO().DeltaTime, 0.05F)));
}

}  // namespace

std::span<const Shortcut> shortcuts() { return every_shortcut; }

void press(Viewer& viewer, std::string_view keys) {
  for (const Shortcut& shortcut : every_shortcut) {
    if (shortcut.keys == keys) shortcut.action(viewer);
  }
}

void follow_keys(Viewer& viewer, const Input& input) {
  viewer.scrolling = false;
  if (ImGui::GetIO().WantTextInput || viewer.dialog != Dialog::none ||
      ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup))
    return;
  pan_by_arrows(viewer);
  for (const Shortcut& shortcut : every_shortcut) {
    if (input.key != 0 && contains(shortcut.codes, input.key) && shortcut.ctrl == input.ctrl)
      shortcut.action(viewer);
  }
}

std::vector<std::pair<const char*, const char*>> hints(const Viewer& viewer) {
  switch (viewer.tool) {
    case Tool::paint: return {{"Drag", "paint"}, {"Ctrl+Z", "undo"}, {"Right drag", "pan"}, {"Esc", "done"}};
    case Tool::place: return {{"Click", "place"}, {"Ctrl+Z", "undo"}, {"Right drag", "pan"}, {"Esc", "done"}};
    case Tool::erase:
      return {{"Drag", "erase units, or else a city, or else features"}, {"Ctrl+Z", "undo"}, {"Esc", "done"}};
    case Tool::path:
      return {{"Drag", "move an end, or draw a new path"}, {"2", "paint across it"}, {"Esc", "done"}};
    case Tool::plan:
      return {{"Drag", "plan a box; of walls, its rim"}, {"Right drag", "pan"}, {"Esc", "done"}};
    case Tool::select: break;
  }
  if (in_command(viewer)) {
    return {{"Enter", "end the turn"},
            {"Tab", "next unit"},
            {"Drag", "select a group"},
            {"Right click", "move, attack or build"},
            {"H", "halt"}};
  }
  if (own_selection(viewer).empty()) {
    return {{"Space", "play or pause"}, {"Click", "ask why"}, {"Drag", "select a group"},
            {"Right drag", "pan"},      {"Wheel", "zoom"},    {"Tab", "next unit"}};
  }
  if (viewer.world().rules.village.units != 0)
    return {
        {"Right click", "go there, or do this now"}, {"Shift", "queue"}, {"H", "draft"}, {"A", "release"}};
  if (draw::is_fleet(viewer.world())) {
    return {{"Click", "move or attack"},
            {"Right click", "go any distance"},
            {"Shift", "queue"},
            {"A", "back to patrol"},
            {"H", "halt"},
            {"Esc", "cancel"}};
  }
  return {{"Right click", "give an order"},
          {"Shift", "queue"},
          {"A", "automate"},
          {"H", "halt"},
          {"Esc", "cancel"}};
}

}  // namespace reeve::view
