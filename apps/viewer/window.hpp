// The SDL window and its Dear ImGui context. Everything is measured in the screen's own pixels.
#pragma once

#include <chrono>
#include <memory>

#include "gui_versions.hpp"
#include "reeve/base.hpp"
#include "reeve/draw/canvas.hpp"

namespace reeve::view {

struct WindowSettings {
  int width = 1440;
  int height = 900;
  float scale = 0;  ///< Of the controls and lettering; 0 suits them to the screen.
};

struct Input {
  int key = 0;  ///< The `SDL_Keycode` that was pressed, if any.
  bool ctrl = false;
  bool shift = false;
  bool close = false;
  std::string dropped;  ///< A file.
};

/// In the order in which they are loaded.
enum class Font : std::uint8_t { plain, bold, large };
[[nodiscard]] inline ImFont* font(Font which) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)]; }
inline constexpr float usual_em = 15;
/// The height of a line of text, by which everything else is sized.
[[nodiscard]] inline float em() { return size_of(*font(Font::plain)); }

[[nodiscard]] inline ImVec2 gui(draw::Point point) { return {point.x, point.y}; }
[[nodiscard]] inline draw::Point point_of(ImVec2 point) { return {point.x, point.y}; }
[[nodiscard]] inline ImU32 gui(draw::Colour colour) {
  return IM_COL32(colour.rgb >> 16 & 0xff, colour.rgb >> 8 & 0xff, colour.rgb & 0xff, colour.opacity * 255);
}

inline constexpr draw::Colour accent{0xe69f00};
inline constexpr draw::Colour muted{0x9aa7b6};
inline constexpr draw::Colour alarm{0xff9a7a};

class Window {
 public:
  [[nodiscard]] static Result<std::unique_ptr<Window>> open(const WindowSettings& settings);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Takes events up to the next key or button, so that however slow a frame is, none is lost or misplaced.
  [[nodiscard]] Input begin_frame();
  /// Hands what `ImGui::Render` has made to the renderer.
  void present();
  /// Sleeps until the next frame is due. If nothing is `moving`, that takes an event.
  void wait(bool moving);

  void set_title(const std::string& title);
  [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

 private:
  Window() = default;
  [[nodiscard]] float density() const;
  /// Whether the event ends this frame's share.
  bool take(const SDL_Event& event, Input& input);

  SDL_Window* window_ = nullptr;
  SDL_Renderer* renderer_ = nullptr;
  std::string title_;
  ImVec2 mouse_{-FLT_MAX, -FLT_MAX};
  unsigned buttons_ = 0;
  unsigned modifiers_ = 0;
  int quiet_frames_ = 0;
  std::chrono::steady_clock::time_point frame_began_;
};

}  // namespace reeve::view
