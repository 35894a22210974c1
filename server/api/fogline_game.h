/* All that passes between a Fogline server and a game mode. A mode is a shared library that defines
 * fogline_game(). Units are metres, seconds and degrees; Y is up, yaw 0 faces -Z and grows to the left.
 * Every call, in both directions, happens on the server's thread, and no import calls back into the mode. */
#ifndef FOGLINE_GAME_H
#define FOGLINE_GAME_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The tables below only grow, and this counts their growth. A server loads modes built for its own version or
 * an earlier one. */
#define FOGLINE_GAME_VERSION 2

#define FOGLINE_EVERYONE (-1)
#define FOGLINE_FULL_HEALTH 100
#define FOGLINE_MAX_SPEED 120.0f
#define FOGLINE_MAX_TURN 90.0f
#define FOGLINE_SHOT_SPEED 600.0f
#define FOGLINE_WORLD_EDGE 8192.0f

typedef struct FoglineServer FoglineServer;

typedef struct {
  float x, y, z;
} FoglineVec;

/* What a mode may change about a pilot. Health 0 destroys the craft, and only `spawn` brings it back. */
typedef struct {
  int32_t team; /* 0 for none, 1 or 2 */
  int32_t health;
  int32_t score;
  int32_t deaths;
  bool armed;
} FoglineStanding;

typedef struct {
  const char* name; /* valid while the pilot is in the match */
  bool is_bot;
  FoglineStanding standing;
  FoglineVec position;
  FoglineVec velocity;
  float yaw, pitch;
} FoglinePilot;

/* Another pilot's craft, as far as an observer can see it. */
typedef struct {
  int32_t pilot;
  int32_t team;
  FoglineVec position;
  FoglineVec velocity;
  float factor; /* as from `can_see`, and never 0 */
} FoglineContact;

/* The same controls that a person has. Each axis runs from -1 to 1. */
typedef struct {
  float forward, right, up, yaw, pitch;
  bool fire;
} FoglineControls;

/* The admin's `teams`, `score_limit` and `time_limit`, or else the mode's own. 0 turns each off. */
typedef struct {
  bool teams;
  int32_t score_limit;
  float time_limit_minutes;
} FoglineRules;

typedef enum { FOGLINE_MESSAGE, FOGLINE_KILL_FEED, FOGLINE_BANNER } FoglineTopic;

/* A call about a pilot who is not in the match does nothing and returns 0. */
typedef struct {
  FoglineServer* server;

  /* Under that pilot's fog, or the common one for FOGLINE_EVERYONE. INFINITY when it is unlimited. */
  float (*range_of_view)(FoglineServer*, int32_t pilot);
  /* The observer's fog factor for the target's craft, with no margin: 1 is clear and 0 is unseen. */
  float (*can_see)(FoglineServer*, int32_t observer, int32_t target);
  /* The nearest craft that the observer can see and that no hill hides. Returns how many it wrote. */
  int32_t (*contacts)(FoglineServer*, int32_t observer, FoglineContact* contacts, int32_t capacity);
  /* The factor between any two points under that pilot's fog. */
  float (*fog_between)(FoglineServer*, int32_t pilot, FoglineVec from, FoglineVec to);
  /* `change` is a console fog command without the word `fog`, or "reset" for one pilot. Returns NULL, or why
   * it was refused. Once an admin changes the fog by hand, it is refused until the next `begin_round`. */
  const char* (*set_fog)(FoglineServer*, int32_t pilot, const char* change);

  float (*surface)(FoglineServer*, float x, float z); /* the height of the ground or the sea */
  FoglineVec (*home)(FoglineServer*);                 /* open land, around which pilots first appear */
  FoglineRules (*rules)(FoglineServer*);
  uint32_t (*random)(FoglineServer*); /* from a seed that no client knows */

  bool (*get_pilot)(FoglineServer*, int32_t pilot, FoglinePilot* out);
  void (*set_standing)(FoglineServer*, int32_t pilot, FoglineStanding standing);
  /* At rest, with full health and no lamp or shield. A NULL position is the server's own spawn point. */
  void (*spawn)(FoglineServer*, int32_t pilot, const FoglineVec* position, float yaw);
  void (*steer)(FoglineServer*, int32_t bot, FoglineControls controls); /* has no effect on a person */

  /* Text is public: never put a position in it. */
  void (*announce)(FoglineServer*, int32_t pilot, FoglineTopic topic, const char* text);
  void (*set_headline)(FoglineServer*, const char* text);
  void (*set_clock)(FoglineServer*, float seconds_left); /* 0 for none */
  void (*begin_round)(FoglineServer*);

  /* Since version 2. For this long, or until the pilot fires, the craft wears a shield that others can see,
   * and `hit` and `crashed` are not called for it. 0 takes it down. */
  void (*set_shield)(FoglineServer*, int32_t pilot, float seconds);
  float (*shield_left)(FoglineServer*, int32_t pilot); /* in seconds */
} FoglineImports;

/* Any function but `create` may be NULL. */
typedef struct {
  uint32_t version; /* FOGLINE_GAME_VERSION; stays the first field in every version */
  FoglineRules rules;

  /* Returns the mode's state, or NULL to refuse. The last mode is still running, so call no import yet. The
   * table stays valid until `destroy`. */
  void* (*create)(const FoglineImports* imports);
  void (*destroy)(void* game);
  /* When the mode starts, before `joined` is called for everyone; on `restart`; and after a change of map. */
  void (*restart)(void* game);
  void (*tick)(void* game, float seconds);
  void (*joined)(void* game, int32_t pilot);
  void (*left)(void* game, int32_t pilot);
  void (*hit)(void* game, int32_t shooter, int32_t victim);
  void (*crashed)(void* game, int32_t pilot, float speed); /* the speed into the surface */
} FoglineExports;

__attribute__((visibility("default"))) const FoglineExports* fogline_game(void);

#ifdef __cplusplus
}
#endif

#endif
