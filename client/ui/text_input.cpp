#include "client/ui/text_input.hpp"

namespace fogline {

TextInput::TextInput(OpensField opens_field) : opens_field_(std::move(opens_field)) {
  SDL_StopTextInput();
  SDL_AddEventWatch(watch, this);
}

TextInput::~TextInput() {
  SDL_DelEventWatch(watch, this);
}

void TextInput::follow(bool typing) {
  if (typing == (SDL_IsTextInputActive() == SDL_TRUE)) return;
  typing ? SDL_StartTextInput() : SDL_StopTextInput();
}

// SDL reads a whole frame's keys before the game sees the first, so by then the letters that followed the
// console's key would be lost. A watch hears of each key before the next is read. Starting also forgets a
// dead key, such as the German console key itself.
int TextInput::watch(void* self, SDL_Event* event) {
  const bool is_key = event->type == SDL_KEYDOWN || event->type == SDL_KEYUP;
  if (!is_key || !static_cast<TextInput*>(self)->opens_field_(event->key.keysym.scancode)) return 0;
  // Over SDL 3, a dead key's repeats are not reported, and only a fresh start forgets the last of them.
  if (event->type == SDL_KEYUP) {
    if (SDL_IsTextInputActive() == SDL_FALSE) return 0;
    SDL_StopTextInput();
  }
  SDL_StartTextInput();
  return 0;
}

}  // namespace fogline
