// Dear ImGui on an SDL window: its context, font and style.
#pragma once

#include <SDL_events.h>
#include <SDL_video.h>

#include <deque>

namespace fogline {

class Gui {
 public:
  // The window's GL context must be current for every call.
  explicit Gui(SDL_Window* window);
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui();

  void handle(const SDL_Event& event);
  // `interactive` is false while the player is flying, when keys, mouse and gamepad are the craft's.
  // `typing` holds keys back until a text field is ready for them.
  void begin_frame(bool interactive, bool typing);
  static void end_frame();

 private:
  void fit_to_window();
  void pass_events(bool typing);

  SDL_Window* window_;
  float font_pixels_ = 0;
  std::deque<SDL_Event> events_;
};

}  // namespace fogline
