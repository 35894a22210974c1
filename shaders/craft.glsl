// Craft. Their faces are flat, so lighting the vertices is enough.
#include "frame.glsl"
#include "solid.glsl"

#ifdef VERTEX

layout(location = 0) in vec4 corner;  // and how far it stretches back
layout(location = 1) in vec3 face;
layout(location = 2) in vec4 paint;  // and the team's share
layout(location = 3) in float gloss;
layout(location = 4) in vec4 centre;  // and opacity
layout(location = 5) in vec4 right;   // and scale
layout(location = 6) in vec4 back;    // and throttle
layout(location = 7) in vec3 team;
layout(location = 8) in vec3 lamp;

void main() {
  mat3 axes = mat3(right.xyz, cross(back.xyz, right.xyz), back.xyz);
  float flicker = 0.8 + 0.2 * fract(frame.time_s * 13.0 + 0.4 * corner.x);
  vec3 position = centre.xyz + axes * (corner.xyz + vec3(0.0, 0.0, corner.w * back.w * flicker)) * right.w;
  place_vertex(position);

  vec3 direction = normalize(position);
  vec3 normal = axes * face;
  normal = faceforward(normal, direction, normal);
  vec3 base = mix(paint.rgb, team, paint.a);
  // Light from the ground and a floor under it keep a craft readable from below and at night.
  vec3 light = frame.direct * (saturate(dot(normal, frame.to_light)) + 0.08) + (frame.ambient + 0.04) * (0.85 + 0.35 * normal.y) +
               min(lamp, 2.0) * (0.2 - 0.3 * dot(normal, direction));
  vec3 mirrored = reflect(direction, normal);
  vec3 shine = frame.direct * pow(saturate(dot(mirrored, frame.to_light)), 14.0) + 0.12 * mix(frame.horizon, frame.zenith, abs(mirrored.y));
  color = vec4(gloss < 0.0 ? base : display(base * base * light + gloss * shine), centre.w);
}

#endif
