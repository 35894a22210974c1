// Markers: unlit balls, traced for each pixel, so that the distance to the surface is exact at any size.
#define BANKS_PER_PIXEL
#include "frame.glsl"

VARYING vec3 ray;
FLAT vec4 ball;   // centre and radius
FLAT vec4 color;  // and opacity
FLAT vec4 pilot;  // and the angle of a pixel
FLAT vec4 ahead;  // the camera's axis, and the near plane's term of the projection

#ifdef VERTEX

layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 instance_ball;
layout(location = 2) in vec4 instance_color;

void main() {
  ball = instance_ball;
  color = instance_color;
  pilot = vec4(frame.pilot, frame.pixel_angle);
  mat4 rows = transpose(frame.to_clip);
  ahead = vec4(rows[3].xyz, rows[2].w);
  carry_fog();
  gl_Position = corner_over(ball, corner, ray);
}

#else

void main() {
  vec3 direction = normalize(ray);
  float along_m = dot(ball.xyz, direction);
  float aside_m = distance(ball.xyz, direction * along_m);
  float half_chord_m = sqrt(max((ball.w - aside_m) * (ball.w + aside_m), 0.0));
  // From inside, the far wall shows.
  bool inside = along_m < half_chord_m;
  float hit_m = inside ? along_m + half_chord_m : along_m - half_chord_m;
  vec3 position = direction * hit_m;
  Veil veil = veil_at(position - pilot.xyz);
  if (aside_m >= ball.w || hit_m <= 0.0 || veil.factor == 0.0) discard;

  // The outline is smoothed inwards, unless that would leave no pixel of the true colour.
  float pixel_m = along_m * pilot.w;
  float edge = inside || ball.w < 3.0 * pixel_m ? 1.0 : saturate((ball.w - aside_m) / pixel_m);
  gl_FragDepth = saturate(1.0 + 0.5 * ahead.w / dot(position, ahead.xyz));
  pixel = fogged(vec4(color.rgb, color.a * edge), veil);
}

#endif
