// The HUD and the menus: coloured triangles, each covered by a glyph or by the atlas's one white texel.

#ifdef VERTEX
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec4 corner_color;
layout(location = 2) in vec2 corner_texel;
uniform vec2 screen;
out vec4 color;
out vec2 texel;

void main() {
  color = corner_color;
  texel = corner_texel;
  gl_Position = vec4((pixel / screen * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
#else
in vec4 color;
in vec2 texel;
uniform sampler2D atlas;
out vec4 painted;

void main() {
  painted = vec4(color.rgb, color.a * texelFetch(atlas, ivec2(texel), 0).r);
}
#endif
