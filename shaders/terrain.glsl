// The land. client/render/chunks.hpp explains its levels of detail.
#ifndef SHADED
#define BANKS_PER_PIXEL
#endif
#include "frame.glsl"
#include "outdoors.glsl"

VARYING vec4 place;    // relative to the pilot, and the height above the sea
EVEN vec4 texels;      // in the ground's maps, and in the grain
VARYING vec4 air;
VARYING vec4 halfway;  // between the light and the eye, and the distance from the camera
FLAT vec4 light;
#ifdef SHADED
VARYING vec3 direct;
#else
FLAT vec3 direct;
#endif
FLAT vec3 ambient;
FLAT vec4 grass;  // and the snow line
FLAT vec4 rock;   // and the strength of its strata
FLAT vec4 sand;   // and the reach of the fine grain
FLAT vec4 leaves;  // and the reach of all grain

#ifdef VERTEX

layout(location = 0) in vec2 grid;
uniform ivec3 chunk;   // its corner, and the size of its cells, in the terrain's cells
uniform vec3 slide_m;  // where sliding starts and ends, and the terrain's cell

const float grain_tile_m = 420.0;

vec3 ground_at(ivec2 corner) {
  ivec2 cell = chunk.xy + corner * chunk.z;
  vec2 level = vec2(cell) * slide_m.z - 0.5 * world_size_m;
  return vec3(level.x, texelFetch(height_map, cell, 0).r, level.y) - frame.camera;
}

void main() {
  vec3 own = ground_at(ivec2(grid));
  vec3 even = ground_at(ivec2(grid) & ~1);
  float slid = ramp(slide_m.x, slide_m.y, length(own.xz));
  // Rounding must not part a vertex from the coarser chunk's.
  vec3 position = slid < 1.0 ? own + (even - own) * slid : even;
  gl_Position = frame.to_clip * vec4(position, 1.0);

  vec3 world = position + frame.camera;
  float distance_m = max(length(position), 0.01);
  place = vec4(position - frame.pilot, world.y);
  texels = vec4(map_coordinates(position), mat2(0.8, 0.6, -0.6, 0.8) * world.xz / grain_tile_m);
  air = airlight(frame_air(), position / distance_m, distance_m);
  halfway = vec4(normalize(frame.to_light - 0.999 * position / distance_m), distance_m);

  carry_fog(place.xyz);
  light = vec4(frame.to_light, frame.sector_blend);
  direct = direct_at(position);
  ambient = frame.ambient;
  grass = vec4(frame.grass, frame.snow_line_m);
  rock = vec4(frame.rock, frame.strata);
  sand = vec4(frame.sand, 1.0 / frame.fine_grain_m);
  leaves = vec4(mix(frame.leaves, frame.grass, 0.12), 1.0 / frame.grain_m);
}

#else

const vec3 snow = vec3(0.6, 0.65, 0.74);

struct Surface {
  vec3 albedo;
  float bump;
  float gloss;
};

// The maps are smooth fields, far coarser than a pixel. Adding grain and cutting them at a threshold makes
// crisp, ragged edges. The cut softens with distance, so that it does not shimmer.
Surface surface_of(float steep, float hollow, float forest, float variation, vec4 grain) {
  float height_m = place.w;
  float sharp = 1.0 / (0.02 + halfway.w * 2.5e-5);
  float above_snow = (height_m - grass.w) * (1.0 / 400.0) + 0.5 * variation;
  float alpine = ramp(-0.8, 0.0, above_snow);
  float bare = steep - 0.48 + 0.45 * grain.r + 0.08 * grain.b - (0.12 + 0.25 * alpine) * hollow + 0.32 * alpine;
  float rocky = saturate(0.5 + bare * sharp);
  float scree = saturate(0.4 + (bare + 0.04 + 0.14 * hollow + 0.1 * grain.g) * (0.3 * sharp));
  float wooded = saturate(0.5 + (forest - 0.5 + 0.3 * grain.r + 0.12 * grain.a) * (0.25 * sharp));
  float sandy = saturate(0.5 + (0.2 - 0.035 * height_m + 0.3 * grain.r + 0.25 * variation) * (0.5 * sharp));
  float snow_field = min(1.3 * above_snow, 0.6) + 0.7 * grain.r + 0.35 * hollow - 1.4 * max(steep - 0.5, 0.0);
  float snowy = saturate(0.5 + snow_field * (0.5 * sharp));

  float layer = height_m * (1.0 / 41.0) + 0.7 * variation + 0.2 * grain.r;
  float band = rock.w * (ramp(0.2, 0.3, abs(fract(layer) - 0.5)) * 0.3 + abs(fract(layer * 0.37) - 0.5) - 0.4);
  float dryness = 1.1 * variation + 1.3 * grain.r + 0.2 * grain.g - 0.35 * hollow + 0.4 * alpine;
  vec3 albedo = grass.rgb * (1.0 + dryness * vec3(0.7, 0.36, 0.3));
  albedo = mix(albedo, sand.rgb, sandy);
  albedo = mix(albedo, (0.65 * rock.rgb + 0.1 * sand.rgb) * (1.0 + 0.6 * grain.b), 0.75 * scree);
  albedo = mix(albedo, rock.rgb * (0.85 + 0.9 * grain.r + 0.55 * grain.g + 0.45 * (variation - hollow * 0.5) + band * vec3(0.7, 1.3, 1.5)), rocky);
  albedo = mix(albedo, leaves.rgb * (1.0 + 0.9 * grain.a + 0.6 * variation), wooded);
  return Surface(mix(albedo, snow, snowy), mix(0.25 + 1.2 * rocky, 0.3, snowy), 0.03 + 0.12 * snowy);
}

void main() {
  vec4 shape = texture(shape_map, texels.xy);
  vec4 cover = texture(cover_map, texels.xy);
  float from_pilot_m = length(place.xyz);
#ifdef FAINT
  vec4 grain = vec4(0.0);
#else
  vec4 grain = (texture(grain_map, texels.zw) - 0.5) * saturate(4.0 - 4.0 * from_pilot_m * leaves.w);
#endif
#ifdef NEAR
  grain.rgb += (texture(grain_map, texels.zw * 7.3).rgb - 0.5) * vec3(0.4, 0.85, 0.85) * saturate(1.3 - 1.3 * halfway.w * sand.w);
#endif

  // Land past the range is left out, so that chunks' edges make no difference.
  if (past_range(from_pilot_m)) discard;

  vec2 tilt = shape.rg * 2.0 - 1.0;
  float steep = dot(tilt, tilt);
  Surface surface = surface_of(steep, shape.a * 4.0 - 3.0, cover.b, cover.a - 0.5, grain);
  vec3 normal = normalize(vec3(tilt - surface.bump * grain.gb, sqrt(max(1.0 - steep, 0.02))).xzy);

  float sunlit = unshadowed(cover, light) * saturate(dot(normal, light.xyz));
  float open = 0.15 + 0.85 * shape.b;
  float bounced = 0.3 * light.y * (1.05 - open);
  float glint = saturate(dot(normal, halfway.xyz));
  glint *= glint;
  glint *= glint;
  glint *= glint;
  vec3 diffuse = direct * (sunlit + bounced) + ambient * (open * (0.8 + 0.55 * normal.y + 0.3 * dot(normal.xz, vec2(light.z, -light.x)))) ;
  vec3 color = surface.albedo * diffuse + direct * (surface.gloss * glint * glint * sunlit);
  // Without the grey, a red flare would hardly show on grass.
  color += (0.7 * surface.albedo + 0.07) * lamplight(place.xyz, normal);
  pixel = vec4(fogged(display(mix(color, air.rgb, air.a)), veil_at(place.xyz, from_pilot_m)), 1.0);
}

#endif
