#include <cstdio>
#include <filesystem>

#include <CLI/CLI.hpp>

#include "base/util.hpp"
#include "cli/command_line.hpp"
#include "cli/memory.hpp"
#include "cli/terminal.hpp"
#include "draw/layers.hpp"
#include "reeve/io/files.hpp"
#include "text/content.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

struct ViewArguments {
  cli::GameArguments game;
  std::vector<std::string> overlays;
  WindowSettings window;
  bool paused = false;
  bool attract = false;
  bool compare = false;
  bool follow = false;
  std::string status;

  void declare(CLI::App& app) {
    game.declare(app);
    app.add_option("--overlay", overlays, "Begin with any of " + draw::overlay_list())
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_flag("--paused", paused, "Wait on the first turn");
    app.add_flag("--attract", attract, "Start a new map whenever a run ends");
    CLI::Option* side_by_side =
        app.add_flag("--compare", compare, "Run staged and planned workers side by side");
    app.add_flag("--follow", follow, "Show each turn that a running game writes to the save")
        ->excludes(side_by_side);
    app.add_option("--scale", window.scale, "The size of the controls; without it they suit the screen")
        ->check(CLI::Range(0.5F, 4.0F));
    app.add_option("--status", status, "Keep this file up to date with what the window shows, as JSON");
  }
};

Result<> watch(Viewer& viewer, Window& window, const std::string& status_file) {
  std::string status;
  while (!viewer.closed) {
    for (Backdrop& backdrop : viewer.backdrops) backdrop.receive(window.renderer());
    build_frame(viewer, window.begin_frame());
    const std::filesystem::path shown = viewer.screening ? viewer.screening->file : viewer.scenario;
    window.set_title((viewer.session.unsaved() ? "* " : "") + shown.filename().string() + " - Reeve");
    window.present();
    const std::string before = std::exchange(status, status_file.empty() ? "" : status_text(viewer));
    if (status != before) REEVE_TRY(write_file(status_file, status));
    window.wait(viewer.closed || viewer.scrolling || viewer.session.moving() ||
                (viewer.screening && viewer.screening->moving()));
  }
  return {};
}

Result<> view(const ViewArguments& arguments) {
  std::vector<draw::Overlay> overlays;
  for (const std::string& name : arguments.overlays) {
    const Result<draw::Overlay> overlay = draw::overlay_named(name);
    REEVE_TRY(overlay);
    overlays.push_back(*overlay);
  }
  const std::string& name = arguments.game.scenario;
  if (arguments.follow && std::filesystem::exists(name)) wait_until_written(name);
  const InputLog inputs;
  const bool screened = !contains(content_names("scenarios"), name) && cli::Replay::is_in(name);
  const cli::GameArguments game = screened ? cli::GameArguments{} : arguments.game;
  Result<cli::Start> start = game.load();
  REEVE_TRY(start);
  if (!arguments.status.empty()) REEVE_TRY(check_output(arguments.status, inputs.files));
  const Result<std::unique_ptr<Window>> window = Window::open(arguments.window);
  REEVE_TRY(window);
  Viewer viewer{.session{game, *std::move(start)}, .overlays = overlays};
  viewer.session.playing = !arguments.paused;
  viewer.session.attract = arguments.attract;
  viewer.session.compare(arguments.compare);
  if (arguments.follow && screened) return Error{"only a saved game can be followed", name};
  if (arguments.follow) REEVE_TRY(viewer.session.follow());
  if (screened) {
    REEVE_TRY(open_screening(viewer, name));
    viewer.screening->playing = !arguments.paused;
  }
  return watch(viewer, **window, arguments.status);
}

int run(int argc, char** argv) {
  constexpr int bad_input = 2;
  CLI::App app("Watch Reeve's AIs, ask them why, give orders and edit the map. F1 lists the keys.",
               "reeve-view");
  app.set_version_flag("--version", "reeve-view " REEVE_VERSION);
  app.footer("Example:\n  reeve-view archipelago --seed 7 --overlay paths");
  ViewArguments arguments;
  arguments.declare(app);
  if (const auto over = cli::parse_command_line(app, argc, argv)) return static_cast<int>(*over);
  const Result<> outcome = view(arguments);
  if (!outcome) cli::show_error(outcome.error());
  return outcome ? 0 : bad_input;
}

}  // namespace
}  // namespace reeve::view

int main(int argc, char** argv) {
  int status = 2;
  try {
    status = reeve::view::run(argc, argv);
  } catch (const std::exception& error) {
    reeve::cli::show_error({reeve::cli::cause_of(error), "reeve-view"});
  }
  // A slow turn may still be running on another thread, and nothing needs it to finish.
  if (std::fflush(nullptr) != 0) status = 2;
  std::_Exit(status);
}
