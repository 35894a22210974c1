// Markers: unlit balls, traced for each pixel, so that the distance to the surface is exact at any size.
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
  float distance_m = length(ball.xyz);
  if (distance_m < 1.5 * ball.w + 2.0) {
    // So near a ball can cover any part of the screen.
    ray = rows[3].xyz + corner.x * rows[0].xyz / dot(rows[0], rows[0]) + corner.y * rows[1].xyz / dot(rows[1], rows[1]);
    gl_Position = vec4(corner, 0.0, 1.0);
    return;
  }
  vec3 sight = ball.xyz / distance_m;
  vec3 across = normalize(cross(sight, abs(sight.y) < 0.9 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
  float outline_m = ball.w * distance_m * inversesqrt(distance_m * distance_m - ball.w * ball.w);
  ray = ball.xyz + outline_m * (corner.x * across + corner.y * cross(across, sight));
  gl_Position = frame.to_clip * vec4(ray, 1.0);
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
  float factor = fog_at(position - pilot.xyz);
  if (aside_m >= ball.w || hit_m <= 0.0 || factor == 0.0) discard;

  // The outline is smoothed inwards, unless that would leave no pixel of the true colour.
  float pixel_m = along_m * pilot.w;
  float edge = inside || ball.w < 3.0 * pixel_m ? 1.0 : saturate((ball.w - aside_m) / pixel_m);
  gl_FragDepth = saturate(1.0 + 0.5 * ahead.w / dot(position, ahead.xyz));
  pixel = vec4(fogged(color.rgb, factor), color.a * edge);
}

#endif
