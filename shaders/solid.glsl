// The fragment stage of things that are lit at their vertices.
VARYING vec3 position;
VARYING vec4 color;  // for display, and opacity

#ifdef FRAGMENT

void main() {
  float factor = fog_at(position);
  if (factor == 0.0) discard;
  pixel = vec4(fog_blend(color.rgb, fog_color, factor), color.a);
}

#endif
