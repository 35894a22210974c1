// Adds one light's glow, or one wisp, to the mist's map of tints.
#define BANKS_PER_PIXEL
#include "frame.glsl"
#include "mist.glsl"

FLAT vec4 ball;  // centre and radius
FLAT vec4 tint;  // a glow's colour, and how much a wisp brightens or darkens
FLAT vec4 smear;  // the direction in which a wisp is drawn out, scaled by how far, and its pattern

#ifdef VERTEX

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 instance_ball;
layout(location = 2) in vec4 instance_tint;
layout(location = 3) in vec4 instance_smear;

void main() {
  ball = instance_ball;
  tint = instance_tint;
  smear = instance_smear;
  cover_ball(ball, corner);
}

#else

// Space is stretched across the smear, which turns the ball into a spindle along it.
vec3 stretched(vec3 vector) {
  return vector * (1.0 + dot(smear.xyz, smear.xyz)) - smear.xyz * dot(smear.xyz, vector);
}

void main() {
  vec3 direction = normalize(stretched(ray));
  vec3 centre = stretched(ball.xyz / ball.w);
  vec3 nearest = direction * max(dot(centre, direction), 0.0) - centre;
  float aside2 = dot(nearest, nearest);
  float window = max(1.0 - aside2, 0.0);
  float curls = textureLod(billow_map, (nearest.xy + nearest.zz * vec2(0.7, 0.4)) * 0.2 + smear.w, 0.0).r;
  pixel = window * window * vec4(tint.rgb * ((0.6 + 0.8 * curls) * inversesqrt(0.25 + 60.0 * aside2)), tint.a * 5.0 * curls * curls);
}

#endif
