// Translucent quads, as client/render/sprites.hpp describes them. They overlap many times over, so all that
// can be is done at the vertices, the fog included.
#include "frame.glsl"

uniform sampler2DArray brush_map;

EVEN vec2 spot;
VARYING vec4 color;
VARYING vec4 hot;   // and the erosion
VARYING vec3 haze;  // what a flat fog adds
FLAT float brush;

#ifdef VERTEX

layout(location = 0) in vec3 corner;
layout(location = 1) in vec2 corner_spot;
layout(location = 2) in vec4 corner_color;
layout(location = 3) in vec4 corner_hot;
layout(location = 4) in vec4 veil;  // the fog factor, the banks' two depths, and the brush

void main() {
  gl_Position = frame.to_clip * vec4(corner, 1.0);
  spot = corner_spot;
  color = corner_color;
  hot = corner_hot;
  brush = veil.w;
#ifdef SHADED
  // What is behind has the fog's colour already, so a sprite need only let that through. It lets more through
  // where a cloud's lumps stand before it, of which the factor knows nothing.
  float cloud = textureLod(cloud_map, 0.5 + 0.5 * gl_Position.xy / max(gl_Position.w, 0.01), 0.0).a;
  float past_lumps = max(1.0 - cloud, exp(-veil.z)) * exp(min(veil.y, 20.0));
  color.a *= veil.x * min(past_lumps, 1.0);
  haze = vec3(0.0);
#else
  color.rgb *= veil.x;
  hot.rgb *= veil.x;
  haze = frame.fog_color * (1.0 - veil.x);
  color.a *= sign(veil.x);
#endif
}

#else

void main() {
  vec4 dab = texture(brush_map, vec3(spot, brush));
  float cover = dab.a * saturate(3.0 * dab.b + 1.0 - 4.0 * hot.a);
  pixel = vec4(mix(color.rgb * dab.r, hot.rgb, dab.g) + haze, color.a * cover);
}

#endif
