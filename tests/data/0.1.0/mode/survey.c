/* A mode that uses every import and export of version 1, and announces what it learns. */
#include <stdio.h>
#include <stdlib.h>

#include "fogline_game.h"

typedef struct {
  const FoglineImports* api;
  float seconds;
} Survey;

static void* create(const FoglineImports* api) {
  Survey* survey = calloc(1, sizeof(Survey));
  if (survey) survey->api = api;
  return survey;
}

static void restart(void* game) {
  const FoglineImports* api = ((Survey*)game)->api;
  api->begin_round(api->server);
  api->set_fog(api->server, FOGLINE_EVERYONE, "linear 0 1000");
  api->set_headline(api->server, "Survey");
  api->set_clock(api->server, 90);
}

static void joined(void* game, int32_t pilot) {
  const FoglineImports* api = ((Survey*)game)->api;
  const FoglineVec place = {0, 2000, -250 * (float)pilot};
  api->spawn(api->server, pilot, &place, 0);
  api->set_standing(api->server, pilot, (FoglineStanding){1 + pilot % 2, 80, 7, 3, true});
}

static void report(const FoglineImports* api) {
  FoglineServer* server = api->server;
  FoglinePilot pilot;
  FoglineContact contact;
  if (!api->get_pilot(server, 0, &pilot) || api->contacts(server, 0, &contact, 1) != 1) return;
  const FoglineRules rules = api->rules(server);
  const FoglineVec home = api->home(server);
  const uint32_t first = api->random(server);
  char text[200];
  snprintf(text, sizeof text,
           "%s at %.0f has %d; %d of team %d at %.0f; fog %.0f %.2f %.2f; rules %d %d %.0f; %d %d",
           pilot.name, pilot.position.y, pilot.standing.health, contact.pilot, contact.team,
           contact.position.z, api->range_of_view(server, 0), api->can_see(server, 0, 1),
           api->fog_between(server, 0, pilot.position, contact.position), rules.teams, rules.score_limit,
           rules.time_limit_minutes, api->surface(server, home.x, home.z) > 0, first != api->random(server));
  api->announce(server, FOGLINE_EVERYONE, FOGLINE_MESSAGE, text);
}

/* It reports after half a second. Then bot 1 dives at the ground. */
static void tick(void* game, float seconds) {
  Survey* survey = game;
  const bool was_early = survey->seconds < 0.5f;
  survey->seconds += seconds;
  if (!was_early || survey->seconds < 0.5f) return;
  report(survey->api);
  survey->api->steer(survey->api->server, 1, (FoglineControls){.up = -1});
}

static void tell(void* game, const char* what, int32_t pilot) {
  const FoglineImports* api = ((Survey*)game)->api;
  char text[40];
  snprintf(text, sizeof text, "%s %d", what, pilot);
  api->announce(api->server, FOGLINE_EVERYONE, FOGLINE_KILL_FEED, text);
}

static void left(void* game, int32_t pilot) {
  tell(game, "left", pilot);
}

static void hit(void* game, int32_t shooter, int32_t victim) {
  tell(game, shooter == 0 ? "0 hit" : "another hit", victim);
}

static void crashed(void* game, int32_t pilot, float speed) {
  tell(game, speed > 0 ? "crashed" : "landed", pilot);
}

const FoglineExports* fogline_game(void) {
  static const FoglineExports exports = {
      FOGLINE_GAME_VERSION, {true, 9, 4}, create, free, restart, tick, joined, left, hit, crashed};
  return &exports;
}
