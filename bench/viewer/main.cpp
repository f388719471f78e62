// The processor time of the viewer's frames on a 512x512 map with 2,000 units, while the game runs and the
// view pans. Usage: bench_viewer [FRAMES [CASE]]
#include <cstdlib>
#include <numeric>

#include <SDL.h>
#include <fmt/format.h>

#include "base/util.hpp"
#include "viewer/viewer.hpp"

namespace reeve::view {
namespace {

struct Case {
  const char* name;
  cli::GameArguments game;
  std::vector<draw::Overlay> overlays;
  bool edits = false;  ///< A tile is painted in every frame.
};

/// The unit with most others near it.
Tile thickest(const World& world) {
  std::vector<std::pair<std::ptrdiff_t, Tile>> crowds;
  const auto company = [&](const Unit& unit) {
    return std::ranges::count_if(
        world.units, [&](const Unit& other) { return world.grid.steps(unit.tile, other.tile) < 40; });
  };
  for (const Unit& unit : world.units) crowds.emplace_back(company(unit), unit.tile);
  return std::ranges::max(crowds).second;
}

/// Without the renderer: the textures are handed over before the clock starts, and nothing is presented.
double frame_ms(Viewer& viewer, Window& window, bool edits = false) {
  for (Backdrop& backdrop : viewer.backdrops) backdrop.receive(window.renderer());
  const double start = cli::cpu_milliseconds();
  if (const std::optional<Tile> tile = viewer.view.tile_at(viewer.view.size * 0.5F); tile && edits) {
    const Rules& rules = viewer.world().rules;
    const Brush brush{.index = named(rules.terrains, ImGui::GetFrameCount() % 2 == 0 ? "plains" : "hills")};
    viewer.session.edit([&](World& world) { return paint(world, brush, {&*tile, 1}); }, true);
  }
  build_frame(viewer, window.begin_frame());
  const double taken = cli::cpu_milliseconds() - start;
  window.wait(true);
  return taken;
}

void measure(const Case& which, Viewer& viewer, Window& window, float scale, int frames) {
  // A picture that is under way belongs to the row before.
  viewer.session.playing = false;
  while (!viewer.backdrops.front().settled()) frame_ms(viewer, window);
  viewer.session.playing = true;
  zoom(viewer, scale / viewer.view.scale, {});
  look_at(viewer, thickest(viewer.world()));
  const Labour before = viewer.backdrops.front().labour();
  const int turn = viewer.world().turn;
  std::vector<double> times;
  const auto painted = [&] { return viewer.backdrops.front().labour().scenes > before.scenes; };
  for (int frame = 0; frame < frames || (!viewer.fitted && !painted()); ++frame) {
    pan(viewer, {frame / 50 % 2 == 0 ? 6.0F : -6.0F, 0});
    times.push_back(frame_ms(viewer, window, which.edits));
  }
  const Labour& after = viewer.backdrops.front().labour();
  const int scenes = std::max(1, after.scenes - before.scenes);
  const auto seen = [&](const Unit& unit) { return viewer.view.shows(viewer.view.centre(unit.tile)); };
  fmt::print("{:<10}{:>7.1f}{:>8}{:>7}{:>8.2f}{:>8.2f}{:>10.1f}{:>10.1f}{:>8}{:>9}\n", which.name,
             viewer.view.scale, std::ranges::count_if(viewer.world().units, seen), viewer.world().turn - turn,
             std::accumulate(times.begin(), times.end(), 0.0) / count(times), std::ranges::max(times),
             (after.scene_ms - before.scene_ms) / scenes, (after.paint_ms - before.paint_ms) / scenes,
             after.patches - before.patches, after.spared - before.spared);
  std::fflush(stdout);
}

Result<> run(int frames, std::string_view only) {
  SDL_SetHint(SDL_HINT_VIDEODRIVER, "dummy");
  const auto window = Window::open({.scale = 1});
  REEVE_TRY(window);
  // That driver's screen is small, and the window was fitted to it.
  SDL_SetWindowSize(SDL_RenderGetWindow((*window)->renderer()), 1920, 1080);
  const std::array cases{
      Case{"homeland", {.size = "512x512", .players = 4, .cities = 125, .units = 500}, {}},
      Case{"overlays",
           {.size = "512x512", .moves = "hex", .players = 4, .cities = 125, .units = 500},
           {draw::Overlay::paths, draw::Overlay::tasks, draw::Overlay::time}},
      Case{"editing", {.size = "512x512", .players = 4, .cities = 125, .units = 500}, {}, true},
      Case{"fleet", {.scenario = "fleet", .size = "512x512", .players = 1, .units = 1980}, {}}};
  fmt::print("{:<10}{:>7}{:>8}{:>7}{:>8}{:>8}{:>10}{:>10}{:>8}{:>9}\n", "", "px/tile", "in view", "turns",
             "mean ms", "max ms", "scene ms", "paint ms", "painted", "spared");
  for (const Case& which : cases) {
    if (!only.empty() && only != which.name) continue;
    Result<cli::Start> start = which.game.load();
    REEVE_TRY(start);
    Viewer viewer{.session{which.game, *std::move(start)}, .overlays = which.overlays};
    while (viewer.world().turn < 1) frame_ms(viewer, **window);
    for (const float scale : {1.0F, 4.0F, 7.0F, 11.0F, 17.0F, 32.0F, 150.0F})
      measure(which, viewer, **window, scale, frames);
  }
  return {};
}

}  // namespace
}  // namespace reeve::view

int main(int argc, char** argv) {
  const reeve::Result<> outcome =
      reeve::view::run(argc > 1 ? std::max(2, std::atoi(argv[1])) : 200, argc > 2 ? argv[2] : "");
  if (!outcome) std::fprintf(stderr, "%s\n", outcome.error().message().c_str());
  // A turn may still be running on another thread.
  std::fflush(nullptr);
  std::_Exit(outcome ? 0 : 1);
}
