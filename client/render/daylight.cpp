#include "client/render/daylight.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr float latitude_deg = 48;

// In display colours, which are easier to choose, for a sine of the sun's elevation.
struct Palette {
  float sun_height;
  vec3 direct, ambient, zenith, horizon, sun_glow, cloud_lit, cloud_shade;
};

// The direct light is nil at the horizon, where the moon takes over from the sun.
// clang-format off
constexpr std::array<Palette, 7> palettes{{
    {-1.00f, {.48f, .58f, .84f}, {.33f, .38f, .60f}, {.02f, .03f, .09f}, {.09f, .13f, .24f}, {0, 0, 0},          {.24f, .28f, .40f}, {.07f, .09f, .16f}},
    {-0.20f, {.48f, .58f, .84f}, {.33f, .38f, .60f}, {.02f, .03f, .09f}, {.09f, .13f, .24f}, {0, 0, 0},          {.24f, .28f, .40f}, {.07f, .09f, .16f}},
    { 0.00f, {0, 0, 0},          {.53f, .49f, .66f}, {.16f, .21f, .44f}, {.70f, .52f, .58f}, {.98f, .48f, .16f}, {.98f, .58f, .50f}, {.36f, .30f, .46f}},
    { 0.05f, {1.3f, .76f, .46f}, {.56f, .54f, .70f}, {.20f, .29f, .55f}, {.82f, .63f, .60f}, {1.0f, .60f, .22f}, {1.0f, .72f, .56f}, {.46f, .39f, .53f}},
    { 0.18f, {1.3f, 1.0f, .70f}, {.60f, .64f, .79f}, {.22f, .40f, .72f}, {.84f, .79f, .78f}, {.83f, .66f, .32f}, {1.0f, .90f, .78f}, {.60f, .59f, .70f}},
    { 0.42f, {1.11f, 1.03f, .86f}, {.59f, .67f, .83f}, {.20f, .44f, .82f}, {.72f, .84f, .95f}, {.51f, .53f, .40f}, {1.0f, .99f, .97f}, {.70f, .77f, .88f}},
    { 1.00f, {1.02f, .97f, .86f}, {.59f, .67f, .83f}, {.18f, .42f, .82f}, {.72f, .84f, .95f}, {.46f, .50f, .41f}, {1.0f, 1.0f, 1.0f}, {.70f, .77f, .88f}},
}};
// clang-format on

vec3 greyed(vec3 color, float share) {
  return glm::mix(color, vec3(glm::dot(color, vec3(0.3f, 0.55f, 0.15f))), share);
}

}  // namespace

Daylight daylight_of(const Sky& sky) {
  const float turn = glm::radians((sky.hour - 12) * 15);
  const float tilt = glm::radians(latitude_deg);
  const vec3 to_sun{-std::sin(turn), std::cos(turn) * std::cos(tilt), std::cos(turn) * std::sin(tilt)};

  std::size_t next = 1;
  while (next + 1 < palettes.size() && palettes[next].sun_height < to_sun.y) ++next;
  const Palette& low = palettes[next - 1];
  const Palette& high = palettes[next];
  const float t = (to_sun.y - low.sun_height) / (high.sun_height - low.sun_height);
  const auto linear = [&](vec3 Palette::* color) {
    const vec3 display = glm::mix(low.*color, high.*color, t);
    return display * display;
  };

  const float overcast = smooth_step(0.5f, 1, sky.clouds);
  const float night = smooth_step(0, -0.2f, to_sun.y);
  // The night's light is made bright and blue so that the land can be seen. White fog needs less of both.
  const auto in_mist = [&](vec3 light) { return greyed(light, 0.05f + 0.3f * night); };
  const vec3 direct = linear(&Palette::direct) * (1 - 0.8f * overcast);
  const vec3 ambient = greyed(linear(&Palette::ambient), 0.6f * overcast) * (1 + 0.45f * overcast);
  return {.to_sun = to_sun,
          .to_light = to_sun.y < 0 ? -to_sun : to_sun,
          .direct = direct,
          .ambient = ambient,
          .zenith = greyed(linear(&Palette::zenith), 0.6f * overcast),
          .horizon = greyed(linear(&Palette::horizon), 0.7f * overcast) * (1 - 0.15f * overcast),
          .sun_glow = linear(&Palette::sun_glow) * (1 - 0.7f * overcast),
          .cloud_lit = linear(&Palette::cloud_lit) * (1 - 0.3f * overcast),
          .cloud_shade = greyed(linear(&Palette::cloud_shade), 0.5f * overcast) * (1 - 0.25f * overcast),
          .mist_direct = in_mist(direct),
          .mist_ambient =
              in_mist(ambient) * vec3(0.95f, 1.03f, 0.99f) * (1 + 0.25f * overcast) * (1 - 0.55f * night),
          .night = night};
}

}  // namespace fogline
