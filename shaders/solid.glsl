// What the things that are lit at their vertices have in common.
VARYING vec3 from_pilot;
VARYING vec4 color;  // for display, and opacity

#ifdef VERTEX

void place_vertex(vec3 position) {
  gl_Position = frame.to_clip * vec4(position, 1.0);
  from_pilot = position - frame.pilot;
  carry_fog();
}

#else

void main() {
  float factor = fog_at(from_pilot);
  if (factor == 0.0) discard;
  pixel = vec4(fogged(color.rgb, factor), color.a);
}

#endif
