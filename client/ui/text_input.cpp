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
  if (event->type == SDL_KEYDOWN && static_cast<TextInput*>(self)->opens_field_(event->key.keysym.scancode))
    SDL_StartTextInput();
  return 0;
}

}  // namespace fogline
