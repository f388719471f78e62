#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/util.hpp"
#include "command.hpp"
#include "interrupt.hpp"
#include "io/export.hpp"
#include "reeve/io/games.hpp"
#include "terminal.hpp"

namespace reeve::cli {

Action new_command(CLI::App& command) {
  struct Arguments {
    std::string scenario;
    std::string folder;
    bool json = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  command.description("Write a built-in scenario and its rules, for editing");
  command.footer("Example:\n  reeve new homeland mine && reeve run mine/scenario.toml");
  command.add_option("SCENARIO", arguments->scenario, "A built-in name")->required();
  command.add_option("DIR", arguments->folder, "The folder to write to")->required();
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments]() -> Result<Exit> {
    const Uninterrupted whole;
    const auto paths = export_scenario(arguments->scenario, arguments->folder);
    REEVE_TRY(paths);
    const std::string scenario = paths->front().string();
    const std::string rules = (paths->front().parent_path() / "rules.toml").string();
    if (arguments->json) {
      show("{}\n", json_text(nlohmann::json{{"scenario", scenario}, {"rules", rules}}));
    } else {
      for (const std::filesystem::path& path : *paths) show("Wrote {}\n", path.string());
      show("Play it with: reeve run {}\n", scenario);
    }
    return Exit::done;
  };
}

}  // namespace reeve::cli
