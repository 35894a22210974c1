/* A mode for version 1, in which any hit or crash ends the round. */
#include "fogline_game.h"

static const FoglineImports* api;

static void* create(const FoglineImports* imports) {
  api = imports;
  return (void*)&api;
}

static void joined(void* game, int32_t pilot) {
  (void)game;
  api->set_standing(api->server, pilot, (FoglineStanding){.health = FOGLINE_FULL_HEALTH, .armed = true});
}

static void hit(void* game, int32_t shooter, int32_t victim) {
  (void)game, (void)shooter, (void)victim;
  api->begin_round(api->server);
}

static void crashed(void* game, int32_t pilot, float speed) {
  (void)game, (void)pilot, (void)speed;
  api->begin_round(api->server);
}

const FoglineExports* fogline_game(void) {
  static const FoglineExports exports = {
      .version = 1, .create = create, .joined = joined, .hit = hit, .crashed = crashed};
  return &exports;
}
