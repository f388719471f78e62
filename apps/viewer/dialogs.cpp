// The list of keys, choosing a file, and the questions that guard against losing something.
#include <filesystem>

#include <imgui_stdlib.h>

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "viewer.hpp"

namespace reeve::view {
namespace {

namespace fs = std::filesystem;

void dismiss(Viewer& viewer) {
  viewer.dialog = Dialog::none;
  viewer.once_saved = {};
}

void cancel_button(Viewer& viewer, const char* label) {
  if (button(viewer, label) || key_pressed(ImGuiKey_Escape)) dismiss(viewer);
}

void list_keys(Viewer& viewer) {
  ImGui::BeginGroup();
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.keys == std::string_view("Units")) {
      ImGui::EndGroup();
      ImGui::SameLine(0, 2 * em());
      ImGui::BeginGroup();
    }
    if (shortcut.meaning == nullptr) {
      ImGui::TextColored(ImGui::ColorConvertU32ToFloat4(gui(accent)), "%s", shortcut.keys);
      continue;
    }
    ImGui::TextUnformatted(shortcut.keys);
    ImGui::SameLine(9 * em());
    ImGui::TextDisabled("%s", shortcut.meaning);
  }
  ImGui::EndGroup();
  ImGui::Spacing();
  cancel_button(viewer, "Close");
}

/// Folders end in a slash, and come first.
std::vector<std::string> entries_of(const fs::path& folder) {
  std::vector<std::string> names{"../"};
  std::error_code failure;
  for (fs::directory_iterator entry(folder, failure), end; !failure && entry != end;
       entry.increment(failure)) {
    const std::string name = entry->path().filename();
    std::error_code unreadable;
    if (name.front() != '.') names.push_back(name + (entry->is_directory(unreadable) ? "/" : ""));
  }
  std::ranges::sort(names, {}, [](const std::string& name) {
    return std::pair(name.back() != '/', std::string_view(name));
  });
  return names;
}

/// The folder that the name so far lies in. Whether a file was chosen by a double click.
bool browse(Viewer& viewer) {
  const fs::path folder = fs::path(viewer.file_name).parent_path();
  if (ImGui::IsWindowAppearing() || viewer.listed_folder != folder.string()) {
    viewer.listed_folder = folder.string();
    viewer.listing = entries_of(folder.empty() ? "." : folder);
  }
  bool chosen = false;
  if (!ImGui::BeginListBox("##files", {36 * em(), 14 * em()})) return false;
  for (const std::string& name : viewer.listing) {
    if (!ImGui::Selectable(name.c_str(), folder / name == viewer.file_name,
                           ImGuiSelectableFlags_AllowDoubleClick))
      continue;
    viewer.file_name = (folder / name).lexically_normal();
    if (viewer.file_name == "..") viewer.file_name += '/';
    chosen = name.back() != '/' && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }
  ImGui::EndListBox();
  return chosen;
}

void save_file(Viewer& viewer) {
  viewer.dialog = Dialog::none;
  // What waits for a save is waiting for the game's.
  viewer.screening && !viewer.once_saved ? save_screening(*viewer.screening, viewer.file_name)
                                         : viewer.session.save(viewer.file_name);
}

void choose_file(Viewer& viewer) {
  const bool saving = viewer.dialog == Dialog::save;
  heading(saving ? "Save as" : "Open a scenario, or a saved game, traffic or scouts");
  bool chosen = browse(viewer);
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(36 * em());
  chosen |=
      ImGui::InputTextWithHint("##name", "game.toml", &viewer.file_name,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  chosen |= button(viewer, saving ? "Save it" : "Open it", true);
  ImGui::SameLine();
  cancel_button(viewer, "Cancel");
  if (!chosen) return;
  if (fs::path(viewer.file_name).filename().empty()) viewer.file_name += "game.toml";
  std::error_code ignored;
  if (!saving) {
    viewer.dialog = Dialog::none;
    open_game(viewer, {.scenario = viewer.file_name});
  } else if ((viewer.screening || viewer.file_name != viewer.session.saved_as()) &&
             fs::exists(viewer.file_name, ignored)) {
    viewer.dialog = Dialog::replace;
  } else {
    save_file(viewer);
  }
}

void ask_to_replace(Viewer& viewer) {
  ImGui::Text("%s already exists.", viewer.file_name.c_str());
  ImGui::Spacing();
  if (button(viewer, "Replace it")) save_file(viewer);
  ImGui::SameLine();
  if (button(viewer, "Choose another name", true)) viewer.dialog = Dialog::save;
  ImGui::SameLine();
  cancel_button(viewer, "Cancel");
}

void ask_about_changes(Viewer& viewer) {
  ImGui::TextUnformatted("This game has edits or orders that are not saved.");
  ImGui::Spacing();
  if (button(viewer, "Save them", true)) press(viewer, "Ctrl+S");
  ImGui::SameLine();
  if (button(viewer, "Discard them")) {
    viewer.dialog = Dialog::none;
    std::exchange(viewer.once_saved, {})();
  }
  ImGui::SameLine();
  cancel_button(viewer, "Cancel");
}

}  // namespace

void show_dialog(Viewer& viewer) {
  // What was waiting goes ahead once the game is saved. If saving failed, the question comes again.
  if (viewer.once_saved && viewer.dialog == Dialog::none && !viewer.session.saving()) {
    if (viewer.session.unsaved()) {
      viewer.dialog = Dialog::unsaved;
    } else {
      std::exchange(viewer.once_saved, {})();
    }
  }
  const Dialog dialog = viewer.dialog;
  if (dialog != Dialog::none && !ImGui::IsPopupOpen("dialog")) ImGui::OpenPopup("dialog");
  ImGui::SetNextWindowPos(gui(point_of(ImGui::GetIO().DisplaySize) * 0.5F), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em() * 1.3F, em()});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, em() / 2);
  const bool shown = ImGui::BeginPopupModal("dialog", nullptr,
                                            ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_AlwaysAutoResize);
  ImGui::PopStyleVar(2);
  if (!shown) return;
  if (dialog == Dialog::keys) list_keys(viewer);
  if (dialog == Dialog::open || dialog == Dialog::save) choose_file(viewer);
  if (dialog == Dialog::replace) ask_to_replace(viewer);
  if (dialog == Dialog::unsaved) ask_about_changes(viewer);
  if (viewer.dialog != dialog || dialog == Dialog::none) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace reeve::view
