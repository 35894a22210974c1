// Fog as an admin describes it, and the range of view that follows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <glm/vec4.hpp>
#include <limits>
#include <optional>
#include <vector>

#include "common/fog/formula.hpp"

namespace fogline {

inline constexpr float unlimited_m = std::numeric_limits<float>::infinity();
inline constexpr float max_fog_density = 1;
inline constexpr float max_fog_end_m = 100'000;
inline constexpr std::size_t max_fog_banks = 32;
inline constexpr int max_fog_clouds = 32;

enum class FogType : std::uint8_t { none, exp, exp2, linear };

// How the factor falls on its way to the range of view: shares of exp2 and linear, the rest being exp.
struct FogShape {
  float exp2_share = 0;
  float linear_share = 0;
  float linear_start = 0;  // as a fraction of the linear part's end
};

// Banks that form, drift and dissolve by themselves.
struct FogClouds {
  float count = 0;  // during a fade, the last one is partly formed
  float density = 0.06f;
};

struct Fog {
  FogType type = FogType::exp;
  float density = 0.004f;  // exp and exp2
  float start_m = 0;       // linear
  float end_m = 0;
  glm::vec4 color{0.93f, 0.94f, 0.95f, 1};
  float epsilon = 1.0f / 512;
  float light_scale = 2;  // how many times further a light is seen
  FogLayer layer{};       // density 0 for no layer
  std::vector<FogBank> banks{};
  FogClouds clouds{};
  float shading = 0;  // from 0, flat, to 1, lit by the sun. It changes the fog's colour and hides no less.
  // If set, the server keeps the layer's top this far above the middle of the arena, on any map.
  std::optional<float> sea_depth_m{};
  // Set while one type fades into another. It changes the look and never the range.
  std::optional<FogShape> shape{};
};

// The distance at which the uniform fog's factor falls to epsilon, or `unlimited_m`.
float range_of_view(const Fog& fog);

// The scale on which ranges fade. It is geometric among thick fogs, which is how the eye judges them, and
// still reaches an unlimited range at a finite point, 0.
float thickness_of(float range_m);
float range_at_thickness(float thickness);

// The same type of fog, scaled to a range. `none` becomes `exp`. The result may pass the limits above.
Fog with_range(Fog fog, float range_m);

FogShape shape_of(const Fog& fog);

// The fog a fraction `t` of the way through a fade. Range, colour and the look of the curve all move
// smoothly, between types and to and from `none`.
Fog fade_between(const Fog& from, const Fog& to, float t);

}  // namespace fogline
