// How a light falls off with distance. It is also compiled as C++, for objects that are lit as a whole.

// Exactly 0 from `light_reach_m` on, which is what lets the server withhold a light.
float lamp_falloff(float distance2) {
  float window = max(1.0f - distance2 / (light_reach_m * light_reach_m), 0.0f);
  return 3.2f * window * window / (1.0f + distance2 * (1.0f / 2500.0f));
}
