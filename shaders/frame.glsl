// What every shader starts with: the frame's values and the fog. Positions are relative to the camera. Colours
// are linear until `display`, but for the fog's.
//
// Mesa's software renderer fetches a uniform afresh for every pixel and runs both sides of every branch. So
// fragment stages get the frame's values as flat varyings, and what is often absent is compiled out: a program
// has variants with and without SHADED fog, a LAYER, BANKS, LAMPS and NEAR detail, and one for what is FAINT.
#include "fog.glsl"

// client/render/frame.cpp fills this.
layout(std140) uniform Frame {
  mat4 to_clip;
  vec3 camera;      float pixel_angle;
  vec3 pilot;       float time_s;
  vec3 fog_color;   float fog_epsilon;
  vec4 fog_terms;   // exp, exp2, the ramp's weight, and the range of view
  vec4 fog_ramp;    // its end and slope, and one over the picture's size
  vec4 fog_layer;   // its top and density, the pilot's height, and the shading
  vec3 mist_albedo; float murk;  // a kilometre over the range of view
  vec3 cloud_albedo;
  vec3 mist_direct;
  vec3 mist_ambient;
  vec2 wind;        // how far the billows have drifted, in tiles
  vec3 to_sun;      float night;
  vec3 to_light;    float sector_blend;
  vec3 direct;
  vec3 ambient;
  vec3 zenith;
  vec3 horizon;
  vec3 sun_glow;
  vec3 cloud_lit;   float cloud_cover;
  vec3 cloud_shade;
  vec3 grass;       float snow_line_m;
  vec3 rock;        float strata;
  vec3 sand;        float fine_grain_m;
  vec3 leaves;      float grain_m;
  vec3 shallows;
} frame;

// client/render/ground.hpp and patterns.hpp say what these hold.
uniform sampler2D height_map;
uniform sampler2D shape_map;
uniform sampler2D cover_map;
uniform sampler2D grain_map;
uniform sampler2D noise_map;
// And mist_pass.hpp, mist_patterns.hpp and sunlight.hpp these.
uniform sampler2D tint_map;
uniform sampler2D haze_map;
uniform sampler2D layer_map;
uniform sampler2D cloud_map;
uniform sampler2D billow_map;
uniform sampler3D lump_map;
uniform sampler2D sunlight_map;

// With multisampling, a plain varying is extrapolated past its triangle, perhaps out of the fog, so a VARYING is
// taken at the centroid. That shifts it along the triangles' edges, where a texture would take the shift for a steep
// slope and blur into a seam. So whatever a texture's coordinates are made from is EVEN, taken at the pixel's centre.
// A texture is also read before any `discard`, after which its neighbours' coordinates are undefined.
#ifdef VERTEX
#define VARYING centroid out
#define EVEN out
#define FLAT flat out
// Neighbouring chunks and patches are drawn by different variants, which must round their shared corners alike.
invariant gl_Position;
#else
#define VARYING centroid in
#define EVEN in
#define FLAT flat in
layout(location = 0) out vec4 pixel;
#endif

float saturate(float x) {
  return clamp(x, 0.0, 1.0);
}

vec3 saturate3(vec3 x) {
  return clamp(x, 0.0, 1.0);
}

// From 0 at `from` to 1 at `to`, which may be the lesser.
float ramp(float from, float to, float x) {
  return saturate((x - from) * (1.0 / (to - from)));
}

// Gamma is 2.
vec3 display(vec3 color) {
  return sqrt(max(color, 0.0));
}

// Up to half a step of 8 bits either way, which hides the steps of a gradient.
float dither_at(vec2 place) {
  return (fract(dot(place, vec2(0.7548777, 0.5698403))) - 0.5) * (1.0 / 255.0);
}

// The direction, not of unit length, through a place on the screen from -1 to 1.
vec3 ray_through(vec2 place) {
  mat4 rows = transpose(frame.to_clip);
  return rows[3].xyz + place.x * rows[0].xyz / dot(rows[0], rows[0]) + place.y * rows[1].xyz / dot(rows[1], rows[1]);
}

// Where one corner of a quad goes so that the quad covers a ball, and the direction to that corner.
vec4 corner_over(vec4 ball, vec2 corner, out vec3 ray) {
  float distance_m = length(ball.xyz);
  if (distance_m < 1.15 * ball.w + 2.0) {
    // So near a ball can cover any part of the screen.
    ray = ray_through(corner);
    return vec4(corner, 0.0, 1.0);
  }
  vec3 sight = ball.xyz / distance_m;
  vec3 across = normalize(cross(sight, abs(sight.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float outline_m = ball.w * distance_m * inversesqrt(distance_m * distance_m - ball.w * ball.w);
  ray = ball.xyz + outline_m * (corner.x * across + corner.y * cross(across, sight));
  return frame.to_clip * vec4(ray, 1.0);
}

#include "veil.glsl"
