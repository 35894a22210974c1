// What every shader starts with: the frame's values and the fog. Positions are relative to the camera. Colours
// are linear until `display`, but for the fog's.
//
// Mesa's software renderer fetches a uniform afresh for every pixel and runs both sides of every branch. So
// fragment stages get the frame's values as flat varyings, and what is often absent is compiled out: a program
// has variants with and without REGIONAL fog, LAMPS and NEAR detail.
#include "fog.glsl"

// client/render/frame.cpp fills this.
layout(std140) uniform Frame {
  mat4 to_clip;
  vec3 camera;      float pixel_angle;
  vec3 pilot;       float time_s;
  vec3 fog_color;   float fog_epsilon;
  vec4 fog_terms;   // exp, exp2, the ramp's weight, and the range of view
  vec2 fog_ramp;    float light_scale;
  vec4 fog_layer;   // its top and density, and the pilot's height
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
  vec3 leaves;
  vec3 shallows;
} frame;

// client/render/ground.hpp and patterns.hpp say what these hold.
uniform sampler2D height_map;
uniform sampler2D shape_map;
uniform sampler2D cover_map;
uniform sampler2D grain_map;
uniform sampler2D noise_map;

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
out vec4 pixel;
#endif

FLAT vec4 fog_color;  // and epsilon
FLAT vec4 fog_terms;
FLAT vec2 fog_ramp;

#ifdef VERTEX

void carry_fog() {
  fog_color = vec4(frame.fog_color, frame.fog_epsilon);
  fog_terms = frame.fog_terms;
  fog_ramp = frame.fog_ramp;
}

#else

// Only the banks that can matter to this draw, relative to the pilot: centre and radius, then density.
uniform int bank_count;
uniform vec4 banks[2 * max_banks];

// The fog factor at `offset` from the pilot, taken to be `distance_m` away.
// `scale` is 1, or the light scale for a glow.
float fog_towards(vec3 offset, float distance_m, float scale) {
  float depth = 0.0;
#ifdef REGIONAL
  vec3 layer = frame.fog_layer.xyz;
  depth = layer_depth(FogLayer(layer.x, layer.y), layer.z, layer.z + offset.y, distance_m);
  vec3 direction = offset / max(length(offset), 1e-6);
  for (int i = 0; i < bank_count; ++i) {
    vec4 ball = banks[2 * i];
    depth += bank_depth(FogBank(ball.xyz, ball.w, banks[2 * i + 1].x), vec3(0.0), direction, distance_m);
  }
#endif
  FogCurve curve = FogCurve(fog_terms.x, fog_terms.y, fog_terms.z, fog_ramp.x, fog_ramp.y);
  return fog_factor(curve, distance_m / scale, depth / scale, fog_color.a);
}

float fog_at(vec3 offset) {
  return fog_towards(offset, length(offset), 1.0);
}

bool past_range(float distance_m) {
  return distance_m > fog_terms.w;
}

vec3 fogged(vec3 lit, float factor) {
  return fog_blend(lit, fog_color.rgb, factor);
}

#endif

float saturate(float x) {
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
