// The sea: a flat disc under the camera, coloured by its depth and by the sky that it mirrors.
#define BANKS_PER_PIXEL
#include "frame.glsl"
#include "outdoors.glsl"

VARYING vec2 place;  // x and z from the camera
EVEN vec2 texels;    // in the ground's maps
EVEN vec4 waves;     // in the noise, at two scales
FLAT vec4 pilot;     // and the camera's height
FLAT vec4 light;
FLAT vec4 direct;   // and the surf's phase
FLAT vec4 ambient;  // and the reach of the ripples
FLAT vec3 sand;
FLAT vec4 shallows;  // and the reach of the swell
FLAT vec3 to_sun;
FLAT vec3 zenith;
FLAT vec3 horizon;
FLAT vec3 sun_glow;

#ifdef VERTEX

layout(location = 0) in vec3 corner;

void main() {
  gl_Position = frame.to_clip * vec4(corner.x, -frame.camera.y, corner.z, 1.0);
  place = corner.xz;
  texels = map_coordinates(corner);
  vec2 world = corner.xz + frame.camera.xz;
  waves = world.xyxy / vec4(610.0, 370.0, 71.0, 113.0) + fract(frame.time_s * vec4(0.003, 0.005, -0.012, -0.004));

  carry_fog();
  pilot = vec4(frame.pilot, frame.camera.y);
  light = vec4(frame.to_light, frame.sector_blend);
  direct = vec4(frame.direct, fract(frame.time_s * 0.15));
  ambient = vec4(frame.ambient, 1.0 / (ripple_reach * frame.fine_grain_m));
  sand = frame.sand;
  shallows = vec4(frame.shallows, 1.0 / frame.grain_m);
  to_sun = frame.to_sun;
  zenith = frame.zenith;
  horizon = frame.horizon;
  sun_glow = frame.sun_glow;
}

#else

const vec3 deep = vec3(0.004, 0.045, 0.13);

vec3 water_color(float depth) {
  vec3 lagoon = mix(sand * 0.8, shallows.rgb, ramp(0.0, 0.3, depth));
  return mix(lagoon, deep + 0.05 * shallows.rgb, smoothstep(0.15, 0.9, depth));
}

void main() {
  vec3 position = vec3(place.x, -pilot.w, place.y);
  float distance_m = length(position);
  float depth = saturate(1.0 - 2.0 * texture(shape_map, texels).a);
  float sunlit = unshadowed(texture(cover_map, texels), light);
#ifdef FAINT
  vec3 swell = vec3(0.0);
#else
  vec3 swell = (texture(noise_map, waves.xy).rgb - 0.5) * saturate(4.0 - 4.0 * distance_m * shallows.w);
#endif
#ifdef NEAR
  swell += (texture(noise_map, waves.zw).rgb - 0.5) * saturate(1.0 - distance_m * ambient.w);
#endif

  // Beyond the sky's distance the sea is fogged as if it were that far.
  vec3 offset = position - pilot.xyz;
  float fogged_m = min(length(offset), sky_distance_m);
  if (past_range(fogged_m)) discard;

  vec3 direction = position * (1.0 / distance_m);
  vec3 normal = normalize(vec3(swell.g, 2.6, swell.b));

  float surf = depth + 0.2 * swell.r + 0.1 * abs(fract(direct.w + 5.0 * depth) - 0.5);
  float foam = 0.8 * ramp(0.16, 0.12, surf) * ramp(5000.0, 1000.0, distance_m);
  vec3 lamp = lamplight(offset, normal);
  vec3 diffuse = direct.rgb * (sunlit * saturate(dot(normal, light.xyz))) + ambient.rgb + lamp;
  vec3 color = mix(water_color(depth), vec3(0.85), foam) * diffuse + 0.08 * lamp;

  Air air = Air(to_sun, zenith, horizon, sun_glow);
  vec3 mirrored = reflect(direction, normal);
  mirrored.y = abs(mirrored.y);
  float grazing = 1.0 - saturate(-dot(direction, normal));
  float fresnel = 0.03 + 0.6 * grazing * (grazing * grazing) * (grazing * grazing);
  color = mix(color, clear_sky(air, mirrored + vec3(0.0, 0.1, 0.0)), fresnel);
  float off_sun = 1.0 + 130.0 * (1.0 - dot(mirrored, light.xyz));
  color += direct.rgb * (sunlit * 1.3 / (off_sun * off_sun));

  vec4 haze = airlight(air, direction, distance_m);
  pixel = vec4(fogged(display(mix(color, haze.rgb, haze.a)), veil_at(offset, fogged_m)), 1.0);
}

#endif
