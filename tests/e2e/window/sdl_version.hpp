// Newer systems have sdl2-compat in place of SDL 2. It runs on SDL 3, and its patch numbers start at 50.
#pragma once

#include <SDL_version.h>

namespace fogline {

inline bool runs_on_sdl3() {
  SDL_version version{};
  SDL_GetVersion(&version);
  return version.patch >= 50;
}

}  // namespace fogline
