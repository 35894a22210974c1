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
#define FOGLINE_NOBODY (-1)
#define FOGLINE_FULL_HEALTH 100
#define FOGLINE_MAX_SPEED 120.0f
#define FOGLINE_MAX_TURN 90.0f
#define FOGLINE_SHOT_SPEED 600.0f
#define FOGLINE_WORLD_EDGE 8192.0f
#define FOGLINE_WAYPOINTS 8 /* slots */
#define FOGLINE_ZONES 4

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

typedef enum {
  FOGLINE_GUN,
  FOGLINE_BOOST,
  FOGLINE_PING,
  FOGLINE_SMOKE,
  FOGLINE_FLARE,
  FOGLINE_MISSILE,
  FOGLINE_LAMP
} FoglineTool;

#define FOGLINE_ALL_TOOLS 0x7Fu /* a set has the bit 1 << tool for each */

typedef struct {
  uint8_t r, g, b;
} FoglineColor;

/* A token is a ball. A light and a flag glow, and a light also lights what is near. */
typedef enum { FOGLINE_TOKEN, FOGLINE_LIGHT, FOGLINE_FLAG } FoglineKind;

typedef struct {
  FoglineKind kind;
  FoglineVec position;
  FoglineColor color;
  float radius; /* of a token */
  int32_t tag;  /* 0, or a number by which waypoints and orders find it. Whoever sees it learns the tag. */
} FoglineEntity;

typedef enum { FOGLINE_FIXED, FOGLINE_ON_PILOT, FOGLINE_ON_TAG } FoglineTie;

/* A fixed waypoint is public. A tied one has no place of its own, and shows only while a pilot can see what
 * it is tied to. */
typedef struct {
  const char* label;
  FoglineColor color;
  FoglineVec position; /* if it is fixed */
  FoglineTie tie;
  int32_t target; /* the pilot or the tag */
} FoglineWaypoint;

/* A zone is public, and only shows. What it means is up to the mode. */
typedef struct {
  const char* label;
  FoglineColor color;
  FoglineVec centre;
  float radius;
  bool is_ball;                /* or else a circle, with no top or bottom */
  float final_radius, seconds; /* with `seconds` above 0, the radius changes steadily to the final one */
} FoglineZone;

typedef enum {
  FOGLINE_GO,    /* Fly to the place, and shoot only at what is in the way. */
  FOGLINE_GUARD, /* Stay within the radius, and fight whoever comes. */
  FOGLINE_FIGHT, /* Search within the radius, chase what is found, and hide to heal. */
  FOGLINE_FLEE   /* Stay unseen within the radius. */
} FoglineVerb;

typedef struct {
  FoglineVerb verb;
  FoglineVec place;
  float radius;
  int32_t tag; /* 0, or the bot makes for an entity with this tag whenever it can see one */
} FoglineOrder;

typedef struct {
  const char* text;
  int32_t pilot; /* who won, or FOGLINE_NOBODY */
  int32_t team;  /* that won, or 0 */
  float break_seconds;
} FoglineResult;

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
  /* Whether this is a person who has not touched the controls since joining, nor been teleported. */
  bool (*is_waiting)(FoglineServer*, int32_t pilot);
  void (*set_tools)(FoglineServer*, int32_t pilot, uint32_t tools); /* `armed` still governs the weapons */

  /* Returns the entity, or 0 if the mode has 4,096 already. */
  int32_t (*create_entity)(FoglineServer*, const FoglineEntity* entity);
  /* Call it every tick for a smooth path. At more than 160 m/s it may jump instead. */
  void (*move_entity)(FoglineServer*, int32_t entity, FoglineVec position);
  /* It rides on the craft until it is moved or given to FOGLINE_NOBODY, or the pilot dies or leaves. */
  void (*attach_entity)(FoglineServer*, int32_t entity, int32_t pilot);
  FoglineVec (*entity_position)(FoglineServer*, int32_t entity);
  void (*remove_entity)(FoglineServer*, int32_t entity);

  /* For one pilot or FOGLINE_EVERYONE. A pilot's own hides the common one in that slot. NULL empties it. */
  void (*set_waypoint)(FoglineServer*, int32_t pilot, int32_t slot, const FoglineWaypoint* waypoint);
  void (*set_zone)(FoglineServer*, int32_t pilot, int32_t slot, const FoglineZone* zone);
  void (*set_hud)(FoglineServer*, int32_t pilot, const char* line);

  /* These two lie over the admin's weather, and move to their size in `seconds`. A size of 0 takes them away.
   * A veil sets one pilot's range of view, and a wall of fog closes in a circle for all. */
  void (*set_veil)(FoglineServer*, int32_t pilot, float range, float seconds);
  void (*set_wall)(FoglineServer*, FoglineVec centre, float radius, float seconds);

  /* The server flies the bot, by what the bot can see, until the next order or `steer`. */
  void (*order)(FoglineServer*, int32_t bot, FoglineOrder order);
  /* Presses a tool's button for a bot that the mode steers. A boost lasts until the next `steer`. */
  void (*use_tool)(FoglineServer*, int32_t bot, FoglineTool tool);

  float (*setting)(FoglineServer*, const char* name); /* one of the mode's own */
  /* Tells the kill feed, the scoreboard and the match log. If the killer is FOGLINE_NOBODY, `how` follows the
   * victim's name, and NULL is "crashed". */
  void (*report_kill)(FoglineServer*, int32_t killer, int32_t victim, const char* how);
  void (*report_deed)(FoglineServer*, int32_t pilot, const char* deed); /* a word for the match log */
  void (*set_team_scores)(FoglineServer*, int32_t red, int32_t blue);   /* until the next round */
  /* Shows everyone the results. After the break the server begins a round, and calls `next_round`. */
  void (*end_round)(FoglineServer*, FoglineResult result);
  /* Says that a dead pilot is out of the round. Until they next spawn they are sent a team-mate's view, or
   * without teams their killer's, so do not call it for a pilot who will fly again in this round. */
  void (*put_out)(FoglineServer*, int32_t pilot);
} FoglineImports;

/* Names are one word of lower-case letters, digits and underscores, which the server does not use itself. */
typedef struct {
  const char* name;
  const char* usage;
  const char* help;
  bool for_operators;
  /* The pilot is FOGLINE_NOBODY at the server's console. Returns NULL or a reply, which is a refusal if it
   * starts with "error: ". */
  const char* (*run)(void* game, int32_t pilot, const char* words);
} FoglineCommand;

/* A number that operators change with `set`. */
typedef struct {
  const char* name;
  const char* help;
  float initial, least, most;
} FoglineSetting;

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

  /* Since version 2. Each list may be NULL, and ends with an entry whose name is. */
  const FoglineCommand* commands;
  const FoglineSetting* settings;
  void (*struck)(void* game, int32_t shooter, int32_t victim, FoglineTool weapon); /* in place of `hit` */
  void (*used)(void* game, int32_t pilot, FoglineTool tool);
  void (*next_round)(void* game); /* without it, `restart` is called */
  /* A player has asked for a team. Returns NULL if they now have it, or why not. */
  const char* (*change_team)(void* game, int32_t pilot, int32_t team);
} FoglineExports;

#ifdef _WIN32
#define FOGLINE_EXPORT __declspec(dllexport)
#else
#define FOGLINE_EXPORT __attribute__((visibility("default")))
#endif

FOGLINE_EXPORT const FoglineExports* fogline_game(void);

#ifdef __cplusplus
}
#endif

#endif
