#include "client/app/devices.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

constexpr double shortest_hold_s = 0.04;  // a tap can come and go within a frame, and must still last a tick
constexpr float degrees_per_count = 0.08f;
constexpr float dead_zone = 0.15f;
constexpr float trigger_pull = 0.05f;

std::optional<Action> action_of_button(int button) {
  switch (button) {
    case SDL_CONTROLLER_BUTTON_A:
      return Action::fire;
    case SDL_CONTROLLER_BUTTON_B:
      return Action::lamp;
    case SDL_CONTROLLER_BUTTON_X:
      return Action::flare;
    case SDL_CONTROLLER_BUTTON_Y:
      return Action::view;
    case SDL_CONTROLLER_BUTTON_RIGHTSHOULDER:
      return Action::up;
    case SDL_CONTROLLER_BUTTON_LEFTSHOULDER:
      return Action::down;
    case SDL_CONTROLLER_BUTTON_DPAD_UP:
      return Action::ping;
    case SDL_CONTROLLER_BUTTON_DPAD_DOWN:
      return Action::smoke;
    case SDL_CONTROLLER_BUTTON_DPAD_RIGHT:
    case SDL_CONTROLLER_BUTTON_RIGHTSTICK:
      return Action::missile;
    case SDL_CONTROLLER_BUTTON_DPAD_LEFT:
      return Action::help;
    case SDL_CONTROLLER_BUTTON_BACK:
      return Action::scores;
    case SDL_CONTROLLER_BUTTON_START:
      return Action::menu;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Action> Devices::set(std::optional<Action> action, bool down, bool flying, double now_s) {
  if (!action || !is_held(*action)) return down ? action : std::nullopt;
  Hold& hold = holds_[static_cast<std::size_t>(*action)];
  hold.down = down && flying;
  if (hold.down) hold.since_s = now_s;
  return hold.down ? action : std::nullopt;
}

std::optional<Action> Devices::handle(const SDL_Event& event, bool flying, double now_s) {
  switch (event.type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
      if (event.key.repeat != 0) break;
      return set(preferences_.keys.action_of(event.key.keysym.scancode), event.type == SDL_KEYDOWN, flying,
                 now_s);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
      if (!flying && event.cbutton.button != SDL_CONTROLLER_BUTTON_START) break;
      return set(action_of_button(event.cbutton.button), event.type == SDL_CONTROLLERBUTTONDOWN, flying,
                 now_s);
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
      open_pads();
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) release();
      break;
    default:
      if (flying) return handle_mouse(event, now_s);
  }
  return std::nullopt;
}

// An event's index may be out of date by the time that it is read, so the list is made afresh. SDL counts how
// often a pad is open, and those that stay are never closed in between.
void Devices::open_pads() {
  const auto earlier = std::move(pads_);
  pads_.clear();
  for (int index = 0; index < SDL_NumJoysticks(); ++index) {
    if (SDL_GameController* pad = SDL_GameControllerOpen(index))
      pads_.emplace_back(pad, SDL_GameControllerClose);
  }
}

std::optional<Action> Devices::handle_mouse(const SDL_Event& event, double now_s) {
  if (!has_mouse_) {
    has_mouse_ = event.type == SDL_MOUSEBUTTONDOWN && SDL_SetRelativeMouseMode(SDL_TRUE) == 0;
  } else if (event.type == SDL_MOUSEMOTION) {
    const glm::vec2 counts(event.motion.xrel,
                           preferences_.invert != 0 ? -event.motion.yrel : event.motion.yrel);
    mouse_turn_deg_ -= counts * degrees_per_count * preferences_.mouse;
  } else if ((event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP) &&
             event.button.button == SDL_BUTTON_LEFT) {
    return set(Action::fire, event.type == SDL_MOUSEBUTTONDOWN, true, now_s);
  } else if (event.type == SDL_MOUSEBUTTONDOWN && event.button.button == SDL_BUTTON_RIGHT) {
    return Action::missile;
  }
  return std::nullopt;
}

void Devices::release() {
  holds_ = {};
  if (std::exchange(has_mouse_, false)) SDL_SetRelativeMouseMode(SDL_FALSE);
}

bool Devices::holds(Action action, double now_s) const {
  const Hold& hold = holds_[static_cast<std::size_t>(action)];
  return hold.down || now_s - hold.since_s < shortest_hold_s;
}

float Devices::axis(Action positive, Action negative, double now_s) const {
  return static_cast<float>(holds(positive, now_s)) - static_cast<float>(holds(negative, now_s));
}

float Devices::turn_axis(Action positive, Action negative, double now_s) const {
  const float direction = axis(positive, negative, now_s);
  const auto held_s = static_cast<float>(
      now_s - holds_[static_cast<std::size_t>(direction > 0 ? positive : negative)].since_s);
  return direction * key_turn_share(held_s);
}

float Devices::pad_axis(SDL_GameControllerAxis which) const {
  float amount = 0;  // of the pad that is pushed furthest
  for (const auto& pad : pads_) {
    const float pushed =
        static_cast<float>(SDL_GameControllerGetAxis(pad.get(), which)) / SDL_JOYSTICK_AXIS_MAX;
    if (std::abs(pushed) > std::abs(amount)) amount = pushed;
  }
  const float beyond = std::max(std::abs(amount) - dead_zone, 0.0f) / (1 - dead_zone);
  return std::copysign(beyond * beyond, amount);
}

Stick Devices::stick(double now_s) const {
  const float pitch =
      turn_axis(Action::look_up, Action::look_down, now_s) - pad_axis(SDL_CONTROLLER_AXIS_RIGHTY);
  return {
      .forward = axis(Action::forward, Action::back, now_s) - pad_axis(SDL_CONTROLLER_AXIS_LEFTY),
      .right = axis(Action::right, Action::left, now_s) + pad_axis(SDL_CONTROLLER_AXIS_LEFTX),
      .up = axis(Action::up, Action::down, now_s),
      .yaw = turn_axis(Action::turn_left, Action::turn_right, now_s) - pad_axis(SDL_CONTROLLER_AXIS_RIGHTX),
      .pitch = preferences_.invert != 0 ? -pitch : pitch,
      .fire = holds(Action::fire, now_s) || pad_axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > trigger_pull,
      .boost = holds(Action::boost, now_s) || pad_axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > trigger_pull};
}

}  // namespace fogline
