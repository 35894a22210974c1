// The land. client/render/chunks.hpp explains its levels of detail.
#include "frame.glsl"
#include "outdoors.glsl"

VARYING vec3 position;

#ifdef VERTEX

layout(location = 0) in vec2 grid;
uniform ivec3 chunk;   // its corner, and the size of its cells, in the terrain's cells
uniform vec3 slide_m;  // where sliding starts and ends, and the terrain's cell

vec3 ground_at(ivec2 corner) {
  ivec2 cell = chunk.xy + corner * chunk.z;
  vec2 place = vec2(cell) * slide_m.z - 0.5 * world_size_m;
  return vec3(place.x, texelFetch(height_map, cell, 0).r, place.y) - camera;
}

void main() {
  vec3 own = ground_at(ivec2(grid));
  vec3 even = ground_at(ivec2(grid) & ~1);
  float slid = ramp(slide_m.x, slide_m.y, length(own.xz));
  // Rounding must not part a vertex from the coarser chunk's.
  position = slid < 1.0 ? own + (even - own) * slid : even;
  gl_Position = to_clip * vec4(position, 1.0);
}

#else

const float grain_tile_m = 380.0;
const float fine_tile_m = 47.0;
const vec3 snow = vec3(0.86, 0.89, 0.94);

// Soft fields become crisp, ragged edges once noise is added and they are cut at a threshold. The cut widens
// with distance, so that it does not shimmer.
float cut(float field, float softness) {
  return saturate(0.5 + field / softness);
}

void main() {
  vec3 world = position + camera;
  float from_pilot_m = distance(position, pilot);
  // Leaning the texture keeps it from stretching down cliffs.
  vec2 place = world.xz + world.y * vec2(0.55, 0.35);
  vec2 map_place = map_coordinates(position);
  vec4 shape = texture(shape_map, map_place, -0.5);
  vec4 cover = texture(cover_map, map_place, -0.5);
  vec4 grain = texture(noise_map, place / grain_tile_m) - 0.5;
  float distance_m = length(position);
  float nearness = 1.0 - distance_m / fine_grain_m;
  if (nearness > -0.1) grain.rgb += (texture(noise_map, place / fine_tile_m).rgb - 0.5) * (vec3(0.4, 0.8, 0.8) * saturate(nearness));

  vec2 tilt = shape.rg * 2.0 - 1.0;
  float steep = dot(tilt, tilt);
  float hollow = shape.a * 4.0 - 3.0;
  float variation = cover.a - 0.5;
  float softness = 0.03 + distance_m * 3e-5;
  float above_snow = (world.y - snow_line_m) / 400.0 + 0.5 * variation;

  float bare = steep - 0.42 + 0.3 * grain.r - 0.1 * hollow + 0.2 * ramp(-0.8, 0.0, above_snow);
  float rocky = cut(bare, softness);
  float scree = cut(bare + 0.09 + 0.14 * hollow, 3.0 * softness);
  float wooded = cut(cover.b - 0.5 + 0.35 * grain.r + 0.12 * grain.a, 4.0 * softness);
  float sandy = cut((7.0 - world.y) / 30.0 + 0.4 * grain.r + 0.25 * variation, 2.0 * softness);
  float snowy = cut(min(above_snow, 0.45) + 0.4 * grain.r + 0.45 * hollow - 1.6 * max(steep - 0.3, 0.0), 2.0 * softness);

  float band = abs(fract(world.y / 47.0 + 0.5 * variation + 0.12 * grain.r) - 0.5) +
               abs(fract(world.y / 17.3 + 0.15 * grain.r) - 0.5) * ramp(3000.0, 500.0, distance_m) - 0.45;
  vec3 stone = rock * (1.0 + 0.6 * grain.r + 0.4 * variation - 0.2 * hollow + strata * band * vec3(0.7, 1.2, 1.4));
  float dryness = 1.1 * variation + 0.7 * grain.r - 0.35 * hollow + 0.5 * ramp(-1.4, -0.2, above_snow);
  vec3 albedo = grass * (1.0 + dryness * vec3(0.75, 0.25, 0.3));
  albedo = mix(albedo, mix(rock, sand, 0.3) * (1.0 + 0.5 * grain.g), 0.8 * scree);
  albedo = mix(albedo, stone, rocky);
  albedo = mix(albedo, mix(leaves, grass, 0.12) * (1.0 + 0.9 * grain.a + 0.6 * variation), wooded);
  albedo = mix(albedo, sand * (0.7 + 0.3 * ramp(0.0, 1.5, world.y) + 0.2 * grain.r), sandy * (1.0 - rocky));
  albedo = mix(albedo, snow, snowy);

  float bump = mix(0.35 + 1.1 * rocky, 0.3, snowy);
  vec3 normal = normalize(vec3(tilt - bump * grain.gb, sqrt(max(1.0 - steep, 0.02))).xzy);
  vec3 direction = position / distance_m;
  vec3 sun = direct * unshadowed(cover);
  float facing = saturate(dot(normal, to_light));
  float open = shape.b * (0.35 + 0.65 * shape.b);
  vec3 light = sun * facing + ambient * (open * (0.75 + 0.4 * normal.y)) + direct * (0.16 * to_light.y * (1.05 - open));

  float glint = saturate(dot(normal, normalize(to_light - direction)));
  glint *= glint;
  glint *= glint;
  glint *= glint;
  float gloss = 0.02 + 0.06 * rocky + 0.25 * snowy;
  vec3 color = albedo * (light + lamplight(position, normal)) + sun * (gloss * glint * glint * facing);

  // Land past the range is left out, so that chunks' edges make no difference.
  if (from_pilot_m > range_m) discard;
  float factor = fog_towards(position - pilot, from_pilot_m, 1.0);
  pixel = vec4(fog_blend(display(through_air(color, direction, distance_m)), fog_color, factor), 1.0);
}

#endif
