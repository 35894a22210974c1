// Keyboard, mouse and gamepads, as a stick and as presses. Every gamepad that is plugged in works.
#pragma once

#include <SDL_events.h>
#include <SDL_gamecontroller.h>

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "client/core/game_client.hpp"
#include "client/ui/preferences.hpp"

namespace fogline {

class Devices {
 public:
  explicit Devices(const Preferences& preferences) : preferences_(preferences) {}

  // Returns the action of a press, once however long it is held. Unless `flying`, nothing is steered.
  std::optional<Action> handle(const SDL_Event& event, bool flying, double now_s);
  // Lets go of everything, and frees the mouse.
  void release();

  Stick stick(double now_s) const;
  glm::vec2 take_mouse_turn_deg() { return std::exchange(mouse_turn_deg_, {}); }
  bool holds(Action action, double now_s) const;
  bool has_mouse() const { return has_mouse_; }

 private:
  struct Hold {
    bool down = false;
    double since_s = -1;
  };

  std::optional<Action> set(std::optional<Action> action, bool down, bool flying, double now_s);
  void open_pads();
  std::optional<Action> handle_mouse(const SDL_Event& event, double now_s);
  float axis(Action positive, Action negative, double now_s) const;
  float turn_axis(Action positive, Action negative, double now_s) const;
  float pad_axis(SDL_GameControllerAxis which) const;

  const Preferences& preferences_;
  std::array<Hold, actions.size()> holds_{};
  bool has_mouse_ = false;
  glm::vec2 mouse_turn_deg_{};
  std::vector<std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)>> pads_;
};

}  // namespace fogline
