// Trees, bushes and boulders. They take the shadow of the ground at their foot.
#define SCENERY
#include "frame.glsl"
#include "outdoors.glsl"
#include "solid.glsl"

#ifdef VERTEX

layout(location = 0) in vec2 outward;
layout(location = 1) in vec4 ring;  // radius and height: fine, then coarse
layout(location = 2) in float shade;
layout(location = 3) in vec4 foot;  // and height
layout(location = 4) in vec4 tint;  // and fineness
layout(location = 5) in vec4 lamp;  // and turn
layout(location = 6) in float opacity;

const vec3 bark = vec3(0.09, 0.055, 0.03);

void main() {
  vec2 turn = vec2(cos(lamp.w), sin(lamp.w));
  vec2 side = outward.x * turn + outward.y * vec2(-turn.y, turn.x);
  vec2 profile = mix(ring.zw, ring.xy, tint.w) * foot.w;
  vec3 position = foot.xyz + vec3(side.x * profile.x, profile.y, side.y * profile.x);
  place_vertex(position);

  vec3 normal = normalize(vec3(side.x, 0.55, side.y));
  float sunlit = unshadowed(textureLod(cover_map, map_coordinates(foot.xyz), 0.0), vec4(frame.to_light, frame.sector_blend));
  vec3 light = direct_at(foot.xyz) * (sunlit * saturate(0.15 + dot(normal, frame.to_light))) + frame.ambient * (1.05 + 0.4 * dot(side, frame.to_light.xz) + 0.2 * outward.x * outward.y) ;
  float distance_m = max(length(position), 0.01);
  vec3 lit = (shade < 0.0 ? bark : tint.rgb * shade) * light + (0.5 * tint.rgb + 0.025) * abs(shade) * lamp.rgb;
  vec4 air = airlight(frame_air(), position / distance_m, distance_m);
  color = vec4(display(mix(lit, air.rgb, air.a)), opacity);
}

#endif
