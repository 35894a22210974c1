#include "client/app/window.hpp"

#include <SDL.h>

#include <algorithm>
#include <cstdlib>
#include <string_view>

namespace fogline {
namespace {

constexpr int usual_refresh_rate = 60;

bool has_driver(std::string_view name) {
  for (int i = 0; i < SDL_GetNumVideoDrivers(); ++i) {
    if (SDL_GetVideoDriver(i) == name) return true;
  }
  return false;
}

Result<> start_video(bool offscreen) {
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  // Windows has no such driver, and draws in a hidden window.
  if (offscreen && has_driver("offscreen"))
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  // Left to try Wayland where there is none, SDL prints an error of its own.
  if (!offscreen && has_driver("x11") && std::getenv("WAYLAND_DISPLAY") == nullptr)
    SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11");
  const bool started = SDL_Init(SDL_INIT_VIDEO) == 0;
  if (offscreen) return started ? Result<>() : fail("cannot draw off screen: {}", SDL_GetError());
  // With no display SDL falls back to these unasked, which would leave an invisible game.
  const std::string_view driver = started ? SDL_GetCurrentVideoDriver() : "dummy";
  if (driver == "offscreen" || driver == "dummy")
    return fail("there is no display to open a window on; --offscreen runs without one");
  SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
  return {};
}

}  // namespace

Result<Window> Window::open(const WindowOptions& options) {
  Window window;
  window.sdl_ = std::shared_ptr<void>(nullptr, [](void*) { SDL_Quit(); });
  if (const auto started = start_video(options.offscreen); !started) return failure(started);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE})
    SDL_GL_SetAttribute(channel, 8);
  Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
  if (options.fullscreen && !options.offscreen) flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
  if (options.offscreen) flags |= SDL_WINDOW_HIDDEN;
  window.window_.reset(SDL_CreateWindow("Fogline", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        options.size.x, options.size.y, flags));
  if (!window.window_) return fail("cannot open a window: {}", SDL_GetError());
  window.context_.reset(SDL_GL_CreateContext(window.handle()));
  if (!window.context_) return fail("Fogline needs OpenGL 3.3: {}", SDL_GetError());
  SDL_GL_SetSwapInterval(1);  // which may be refused, so the frame rate has a limiter too
  return window;
}

glm::ivec2 Window::pixels() const {
  glm::ivec2 size;
  SDL_GL_GetDrawableSize(handle(), &size.x, &size.y);
  return size;
}

void Window::pointer_to_pixels(SDL_Event& event) const {
  const auto scale = [&](Sint32& x, Sint32& y) {
    glm::ivec2 points;
    SDL_GetWindowSize(handle(), &points.x, &points.y);
    x = x * pixels().x / std::max(points.x, 1);
    y = y * pixels().y / std::max(points.y, 1);
  };
  if (event.type == SDL_MOUSEMOTION) scale(event.motion.x, event.motion.y);
  if (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP)
    scale(event.button.x, event.button.y);
}

int Window::refresh_rate() const {
  SDL_DisplayMode mode{};
  SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
  return mode.refresh_rate > 0 ? mode.refresh_rate : usual_refresh_rate;
}

void Window::toggle_fullscreen() const {
  const bool full = (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0;
  SDL_SetWindowFullscreen(handle(), full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

}  // namespace fogline
