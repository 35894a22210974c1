// The sky, with its sun, moon, stars and clouds. It is fogged as a surface `sky_distance_m` from the pilot.
#ifndef SHADED
#define BANKS_PER_PIXEL
#endif
#include "frame.glsl"
#include "outdoors.glsl"

EVEN vec3 ray;  // the clouds' texture follows it
FLAT vec4 to_sun;    // and how far night has fallen
FLAT vec4 to_light;  // and the angle of a pixel
FLAT vec3 direct;
FLAT vec3 zenith;
FLAT vec3 horizon;
FLAT vec3 sun_glow;
FLAT vec4 cloud_lit;  // and the cover
FLAT vec3 cloud_shade;
FLAT vec3 drift;  // and the murk

#ifdef VERTEX

layout(location = 0) in vec3 corner;

void main() {
  ray = corner;
  gl_Position = (frame.to_clip * vec4(corner, 0.0)).xyww;

  carry_fog();
  to_sun = vec4(frame.to_sun, frame.night);
  to_light = vec4(frame.to_light, frame.pixel_angle);
  direct = frame.direct;
  zenith = frame.zenith;
  horizon = frame.horizon;
  sun_glow = frame.sun_glow;
  cloud_lit = vec4(frame.cloud_lit, frame.cloud_cover);
  cloud_shade = frame.cloud_shade;
  drift = vec3(frame.camera.xz * 1e-5 + frame.time_s * vec2(2e-4, 1e-4), frame.murk);
}

#else

// Each cell of a grid in space holds one star, which shows if it lies near the sphere of directions.
float stars(vec3 direction) {
  vec3 cell = floor(direction * 46.0);
  uvec3 key = uvec3(cell + 64.0);
  uint bits = key.x * 0x9E3779B1u + key.y * 0x85EBCA77u + key.z * 0xC2B2AE3Du;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
  vec4 luck = vec4(ivec4(uvec4(bits >> 24, bits >> 17, bits >> 10, bits >> 3) & 127u)) * (1.0 / 127.0);
  vec3 apart = normalize(cell + 0.2 + 0.6 * luck.xyz) - direction;
  float size = max(0.8 * to_light.w, 0.0011);
  float brightness = luck.w * luck.w * luck.w * luck.w * saturate(1.0 - dot(apart, apart) / (size * size));
  // A star is never smaller than a pixel, so where those are large it is dimmer.
  return min(0.9, 0.0022 / size) * brightness * brightness * luck.w * luck.w;
}

vec3 heavens(vec3 clear, vec3 direction) {
  float apart = distance(direction, to_light.xyz);
  float disc = saturate(0.5 + 0.5 * (0.024 - apart) / to_light.w);
  // A few waves across each other give the moon its seas.
  vec3 waves = abs(fract((direction - to_light.xyz) * vec3(31.0, 23.0, 37.0) + vec3(0.1, 0.7, 0.35)) - 0.5);
  float face = 0.5 + 0.5 * ramp(0.5, 0.85, waves.x + waves.y + waves.z);
  float halo = 1.0 / (1.0 + apart * apart * 260.0);
  float starlight = to_sun.w * (stars(direction) * ramp(0.0, 0.25, direction.y) + face * disc);
  return clear + starlight +
         direct * mix(6.0 * disc + 0.6 * halo, 0.3 * halo, to_sun.w);
}

vec3 with_clouds(vec3 color, vec3 direction) {
  vec2 place = direction.xz * (0.1 / (abs(direction.y) + 0.16)) + drift.xy;
  vec4 broad = texture(noise_map, place) - 0.5;
  vec4 fine = texture(noise_map, place.yx * 3.0) - 0.5;
  float thickness = broad.r + 0.16 * fine.r + 0.75 * cloud_lit.w - 0.32;
  float cover = smoothstep(0.0, 0.1, thickness) * ramp(0.0, 0.05, cloud_lit.w) * smoothstep(0.0, 0.16, direction.y);
#ifdef SHADED
  cover *= mix(1.0, 0.15 + 0.85 * ramp(0.0, 0.28, thickness), fog_layer.w);  // beside solid clouds, these are thin and high
#endif
  // A cloud is brighter where it is thin, and on its side towards the light.
  float sunward = -dot(0.6 * broad.gb + 0.2 * fine.bg, to_light.xz);
  float lit = saturate(1.0 - 2.8 * min(thickness, 0.16 + 0.25 * thickness) + sunward);
  float near_sun = saturate(dot(direction, to_sun.xyz));
  near_sun *= near_sun;
  return mix(color, mix(cloud_shade, cloud_lit.rgb, lit) + sun_glow * (0.5 * near_sun * near_sun * lit), cover);
}

void main() {
  vec3 direction = normalize(ray);
  Veil veil = veil_at(direction * sky_distance_m, sky_distance_m);
  float dither = dither_at(gl_FragCoord.xy);
#ifdef SHADED
  // The haze has the colour of the clear sky in it already, as far as that is open. This adds what is in that sky.
  vec3 haze = haze_at_pixel();
  vec3 color = haze;
#ifdef NEAR
  vec3 clear = clear_sky(Air(to_sun.xyz, zenith, horizon, sun_glow), direction);
  vec3 sky = min(display(with_clouds(heavens(clear, direction), direction)), 1.0);
  color += (sky - min(display(clear), 1.0)) * (fog_layer.w * openness(direction, drift.z));
  color = mix(color, sky, fog_factor(fog_curve(), sky_distance_m, 0.0, fog_color.a));
#endif
  pixel = vec4(under_layer_and_clouds(color, haze, veil, clouds_at_pixel().a) + dither, 1.0);
#else
  vec3 clear = clear_sky(Air(to_sun.xyz, zenith, horizon, sun_glow), direction);
  // The dither comes before the fog, which must be able to remove all of it.
  pixel = vec4(fogged(display(with_clouds(heavens(clear, direction), direction)) + dither, veil), 1.0);
#endif
}

#endif
