// A fog made ready to be asked how much shows between two points. The shaders take the same fields.
#pragma once

#include <span>
#include <vector>

#include "common/fog/fog.hpp"

namespace fogline {

// A light reaches this far: onto the ground, onto craft, and into the colour of a pilot's fog.
inline constexpr float light_reach_m = 120;

struct FogField {
  FogField() = default;  // clear air
  explicit FogField(const Fog& fog);

  // The fog factor of a surface at `point`; 0 is unseen.
  float factor(vec3 eye, vec3 point) const { return scaled_factor(eye, point, 1, smoke); }
  // The same for a tracer, which shows through smoke.
  float smokeless_factor(vec3 eye, vec3 point) const { return scaled_factor(eye, point, 1, {}); }
  // The same for a light's glow, which no smoke dims.
  float glow_factor(vec3 eye, vec3 point) const { return scaled_factor(eye, point, light_scale, {}); }

  FogCurve curve{};
  FogLayer layer{};
  std::vector<FogBank> banks;
  std::vector<FogBank> smoke;  // no part of the weather: a client adds what it has been sent, nearest first
  float epsilon = Fog{}.epsilon;
  float light_scale = 1;
  float shading = 0;
  float range_m = unlimited_m;  // of the uniform fog; regional fog only shortens it

 private:
  float scaled_factor(vec3 eye, vec3 point, float scale, std::span<const FogBank> more) const;
};

}  // namespace fogline
