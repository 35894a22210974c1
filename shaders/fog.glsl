// The fog formula, written once. The shaders include this file and common/fog/formula.hpp compiles it as
// C++, so it keeps to what both languages read: no swizzles, no `out` parameters, `f` on every literal.
// Lengths are in metres and densities are per metre.

#ifndef FOG_INLINE
#define FOG_INLINE
#endif

// The sky is fogged as a surface this far away: further than any two entities can be apart.
const float sky_distance_m = 25000.0f;

// A ground layer thins to nothing over this height below its top.
const float layer_edge_m = 60.0f;

// Uniform fog of any type, or a mixture of types during a fade, as one branch-free curve.
struct FogCurve {
  float exp_term;     // d, for exp
  float exp2_term;    // d * d, for exp2
  float ramp_weight;  // 1 for linear
  float ramp_end_m;
  float ramp_slope;  // 1 / (end - start)
};

struct FogLayer {
  float top_m;
  float density;
};

// A ball whose density falls from `density` at the centre to 0 at the rim, as 1 - (r / radius)^2.
struct FogBank {
  vec3 centre;
  float radius_m;
  float density;
};

// The layer's optical depth along a line of the given length between two heights.
FOG_INLINE float layer_depth(FogLayer layer, float from_y, float to_y, float length_m) {
  float shallow = layer.top_m - max(from_y, to_y);
  // A level line is tilted by a centimetre, which keeps the mean below finite.
  float deep = max(layer.top_m - min(from_y, to_y), shallow + 0.01f);
  float a = clamp(shallow, 0.0f, layer_edge_m);
  float b = clamp(deep, 0.0f, layer_edge_m);
  float in_edge = (b - a) * (a + b) * (0.5f / layer_edge_m);
  float in_body = max(deep - max(shallow, layer_edge_m), 0.0f);
  return layer.density * length_m * (in_edge + in_body) / (deep - shallow);
}

// A bank's optical depth from `eye` along the unit vector `direction`.
FOG_INLINE float bank_depth(FogBank bank, vec3 eye, vec3 direction, float length_m) {
  vec3 to_centre = bank.centre - eye;
  float along = dot(to_centre, direction);
  vec3 aside = to_centre - along * direction;
  float radius2 = bank.radius_m * bank.radius_m;
  float half_chord2 = max(radius2 - dot(aside, aside), 0.0f);
  float half_chord = sqrt(half_chord2);
  float a = clamp(-along, -half_chord, half_chord);
  float b = clamp(length_m - along, -half_chord, half_chord);
  return bank.density * (b - a) * (half_chord2 - (a * a + a * b + b * b) * (1.0f / 3.0f)) / radius2;
}

// The optical depth of the curve's exp and exp2 parts.
FOG_INLINE float falloff_depth(FogCurve curve, float distance_m) {
  return distance_m * (curve.exp_term + curve.exp2_term * distance_m);
}

// How much of a surface's own colour is left after `distance_m` of uniform fog and `depth` of regional fog.
// Below epsilon it is 0: nothing is drawn and nothing is sent. For a light, divide both by the light scale.
FOG_INLINE float fog_factor(FogCurve curve, float distance_m, float depth, float epsilon) {
  float falloff = exp(-falloff_depth(curve, distance_m));
  float ramp = clamp((curve.ramp_end_m - distance_m) * curve.ramp_slope, 0.0f, 1.0f);
  float factor = mix(falloff, ramp, curve.ramp_weight) * exp(-depth);
  return factor < epsilon ? 0.0f : factor;
}

// The last step of every pixel, in display space. With the lit colour clamped and the fog colour already
// rounded to 8 bits, a factor under 1/512 cannot move the result by a step.
FOG_INLINE vec3 fog_blend(vec3 lit, vec3 fog_color, float factor) {
  return mix(fog_color, clamp(lit, 0.0f, 1.0f), factor);
}
