// The window's state as JSON, by which a script can find things to click and see what came of it.
#include <fmt/format.h>

#include "viewer.hpp"

namespace reeve::view {
namespace {

std::string json_text(std::string_view words) {
  std::string text = "\"";
  for (const char letter : words) {
    const bool special = letter == '"' || letter == '\\' || (letter >= 0 && letter < ' ');
    text += special ? fmt::format("\\u{:04x}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return text + '"';
}

std::string json_tile(Tile tile) { return fmt::format("[{},{}]", tile.x, tile.y); }
std::string json_point(Point point) { return fmt::format("[{:.3f},{:.3f}]", point.x, point.y); }

std::string json_list(const auto& items, const auto& write, const char* brackets = "[]") {
  std::string text;
  for (const auto& item : items) text += (text.empty() ? "" : ",") + write(item);
  return brackets[0] + text + brackets[1];
}

std::string json_unit(const Unit& unit) {
  return fmt::format(R"({{"id":{},"owner":{},"tile":{},"automated":{},"tasks":{}}})", unit.id.value,
                     unit.owner, json_tile(unit.tile), unit.automated,
                     json_list(unit.tasks, [](const Task& task) { return json_tile(task.tile); }));
}

std::string json_screening(const Screening& screening) {
  const cli::Replay& replay = *screening.replay;
  const auto unit = [&](const cli::Replay::UnitState& one) {
    return fmt::format(R"({{"id":{},"tile":{},"at":{}}})", one.id.value, json_tile(one.tile),
                       json_point(screening.view.centre(one.tile)));
  };
  return fmt::format(R"({{"kind":"{}","tick":{},"playing":{},"selected":{},"units":{}}})", replay.kind(),
                     replay.ticks(), screening.playing, screening.selected.value,
                     json_list(replay.units(), unit));
}

}  // namespace

std::string status_text(const Viewer& viewer) {
  constexpr std::array dialogs{"none", "keys", "open", "save", "replace", "unsaved"};
  const Session& session = viewer.session;
  const World& world = viewer.world();
  const Insight& insight = viewer.insight;
  const auto tiles = [](const std::vector<Tile>& list) { return json_list(list, json_tile); };
  const auto flag = [](bool value) { return value ? "true" : "false"; };
  const auto control = [](const auto& entry) {
    return json_text(entry.first) + ":" + json_point(entry.second);
  };
  const std::vector<std::pair<std::string, std::string>> fields{
      {"format", "1"},
      {"scenario", json_text(viewer.scenario)},
      {"screening", viewer.screening ? json_screening(*viewer.screening) : "null"},
      {"seed", session.seed() ? std::to_string(*session.seed()) : "null"},
      {"turn", std::to_string(world.turn)},
      {"hash", fmt::format("\"{:016x}\"", hash(world))},
      {"output", json_list(session.games(),
                           [](const Timeline& game) { return std::to_string(output_of(game.world())); })},
      {"playing", flag(session.playing)},
      {"unsaved", flag(session.unsaved())},
      {"notice", json_text(session.notice.words)},
      {"rules_error", json_text(session.rules_error())},
      {"dialog", json_text(dialogs.at(static_cast<int>(viewer.dialog)))},
      {"typing", flag(ImGui::GetIO().WantTextInput)},
      {"settled", flag(!viewer.studying.busy() && !session.opening() && !session.saving() &&
                       !session.moving() && viewer.backdrops.back().settled())},
      {"painted", std::to_string(viewer.backdrops.back().labour().patches)},
      {"scale", fmt::format("{}", viewer.view.scale)},
      {"pointer", json_point(ImGui::IsMousePosValid() ? point_of(ImGui::GetMousePos()) : Point{})},
      {"controls", json_list(viewer.controls, control, "{}")},
      {"units", json_list(world.units, json_unit)},
      {"cities", json_list(world.cities, [](const City& city) { return json_tile(city.tile); })},
      {"selected", json_list(viewer.question.units, [](UnitId id) { return std::to_string(id.value); })},
      {"range", tiles(insight.range)},
      {"routes", json_list(insight.routes, tiles)},
      {"path", insight.probe ? tiles(insight.probe->tiles) : "[]"},
      {"facts", json_list(insight.facts.lines,
                          [](const Fact& fact) { return json_text(fact.label + ": " + fact.value); })},
  };
  return json_list(
             fields, [](const auto& field) { return json_text(field.first) + ":" + field.second; }, "{}") +
         "\n";
}

}  // namespace reeve::view
