// The two tiling textures that give a shaded fog its shape. Both are domes heaped on domes, from 0 to 1 in
// red. Their slopes follow, with a half for level.
#pragma once

#include <vector>

#include "client/render/gl.hpp"

namespace fogline {

inline constexpr int billows_across = 256;
inline constexpr int lumps_across = 64;

// A square, for the layer's top. Alpha is how open it lies to the sky.
std::vector<Texel> bake_billows();

// A cube, for clouds.
std::vector<Texel> bake_lumps();

}  // namespace fogline
