#include "draw/shapes.hpp"
#include "viewer.hpp"

namespace reeve::view {

void note_control(Viewer& viewer, const std::string& label) {
  if (ImGui::IsItemVisible())
    viewer.controls[label] = (point_of(ImGui::GetItemRectMin()) + point_of(ImGui::GetItemRectMax())) * 0.5F;
}

bool button(Viewer& viewer, const std::string& label, bool lit, float width) {
  if (lit) {
    for (const ImGuiCol part : {ImGuiCol_Button, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive})
      ImGui::PushStyleColor(part, gui(accent));
    ImGui::PushStyleColor(ImGuiCol_Text, gui(draw::ink));
  }
  const bool pressed = ImGui::Button(label.c_str(), {width, 0});
  ImGui::PopStyleColor(lit ? 4 : 0);
  note_control(viewer, label);
  return pressed;
}

void key_button(Viewer& viewer, const std::string& label, const char* keys, bool lit, float width) {
  if (button(viewer, label, lit, width)) press(viewer, keys);
  for (const Shortcut& shortcut : shortcuts()) {
    if (shortcut.keys == std::string_view(keys) && ImGui::IsItemHovered())
      tooltip(std::string(shortcut.meaning) + "  [ " + keys + " ]");
  }
}

bool swatch(Viewer& viewer, const std::string& name, draw::Colour colour, bool chosen) {
  const Point corner = point_of(ImGui::GetCursorScreenPos());
  const bool picked = ImGui::Selectable(("      " + name).c_str(), chosen);
  note_control(viewer, name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(gui(corner), gui(corner + Point{em(), em()}), gui(colour), em() / 5);
  list.AddRect(gui(corner), gui(corner + Point{em(), em()}),
               gui(chosen ? draw::paper : faded(draw::paper, 0.25F)), em() / 5);
  return picked;
}

void heading(const std::string& words, draw::Colour spot) {
  if (ImGui::GetCursorPosY() > 2 * em()) ImGui::Dummy({0, em() * 0.3F});
  if (spot.opacity > 0) {
    const ImVec2 centre = gui(point_of(ImGui::GetCursorScreenPos()) + Point{em(), em()} * 0.5F);
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, em() * 0.47F, gui(draw::paper));
    ImGui::GetWindowDrawList()->AddCircleFilled(centre, em() * 0.4F, gui(spot));
    ImGui::Dummy({em(), em()});
    ImGui::SameLine();
  }
  ImGui::PushFont(font(Font::bold));
  wrapped(words, draw::paper);
  ImGui::PopFont();
}

void wrapped(const std::string& words, draw::Colour colour) {
  ImGui::PushStyleColor(ImGuiCol_Text, gui(colour));
  ImGui::TextWrapped("%s", words.c_str());
  ImGui::PopStyleColor();
}

void tooltip(const std::string& words) {
  if (ImGui::IsItemHovered() && !ImGui::IsItemActive()) ImGui::SetTooltip("%s", words.c_str());
}

}  // namespace reeve::view
