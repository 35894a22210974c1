// The two tiling textures that give every map its fine detail. In both, a half is the mean of each channel.
#pragma once

#include "client/render/gl.hpp"

namespace fogline {

// For the land: fractal noise, the tilt of chiselled facets along x and z, and the crowns of a forest.
Mipmaps bake_grain();

// For waves and clouds: fractal noise, and its slope along x and z.
Mipmaps bake_noise();

}  // namespace fogline
