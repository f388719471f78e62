// The state of the window, and the parts of a frame that act on it.
#pragma once

#include "backdrop.hpp"
#include "cli/replay.hpp"
#include "draw/layers.hpp"
#include "insight.hpp"
#include "orders.hpp"
#include "planning.hpp"
#include "session.hpp"
#include "window.hpp"

namespace reeve::view {

using draw::Point;

enum class Tool : std::uint8_t { select, paint, place, erase, path, plan };
enum class Dialog : std::uint8_t { none, keys, open, save, replace, unsaved };

/// A part of the window.
struct Box {
  Point corner;
  Point size;
};

/// A press of the left button on the map, until it is let go.
struct Drag {
  Point from;
  std::optional<Tile> last;
  std::optional<Tile> first;  ///< A corner of the box that is being planned.
  bool edited = false;
  bool holds_start = false;  ///< Of the path, and not its end.
};

/// What the fields of the top bar ask for.
struct MapChoice {
  std::uint64_t seed = 1;
  int width = 0;
  int height = 0;
};

/// Saved traffic or scouts. They are shown in place of the game until they are closed.
struct Screening {
  std::string file;
  std::shared_ptr<cli::Replay> replay;
  cli::Replay::Style style;
  draw::View view;
  bool fitted = true;
  bool playing = false;
  int speed = 4;   ///< An index into `Session::speeds`, as ticks a second.
  int latest = 0;  ///< The last tick that has been played.
  UnitId selected;
  Notice notice;

  [[nodiscard]] bool moving() const { return playing || style.phase < 1; }
};

struct Viewer {
  Session session;
  std::optional<Screening> screening;
  int edition = 0;  ///< Of the session, when the rest was last suited to it,
  int framed = 0;   ///< and its `opened` when the view was.
  std::string scenario;

  draw::View view;         ///< Its size is that of one pane.
  bool fitted = true;      ///< The whole map is in view, and stays so when the window is resized.
  bool scrolling = false;  ///< An arrow key is held.
  std::vector<Backdrop> backdrops;
  std::vector<draw::Overlay> overlays;

  Question question;  ///< What is selected.
  int pane = 0;       ///< In which it was selected.
  Insight insight;
  Background<Insight> studying;
  std::pair<Snapshot, Question> studied;

  Tool tool = Tool::select;
  Brush paint;
  Brush place{Brush::Kind::unit};
  int brush_radius = 0;
  PlanBrush plan;
  int plan_priority = 0;
  std::optional<Drag> drag;
  std::optional<Tile> hovered;
  std::vector<Order> menu;  ///< The orders that a right click offers,
  Tile menu_tile;           ///< and where.

  MapChoice choice;
  Dialog dialog = Dialog::none;
  std::string file_name;
  std::string listed_folder;
  std::vector<std::string> listing;
  std::function<void()> once_saved;  ///< What was asked for while there were unsaved changes.
  bool closed = false;
  std::map<std::string, Point> controls;  ///< Where each is in this frame, by its label.

  [[nodiscard]] const World& world() const { return session.world(); }
};

// viewer.cpp
/// All of a frame but the renderer's part.
void build_frame(Viewer& viewer, const Input& input);
/// A part of the window that stays where it is put.
void panel(const char* name, Box box, ImGuiWindowFlags flags, const std::function<void()>& body);
inline constexpr ImGuiWindowFlags unscrolled =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
/// That shows the whole map.
[[nodiscard]] float fitting_scale(draw::View view);
/// No further out than that. Returns whether the whole map then shows.
[[nodiscard]] bool zoom(draw::View& view, float factor, Point about);
/// Runs `action` now, or after asking what to do with unsaved changes.
void unless_unsaved(Viewer& viewer, std::function<void()> action);
void open_game(Viewer& viewer, const cli::GameArguments& arguments);
void zoom(Viewer& viewer, float factor, Point about);
void pan(Viewer& viewer, Point by);
void look_at(Viewer& viewer, Tile tile);
void choose_tool(Viewer& viewer, Tool tool);
void toggle_overlay(Viewer& viewer, draw::Overlay overlay);
/// Those of the selected units that the user may order.
[[nodiscard]] std::vector<UnitId> own_selection(const Viewer& viewer);
/// What the window shows, as one JSON object.
[[nodiscard]] std::string status_text(const Viewer& viewer);

// screening.cpp
[[nodiscard]] Result<> open_screening(Viewer& viewer, const std::string& file);
void save_screening(Screening& screening, const std::string& file);
/// The keys, panels and map of a frame.
void show_screening(Viewer& viewer, const Input& input);

// map_pane.cpp
void show_map(Viewer& viewer, int pane, Point corner);
[[nodiscard]] draw::Stride stride_of(const Viewer& viewer, const Moment& moment, const Unit& unit);

// mouse.cpp
void follow_mouse(Viewer& viewer, int pane, Point corner);
void show_order_menu(Viewer& viewer);
[[nodiscard]] std::vector<Tile> brush_tiles(const Viewer& viewer, Tile centre);

// keys.cpp
struct Shortcut {
  const char* keys;
  const char* meaning;
  std::array<int, 2> codes{};
  void (*action)(Viewer&) = nullptr;
  bool ctrl = false;
};
[[nodiscard]] std::span<const Shortcut> shortcuts();
/// Does what the shortcut with these `keys` does.
void press(Viewer& viewer, std::string_view keys);
void follow_keys(Viewer& viewer, const Input& input);
/// Pairs of a key and its use: those that matter most just now.
[[nodiscard]] std::vector<std::pair<const char*, const char*>> hints(const Viewer& viewer);

// bars.cpp
void show_game_bar(Viewer& viewer);
void show_time_bar(Viewer& viewer);

// panels.cpp
void show_tools(Viewer& viewer);
void show_inspector(Viewer& viewer);

// war_panel.cpp
/// Whether the user plays the chosen side of a war.
[[nodiscard]] bool in_command(const Viewer& viewer);
void take_seat(Viewer& viewer);
void show_commanders(Viewer& viewer);
void show_production(Viewer& viewer);

// colony_panel.cpp
void show_plan_brushes(Viewer& viewer);
/// Those of the selected villagers, or of what is on the selected tile.
void show_colony_settings(Viewer& viewer);

// dialogs.cpp
void show_dialog(Viewer& viewer);

// widgets.cpp
/// Notes where the last item is, for `status_text`.
void note_control(Viewer& viewer, const std::string& label);
bool button(Viewer& viewer, const std::string& label, bool lit = false, float width = 0);
/// A button that stands for a shortcut, and names it in its tooltip.
void key_button(Viewer& viewer, const std::string& label, const char* keys, bool lit = false,
                float width = 0);
/// A line of a list, after a spot of its colour.
bool swatch(Viewer& viewer, const std::string& name, draw::Colour colour, bool chosen);
void heading(const std::string& words, draw::Colour spot = {0, 0});
void wrapped(const std::string& words, draw::Colour colour);
void tooltip(const std::string& words);

}  // namespace reeve::view
