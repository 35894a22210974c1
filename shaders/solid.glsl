// What the things that are lit at their vertices have in common.
VARYING vec3 from_pilot;
VARYING vec4 color;  // for display, and opacity

#ifdef VERTEX

void place_vertex(vec3 position) {
  gl_Position = frame.to_clip * vec4(position, 1.0);
  from_pilot = position - frame.pilot;
  carry_fog(from_pilot);
}

#else

void main() {
  Veil veil = veil_at(from_pilot);
  if (veil.factor == 0.0) discard;
#ifdef SCENERY
  // It dissolves in a stipple, which needs no sorting.
  if (color.a < 0.499 + 254.0 * dither_at(gl_FragCoord.xy)) discard;
  pixel = vec4(fogged(color.rgb, veil), 1.0);
#else
  pixel = fogged(color, veil);
#endif
}

#endif
