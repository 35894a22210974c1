// Sunlight, lamplight and air, as the land, the sea and the sky share them.
#include "lamp.glsl"

// Only the lamps that can reach this draw, relative to the pilot: position, then colour.
uniform int lamp_count;
uniform vec4 lamps[2 * max_lamps];

vec3 lamplight(vec3 from_pilot, vec3 normal) {
  vec3 sum = vec3(0.0);
#ifdef LAMPS
  for (int i = 0; i < lamp_count; ++i) {
    vec3 to_lamp = lamps[2 * i].xyz - from_pilot;
    float distance2 = dot(to_lamp, to_lamp);
    float facing = 0.25 + 0.75 * saturate(dot(normal, to_lamp) * inversesqrt(distance2 + 1.0));
    sum += lamps[2 * i + 1].rgb * (facing * lamp_falloff(distance2));
  }
#endif
  return sum;
}

// A texel's centre lies on a corner of the terrain's cells.
vec2 map_coordinates(vec3 position) {
  return (position.xz + frame.camera.xz) / world_size_m + 0.5 + 0.5 / vec2(textureSize(shape_map, 0));
}

// How much of the sun or the moon stands above the land, from a texel of `cover_map`. `light` is the direction
// to it and its place in its sector.
float unshadowed(vec4 cover, vec4 light) {
  return smoothstep(-0.05, 0.03, light.y - mix(cover.r, cover.g, light.w));
}

// How much of the direct light gets past the mountains to the fog's layer, and how much past the clouds.
vec2 sunlight_at(vec3 position) {
  return textureLod(sunlight_map, (position.xz + frame.camera.xz) / world_size_m + 0.5, 0.0).rg;
}

// The direct light on the land, in the shadow of any cloud. For the vertex stage.
vec3 direct_at(vec3 position) {
#ifdef SHADED
  return frame.direct * mix(1.0, sunlight_at(position).g, frame.fog_layer.w);
#else
  return frame.direct;
#endif
}

// How much of the sky's own look shows through a shaded fog, which is thinner overhead than along the ground.
float openness(vec3 direction, float murk) {
  float depth = murk / (max(direction.y, 0.0) + 0.07);
  return 1.0 / (1.0 + depth * depth * (0.6 + 0.25 * depth * depth));
}

struct Air {
  vec3 to_sun, zenith, horizon, sun_glow;
};

// The cloudless sky along a unit vector.
vec3 clear_sky(Air air, vec3 direction) {
  float low = 1.0 - saturate(direction.y);
  float low4 = low * low * (low * low);
  float sunward = 0.5 + 0.5 * dot(direction, air.to_sun);
  sunward *= sunward;
  sunward *= sunward;
  return mix(air.zenith, air.horizon, low4 * (0.55 + 0.45 * low4)) +
         air.sun_glow * (sunward * sunward * (0.12 + 0.7 * low4));
}

// Even clear air turns distant land towards the sky's colour: this colour, by this share. That is part of the
// lighting, and never hides anything.
vec4 airlight(Air air, vec3 direction, float distance_m) {
  float haze = distance_m / (distance_m + 16000.0);
  return vec4(clear_sky(air, vec3(direction.x, 0.13 * (1.0 - haze), direction.z)), haze * (0.55 + 0.45 * haze));
}

Air frame_air() {
  return Air(frame.to_sun, frame.zenith, frame.horizon, frame.sun_glow);
}
