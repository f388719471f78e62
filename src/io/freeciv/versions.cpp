#include "io/freeciv/versions.hpp"

#include <fmt/format.h>

#include "base/util.hpp"
#include "io/words.hpp"

namespace reeve::freeciv {
namespace {

constexpr Labour by_action(std::string_view activity, std::string_view action) {
  return {.activity = activity, .action = action, .permit = action};
}

constexpr std::array known_versions{
    Version{.name = "3.0",
            .save_number = 40,
            .wrap_setting = "topology",
            .ruleset_format = 10,
            .celebration_lifts_penalty = true,
            .road = {"Road", "", 'R'},
            .irrigate = {"Irrigate", "", 'i', "Irrig_Possible"},
            .mine = {"Mine", "", 'm', "Mining_Possible"},
            .cultivate = {"Irrigate", "", 'i', "Irrig_TF_Possible"},
            .plant = {"Mine", "", 'm', "Mining_TF_Possible"},
            .transform = {"Transform", "", 'o', "Transform_Possible"},
            .cleanings = {{{{"Pollution", "", 'p'}, "CleanPollution", "clean_pollution_time"},
                           {{"Fallout", "", 'u'}, "CleanFallout", "clean_fallout_time"}}}},
    Version{
        .name = "3.1",
        .save_number = 50,
        .reads_zstd = true,
        .wrap_setting = "topology",
        .agent_column = "server_side_agent",
        .jobs_are_actions = true,
        .ruleset_format = 20,
        .enablers_file = "game",
        .cultivates_apart = true,
        .lists_bridged = true,
        .celebration_lifts_penalty = true,
        .road = by_action("Road", "Build Road"),
        .irrigate = by_action("Irrigate", "Build Irrigation"),
        .mine = by_action("Mine", "Build Mine"),
        .cultivate = by_action("Cultivate", "Cultivate"),
        .plant = by_action("Plant", "Plant"),
        .transform = by_action("Transform", "Transform Terrain"),
        .cleanings = {{{by_action("Pollution", "Clean Pollution"), "CleanPollution", "clean_pollution_time"},
                       {by_action("Fallout", "Clean Fallout"), "CleanFallout", "clean_fallout_time"}}}},
    Version{.name = "3.2",
            .save_number = 60,
            .reads_zstd = true,
            .wrap_setting = "wrap",
            .agent_column = "server_side_agent",
            .jobs_are_actions = true,
            .order_width_key = "orders_max_length",
            .ruleset_format = 30,
            .enablers_file = "actions",
            .cultivates_apart = true,
            .lists_bridged = true,
            .road = by_action("Road", "Build Road"),
            .irrigate = by_action("Irrigate", "Build Irrigation"),
            .mine = by_action("Mine", "Build Mine"),
            .cultivate = by_action("Cultivate", "Cultivate"),
            .plant = by_action("Plant", "Plant"),
            .transform = by_action("Transform", "Transform Terrain"),
            .cleanings = {{{by_action("Clean", "Clean"), "Clean", ""}, {}}}}};

const Version& version_numbered(const Value& number, int Version::* member, std::string_view what) {
  const auto* const found = std::ranges::find(known_versions, number.number(), member);
  if (found != known_versions.end()) return *found;
  std::string known;
  for (const Version& version : known_versions)
    known += fmt::format("{}{} (Freeciv {})", known.empty() ? "" : ", ", version.*member, version.name);
  number.fail(fmt::format("{} {} is unknown: Reeve reads {}", what, number.raw, known));
}

bool any_labour(const auto& test) {
  return std::ranges::any_of(known_versions, [&](const Version& v) {
    return std::ranges::any_of(std::array{v.road, v.irrigate, v.mine, v.cultivate, v.plant, v.transform,
                                          v.cleanings[0].labour, v.cleanings[1].labour},
                               test);
  });
}

[[noreturn]] void refuse_fork(const Value& sign, std::string_view what) {
  sign.fail(fmt::format("this is a {} of Freeciv21, which Reeve does not read: it reads Freeciv {} to {}",
                        what, known_versions.front().name, known_versions.back().name));
}

}  // namespace

const Version& version_of_save(const SectionFile& save) {
  const Record* about = save.find("savefile");
  if (about == nullptr) save.fail(nullptr, "this is not a Freeciv save: it has no [savefile] section");
  const Value& number = (*about)["version"];
  // Freeciv21 numbers its saves as Freeciv does. It has another generator of random numbers, and it kept
  // the name of an action that Freeciv changed when jobs became actions.
  const Record* random = save.find("random");
  if (random != nullptr && random->find("state") != nullptr) refuse_fork(number, "save");
  const Version& version = version_numbered(number, &Version::save_number, "save version");
  if (version.jobs_are_actions && lists(about->names("action_vector"), "Recycle Unit"))
    refuse_fork(number, "save");
  return version;
}

const Version* version_of_rules(const SectionFile& file) {
  const Record* about = file.find("datafile");
  if (about == nullptr) return nullptr;
  if (about->text("options", "").find("+Freeciv-ruleset-Devel-2017.Jan.02") != std::string_view::npos)
    refuse_fork((*about)["options"], "rule set");
  const Value* format = about->find("format_version");
  if (format == nullptr) return nullptr;
  return &version_numbered(*format, &Version::ruleset_format, "rule set format");
}

bool is_labour(char letter) {
  return any_labour([&](const Labour& labour) {
    return labour.action.empty() && !labour.activity.empty() && labour.letter == letter;
  });
}

bool is_labour(std::string_view action) {
  return !action.empty() &&
         any_labour([&](const Labour& labour) { return same_name(labour.action, action); });
}

Result<> check_compression(const Version& version, const std::filesystem::path& save) {
  if (version.reads_zstd || folded(save.extension().string()) != ".zst") return {};
  return Error{
      fmt::format("Freeciv {} cannot load zstd: end the name in .xz, .gz, .bz2 or .sav", version.name),
      save.string()};
}

}  // namespace reeve::freeciv
