#include "gui_versions.hpp"

#include <SDL.h>

#if __has_include(<backends/imgui_impl_sdlrenderer2.h>)
#include <backends/imgui_impl_sdl2.h>
#include <backends/imgui_impl_sdlrenderer2.h>
#else
#include <backends/imgui_impl_sdl.h>
#include <backends/imgui_impl_sdlrenderer.h>
#endif

namespace reeve::view {

void pass_to_back_ends(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

#if IMGUI_VERSION_NUM >= 18960

void start_back_ends(SDL_Window* window, SDL_Renderer* renderer) {
  ImGui_ImplSDL2_InitForSDLRenderer(window, renderer);
  ImGui_ImplSDLRenderer2_Init(renderer);
  // The window deals the events out to the frames itself.
  ImGui::GetIO().ConfigInputTrickleEventQueue = false;
}

void stop_back_ends() {
  ImGui_ImplSDLRenderer2_Shutdown();
  ImGui_ImplSDL2_Shutdown();
}

void begin_back_ends_frame(const Hands& hands) {
  ImGui_ImplSDLRenderer2_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(hands.mouse.x, hands.mouse.y);
  io.AddMouseButtonEvent(ImGuiMouseButton_Left, hands.left);
  io.AddMouseButtonEvent(ImGuiMouseButton_Right, hands.right);
  io.AddMouseButtonEvent(ImGuiMouseButton_Middle, hands.middle);
  io.AddKeyEvent(ImGuiMod_Ctrl, hands.ctrl);
  io.AddKeyEvent(ImGuiMod_Shift, hands.shift);
}

void render_gui([[maybe_unused]] SDL_Renderer* renderer) {
#if IMGUI_VERSION_NUM >= 19070
  ImGui_ImplSDLRenderer2_RenderDrawData(ImGui::GetDrawData(), renderer);
#else
  ImGui_ImplSDLRenderer2_RenderDrawData(ImGui::GetDrawData());
#endif
}

bool key_down(ImGuiKey key) { return ImGui::IsKeyDown(key); }
bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key, false); }

#else

void start_back_ends(SDL_Window* window, SDL_Renderer* renderer) {
  ImGui_ImplSDL2_InitForSDLRenderer(window);
  ImGui_ImplSDLRenderer_Init(renderer);
}

void stop_back_ends() {
  ImGui_ImplSDLRenderer_Shutdown();
  ImGui_ImplSDL2_Shutdown();
}

void begin_back_ends_frame(const Hands& hands) {
  ImGui_ImplSDLRenderer_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = hands.mouse;
  io.MouseDown[ImGuiMouseButton_Left] = hands.left;
  io.MouseDown[ImGuiMouseButton_Right] = hands.right;
  io.MouseDown[ImGuiMouseButton_Middle] = hands.middle;
  io.KeyCtrl = hands.ctrl;
  io.KeyShift = hands.shift;
}

void render_gui(SDL_Renderer* /*renderer*/) { ImGui_ImplSDLRenderer_RenderDrawData(ImGui::GetDrawData()); }

bool key_down(ImGuiKey key) { return ImGui::IsKeyDown(ImGui::GetKeyIndex(key)); }
bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), false); }

#endif

#if IMGUI_VERSION_NUM >= 19200
float size_of(const ImFont& font) { return font.LegacySize; }
#else
float size_of(const ImFont& font) { return font.FontSize; }
#endif

// A pointer in some releases, and an integer in others.
ImTextureID gui(SDL_Texture* texture) { return reinterpret_cast<ImTextureID>(texture); }

}  // namespace reeve::view
