#include "window.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <thread>

#include <SDL.h>

#include "background.hpp"
#include "draw/shapes.hpp"

namespace reeve::view {

// The build makes these from DejaVu Sans.
extern const std::string_view plain_font;
extern const std::string_view bold_font;

namespace {

void load_fonts(float scale) {
  // Latin, Greek, Cyrillic, punctuation, arrows and the shapes of the play buttons.
  static constexpr std::array<ImWchar, 13> letters{0x20,   0x17f,  0x390,  0x3ce,  0x400,  0x45f, 0x2013,
                                                   0x2026, 0x2190, 0x21b7, 0x25b6, 0x25c0, 0};
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = 2;
  for (const auto& [bytes, size] :
       {std::pair(plain_font, usual_em), {bold_font, usual_em}, {bold_font, 2 * usual_em}}) {
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()),
                                               static_cast<int>(bytes.size()), std::round(size * scale),
                                               &config, letters.data());
  }
}

void set_theme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {12, 9};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 5};
  style.FrameRounding = style.GrabRounding = 4;
  style.PopupRounding = 6;
  style.WindowBorderSize = 0;
  style.ScrollbarSize = 10;
  style.ScaleAllSizes(scale);
  const auto paint = [&](draw::Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(gui(colour));
  };
  paint({0xeef0ea}, {ImGuiCol_Text});
  paint(muted, {ImGuiCol_TextDisabled});
  paint({0x283341}, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg, ImGuiCol_PopupBg});
  paint(draw::ink, {ImGuiCol_FrameBg});
  paint({0x3b4a5e}, {ImGuiCol_Button, ImGuiCol_Header, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive,
                     ImGuiCol_Separator, ImGuiCol_TitleBgActive});
  paint({0x52657f}, {ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive, ImGuiCol_HeaderHovered,
                     ImGuiCol_HeaderActive, ImGuiCol_Border, ImGuiCol_ScrollbarGrab});
  paint(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  paint({0, 0.5F}, {ImGuiCol_ModalWindowDimBg});
}

/// X11 and Windows give a window in true pixels, and leave it to the program to draw larger.
float scale_of_screen() {
  float dots = 96;
  SDL_GetDisplayDPI(0, nullptr, &dots, nullptr);
  return std::clamp(std::floor(dots / 48 + 0.25F) / 2, 1.0F, 3.0F);
}

}  // namespace

void run_in_background(std::function<void()> work) {
  std::thread([work = std::move(work)] {
    work();
    SDL_Event wake{.type = SDL_USEREVENT};
    SDL_PushEvent(&wake);
  }).detach();
}

Result<std::unique_ptr<Window>> Window::open(const WindowSettings& settings) {
  const auto failure = [] { return Error{std::string("cannot open a window: ") + SDL_GetError()}; };
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure();
  // With no display SDL falls back on a driver that shows nothing, and the program would seem to hang.
  if (SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr && SDL_GetCurrentVideoDriver() == std::string("offscreen"))
    return Error{"cannot open a window: there is no display. `reeve run --image FILE` draws without one"};
  const float scale = settings.scale > 0 ? settings.scale : scale_of_screen();
  SDL_Rect screen{0, 0, settings.width, settings.height};
  SDL_GetDisplayUsableBounds(0, &screen);
  const auto fitted = [&](int side, int most) {
    return std::min(static_cast<int>(static_cast<float>(side) * scale), most);
  };
  std::unique_ptr<Window> window(new Window);
  window->window_ = SDL_CreateWindow("Reeve", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                     fitted(settings.width, screen.w), fitted(settings.height, screen.h),
                                     SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window->window_ == nullptr) return failure();
  SDL_SetWindowMinimumSize(window->window_, fitted(960, screen.w), fitted(560, screen.h));
  window->renderer_ = SDL_CreateRenderer(window->window_, -1, SDL_RENDERER_PRESENTVSYNC);
  if (window->renderer_ == nullptr) return failure();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  const float size =
      settings.scale == 0 && window->density() > 1 ? window->density() : scale * window->density();
  load_fonts(size);
  set_theme(size);
  start_back_ends(window->window_, window->renderer_);
  return window;
}

Window::~Window() {
  if (renderer_ != nullptr) {
    stop_back_ends();
    ImGui::DestroyContext();
    SDL_DestroyRenderer(renderer_);
  }
  if (window_ != nullptr) SDL_DestroyWindow(window_);
}

float Window::density() const {
  int points = 1;
  int pixels = 1;
  SDL_GetWindowSize(window_, &points, nullptr);
  SDL_GetRendererOutputSize(renderer_, &pixels, nullptr);
  return static_cast<float>(std::max(pixels, 1)) / static_cast<float>(std::max(points, 1));
}

bool Window::take(const SDL_Event& event, Input& input) {
  const auto point_at = [&](int x, int y) {
    mouse_ = {static_cast<float>(x) * density(), static_cast<float>(y) * density()};
  };
  pass_to_back_ends(event);
  switch (event.type) {
    case SDL_QUIT: input.close = true; return true;
    case SDL_DROPFILE:
      input.dropped = event.drop.file;
      SDL_free(event.drop.file);
      return true;
    case SDL_MOUSEMOTION: point_at(event.motion.x, event.motion.y); return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      point_at(event.button.x, event.button.y);
      buttons_ &= ~SDL_BUTTON(event.button.button);
      buttons_ |= event.type == SDL_MOUSEBUTTONDOWN ? SDL_BUTTON(event.button.button) : 0;
      return true;
    case SDL_KEYDOWN: input.key = event.key.keysym.sym; [[fallthrough]];
    case SDL_KEYUP: modifiers_ = event.key.keysym.mod; return true;
    default: return false;
  }
}

Input Window::begin_frame() {
  frame_began_ = std::chrono::steady_clock::now();
  Input input;
  ++quiet_frames_;
  for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
    quiet_frames_ = 0;
    if (take(event, input)) break;
  }
  input.ctrl = (modifiers_ & (KMOD_CTRL | KMOD_GUI)) != 0;
  input.shift = (modifiers_ & KMOD_SHIFT) != 0;
  begin_back_ends_frame({.mouse = mouse_,
                         .left = (buttons_ & SDL_BUTTON_LMASK) != 0,
                         .right = (buttons_ & SDL_BUTTON_RMASK) != 0,
                         .middle = (buttons_ & SDL_BUTTON_MMASK) != 0,
                         .ctrl = input.ctrl,
                         .shift = input.shift});
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = gui(point_of(io.DisplaySize) * density());
  io.DisplayFramebufferScale = {1, 1};
  ImGui::NewFrame();
  return input;
}

void Window::present() {
  SDL_SetRenderDrawColor(renderer_, draw::ink.rgb >> 16, draw::ink.rgb >> 8 & 0xff, draw::ink.rgb & 0xff,
                         0xff);
  SDL_RenderClear(renderer_);
  render_gui(renderer_);
  SDL_RenderPresent(renderer_);
}

void Window::wait(bool moving) {
  // A dialog takes a few frames to find its size and give its field the keyboard.
  constexpr int settling = 3;
  const bool dimming = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) && quiet_frames_ < 12;
  if (!moving && !dimming && quiet_frames_ >= settling) SDL_WaitEvent(nullptr);
  if (SDL_HasEvents(SDL_KEYDOWN, SDL_KEYUP) || SDL_HasEvents(SDL_MOUSEBUTTONDOWN, SDL_MOUSEBUTTONUP)) return;
  std::this_thread::sleep_until(frame_began_ + std::chrono::milliseconds(15));
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

}  // namespace reeve::view
