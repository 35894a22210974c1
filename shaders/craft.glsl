// Craft, missiles and the cockpit. Their faces are flat, so lighting the vertices is enough.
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
layout(location = 7) in vec4 team;    // and magnification
layout(location = 8) in vec3 lamp;
layout(location = 9) in vec4 nudge;  // and ink

void main() {
  mat3 axes = mat3(right.xyz, normalize(cross(back.xyz, right.xyz)), back.xyz);
  float flicker = 0.8 + 0.2 * fract(frame.time_s * 13.0 + 0.4 * corner.x);
  vec3 offset = axes * (corner.xyz + vec3(0.0, 0.0, corner.w * back.w * flicker)) * right.w;
  vec3 position = centre.xyz + offset;
  // It is fogged where it truly is, within its bounding radius, however large it is drawn. An outline's copies are
  // moved back along the line of sight, by about the craft's length.
  place_vertex(position);
  float behind = 1.0 + nudge.w * 12.0 * team.w / max(length(centre.xyz), 1.0);
  gl_Position = frame.to_clip * vec4((centre.xyz + offset * team.w + nudge.xyz) * behind, 1.0);

  vec3 direction = normalize(position);
  vec3 normal = normalize(axes * face);
  normal = faceforward(normal, direction, normal);
  vec3 base = mix(paint.rgb, team.rgb, paint.a);
  // Light from the ground and a floor under it keep a craft readable from below and at night.
  vec3 light = frame.direct * (saturate(dot(normal, frame.to_light)) + 0.08) + (frame.ambient + 0.04) * (0.85 + 0.35 * normal.y) +
               min(lamp, 2.0) * (0.2 - 0.3 * dot(normal, direction));
  vec3 mirrored = reflect(direction, normal);
  vec3 shine = frame.direct * pow(saturate(dot(mirrored, frame.to_light)), 14.0) + 0.12 * mix(frame.horizon, frame.zenith, abs(mirrored.y));
  // Far off, shading would only muddy the colour by which a craft is known.
  light = mix(light, 1.1 * frame.ambient + 0.6 * frame.direct + min(lamp, 2.0) * 0.4, 0.6 * ramp(1.0, 2.0, team.w));
  vec3 lit = gloss < 0.0 ? base : display(base * base * light + gloss * shine);
  color = vec4(mix(lit, 0.16 * team.rgb, nudge.w), centre.w);
}

#endif
