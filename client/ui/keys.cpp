#include "client/ui/keys.hpp"

#include <SDL_keyboard.h>

#include <algorithm>
#include <utility>

namespace fogline {
namespace {

std::string name_for(Action action, SDL_Scancode key) {
  return is_placed(action) ? SDL_GetScancodeName(key) : SDL_GetKeyName(SDL_GetKeyFromScancode(key));
}

SDL_Scancode left_twin(SDL_Scancode key) {
  if (key == SDL_SCANCODE_RSHIFT) return SDL_SCANCODE_LSHIFT;
  return key == SDL_SCANCODE_RCTRL ? SDL_SCANCODE_LCTRL : key;
}

std::string label_of(SDL_Scancode key) {
  constexpr std::array arrows{"→", "←", "↓", "↑"};
  if (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP) return arrows[key - SDL_SCANCODE_RIGHT];
  std::string label = SDL_GetKeyName(SDL_GetKeyFromScancode(key));
  if (label.empty()) label = SDL_GetScancodeName(key);
  if (label.starts_with("Left ")) label.erase(0, 5);
  return label == "Escape" ? "Esc" : label;
}

}  // namespace

Keys::Keys() {
  for (std::size_t i = 0; i < actions.size(); ++i) names[i] = actions[i].default_key;
}

bool Keys::is_key_name(const std::string& name) {
  return SDL_GetScancodeFromName(name.c_str()) != SDL_SCANCODE_UNKNOWN ||
         SDL_GetKeyFromName(name.c_str()) != SDLK_UNKNOWN;
}

// A place and a label can be the same key: Workman's H is where D flies right. So the keys are given out in
// rounds. First each action asks for its own kind of key, the placed ones first. One that gets none asks for
// the other kind, which also serves a layout without Latin letters. Any that is still left takes a spare
// letter or digit. An action that yields waits for all the others, unless the player chose its key.
Keys::Places Keys::places() const {
  Places places{};
  const auto offer = [&](std::size_t action, SDL_Scancode key) {
    if (places[action] == SDL_SCANCODE_UNKNOWN && std::ranges::count(places, key) == 0) places[action] = key;
  };
  for (const auto& [waiting, own_kind] :
       {std::pair{false, true}, {false, false}, {true, true}, {true, false}}) {
    for (std::size_t i = 0; i < places.size(); ++i) {
      const bool waits = actions[i].yields && names[i] == actions[i].default_key;
      if (places[i] != SDL_SCANCODE_UNKNOWN || waits != waiting) continue;
      const bool by_place = is_placed(static_cast<Action>(i)) == own_kind;
      const SDL_Keycode label = SDL_GetKeyFromName(names[i].c_str());
      if (by_place) offer(i, SDL_GetScancodeFromName(names[i].c_str()));
      if (!by_place && label != SDLK_UNKNOWN) offer(i, SDL_GetScancodeFromKey(label));
    }
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (int spare = SDL_SCANCODE_A; spare <= SDL_SCANCODE_0; ++spare)
      offer(i, static_cast<SDL_Scancode>(spare));
  }
  return places;
}

std::optional<Action> Keys::action_of(SDL_Scancode key) const {
  const Places keys = places();
  for (const SDL_Scancode candidate : {key, left_twin(key)}) {
    const auto* found = std::ranges::find(keys, candidate);
    if (found != keys.end()) return static_cast<Action>(found - keys.begin());
  }
  return std::nullopt;
}

Keys::Labels Keys::labels(bool gamepad) const {
  Labels labels;
  std::ranges::transform(places(), labels.texts.begin(), label_of);
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (gamepad && !actions[i].button.empty()) labels.texts[i] = actions[i].button;
  }
  return labels;
}

void Keys::bind(Action action, SDL_Scancode key) {
  if (!is_key_name(name_for(action, key))) return;
  const auto index = static_cast<std::size_t>(action);
  if (const auto other = action_of(key))
    names[static_cast<std::size_t>(*other)] = name_for(*other, places()[index]);
  names[index] = name_for(action, key);
}

}  // namespace fogline
