// Translucent quads, as client/render/sprites.hpp describes them.
#include "frame.glsl"

VARYING vec4 place;  // relative to the pilot, and the brush
VARYING vec4 color;
VARYING vec3 spot;  // and the brush's parameter

#ifdef VERTEX

layout(location = 0) in vec4 corner_place;
layout(location = 1) in vec4 corner_color;
layout(location = 2) in vec4 corner_spot;

void main() {
  place = corner_place - vec4(frame.pilot, 0.0);
  color = corner_color;
  spot = corner_spot.xyz;
  // A glow brings its own fog factor, which spares thousands of lights the sum over the banks.
  carry_fog();
  if (place.w < 3.5) carry_fog(place.xyz);
  gl_Position = frame.to_clip * vec4(corner_place.xyz * (1.0 - corner_spot.w / max(length(corner_place.xyz), 0.01)), 1.0);
}

#else

vec4 vapour() {
  return vec4(color.rgb, 1.0 - spot.y * spot.y);
}

vec4 streak() {
  float along = max(abs(spot.x) - spot.z, 0.0) / (1.0 - spot.z);
  float radius = length(vec2(along, spot.y));
  return vec4(mix(color.rgb, vec3(1.0), 0.75 * ramp(0.45, 0.1, radius)), ramp(1.0, 0.55, radius));
}

vec4 puff() {
  vec2 folds = abs(fract(1.1 * spot.xy + vec2(6.0 * color.r, spot.z)) - 0.5) - 0.25;
  float lumps = 16.0 * folds.x * folds.y;
  float radius = length(spot.xy) * (1.07 + 0.06 * lumps);
  float shade = 1.0 + 0.16 * spot.y - 0.22 * radius * radius + 0.04 * lumps;
  return vec4(color.rgb * vec3(0.5 + 0.5 * shade, shade, shade), ramp(1.0, 0.85 - 0.7 * spot.z, radius));
}

// A shell of six-sided cells, clear in the middle and dense where it is seen edge on. Its lines never get thinner than a
// pixel, so far off it is a ring.
vec4 bubble() {
  float radius = length(spot.xy);
  float facing = sqrt(max(1.0 - radius * radius, 0.0));
  float rim = (1.0 - facing) * (1.0 - facing);
  // Two staggered grids of centres make the cells. Stereographic coordinates crowd them towards the rim, as on a ball.
  const vec2 pitch = vec2(1.0, 1.732);
  vec2 flattened = spot.xy * (5.0 / (1.0 + facing));
  vec2 one = abs(mod(flattened, pitch) - 0.5 * pitch);
  vec2 other = 0.5 * pitch - one;
  float to_wall = 0.5 - min(max(one.x, dot(one, 0.5 * pitch)), max(other.x, dot(other, 0.5 * pitch)));
  float walls = ramp(0.02 + 5.0 * spot.z, 0.0, to_wall) * ramp(0.06, 0.02, spot.z) * (0.1 + 0.6 * (1.0 - facing));
  float outline = ramp(0.96 - 3.0 * spot.z, 0.99 - 1.5 * spot.z, radius);
  float gleam = ramp(0.3, 0.0, distance(spot.xy, vec2(-0.42, 0.56)));
  gleam *= gleam;
  float density = 0.07 + 0.6 * rim + walls + 0.5 * outline + 0.4 * gleam;
  return vec4(mix(color.rgb, vec3(1.0), 0.5 * walls + 0.9 * gleam), min(density, 0.95) * saturate((1.0 - radius) / max(spot.z, 1e-4)));
}

// Against a pale fog, a white heart would look like a hole.
vec4 glow() {
  float radius = length(spot.xy);
  float fade = saturate(1.0 - radius);
  float heart = 0.6 * (1.0 - fog_color.g) * ramp(0.14, 0.04, radius);
  return vec4(mix(color.rgb, vec3(1.0), heart), min(fade * fade * (0.3 + 0.5 * fade * fade) + ramp(0.2, 0.1, radius), 1.0));
}

void main() {
  bool glowing = place.w > 3.5;
  vec4 paint = place.w < 0.5 ? vapour() : place.w < 1.5 ? streak() : place.w < 2.5 ? puff() : glowing ? glow() : bubble();
  Veil veil = veil_at(place.xyz);
  float opacity = paint.a * color.a;
  if ((veil.factor == 0.0 && !glowing) || opacity <= 0.0) discard;
  // What is behind a glow may be nearer than the range, so the fog thins a glow instead of colouring it.
  pixel = glowing ? vec4(paint.rgb, opacity * spot.z) : thinned(vec4(paint.rgb, opacity), veil);
}

#endif
