// What the shaders that paint the mist's maps share. client/render/mist_pass.hpp explains the maps.

VARYING vec3 ray;

#ifdef VERTEX

void cover_screen(vec2 corner) {
  ray = ray_through(corner);
  gl_Position = vec4(corner, 0.0, 1.0);
}

void cover_ball(vec4 ball, vec2 corner) {
  gl_Position = corner_over(ball, corner, ray);
}

#else

// Droplets scatter light mostly forwards. `sunward` is the cosine of the angle to the light.
float forward_scatter(float sunward) {
  float spread = 1.42 - 1.3 * sunward;
  return 0.1 * inversesqrt(spread) / spread;
}

// Keeps the shape of what is brighter than the screen can show.
vec3 mist_display(vec3 color) {
  vec3 over = max(color - 0.72, 0.0);
  return display(color - over + over / (1.0 + over * 3.3));
}

// The light within a fog, for one who looks along `direction`. `sunlit` is the share of the direct light that gets there.
vec3 light_in_mist(vec3 direction, float sunlit) {
  float sunward = dot(direction, frame.to_light);
  float low = 1.0 - abs(direction.y);
  float afterglow = 0.5 + 0.5 * dot(direction, frame.to_sun);
  afterglow *= afterglow * low;
  return frame.mist_ambient * (1.02 + 0.2 * direction.y) +
         frame.mist_direct * (sunlit * (0.25 + 0.16 * direction.y + 0.42 * forward_scatter(sunward)) * (0.45 + 0.55 * saturate(2.5 * frame.to_light.y + 0.5 * sunward))) +
         frame.sun_glow * (0.5 * sunlit * afterglow * afterglow);
}

// Adds the glows and wisps of this pixel to a colour for display, and flattens it as far as the shading is under 1.
vec3 finished(vec3 color) {
  vec4 tint = texelFetch(tint_map, ivec2(gl_FragCoord.xy), 0);
  color *= 1.0 + tint.a / (1.0 + 3.0 * abs(tint.a));
  // In a pale fog a glow cannot add light, and shows by its colour.
  vec3 glow = 1.0 - exp(-tint.rgb);
  color *= 1.0 - 0.75 * max(glow.r, max(glow.g, glow.b));
  return mix(frame.fog_color, 1.0 - (1.0 - saturate3(color)) * (1.0 - glow), frame.fog_layer.w);
}

float haze_factor(float distance_m) {
  FogCurve curve = FogCurve(frame.fog_terms.x, frame.fog_terms.y, frame.fog_terms.z, frame.fog_ramp.x, frame.fog_ramp.y);
  return fog_factor(curve, distance_m, 0.0, 0.0);
}

#endif
