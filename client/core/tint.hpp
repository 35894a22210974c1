// The colour that fog is drawn in.
#pragma once

#include "client/core/scene.hpp"

namespace fogline {

// The server's colour, tinted by the lights around the pilot, and rounded to 8 bits so that what is fully
// fogged is exactly the background.
vec3 tinted_fog_color(vec3 color, const Scene& scene);

}  // namespace fogline
