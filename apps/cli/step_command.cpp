#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/util.hpp"
#include "interrupt.hpp"
#include "memory.hpp"
#include "outputs.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/pictures.hpp"
#include "replay.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

struct StepArguments {
  std::string file;
  int ticks = 1000;
  std::string save;
  std::string image;
  bool json = false;
};

void print_replay(const Replay& replay, bool json) {
  const std::vector<Replay::UnitState> units = replay.units();
  if (json) {
    nlohmann::ordered_json report{{"kind", replay.kind()},
                                  {"ticks", replay.ticks()},
                                  {"calm", replay.calm()},
                                  {"units", nlohmann::ordered_json::array()}};
    for (const auto& [id, tile, status] : units)
      report["units"].push_back({{"id", id.value}, {"tile", {tile.x, tile.y}}, {"status", name(status)}});
    return show("{}\n", json_text(report));
  }
  show("ticks        {}{}\n", replay.ticks(), replay.calm() ? ", and calm" : "");
  for (const Status status : {Status::reached, Status::partial, Status::unreachable, Status::working})
    show("{:<13}{}\n", name(status), std::ranges::count(units, status, &Replay::UnitState::status));
}

Result<Exit> step_on(const StepArguments& arguments) {
  REEVE_TRY(check_image_option(arguments.image));
  Outputs outputs;
  blame_memory_on("the save " + arguments.file);
  const Result<std::unique_ptr<Replay>> opened = Replay::open(arguments.file);
  REEVE_TRY(opened);
  Replay& replay = **opened;
  if (same_file(arguments.file, arguments.save)) outputs.may_replace(arguments.save);
  REEVE_TRY(outputs.check({arguments.save, arguments.image}));
  promise_to_wind_up();
  while (replay.ticks() < arguments.ticks && !replay.calm() && !interrupted()) replay.tick();
  outputs.write(arguments.save, [&] { return write_file(arguments.save, replay.text()); });
  outputs.write(arguments.image, [&] {
    return write_picture(arguments.image, replay.grid(), [&](const draw::Painter& painter) {
      replay.draw(painter, {});
      painter.caption(replay.kind(),
                      fmt::format("Units: {}. Tick {}", replay.units().size(), replay.ticks()));
    });
  });
  print_replay(replay, arguments.json);
  return outputs.exit();
}

}  // namespace

Action step_command(CLI::App& command) {
  const auto arguments = std::make_shared<StepArguments>();
  command.description("Play on traffic or scouts that a game saved on their own");
  command.footer("Example:\n  reeve step jam.toml --ticks 40 --image jam.png");
  command.add_option("SAVE", arguments->file, "Saved traffic or scouts")->required();
  command.add_option("--ticks", arguments->ticks, "At most; it stops once nobody would move")
      ->check(CLI::Range(0, 1'000'000'000))
      ->capture_default_str();
  command.add_option("--save", arguments->save, "Write them to this file at the end");
  command.add_option("--image", arguments->image, "Draw them at the end, to a .png or .svg file");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return step_on(*arguments); };
}

}  // namespace reeve::cli
