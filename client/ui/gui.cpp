#include "client/ui/gui.hpp"

#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <algorithm>
#include <array>
#include <cmath>
#include <filesystem>
#include <utility>

#include "client/ui/canvas.hpp"

namespace fogline {
namespace {

// Latin, Greek, Cyrillic, and common punctuation.
constexpr std::array<ImWchar, 9> glyphs{0x20, 0x24F, 0x370, 0x52F, 0x1E00, 0x1EFF, 0x2010, 0x2027, 0};
constexpr std::array<ImWchar, 5> large_glyphs{0x20, 0x17F, 0x370, 0x45F, 0};

void set_style(float scale) {
  ImGuiStyle style;
  ImGui::StyleColorsDark(&style);
  style.WindowRounding = 8;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
  style.WindowBorderSize = 0;
  style.WindowPadding = {14, 12};
  style.FramePadding = {9, 5};
  style.ItemSpacing = {8, 7};
  style.Colors[ImGuiCol_WindowBg] = {0.05f, 0.07f, 0.1f, 0.93f};
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
}

SDL_Scancode key_for_button(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
      return SDL_SCANCODE_UP;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
      return SDL_SCANCODE_DOWN;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
      return SDL_SCANCODE_LEFT;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
      return SDL_SCANCODE_RIGHT;
    case SDL_CONTROLLER_BUTTON_A:
      return SDL_SCANCODE_SPACE;
    case SDL_CONTROLLER_BUTTON_B:
      return SDL_SCANCODE_ESCAPE;
    default:
      return SDL_SCANCODE_UNKNOWN;
  }
}

}  // namespace

Gui::Gui(SDL_Window* window) : window_(window) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window, SDL_GL_GetCurrentContext());
  ImGui_ImplOpenGL3_Init("#version 330 core");
  ImGui_ImplOpenGL3_CreateDeviceObjects();
}

Gui::~Gui() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

// ImGui's back end listens to the first gamepad alone, so every pad's buttons are given to it as keys.
void Gui::handle(const SDL_Event& event) {
  const bool down = event.type == SDL_CONTROLLERBUTTONDOWN;
  if (!down && event.type != SDL_CONTROLLERBUTTONUP) {
    events_.push_back(event);
  } else if (const SDL_Scancode key = key_for_button(event.cbutton.button); key != SDL_SCANCODE_UNKNOWN) {
    events_.push_back({.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP,
                               .windowID = SDL_GetWindowID(window_),
                               .keysym = {.scancode = key, .sym = SDL_GetKeyFromScancode(key)}}});
  }
}

// ImGui 1.86 samples keys once a frame, and would miss a tap that is shorter than one. So a frame takes
// events only up to the first press or release of a key that does not type.
void Gui::pass_events(bool typing) {
  if (typing && !ImGui::GetIO().WantTextInput) return;
  while (!events_.empty()) {
    const SDL_Event event = events_.front();
    events_.pop_front();
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) continue;
    const SDL_Keysym key = event.key.keysym;
    const bool types = ImGui::GetIO().WantTextInput && (key.mod & KMOD_CTRL) == 0 && key.sym >= ' ' &&
                       key.sym != SDLK_DELETE &&
                       ((key.sym & SDLK_SCANCODE_MASK) == 0 || key.sym == SDLK_LSHIFT);
    if (!types) return;
  }
}

// Text grows with the window, and is drawn at the screen's own resolution so that it stays sharp.
void Gui::fit_to_window() {
  glm::ivec2 points;
  glm::ivec2 pixels;
  SDL_GetWindowSize(window_, &points.x, &points.y);
  SDL_GL_GetDrawableSize(window_, &pixels.x, &pixels.y);
  const float font_pixels =
      std::clamp(std::round(static_cast<float>(std::min(pixels.y, pixels.x * 9 / 16)) / 48), 10.0f, 48.0f);
  ImGuiIO& io = ImGui::GetIO();
  io.FontGlobalScale = static_cast<float>(std::max(points.y, 1)) / static_cast<float>(std::max(pixels.y, 1));
  if (std::exchange(font_pixels_, font_pixels) == font_pixels) return;

  io.Fonts->Clear();
  if (std::filesystem::exists(FOGLINE_FONT)) {
    ImFontConfig config;
    config.OversampleH = 1;
    config.PixelSnapH = true;
    io.Fonts->AddFontFromFileTTF(FOGLINE_FONT, font_pixels, &config, glyphs.data());
    io.Fonts->AddFontFromFileTTF(FOGLINE_FONT, font_pixels * large_text, &config, large_glyphs.data());
  }
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
  set_style(font_pixels * io.FontGlobalScale / 15);
}

void Gui::begin_frame(bool interactive, bool typing) {
  fit_to_window();
  pass_events(typing);
  ImGui::GetIO().ConfigFlags = interactive ? ImGuiConfigFlags_NavEnableKeyboard
                                           : ImGuiConfigFlags_NoMouse | ImGuiConfigFlags_NoMouseCursorChange;
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back end asks for the desktop's pointer, which X11 does not update when it jumps, as under remote
  // desktops.
  glm::ivec2 pointer;
  SDL_GetMouseState(&pointer.x, &pointer.y);
  ImGui::GetIO().MousePos = {static_cast<float>(pointer.x), static_cast<float>(pointer.y)};
  ImGui::NewFrame();
}

void Gui::end_frame() {
  ImGui::Render();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace fogline
