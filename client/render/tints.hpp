// What colours a shaded fog close by: the glow round each light, and wisps that pass the craft.
#pragma once

#include <span>
#include <vector>

#include "client/render/frame.hpp"

namespace fogline {

// As shaders/tint.glsl takes it.
struct Tint {
  vec3 centre{};  // relative to the camera
  float radius_m = 0;
  vec3 glow{};
  float wisp = 0;  // how much it brightens the fog, or darkens it
  vec3 smear{};
  float pattern = 0;
};

std::vector<Tint> tints_in(const Frame& frame, std::span<const Lamp> lamps);

}  // namespace fogline
