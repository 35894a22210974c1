// Paints one bank, cloud or smoke into the mist's map of clouds. The ball that the gate knows is always there in full,
// and lumps are heaped on it.
#define BANKS_PER_PIXEL
#include "frame.glsl"
#include "mist.glsl"

FLAT vec4 ball;  // centre and radius
FLAT vec4 body;  // density, the lumps' reach as a multiple of the radius, and the densities of the neighbours
FLAT vec4 first_neighbour;
FLAT vec4 second_neighbour;
FLAT vec4 seed;  // and the size of the lumps, against those of a cloud: less only on a very large bank

#ifdef VERTEX

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 instance_ball;
layout(location = 2) in vec4 instance_body;
layout(location = 3) in vec4 instance_first;
layout(location = 4) in vec4 instance_second;

void main() {
  ball = instance_ball;
  body = instance_body;
  first_neighbour = instance_first;
  second_neighbour = instance_second;
  // The lumps go with their bank, and slowly boil.
  seed = vec4((ball.xyz + frame.camera) * (1.0 / 2300.0) - vec3(0.0, 2.0 * frame.wind.x, 0.0), min(330.0 / ball.w, 1.0));
  cover_ball(vec4(ball.xyz, ball.w * body.y), corner);
}

#else

uniform int steps;

// Here and below, lengths are in radii and places are from the ball's centre.
vec4 lumps_at(vec3 place, float scale) {
  return textureLod(lump_map, (place * (0.26 / seed.w) + seed.xyz) * scale, 0.0) - vec4(0.0, 0.5, 0.5, 0.5);
}

// How far a place is under the surface. Low down the lumps fill out, and are then cut off level, as a cumulus is.
float depth_at(vec3 place, vec4 lumps) {
  float radius = length(place);
  float least = 1.0 - 0.07 * seed.w;
  float filled = mix(lumps.r, 1.0, 0.5 * ramp(-0.2, -0.9, place.y));
  return min(least + (body.y - least) * filled - radius, 0.6 * (place.y + least) + 0.1 * lumps.r);
}

struct Hit {
  vec4 lumps;
  float at;
  float depth;  // optical
};

// As `find_top` in haze.glsl. The march ends where the ball itself has hidden the rest.
Hit march(vec3 eye, vec3 direction, float along, float aside2) {
  float half_chord = sqrt(max(body.y * body.y - aside2, 0.0));
  float from = max(along - half_chord, 0.0);
  float to = max(along + 0.75 * half_chord - 1.75 * max(1.0 - aside2, 0.0), min(from + 0.45 * seed.w, along + half_chord));
  float stride = clamp(to - from, 0.0, 1.6 * seed.w) / float(steps);
  float firmness = body.x * ball.w * stride * 0.5 * min(2.0 + body.x * ball.w * 0.5, 7.0) * frame.fog_layer.w;

  Hit hit = Hit(vec4(0.0), 0.0, 0.0);
  vec4 last = lumps_at(eye + direction * from, 1.0);
  float last_depth = depth_at(eye + direction * from, last);
  float left = 1.0;
  for (int i = 1; i <= steps; ++i) {
    float at = from + stride * float(i);
    vec3 place = eye + direction * at;
    vec4 here = lumps_at(place, 1.0);
    float depth = depth_at(place, here);
    float under = max(depth, 0.0) + max(last_depth, 0.0);
    float share = under / (abs(depth) + abs(last_depth) + 1e-4);
    float optical = under * share * firmness;
    float lost = left * (optical + 1e-4) / (1.0 + optical);
    float part = (last_depth < 0.0 ? 1.0 - share : 0.0) + share / (2.0 + optical);
    hit.lumps += lost * mix(last, here, part);
    hit.at += lost * (at - stride * (1.0 - part));
    hit.depth += optical;
    left -= lost;
    last = here;
    last_depth = depth;
  }
  return Hit(hit.lumps / (1.0 - left), hit.at / (1.0 - left), hit.depth);
}

float neighbours_depth(vec3 from, vec3 direction, float length_m) {
  return bank_depth(FogBank(first_neighbour.xyz, first_neighbour.w, body.z), from, direction, length_m) +
         bank_depth(FogBank(second_neighbour.xyz, second_neighbour.w, body.w), from, direction, length_m);
}

vec3 cloud_light(vec3 place, vec3 direction, vec4 lumps, float thinness) {
  vec3 outward = place / max(length(place), 0.3);
  vec3 normal = normalize(outward - 3.0 * lumps.gba);
  float open = saturate(0.1 + 1.3 * lumps.r);
  float underside = smoothstep(-1.15, 0.1, place.y + 0.5 * (lumps.r - 0.5));
  float side = smoothstep(-0.7, 0.6, dot(outward, frame.to_light) + 0.7 * (lumps.r - 0.5));
  float facing = saturate(0.42 + 0.62 * dot(normal, frame.to_light));
  float lining = forward_scatter(dot(direction, frame.to_light)) * (0.05 + 0.9 * thinness);
  float direct = side * facing * (0.26 + 0.54 * open) * (0.4 + 0.6 * underside) + lining + 0.045 + 0.17 * open * open * (0.3 + 0.7 * underside);
  return frame.mist_direct * direct + frame.mist_ambient * (0.6 + 0.3 * open + 0.17 * normal.y + 0.14 * dot(normal - outward, frame.to_light) + 0.06 * underside);
}

void main() {
  vec3 direction = normalize(ray);
  vec3 eye = -ball.xyz / ball.w;
  float along = -dot(eye, direction);
  Hit hit = march(eye, direction, along, dot(eye, eye) - along * along);
  vec3 place = eye + direction * hit.at;
  float distance_m = hit.at * ball.w;

  // Finer lumps fray the edge, and are lit.
  vec4 fine = lumps_at(place, 3.1);
  float core = bank_depth(FogBank(ball.xyz, ball.w, body.x), vec3(0.0), direction, sky_distance_m);
  float depth = core + max(hit.depth * (0.2 + 1.6 * fine.r) - 0.7 * (1.0 - fine.r), 0.0);
  vec4 lumps = hit.lumps + vec4(0.34 * (fine.r - 0.5), 0.42 * fine.gba);
  vec3 light = cloud_light(place, direction, lumps, 1.0 / (1.0 + 0.5 * depth));

  // From within there is no surface to see, only light that fails towards the middle.
  float within = smoothstep(-0.2, 0.2, (1.0 - length(eye)) / seed.w);
  vec3 ahead = eye + 0.4 * direction;
  float sunlit = 0.85 + 0.3 * dot(ahead, frame.to_light) + 0.3 * (lumps.r - 0.5);
  light = mix(light, light_in_mist(direction, sunlit) * (0.88 + 0.14 * ahead.y), within);

  vec3 haze = texelFetch(haze_map, ivec2(gl_FragCoord.xy), 0).rgb;
  float clarity = haze_factor(distance_m) * 14000.0 / (14000.0 + distance_m);
  vec3 color = mix(haze, finished(mist_display(frame.cloud_albedo * light)), clarity) + dither_at(gl_FragCoord.xy);

  // It is painted over all that is further, so it must give way to the layer and to neighbours that bulge past it.
  float lift_m = texelFetch(layer_map, ivec2(gl_FragCoord.xy), 0).a * billow_m * frame.fog_layer.w;
  float before = layer_depth(FogLayer(frame.fog_layer.x + lift_m, frame.fog_layer.y), frame.camera.y,
                             frame.camera.y + direction.y * distance_m, distance_m) +
                 neighbours_depth(vec3(0.0), direction, distance_m);
  pixel = vec4(saturate3(color), 1.0) * ((1.0 - exp(-depth)) * exp(-before));
}

#endif
