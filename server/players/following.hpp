// Whose view someone may be sent in place of their own.
//
//   a spectator                      any pilot
//   a pilot who is out, in a team    a team-mate who is still in
//   a pilot who is out, in no team   their killer, and after that whoever put the killer out
//   anyone else                      nobody, and that includes a pilot who is waiting to respawn
#pragma once

#include "server/world/world.hpp"

namespace fogline {

struct Player;

bool may_follow(const Pilot& follower, const Pilot& other);

// The first that may be followed with a number after `last`'s, going round. Those who are out come last.
const Pilot* next_to_follow(const World& world, const Pilot& follower, const Pilot* last);

// Nothing of the old view is carried into the new. Null gives a player their own view back.
void follow(Player& player, const Pilot* pilot);

// Ends a following that the rules no longer allow, and starts one that is due.
void apply_following_rules(const World& world, int tick_rate, Player& player);

}  // namespace fogline
