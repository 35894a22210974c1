// The sea: a flat disc under the camera, coloured by its depth and by the sky that it mirrors.
#include "frame.glsl"
#include "outdoors.glsl"

VARYING vec3 position;

#ifdef VERTEX

layout(location = 0) in vec3 corner;

void main() {
  position = vec3(corner.x, -camera.y, corner.z);
  gl_Position = to_clip * vec4(position, 1.0);
}

#else

const vec3 deep = vec3(0.004, 0.045, 0.13);

void main() {
  vec2 place = position.xz + camera.xz;
  float distance_m = length(position);
  vec3 direction = position / distance_m;
  vec2 map_place = map_coordinates(position);
  float depth = saturate(1.0 - 2.0 * texture(shape_map, map_place).a);
  float sunlit = unshadowed(texture(cover_map, map_place));
  vec3 swell = texture(noise_map, place / vec2(610.0, 370.0) + time_s * vec2(0.003, 0.005)).rgb - 0.5;
  float nearness = 1.0 - distance_m / (4.0 * fine_grain_m);
  if (nearness > -0.1) swell += (texture(noise_map, place / vec2(71.0, 113.0) - time_s * vec2(0.012, 0.004)).rgb - 0.5) * saturate(nearness);
  vec3 normal = normalize(vec3(swell.g, 2.6, swell.b));

  vec3 water = mix(mix(sand * 0.8, shallows, ramp(0.0, 0.3, depth)), deep + 0.05 * shallows, smoothstep(0.2, 0.95, depth));
  float surf = depth + 0.2 * swell.r + 0.03 * sin(time_s * 0.942478 + 30.0 * depth);
  float foam = 0.8 * ramp(0.14, 0.09, surf) * ramp(5000.0, 1000.0, distance_m);
  vec3 lamp = lamplight(position, normal);
  vec3 light = direct * (sunlit * saturate(dot(normal, to_light))) + ambient + lamp;
  vec3 color = mix(water, vec3(0.85), foam) * light + 0.08 * lamp;

  vec3 mirrored = reflect(direction, normal);
  mirrored.y = abs(mirrored.y);
  float grazing = 1.0 - saturate(-dot(direction, normal));
  float grazing2 = grazing * grazing;
  color = mix(color, clear_sky(normalize(mirrored + vec3(0.0, 0.1, 0.0))), (0.03 + 0.6 * grazing2 * grazing2 * grazing) * (1.0 - foam));
  float off_sun = 1.0 - dot(mirrored, to_light);
  float spread = 1.0 + off_sun * 130.0;
  color += direct * (sunlit * 1.6 / (spread * spread));

  // Beyond the sky's distance the sea is fogged as the sky is.
  vec3 offset = position - pilot;
  float from_pilot_m = length(offset);
  float fogged_m = min(from_pilot_m, sky_distance_m);
  if (fogged_m > range_m) discard;
  float factor = fog_towards(offset * (fogged_m / from_pilot_m), fogged_m, 1.0);
  pixel = vec4(fog_blend(display(through_air(color, direction, distance_m)), fog_color, factor), 1.0);
}

#endif
