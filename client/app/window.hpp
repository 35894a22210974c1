// SDL, the window and its OpenGL 3.3 context.
#pragma once

#include <SDL_events.h>
#include <SDL_video.h>

#include <glm/vec2.hpp>
#include <memory>

#include "common/base/result.hpp"

namespace fogline {

struct WindowOptions {
  glm::ivec2 size{1280, 720};
  bool fullscreen = false;
  bool offscreen = false;
};

class Window {
 public:
  static Result<Window> open(const WindowOptions& options);

  SDL_Window* handle() const { return window_.get(); }
  glm::ivec2 pixels() const;
  // SDL gives the pointer in points, of which a dense display has fewer than pixels.
  void pointer_to_pixels(SDL_Event& event) const;
  int refresh_rate() const;
  void toggle_fullscreen() const;
  void present() const { SDL_GL_SwapWindow(handle()); }

 private:
  Window() = default;

  std::shared_ptr<void> sdl_;
  std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
  std::unique_ptr<void, decltype(&SDL_GL_DeleteContext)> context_{nullptr, SDL_GL_DeleteContext};
};

}  // namespace fogline
