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
  scores,
  lamp,
  flare,
  view,
  fog_thinner,
  fog_thicker,
  fog_toggle,
  fog_panel,
  net_map,
  chat,
  console,
  help,
  screenshot,
  fullscreen,
  menu,
};

// These are held, and bound to a place on the keyboard. The rest are pressed, and bound to what the key says.
constexpr bool is_held(Action action) {
  return action <= Action::scores;
}

struct ActionInfo {
  std::string_view name;  // the setting is key_NAME
  std::string_view default_key;
  std::string_view help;
};

inline constexpr std::array<ActionInfo, static_cast<std::size_t>(Action::menu) + 1> actions{{
    {"forward", "W", "Fly forward"},
    {"back", "S", "Fly back"},
    {"left", "A", "Slide left"},
    {"right", "D", "Slide right"},
    {"up", "Space", "Climb"},
    {"down", "Left Shift", "Sink"},
    {"look_up", "Up", "Look up"},
    {"look_down", "Down", "Look down"},
    {"turn_left", "Left", "Turn left"},
    {"turn_right", "Right", "Turn right"},
    {"fire", "Left Ctrl", "Fire"},
    {"scores", "Tab", "Scores"},
    {"lamp", "L", "Lamp"},
    {"flare", "X", "Flare"},
    {"view", "V", "Change the view"},
    {"fog_thinner", "G", "Thinner fog"},
    {"fog_thicker", "H", "Thicker fog"},
    {"fog_toggle", "F", "Fog off or on"},
    {"fog_panel", "P", "Fog panel"},
    {"net_map", "M", "Net map"},
    {"chat", "T", "Chat"},
    {"console", "`", "Console"},
    {"help", "F1", "Help"},
    {"screenshot", "F12", "Screenshot"},
    {"fullscreen", "F11", "Full screen"},
    {"menu", "Escape", "Menu"},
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
  Labels labels() const;
  // If another action has the key, the two swap, so that nothing is left without one.
  void bind(Action action, SDL_Scancode key);

  std::array<std::string, actions.size()> names;

 private:
  using Places = std::array<SDL_Scancode, actions.size()>;

  // The layout can change at any time, so they are worked out afresh.
  Places places() const;
};

}  // namespace fogline
