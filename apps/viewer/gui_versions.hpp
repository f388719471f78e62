// All that differs between the releases of Dear ImGui, which are 1.86 and those from 1.90 on.
#pragma once

#include <imgui.h>

struct SDL_Renderer;
struct SDL_Texture;
struct SDL_Window;
union SDL_Event;

namespace reeve::view {

/// The mouse and the modifiers, as one frame is to see them.
struct Hands {
  ImVec2 mouse;
  bool left = false;
  bool right = false;
  bool middle = false;
  bool ctrl = false;
  bool shift = false;
};

void start_back_ends(SDL_Window* window, SDL_Renderer* renderer);
void stop_back_ends();
void pass_to_back_ends(const SDL_Event& event);
/// By themselves the back ends read the hands as they are now, which may be several events ahead.
void begin_back_ends_frame(const Hands& hands);
void render_gui(SDL_Renderer* renderer);

[[nodiscard]] bool key_down(ImGuiKey key);
/// Since the last frame. A key that is held does not repeat.
[[nodiscard]] bool key_pressed(ImGuiKey key);
/// The size at which a font was loaded.
[[nodiscard]] float size_of(const ImFont& font);
[[nodiscard]] ImTextureID gui(SDL_Texture* texture);

}  // namespace reeve::view
