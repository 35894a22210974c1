// SDL's text input, which runs only while a field has the keyboard. Otherwise an input method would take the
// keys that fly, and a dead key would wait to spoil the next letter that is typed.
#pragma once

#include <SDL_events.h>

#include <functional>

namespace fogline {

class TextInput {
 public:
  using OpensField = std::function<bool(SDL_Scancode key)>;

  explicit TextInput(OpensField opens_field);
  TextInput(const TextInput&) = delete;  // SDL points at it
  TextInput& operator=(const TextInput&) = delete;
  ~TextInput();

  // Once a frame, after its events.
  static void follow(bool typing);

 private:
  static int watch(void* self, SDL_Event* event);

  OpensField opens_field_;
};

}  // namespace fogline
