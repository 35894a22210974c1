// Where a match is played. It all follows from the map and the number of pilots, which are public.
#pragma once

#include <cstddef>

#include "server/games/dice.hpp"

namespace fogline::games {

inline constexpr float golden_angle_deg = 137.5f;  // spreads any number of pilots round a circle

// Where the fighting is meant to be. It grows so that a crowd is no denser than about 40 craft to the square
// km.
float fighting_radius_m(std::size_t pilots);
// How far out a pilot may go. It grows in steps, since each change is sent to everyone.
float bounds_m(std::size_t pilots);

// The middle of the fight: over home, and about the top of a valley's fog.
vec3 fight_centre(Api api);
bool is_too_high(Api api, vec3 position);

// Part of a ring, from which pilots start by facing its centre.
struct SpawnArea {
  vec3 centre;
  float nearest_m;
  float furthest_m;
  float bearing_deg = 0;
  float spread_deg = 180;  // to either side
};

// It comes from the pilot's own dice and the map alone. Were it to avoid the enemy, it would tell where they
// are.
vec3 spawn_point(Api api, const SpawnArea& area, Dice& dice);

}  // namespace fogline::games
