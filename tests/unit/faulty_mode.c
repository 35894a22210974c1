#include "fogline_game.h"

#ifdef OTHER_VERSION
static const FoglineExports exports = {.version = FOGLINE_GAME_VERSION + 1};
#elif defined(NO_START)
static const FoglineExports exports = {.version = FOGLINE_GAME_VERSION};
#endif

#ifndef NO_ENTRY
const FoglineExports* fogline_game(void) {
  return &exports;
}
#endif
