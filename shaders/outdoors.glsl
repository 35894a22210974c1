// Sunlight, lamplight and air, as the land, the sea and the sky share them.
#include "lamp.glsl"

// Only the lamps that can reach this draw: position, then colour.
uniform int lamp_count;
uniform vec4 lamps[2 * max_lamps];

vec3 lamplight(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  if (lamp_count > 0) {
    for (int i = 0; i < lamp_count; ++i) {
      vec3 to_lamp = lamps[2 * i].xyz - position;
      float distance2 = dot(to_lamp, to_lamp);
      float facing = 0.25 + 0.75 * saturate(dot(normal, to_lamp) * inversesqrt(distance2 + 1.0));
      sum += lamps[2 * i + 1].rgb * (facing * lamp_falloff(distance2));
    }
  }
  return sum;
}

// A texel's centre lies on a corner of the terrain's cells.
vec2 map_coordinates(vec3 position) {
  return (position.xz + camera.xz) / world_size_m + 0.5 + 0.5 / vec2(textureSize(shape_map, 0));
}

// How much of the sun or the moon stands above the land, from a texel of `cover_map`.
float unshadowed(vec4 cover) {
  return smoothstep(-0.04, 0.04, to_light.y + 0.01 - mix(cover.r, cover.g, sector_blend));
}

// The cloudless sky along a unit vector.
vec3 clear_sky(vec3 direction) {
  float low = 1.0 - saturate(direction.y);
  float low2 = low * low;
  float low4 = low2 * low2;
  float sunward = 0.5 + 0.5 * dot(direction, to_sun);
  sunward *= sunward;
  sunward *= sunward;
  return mix(zenith, horizon, low4 * (0.55 + 0.45 * low4)) + sun_glow * sunward * sunward * (0.12 + 0.7 * low4);
}

// Even clear air turns distant land towards the sky's colour. That is lighting: it never hides anything.
vec3 through_air(vec3 color, vec3 direction, float distance_m) {
  float haze = distance_m / (distance_m + 16000.0);
  vec3 air = clear_sky(vec3(direction.x, 0.13 * (1.0 - haze), direction.z));
  return mix(color, air, haze * (0.55 + 0.45 * haze));
}
