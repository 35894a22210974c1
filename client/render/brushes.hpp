// The pictures that sprites are painted with. They are baked at the start, so that a pixel of any sprite
// costs one fetch.
#pragma once

#include <cstdint>

#include "client/render/gl.hpp"

namespace fogline {

enum class Brush : std::uint8_t {
  flat,
  ribbon,  // soft along its sides, for joining end to end
  glow,
  haze,  // a glow without a heart
  star,
  ring,
  streak,  // its head is at +X
  flame,   // its nozzle is at -X
  beam,    // its lamp is at -X
  shell,   // the top right quarter of a shield
  puff,
  other_puff,
  third_puff
};

// An array texture with a layer for each brush. Red is the shade, green the share of the hot colour, blue the
// thickness, which erosion eats from the thinnest, and alpha the cover.
Texture bake_brushes();

}  // namespace fogline
