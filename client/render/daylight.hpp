// The light and the sky's colours for an hour and a cloud cover. All change smoothly with both.
#pragma once

#include "common/world/world.hpp"

namespace fogline {

// Colours are linear.
struct Daylight {
  vec3 to_sun{};    // below the horizon at night, when the moon stands opposite
  vec3 to_light{};  // the sun or the moon, whichever is up
  vec3 direct{};
  vec3 ambient{};
  vec3 zenith{};
  vec3 horizon{};
  vec3 sun_glow{};  // added to the sky around the sun
  vec3 cloud_lit{};
  vec3 cloud_shade{};
  vec3 mist_direct{};  // the light in a shaded fog
  vec3 mist_ambient{};
  float night = 0;  // 0 to 1
};

// The sun rises in the +X, passes through the +Z half of the sky, and sets in the -X.
Daylight daylight_of(const Sky& sky);

}  // namespace fogline
