// What the keys do, and which key does it.
#pragma once

#include <SDL_scancode.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace fogline {

enum class Action : std::uint8_t {
  forward,
  back,
  left,
  right,
  up,
  down,
  look_up,
  look_down,
  turn_left,
  turn_right,
  fire,
  boost,
  scores,
  ping,
  smoke,
  missile,
  lamp,
  flare,
  view,
  fog_thinner,
  fog_thicker,
  fog_toggle,
  fog_panel,
  net_map,
  figures,
  chat,
  team_chat,
  console,
  help,
  screenshot,
  fullscreen,
  menu,
};

// These are held, and the rest are pressed.
constexpr bool is_held(Action action) {
  return action <= Action::scores;
}

// These are bound to a place on the keyboard, around the hand that flies. The rest go by what the key says.
constexpr bool is_placed(Action action) {
  return action <= Action::missile;
}

// In the order of `Tool`.
inline constexpr std::array tool_actions{Action::fire,  Action::boost,   Action::ping, Action::smoke,
                                         Action::flare, Action::missile, Action::lamp};

struct ActionInfo {
  std::string_view name;  // the setting is key_NAME
  std::string_view default_key;
  std::string_view help;
  std::string_view button{};  // on a gamepad
  // It is newer than the settings file, in which a player may have given its key to something else.
  bool yields = false;
};

inline constexpr std::array<ActionInfo, static_cast<std::size_t>(Action::menu) + 1> actions{{
    {"forward", "W", "Fly forward", "LS"},
    {"back", "S", "Fly back", "LS"},
    {"left", "A", "Slide left", "LS"},
    {"right", "D", "Slide right", "LS"},
    {"up", "Space", "Climb", "RB"},
    {"down", "Left Shift", "Sink", "LB"},
    {"look_up", "Up", "Look up", "RS"},
    {"look_down", "Down", "Look down", "RS"},
    {"turn_left", "Left", "Turn left", "RS"},
    {"turn_right", "Right", "Turn right", "RS"},
    {"fire", "Left Ctrl", "Fire", "RT"},
    {"boost", "E", "Boost", "LT", true},
    {"scores", "Tab", "Scores", "Back"},
    {"ping", "Q", "Ping", "Pad ↑", true},
    {"smoke", "C", "Smoke", "Pad ↓", true},
    {"missile", "R", "Missile", "Pad →", true},
    {"lamp", "L", "Lamp", "B"},
    {"flare", "X", "Flare", "X"},
    {"view", "V", "Change the view", "Y"},
    {"fog_thinner", "G", "Thinner fog"},
    {"fog_thicker", "H", "Thicker fog"},
    {"fog_toggle", "F", "Fog off or on"},
    {"fog_panel", "P", "Fog panel"},
    {"net_map", "M", "Net map"},
    {"figures", "F3", "Network figures", "", true},
    {"chat", "T", "Chat"},
    {"team_chat", "Y", "Team chat", "", true},
    {"console", "`", "Console"},
    {"help", "F1", "Help", "Pad ←"},
    {"screenshot", "F12", "Screenshot"},
    {"fullscreen", "F11", "Full screen"},
    {"menu", "Escape", "Menu", "Start"},
}};

// Every action always has a key of its own, whatever the layout and the settings.
class Keys {
 public:
  // As printed on the player's own keyboard.
  struct Labels {
    std::array<std::string, actions.size()> texts;

    const std::string& operator[](Action action) const { return texts[static_cast<std::size_t>(action)]; }
  };

  Keys();

  static bool is_key_name(const std::string& name);

  std::optional<Action> action_of(SDL_Scancode key) const;
  // With `gamepad`, an action that has a button is labelled with that.
  Labels labels(bool gamepad = false) const;
  // If another action has the key, the two swap, so that nothing is left without one.
  void bind(Action action, SDL_Scancode key);

  std::array<std::string, actions.size()> names;

 private:
  using Places = std::array<SDL_Scancode, actions.size()>;

  // The layout can change at any time, so they are worked out afresh.
  Places places() const;
};

}  // namespace fogline
