// What every shader starts with: the frame's values and the fog. Positions are relative to the camera. Colours
// are linear until `display`, but for the fog's. client/render/frame.cpp fills the block.
#include "fog.glsl"

layout(std140) uniform Frame {
  mat4 to_clip;
  vec3 camera;      float pixel_angle;
  vec3 pilot;       float time_s;
  vec3 fog_color;   float fog_epsilon;
  vec4 fog_terms;   // exp, exp2 and the ramp's weight
  vec2 fog_ramp;    float range_m;  float light_scale;
  vec4 fog_layer;   // top and density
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
};

// client/render/ground.hpp says what these hold.
uniform sampler2D height_map;
uniform sampler2D shape_map;
uniform sampler2D cover_map;
uniform sampler2D noise_map;

// With multisampling, a plain varying is extrapolated past its triangle, perhaps out of the fog.
#ifdef VERTEX
#define VARYING centroid out
#else
#define VARYING centroid in
out vec4 pixel;
#endif

// Only the banks that can matter to this draw: centre and radius, then density.
uniform int bank_count;
uniform vec4 banks[2 * max_banks];

// The fog factor at `offset` from the pilot. `scale` is 1, or `light_scale` for a glow.
float fog_towards(vec3 offset, float distance_m, float scale) {
  float depth = 0.0;
  if (fog_layer.y > 0.0) {
    depth = layer_depth(FogLayer(fog_layer.x, fog_layer.y), pilot.y, pilot.y + offset.y, distance_m);
  }
  if (bank_count > 0) {
    vec3 direction = offset / max(distance_m, 1e-6);
    for (int i = 0; i < bank_count; ++i) {
      vec4 ball = banks[2 * i];
      depth += bank_depth(FogBank(ball.xyz, ball.w, banks[2 * i + 1].x), pilot, direction, distance_m);
    }
  }
  FogCurve curve = FogCurve(fog_terms.x, fog_terms.y, fog_terms.z, fog_ramp.x, fog_ramp.y);
  return fog_factor(curve, distance_m / scale, depth / scale, fog_epsilon);
}

float fog_at(vec3 position) {
  return fog_towards(position - pilot, distance(position, pilot), 1.0);
}

float saturate(float x) {
  return clamp(x, 0.0, 1.0);
}

// From 0 at `from` to 1 at `to`, which may be the lesser.
float ramp(float from, float to, float x) {
  return saturate((x - from) / (to - from));
}

// Highlights roll off instead of clipping, and gamma is 2.
vec3 display(vec3 color) {
  vec3 over = max(color - 0.7, 0.0);
  return sqrt(max(color - over + 0.33 * over / (0.33 + over), 0.0));
}
