// The sky, with its sun, moon, stars and clouds. It is fogged as a surface `sky_distance_m` from the pilot.
#include "frame.glsl"
#include "outdoors.glsl"

VARYING vec3 ray;

#ifdef VERTEX

layout(location = 0) in vec3 corner;

void main() {
  ray = corner;
  gl_Position = (to_clip * vec4(corner, 0.0)).xyww;
}

#else

vec3 scatter(ivec3 cell) {
  uint bits = uint(cell.x) * 0x9E3779B1u + uint(cell.y) * 0x85EBCA77u + uint(cell.z) * 0xC2B2AE3Du;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  bits = (bits ^ bits >> 13) * 0x297A2D39u;
  return vec3(ivec3(uvec3(bits >> 22, bits >> 12, bits >> 2) & 1023u)) / 1023.0;
}

// Each cell of a grid in space holds one star, which shows if it lies near the sphere of directions.
float stars(vec3 direction) {
  const float cells = 46.0;
  vec3 cell = floor(direction * cells);
  vec3 luck = scatter(ivec3(cell));
  float size = max(1.2 * pixel_angle, 0.0012);
  float apart = distance(normalize(cell + 0.2 + 0.6 * luck), direction);
  float brightness = fract(37.0 * luck.x + 11.0 * luck.y);
  brightness *= brightness * brightness;
  float core = ramp(size, 0.0, apart);
  return core * core * brightness * brightness;
}

vec3 heavens(vec3 direction) {
  float apart = distance(direction, to_light);
  float disc = ramp(0.024 + pixel_angle, 0.024 - pixel_angle, apart);
  float halo = 1.0 / (1.0 + apart * apart * 260.0);
  vec3 color = clear_sky(direction);
  if (to_sun.y < 0.0) {
    return color + night * (stars(direction) * ramp(0.0, 0.25, direction.y) + disc * vec3(0.8, 0.85, 0.9) + halo * 0.2 * direct);
  }
  return color + direct * (6.0 * disc + 0.7 * halo);
}

vec3 with_clouds(vec3 color, vec3 direction) {
  vec2 place = direction.xz / (abs(direction.y) + 0.16) * 0.1 + camera.xz * 1e-5 + time_s * vec2(2e-4, 1e-4);
  vec4 broad = texture(noise_map, place) - 0.5;
  vec4 fine = texture(noise_map, place.yx * 3.0) - 0.5;
  float thickness = broad.r + 0.13 * fine.r + 0.04 * fine.a + 0.75 * cloud_cover - 0.32;
  float cover = smoothstep(0.0, 0.09, thickness) * ramp(0.0, 0.05, cloud_cover) * smoothstep(0.0, 0.16, direction.y);
  // A cloud is brighter where it is thin, and on its side towards the light.
  float sunward = texture(noise_map, place + 0.011 * to_light.xz, 1.5).r - 0.5;
  float lit = saturate(0.95 - 2.6 * min(thickness, 0.18 + 0.2 * thickness) + 2.5 * (broad.r - sunward));
  float near_sun = saturate(dot(direction, to_sun));
  near_sun *= near_sun;
  return mix(color, mix(cloud_shade, cloud_lit, lit) + sun_glow * (0.5 * near_sun * near_sun * lit), cover);
}

void main() {
  vec3 direction = normalize(ray);
  vec3 color = with_clouds(heavens(direction), direction);
  // Dither hides the gradient's steps. It comes before the fog, which must be able to remove all of it.
  float dither = (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
  float factor = fog_towards(direction * sky_distance_m, sky_distance_m, 1.0);
  pixel = vec4(fog_blend(display(color) + dither, fog_color, factor), 1.0);
}

#endif
