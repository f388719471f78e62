// The bar at the top, which chooses the game, and the one at the bottom, which plays it.
#include <filesystem>

#include <fmt/format.h>

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "text/content.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

/// Puts the next item after a label, with a gap before both.
void labelled(const char* words, float ems) {
  ImGui::SameLine(0, em() * 0.8F);
  ImGui::TextDisabled("%s", words);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(ems * em());
}

void choose_scenario(Viewer& viewer) {
  ImGui::SetNextItemWidth(9.5F * em());
  const bool open = ImGui::BeginCombo("##scenario", std::filesystem::path(viewer.scenario).filename().c_str(),
                                      ImGuiComboFlags_HeightLarge);
  if (!open) return note_control(viewer, "Scenario");
  for (const std::string& name : content_names("scenarios")) {
    if (ImGui::Selectable(name.c_str(), name == viewer.scenario)) open_game(viewer, {.scenario = name});
    note_control(viewer, name);
  }
  ImGui::EndCombo();
}

/// A field makes its map once it is left.
void choose_map(Viewer& viewer) {
  MapChoice& choice = viewer.choice;
  cli::GameArguments arguments = viewer.session.arguments();
  const auto field = [&](const char* label, ImGuiDataType type, void* value) {
    ImGui::InputScalar((std::string("##") + label).c_str(), type, value, nullptr, nullptr, nullptr,
                       ImGuiInputTextFlags_AutoSelectAll);
    note_control(viewer, label);
    return ImGui::IsItemDeactivatedAfterEdit();
  };
  ImGui::BeginDisabled(!viewer.session.seed());
  labelled("Seed", 4.2F);
  bool changed = field("Seed", ImGuiDataType_U64, &choice.seed);
  ImGui::BeginDisabled(!arguments.map.empty());
  labelled("Size", 3.4F);
  changed |= field("Width", ImGuiDataType_S32, &choice.width);
  ImGui::SameLine(0, em() / 6);
  ImGui::SetNextItemWidth(3.4F * em());
  changed |= field("Height", ImGuiDataType_S32, &choice.height);
  ImGui::EndDisabled();
  ImGui::SameLine();
  const bool hex = viewer.world().grid.is_hex();
  if (button(viewer, "Hex", hex)) {
    arguments.moves = hex ? "8" : "hex";
    changed = true;
  }
  ImGui::EndDisabled();
  if (!changed) {
    // A map that was refused, or thought better of, leaves the fields as they were.
    const Grid& grid = viewer.world().grid;
    if (!ImGui::IsAnyItemActive() && !viewer.once_saved && !viewer.session.opening())
      choice = {viewer.session.seed().value_or(1), grid.width(), grid.height()};
    return;
  }
  arguments.seed = choice.seed;
  if (arguments.map.empty()) arguments.size = fmt::format("{}x{}", choice.width, choice.height);
  open_game(viewer, arguments);
}

/// The turns that have been played are lit; the rest of the run is played when it is sought.
void show_scrubber(Viewer& viewer, float width) {
  Session& session = viewer.session;
  const Timeline& game = session.game();
  const int last = std::max({session.end_turn(), game.last_turn(), game.first_turn() + 1});
  const Point from = point_of(ImGui::GetCursorScreenPos()) + Point{em() / 2, ImGui::GetFrameHeight() / 2};
  const float room = std::max(width - em(), em());
  const auto turns = static_cast<float>(last - game.first_turn());
  const auto place = [&](int turn) {
    return from + Point{room * static_cast<float>(turn - game.first_turn()) / turns, 0};
  };
  ImGui::InvisibleButton("scrubber", {room + em(), ImGui::GetFrameHeight()});
  note_control(viewer, "Turn");
  if (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) {
    const float share = std::clamp((ImGui::GetMousePos().x - from.x) / room, 0.0F, 1.0F);
    const int turn = game.first_turn() + static_cast<int>(std::lround(share * turns));
    if (turn != session.wanted_turn() || session.playing) session.seek(turn);
  }
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Point half{0, em() / 5};
  for (const auto& [turn, colour] :
       {std::pair(last, draw::ink), {game.last_turn(), {0x52657f}}, {game.turn(), accent}})
    list.AddRectFilled(gui(from - half), gui(place(turn) + half), gui(colour), half.y);
  list.AddCircleFilled(gui(place(std::min(last, session.wanted_turn()))), em() * 0.48F, gui(draw::paper));
}

void show_hints(const Viewer& viewer) {
  auto shown = hints(viewer);
  shown.emplace_back("F1", "all keys");
  for (const auto& [key, use] : shown) {
    ImGui::PushFont(font(Font::bold));
    ImGui::TextUnformatted(key);
    ImGui::PopFont();
    ImGui::SameLine();
    ImGui::TextDisabled("%s", use);
    ImGui::SameLine(0, em() * 1.3F);
  }
  if (!viewer.hovered) return;
  const World& world = viewer.world();
  const Tile tile = *viewer.hovered;
  const std::string where =
      fmt::format("{} at {},{}", world.rules.terrains[world.land[tile].terrain].name, tile.x, tile.y);
  const float start = ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(where.c_str()).x;
  ImGui::SetCursorPosX(std::max(start, ImGui::GetCursorPosX()));
  ImGui::TextDisabled("%s", where.c_str());
}

}  // namespace

void show_game_bar(Viewer& viewer) {
  const Session& session = viewer.session;
  choose_scenario(viewer);
  choose_map(viewer);
  ImGui::SameLine();
  key_button(viewer, "New map", "N");
  ImGui::SameLine(0, em() * 1.2F);
  ImGui::BeginDisabled(!has_workers(viewer.world()));
  key_button(viewer, "Side by side", "C", session.comparing());
  ImGui::EndDisabled();
  ImGui::SameLine();
  key_button(viewer, "Attract", "T", session.attract);
  const float width = 3.8F * em();
  ImGui::SameLine();
  ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), ImGui::GetWindowContentRegionMax().x - 3 * width -
                                                            2 * ImGui::GetStyle().ItemSpacing.x));
  key_button(viewer, "Open", "Ctrl+O", false, width);
  ImGui::SameLine();
  key_button(viewer, "Save", "Ctrl+S", false, width);
  ImGui::SameLine();
  key_button(viewer, "Keys", "F1", false, width);
}

void show_time_bar(Viewer& viewer) {
  Session& session = viewer.session;
  key_button(viewer, "\xe2\x97\x80", "Comma");
  ImGui::SameLine();
  key_button(viewer, session.playing ? "Pause" : "Play", "Space", !session.playing, 5.5F * em());
  ImGui::SameLine();
  key_button(viewer, "\xe2\x96\xb6", "Enter");
  ImGui::SameLine(12.5F * em());
  ImGui::PushFont(font(Font::bold));
  ImGui::Text("Turn %d", session.game().turn());
  ImGui::PopFont();
  ImGui::SameLine(std::max(18.5F * em(), ImGui::GetItemRectMax().x + em() / 2));
  show_scrubber(viewer, ImGui::GetContentRegionAvail().x - 19.5F * em());
  labelled("Speed", 7);
  ImGui::SliderInt("##speed", &session.speed, 0, count(Session::speeds) - 1, "", ImGuiSliderFlags_NoInput);
  ImGui::SameLine();
  ImGui::Text("%g turns/s", static_cast<double>(Session::speeds[session.speed]));
  ImGui::Spacing();
  show_hints(viewer);
}

}  // namespace reeve::view
