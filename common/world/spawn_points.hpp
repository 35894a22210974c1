// Where pilots first appear.
#pragma once

#include "common/world/flight.hpp"
#include "common/world/random.hpp"

namespace fogline {

// Open land near the middle of the map, with hills around it to look at.
vec3 find_home(const Terrain& terrain);

// The first few pilots face each other around `home`. Later ones spiral outwards at a constant density, until
// a thousand cover the world.
Craft spawn_point(const Terrain& terrain, vec3 home, int pilot_number, Random& random);

}  // namespace fogline
