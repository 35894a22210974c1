#include "common/fog/fog.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

float fade_range(float from_m, float to_m, float t) {
  return range_at_thickness(mix(thickness_of(from_m), thickness_of(to_m), t));
}

FogShape fade_shape(FogShape from, FogShape to, float t) {
  if (from.linear_share == 0) from.linear_start = to.linear_start;
  if (to.linear_share == 0) to.linear_start = from.linear_start;
  return {mix(from.exp2_share, to.exp2_share, t), mix(from.linear_share, to.linear_share, t),
          std::min(mix(from.linear_start, to.linear_start, t), 0.9999f)};
}

void fade_uniform(Fog& fog, const Fog& from, const Fog& to, float t) {
  const float from_m = range_of_view(from);
  const float to_m = range_of_view(to);
  const float range_m = fade_range(from_m, to_m, t);
  if (range_m == unlimited_m) return;

  // An end with no fog has no shape of its own, and borrows the other's.
  const Fog& first = from_m == unlimited_m ? to : from;
  const Fog& last = to_m == unlimited_m ? from : to;
  const FogShape shape = fade_shape(shape_of(first), shape_of(last), t);
  fog.type = last.type;
  fog.start_m = shape.linear_start;
  fog.end_m = 1;
  fog = with_range(fog, range_m);
  // Linear fog has a furthest end and the others a greatest density. Past those, another type carries the
  // range.
  if (fog.type == FogType::linear ? fog.end_m > max_fog_end_m : fog.density > max_fog_density) {
    fog.type = fog.type == FogType::linear ? FogType::exp : FogType::linear;
    fog.start_m = 0;
    fog.end_m = 1;
    fog = with_range(fog, range_m);
  }
  fog.shape.reset();
  if (first.shape || last.shape || first.type != fog.type || last.type != fog.type) fog.shape = shape;
}

FogLayer fade_layer(FogLayer from, FogLayer to, float t) {
  if (from.density == 0) from.top_m = to.top_m;
  if (to.density == 0) to.top_m = from.top_m;
  return {mix(from.top_m, to.top_m, t), mix(from.density, to.density, t)};
}

FogClouds fade_clouds(FogClouds from, FogClouds to, float t) {
  if (from.count == 0) from.density = to.density;
  if (to.count == 0) to.density = from.density;
  return {std::lerp(from.count, to.count, t), std::lerp(from.density, to.density, t)};
}

// Banks drift into their successors. One without a partner condenses or dissolves where it stands.
std::vector<FogBank> fade_banks(const std::vector<FogBank>& from, const std::vector<FogBank>& to, float t) {
  std::vector<FogBank> banks;
  for (std::size_t i = 0; i < std::max(from.size(), to.size()); ++i) {
    const FogBank a = i < from.size() ? from[i] : FogBank{to[i].centre, to[i].radius_m, 0};
    const FogBank b = i < to.size() ? to[i] : FogBank{a.centre, a.radius_m, 0};
    banks.push_back({a.centre + (b.centre - a.centre) * t, std::lerp(a.radius_m, b.radius_m, t),
                     std::lerp(a.density, b.density, t)});
  }
  return banks;
}

}  // namespace

float range_of_view(const Fog& fog) {
  if (fog.type == FogType::linear) return fog.end_m - fog.epsilon * (fog.end_m - fog.start_m);
  if (fog.type == FogType::none || fog.density == 0) return unlimited_m;
  const float depth = -std::log(fog.epsilon);
  return (fog.type == FogType::exp ? depth : std::sqrt(depth)) / fog.density;
}

float thickness_of(float range_m) {
  return std::log1p(sky_distance_m / std::max(range_m, 0.001f));
}

float range_at_thickness(float thickness) {
  return thickness > 0 ? sky_distance_m / std::expm1(thickness) : unlimited_m;
}

Fog with_range(Fog fog, float range_m) {
  if (fog.type == FogType::linear) {
    const float scale = range_m / range_of_view(fog);
    fog.start_m *= scale;
    fog.end_m *= scale;
    return fog;
  }
  if (fog.type == FogType::none) fog.type = FogType::exp;
  fog.density = 1;
  fog.density = range_of_view(fog) / range_m;
  return fog;
}

FogShape shape_of(const Fog& fog) {
  if (fog.shape) return *fog.shape;
  if (fog.type == FogType::linear) return {.linear_share = 1, .linear_start = fog.start_m / fog.end_m};
  return {.exp2_share = fog.type == FogType::exp2 ? 1.0f : 0.0f};
}

Fog fade_between(const Fog& from, const Fog& to, float t) {
  if (t <= 0) return from;
  if (t >= 1) return to;
  Fog fog = to;
  fade_uniform(fog, from, to, t);
  fog.color = from.color + (to.color - from.color) * t;
  fog.layer = fade_layer(from.layer, to.layer, t);
  fog.banks = fade_banks(from.banks, to.banks, t);
  fog.clouds = fade_clouds(from.clouds, to.clouds, t);
  fog.shading = std::lerp(from.shading, to.shading, t);
  if (from.sea_depth_m != to.sea_depth_m) fog.sea_depth_m.reset();
  return fog;
}

}  // namespace fogline
