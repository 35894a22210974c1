// Collects the translucent quads of which contrails, tracers, explosions, shields and glows are made.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "client/render/frame.hpp"

namespace fogline {

// How a quad is shaded, as in shaders/effects.glsl.
enum class Brush : std::uint8_t { vapour, streak, puff, bubble, glow };

struct SpriteVertex {
  vec3 position;  // relative to the camera
  float brush;
  glm::vec4 color;  // for display, and opacity
  glm::vec2 spot;   // -1 to 1 across the quad
  // A streak's straight share of its length, a puff's raggedness, a pixel's share of a bubble's radius, or
  // the fog factor at a glow's centre.
  float parameter;
  float forward_m;  // how much nearer it counts in the depth test
};

struct Sprite {
  Brush brush = Brush::puff;
  vec3 centre{};
  float radius_m = 0;
  glm::vec4 color{};
  float parameter = 0;
  float forward_m = 0;
};

class Sprites {
 public:
  explicit Sprites(vec3 eye) : eye_(eye) {}

  // A disc that faces the camera.
  void add(const Sprite& sprite);
  // A line with round ends, from `centre - half` to `centre + half`.
  void add_streak(vec3 centre, vec3 half, float radius_m, glm::vec4 color);
  // Corners in order around the edge, with positions in the world.
  void add_quad(std::array<SpriteVertex, 4> corners);

  const std::vector<SpriteVertex>& vertices() const { return vertices_; }

 private:
  void add_rectangle(const Sprite& sprite, vec3 along, vec3 across);

  vec3 eye_;
  std::vector<SpriteVertex> vertices_;
};

}  // namespace fogline
