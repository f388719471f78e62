// The window while it shows saved traffic or scouts.
#include <filesystem>

#include <SDL_keycode.h>
#include <fmt/format.h>

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "gui_canvas.hpp"
#include "reeve/io/files.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

void play_tick(Screening& screening) {
  screening.replay->tick();
  screening.latest = std::max(screening.latest, screening.replay->ticks());
  screening.style.phase = 0;
}

void go_to_tick(Screening& screening, int tick) {
  screening.playing = false;
  screening.replay->rewind(tick);
  while (screening.replay->ticks() < tick) play_tick(screening);
  screening.style.phase = 1;
}

void step_once(Screening& screening) {
  screening.playing = false;
  play_tick(screening);
}

void keep_playing(Screening& screening, float seconds) {
  screening.style.phase = std::min(1.0F, screening.style.phase + seconds * Session::speeds[screening.speed]);
  if (!screening.playing || screening.style.phase < 1) return;
  screening.playing = !screening.replay->calm();
  if (screening.playing) play_tick(screening);
}

void zoom_screening(Screening& screening, float factor, Point about) {
  screening.fitted = zoom(screening.view, factor, about);
}

void follow_screening_keys(Viewer& viewer, const Input& input) {
  Screening& screening = *viewer.screening;
  if (viewer.dialog != Dialog::none) return;
  if (input.ctrl) {
    for (const auto& [key, name] : {std::pair(SDLK_o, "Ctrl+O"), {SDLK_s, "Ctrl+S"}, {SDLK_q, "Ctrl+Q"}}) {
      if (input.key == key) press(viewer, name);
    }
    return;
  }
  switch (input.key) {
    case SDLK_SPACE: screening.playing = !screening.playing; return;
    case SDLK_PERIOD:
    case SDLK_RETURN: return step_once(screening);
    case SDLK_COMMA: return go_to_tick(screening, screening.replay->ticks() - 1);
    case SDLK_HOME: return go_to_tick(screening, 0);
    case SDLK_END: return go_to_tick(screening, screening.latest);
    case SDLK_PAGEUP: return zoom_screening(screening, 1.5F, screening.view.size * 0.5F);
    case SDLK_PAGEDOWN: return zoom_screening(screening, 1 / 1.5F, screening.view.size * 0.5F);
    case SDLK_f: screening.fitted = true; return;
    case SDLK_ESCAPE: screening.selected = {}; return;
    default: return;
  }
}

/// Returns whether the user has closed it.
bool show_screening_bar(Viewer& viewer) {
  Screening& screening = *viewer.screening;
  const int now = screening.replay->ticks();
  if (button(viewer, "\xe2\x97\x80")) go_to_tick(screening, now - 1);
  ImGui::SameLine();
  if (button(viewer, screening.playing ? "Pause" : "Play", !screening.playing, 5.5F * em()))
    screening.playing = !screening.playing;
  ImGui::SameLine();
  if (button(viewer, "\xe2\x96\xb6")) step_once(screening);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - 24 * em());
  int sought = screening.replay->ticks();
  if (ImGui::SliderInt("##tick", &sought, 0, screening.latest, "Tick %d", ImGuiSliderFlags_NoInput))
    go_to_tick(screening, sought);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(9 * em());
  ImGui::SliderInt("##speed", &screening.speed, 0, count(Session::speeds) - 1,
                   fmt::format("{:g} ticks/s", Session::speeds[screening.speed]).c_str(),
                   ImGuiSliderFlags_NoInput);
  ImGui::SameLine();
  key_button(viewer, "Open", "Ctrl+O", false, 4 * em());
  ImGui::SameLine();
  key_button(viewer, "Save", "Ctrl+S", false, 4 * em());
  ImGui::SameLine();
  return button(viewer, "Close", false, 4 * em());
}

void show_screening_facts(Screening& screening) {
  const cli::Replay& replay = *screening.replay;
  heading(std::filesystem::path(screening.file).filename());
  const std::vector<cli::Replay::UnitState> units = replay.units();
  wrapped(
      fmt::format("Saved {}: {} units{}", replay.kind(), units.size(), replay.calm() ? ", all at rest" : ""),
      muted);
  for (const Status status : {Status::working, Status::reached, Status::partial, Status::unreachable})
    ImGui::Text("%s: %d", name(status),
                static_cast<int>(std::ranges::count(units, status, &cli::Replay::UnitState::status)));
  if (replay.kind() == std::string_view("traffic")) ImGui::Checkbox("Routes", &screening.style.routes);
  if (replay.classes() > 1)
    ImGui::SliderInt("##ground", &screening.style.ground, 0, replay.classes() - 1, "Ground of class %d",
                     ImGuiSliderFlags_NoInput);
  wrapped(screening.notice.words, screening.notice.error ? alarm : draw::paper);
  if (!screening.selected)
    return wrapped(
        "Click on a unit to ask what it is doing. Space plays, Enter steps, and the comma steps back.",
        muted);
  heading(fmt::format("Unit {}", screening.selected.value));
  for (const auto& [label, value] : replay.facts(screening.selected)) {
    ImGui::TextDisabled("%s", label.c_str());
    ImGui::SameLine(6.5F * em());
    wrapped(value, draw::paper);
  }
}

void follow_screening_mouse(Screening& screening, Box box) {
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetCursorScreenPos(gui(box.corner));
  ImGui::InvisibleButton("map", gui(box.size),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
  const Point mouse = point_of(io.MousePos) - box.corner;
  if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && ImGui::IsMouseDown(ImGuiMouseButton_Right))
    screening.view.origin = screening.view.origin + point_of(io.MouseDelta);
  if (ImGui::IsItemHovered() && io.MouseWheel != 0)
    zoom_screening(screening, std::pow(1.25F, io.MouseWheel), mouse);
  if (!ImGui::IsItemClicked(ImGuiMouseButton_Left)) return;
  const std::optional<Tile> tile = screening.view.tile_at(mouse);
  screening.selected = tile ? screening.replay->at(*tile, screening.selected) : UnitId{};
}

void show_screening_map(Screening& screening, Box box) {
  draw::View& view = screening.view;
  view.size = box.size;
  view.density = em() / usual_em;
  follow_screening_mouse(screening, box);
  if (screening.fitted) {
    view.scale = fitting_scale(view);
    view.origin = (view.size - view.extent()) * 0.5F;
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(gui(box.corner), gui(box.corner + box.size));
  GuiCanvas canvas(list, box.corner);
  screening.replay->draw({canvas, view}, screening.style);
  for (const cli::Replay::UnitState& unit : screening.replay->units()) {
    if (unit.id == screening.selected)
      arc(canvas, view.centre(unit.tile), std::max(view.scale * 0.62F, em() / 2), draw::circle_points,
          em() / 5, accent);
  }
  list.PopClipRect();
}

}  // namespace

Result<> open_screening(Viewer& viewer, const std::string& file) {
  Result<std::unique_ptr<cli::Replay>> replay = cli::Replay::open(file);
  REEVE_TRY(replay);
  const Grid grid = (*replay)->grid();
  viewer.screening = Screening{.file = file, .replay = *std::move(replay), .view{.grid = grid}};
  viewer.session.playing = false;
  return {};
}

void save_screening(Screening& screening, const std::string& file) {
  const Result<> written = write_file(file, screening.replay->text());
  screening.notice = written ? Notice{"Saved as " + file} : Notice{written.error().message(), true};
}

void show_screening(Viewer& viewer, const Input& input) {
  Screening& screening = *viewer.screening;
  follow_screening_keys(viewer, input);
  keep_playing(screening, std::min(ImGui::GetIO().DeltaTime, 0.1F));
  const Point screen = point_of(ImGui::GetIO().DisplaySize);
  const float bar = ImGui::GetFrameHeight() + 2 * ImGui::GetStyle().WindowPadding.y;
  const float right = std::round(em() * 20);
  const Box map{{}, {std::max(4 * em(), screen.x - right), std::max(em(), screen.y - bar)}};
  bool closed = false;
  panel("ticks", {{0, map.size.y}, {screen.x, bar}}, unscrolled,
        [&] { closed = show_screening_bar(viewer); });
  panel("saved", {{map.size.x, 0}, {right, map.size.y}}, 0, [&] { show_screening_facts(screening); });
  panel("screen", map, unscrolled | ImGuiWindowFlags_NoBackground,
        [&] { show_screening_map(screening, map); });
  if (closed) viewer.screening.reset();
}

}  // namespace reeve::view
