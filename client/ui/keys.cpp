#include "client/ui/keys.hpp"

#include <SDL_keyboard.h>

namespace fogline {
namespace {

std::string name_for(Action action, SDL_Scancode key) {
  return is_held(action) ? SDL_GetScancodeName(key) : SDL_GetKeyName(SDL_GetKeyFromScancode(key));
}

SDL_Scancode left_twin(SDL_Scancode key) {
  if (key == SDL_SCANCODE_RSHIFT) return SDL_SCANCODE_LSHIFT;
  return key == SDL_SCANCODE_RCTRL ? SDL_SCANCODE_LCTRL : key;
}

}  // namespace

Keys::Keys() {
  for (std::size_t i = 0; i < actions.size(); ++i) names[i] = actions[i].default_key;
}

bool Keys::is_key_name(const std::string& name) {
  return SDL_GetScancodeFromName(name.c_str()) != SDL_SCANCODE_UNKNOWN ||
         SDL_GetKeyFromName(name.c_str()) != SDLK_UNKNOWN;
}

SDL_Scancode Keys::key_of(Action action) const {
  const char* name = names[static_cast<std::size_t>(action)].c_str();
  const SDL_Scancode by_place = SDL_GetScancodeFromName(name);
  const SDL_Scancode by_label = SDL_GetScancodeFromKey(SDL_GetKeyFromName(name));
  // A layout without Latin letters has no key that says F, and uses the place where F would be.
  if (is_held(action)) return by_place != SDL_SCANCODE_UNKNOWN ? by_place : by_label;
  return by_label != SDL_SCANCODE_UNKNOWN ? by_label : by_place;
}

std::optional<Action> Keys::action_of(SDL_Scancode key) const {
  for (const SDL_Scancode candidate : {key, left_twin(key)}) {
    for (std::size_t i = 0; i < actions.size(); ++i) {
      if (key != SDL_SCANCODE_UNKNOWN && key_of(static_cast<Action>(i)) == candidate)
        return static_cast<Action>(i);
    }
  }
  return std::nullopt;
}

std::string Keys::label(Action action) const {
  std::string label = SDL_GetKeyName(SDL_GetKeyFromScancode(key_of(action)));
  if (label.starts_with("Left ")) label.erase(0, 5);
  if (label == "Escape") return "Esc";
  return label.empty() ? names[static_cast<std::size_t>(action)] : label;
}

void Keys::bind(Action action, SDL_Scancode key) {
  if (!is_key_name(name_for(action, key))) return;
  if (const auto other = action_of(key))
    names[static_cast<std::size_t>(*other)] = name_for(*other, key_of(action));
  names[static_cast<std::size_t>(action)] = name_for(action, key);
}

}  // namespace fogline
