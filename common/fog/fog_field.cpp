#include "common/fog/fog_field.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

// Every part of the shape is scaled to fall to epsilon at the same range, so their mixture does too.
FogCurve curve_of(const Fog& fog, float range_m) {
  if (range_m == unlimited_m) return {};
  const FogShape shape = shape_of(fog);
  const float depth = -std::log(fog.epsilon);
  const float exp2_share = std::min(shape.exp2_share / std::max(1 - shape.linear_share, 1e-6f), 1.0f);
  const float ramp = std::max(1 - shape.linear_start, 1e-7f);
  const float end_m = range_m / (1 - fog.epsilon * ramp);
  // The floor keeps absurdly short ranges from overflowing.
  const float per_m = 1 / std::max(range_m, 1e-6f);
  return {.exp_term = (1 - exp2_share) * depth * per_m,
          .exp2_term = exp2_share * depth * per_m * per_m,
          .ramp_weight = shape.linear_share,
          .ramp_end_m = std::min(end_m, 1e30f),
          .ramp_slope = 1 / std::clamp(end_m * ramp, 1e-6f, 1e30f)};
}

}  // namespace

FogField::FogField(const Fog& fog)
    : curve(curve_of(fog, range_of_view(fog))),
      layer(fog.layer),
      banks(fog.banks),
      epsilon(fog.epsilon),
      light_scale(fog.light_scale),
      shading(fog.shading),
      range_m(range_of_view(fog)) {}

float FogField::scaled_factor(vec3 eye, vec3 point, float scale, std::span<const FogBank> more) const {
  const float distance_m = glm::distance(eye, point);
  const vec3 direction = (point - eye) / std::max(distance_m, 1e-6f);
  float depth = layer_depth(layer, eye.y, point.y, distance_m);
  for (const std::span<const FogBank> list : {std::span(banks), more}) {
    for (const FogBank& bank : list) {
      // Most lines miss most banks, which is quicker to tell.
      const vec3 to_centre = bank.centre - eye;
      const vec3 aside = to_centre - dot(to_centre, direction) * direction;
      if (dot(aside, aside) < bank.radius_m * bank.radius_m)
        depth += bank_depth(bank, eye, direction, distance_m);
    }
  }
  return fog_factor(curve, distance_m / scale, depth / scale, epsilon);
}

}  // namespace fogline
