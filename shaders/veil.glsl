// How the fog is laid over a surface. Every solid thing's shader uses it in the same way:
//
//   vertex:    carry_fog(from_pilot);
//   fragment:  Veil veil = veil_at(from_pilot);
//              pixel = fogged(color, veil);
//
// An entity discards its pixels where `veil.factor` is 0. That factor is the gate's own, at any shading.
//
// Banks are summed at the vertices, unless a shader with large triangles or none defines BANKS_PER_PIXEL.

FLAT vec4 fog_color;  // and epsilon
FLAT vec4 fog_terms;
FLAT vec4 fog_ramp;  // and the size of a pixel in the mist's maps
#if defined(LAYER) || defined(SHADED)
FLAT vec4 fog_layer;
#endif
#if defined(BANKS) && !defined(BANKS_PER_PIXEL)
#define BANKS_PER_VERTEX
VARYING vec2 bank_depths;
#endif

// Only the banks that can matter to this draw, relative to the pilot: centre and radius, then density and the
// radius that its lumps reach to.
uniform int bank_count;
uniform vec4 banks[2 * max_banks];

// The optical depth of the banks, and what it would be if each were swollen to hold its lumps.
vec2 banks_before(vec3 offset, float distance_m) {
  vec2 depths = vec2(0.0);
  vec3 direction = offset / max(length(offset), 1e-6);
  for (int i = 0; i < bank_count; ++i) {
    vec4 ball = banks[2 * i];
    vec2 body = banks[2 * i + 1].xy;
    depths += vec2(bank_depth(FogBank(ball.xyz, ball.w, body.x), vec3(0.0), direction, distance_m),
                   bank_depth(FogBank(ball.xyz, body.y, body.x), vec3(0.0), direction, distance_m));
  }
  return depths;
}

#ifdef VERTEX

// Enough for a shader that has no use for the banks at its vertices.
void carry_fog() {
  fog_color = vec4(frame.fog_color, frame.fog_epsilon);
  fog_terms = frame.fog_terms;
  fog_ramp = frame.fog_ramp;
#if defined(LAYER) || defined(SHADED)
  fog_layer = frame.fog_layer;
#endif
#ifdef BANKS_PER_VERTEX
  bank_depths = vec2(0.0);
#endif
}

void carry_fog(vec3 from_pilot) {
  carry_fog();
#ifdef BANKS_PER_VERTEX
  bank_depths = banks_before(from_pilot, length(from_pilot));
#endif
}

#else

struct Veil {
  float factor;
  float distance_m;
  float rise_m;
  vec2 bank_depths;
};

FogCurve fog_curve() {
  return FogCurve(fog_terms.x, fog_terms.y, fog_terms.z, fog_ramp.x, fog_ramp.y);
}

// What lies before the point at `offset` from the pilot, taken to be `distance_m` away.
Veil veil_at(vec3 offset, float distance_m) {
  vec2 depths = vec2(0.0);
  float layer = 0.0;
#ifdef LAYER
  layer = layer_depth(FogLayer(fog_layer.x, fog_layer.y), fog_layer.z, fog_layer.z + offset.y, distance_m);
#endif
#if defined(BANKS_PER_VERTEX)
  depths = bank_depths;
#elif defined(BANKS)
  depths = banks_before(offset, distance_m);
#endif
  return Veil(fog_factor(fog_curve(), distance_m, layer + depths.x, fog_color.a), distance_m, offset.y, depths);
}

Veil veil_at(vec3 offset) {
  return veil_at(offset, length(offset));
}

bool past_range(float distance_m) {
  return distance_m > fog_terms.w;
}

#ifdef SHADED

// The mist's maps know only the direction. They give the fog's colours, and the veil gives how much of each there is.
vec4 mist_at_pixel(sampler2D map) {
  return textureLod(map, gl_FragCoord.xy * fog_ramp.zw, 0.0);
}

// This map may be unfiltered, and the dither breaks up its steps.
vec3 haze_at_pixel() {
  return textureLod(haze_map, (gl_FragCoord.xy + dither_at(gl_FragCoord.xy) * (3.0 * 255.0)) * fog_ramp.zw, 0.0).rgb;
}

vec4 clouds_at_pixel() {
#ifdef BANKS
  return mist_at_pixel(cloud_map);
#else
  return vec4(0.0);
#endif
}

// The map holds every cloud in this direction. The swollen banks tell how much of that is in front of the surface.
float cloud_before(Veil veil) {
  return min(clouds_at_pixel().a, 1.0 - exp(-veil.bank_depths.y));
}

// `color` already has the uniform fog in it. So have the other maps, as far as what they show is from the pilot.
vec3 under_layer_and_clouds(vec3 color, vec3 haze, Veil veil, float least_cloud) {
#ifdef LAYER
  vec4 top = mist_at_pixel(layer_map);
  FogLayer billowing = FogLayer(fog_layer.x + top.a * billow_m * fog_layer.w, fog_layer.y);
  float through = exp(-layer_depth(billowing, fog_layer.z, fog_layer.z + veil.rise_m, veil.distance_m));
  color = mix(top.rgb, color, through);
  haze = mix(top.rgb, haze, through);
#endif
#ifdef BANKS
  const float trace = 0.004;  // which decides the colour where the map has no cloud
  vec4 clouds = clouds_at_pixel() + trace * vec4(haze, 1.0);
  color = mix(color, clouds.rgb / clouds.a, max(cloud_before(veil), least_cloud));
#endif
  return color;
}

vec3 shaded(vec3 lit, Veil veil, float least_cloud) {
  vec3 haze = haze_at_pixel();
  vec3 hazed = fog_blend(lit, haze, fog_factor(fog_curve(), veil.distance_m, 0.0, fog_color.a));
  return under_layer_and_clouds(hazed, haze, veil, least_cloud);
}

vec3 fogged(vec3 lit, Veil veil) {
  return shaded(lit, veil, 0.0);
}

// An entity fades at the very last, since what is behind it may be fogged in another shade.
vec4 fogged(vec4 color, Veil veil) {
  return vec4(shaded(color.rgb, veil, 1.0 - exp(-veil.bank_depths.x)), color.a * saturate(30.0 * (veil.factor - fog_color.a)));
}

#else

vec3 fogged(vec3 lit, Veil veil) {
  return fog_blend(lit, fog_color.rgb, veil.factor);
}

vec4 fogged(vec4 color, Veil veil) {
  return vec4(fogged(color.rgb, veil), color.a);
}

#endif
#endif
