// Paints two of the mist's maps: the colour of the uniform fog, and the layer's billowing top.
#define BANKS_PER_PIXEL
#include "frame.glsl"
#include "outdoors.glsl"
#include "mist.glsl"

#ifdef VERTEX

layout(location = 0) in vec2 corner;

void main() {
  cover_screen(corner);
}

#else

layout(location = 1) out vec4 layer_pixel;

uniform int steps;

const float billow_tile_m = 1900.0;

// A thin fog takes the colour of the sky above it, so far hills fade into the sky that is behind them.
vec3 haze_color(vec3 direction) {
  float sunlit = 0.75 + 0.25 * ramp(0.0, 700.0, frame.camera.y);
  float apart = distance(direction, frame.to_light);
  float pale_disc = (0.5 * ramp(0.034, 0.018, apart) + 0.4 / (1.0 + 500.0 * apart * apart)) * ramp(6.0, 1.0, frame.murk);
  vec3 mist = frame.mist_albedo * (light_in_mist(direction, sunlit) + frame.mist_direct * pale_disc);
  float skylike = max(openness(direction, frame.murk), 0.6 * ramp(0.5, 0.1, frame.murk));
  return mix(mist_display(mist), display(clear_sky(frame_air(), direction)), skylike);
}

// The height of the billows from 0 to 1, their slope along x and z, and how open they lie to the sky.
vec4 billows_at(vec2 place, float scale) {
  vec4 texel = textureLod(billow_map, (place + frame.camera.xz) * (scale / billow_tile_m) + frame.wind * scale, 0.0);
  return texel - vec4(0.0, 0.5, 0.5, 0.0);
}

struct Top {
  vec4 billows;
  float distance_m;
  float cover;
};

// Where a ray is lost in the billows, as a mean weighted by how much of it is lost at each step. Depth under their
// surface is taken as linear within a step, which keeps the steps from showing.
Top find_top(vec3 direction) {
  float above_m = frame.camera.y - frame.fog_layer.x;
  float fall = max(abs(direction.y), 0.004) * (direction.y > 0.0 ? -1.0 : 1.0);
  float from_m = direction.y > 0.0 ? 0.0 : max((above_m - billow_m) / fall, 0.0);
  float to_m = direction.y > 0.0 ? (above_m - billow_m) / fall : (above_m + 15.0) / fall;
  float span_m = clamp(to_m - from_m, 60.0, 700.0);

  Top top = Top(vec4(0.0), 0.0, 0.0);
  vec4 last = billows_at(direction.xz * from_m, 1.0);
  float last_m = from_m;
  float last_depth_m = billow_m * last.r - above_m - direction.y * from_m;
  float left = 1.0;
  for (int i = 1; i <= steps; ++i) {
    float at_m = from_m + span_m * float(i) / float(steps);
    vec4 here = billows_at(direction.xz * at_m, 1.0);
    float depth_m = billow_m * here.r - above_m - direction.y * at_m;
    float under = max(depth_m, 0.0) + max(last_depth_m, 0.0);
    float share = under / (abs(depth_m) + abs(last_depth_m) + 0.01);
    float optical = under * share * (at_m - last_m) * 0.005;
    float lost = i == steps ? left : left * optical / (1.0 + optical);
    float along = (last_depth_m < 0.0 ? 1.0 - share : 0.0) + share / (2.0 + optical);
    top.billows += lost * mix(last, here, along);
    top.distance_m += lost * mix(last_m, at_m, along);
    left -= lost;
    last = here;
    last_m = at_m;
    last_depth_m = depth_m;
  }
  return top;
}

vec3 layer_light(vec3 direction, Top top) {
  vec3 place = direction * top.distance_m;
  float near = 1.0 / (1.0 + top.distance_m * (1.0 / 1500.0));
  vec4 fine = billows_at(place.xz, 4.0);
  vec4 broad = mix(top.billows, billows_at(place.xz, 1.0), 0.6);
  // A long swell keeps the billows from looking all alike: they are rough on its crests, and smooth between.
  vec4 swell = billows_at(place.zx, 0.17);
  float rough = 0.4 + 1.1 * swell.r;
  vec2 slope = (broad.gb * 3.2 + fine.gb * near) * rough + swell.bg * 1.5;
  vec2 sunlight = sunlight_at(place);
  float sunlit = sunlight.r * sunlight.g;

  float facing = dot(normalize(vec3(-slope.x, 1.0, -slope.y)), frame.to_light);
  float open = 0.56 + (broad.a - 0.55 + (fine.a - 0.55) * 0.3 * near) * rough + 0.3 * (swell.a - 0.55);
  float scatter = forward_scatter(dot(direction, frame.to_light));
  float direct = sunlit * (saturate(0.25 + 0.8 * facing) * (0.2 + 0.65 * open) + 0.2 * scatter * open) + 0.03;
  vec3 outside = frame.mist_direct * direct + frame.mist_ambient * (0.64 + 0.4 * open) + frame.sun_glow * (open * (0.06 + 0.1 * scatter));

  // From within there is no top to see, only light that fails with depth.
  float depth_m = frame.fog_layer.x + billow_m * billows_at(vec2(0.0), 1.0).r - frame.camera.y;
  float gloom = 1.0 / (1.0 + max(depth_m, 0.0) * frame.fog_layer.y * (0.2 - 0.14 * direction.y));
  vec3 inside = light_in_mist(direction, gloom * (0.6 + 0.55 * sunlit)) * (0.55 + 0.5 * gloom);
  return mix(outside, inside, smoothstep(-6.0, 40.0, depth_m));
}

void main() {
  vec3 direction = normalize(ray);
  float dither = dither_at(gl_FragCoord.xy);
  vec3 haze = haze_color(direction);
  pixel = layer_pixel = vec4(finished(haze) + dither, 0.0);
#ifdef NEAR
  Top top = find_top(direction);
  vec3 color = mist_display(frame.cloud_albedo * layer_light(direction, top));
  float clarity = haze_factor(top.distance_m) * 14000.0 / (14000.0 + top.distance_m);
  layer_pixel = vec4(finished(mix(haze, color, clarity)) + dither, top.billows.r);
#endif
}

#endif
