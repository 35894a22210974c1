// Collects the translucent quads of which trails, tracers, explosions, shields, flags and glows are made.
#pragma once

#include <array>
#include <vector>

#include "client/render/brushes.hpp"
#include "client/render/frame.hpp"

namespace fogline {

// The fog before a sprite. It is taken at the entity and not at each pixel, so a sprite may be of any size,
// and still nothing is drawn for an entity that the fog hides. The default is for a glow, which is thinned
// through its opacity.
struct Veil {
  float factor = 1;
  glm::vec2 bank_depths{};  // of the banks, and of the banks swollen to hold their lumps
};

Veil veil_at(const Frame& frame, vec3 point, bool through_smoke = false);

// Colours are for display.
struct Ink {
  vec3 color{};
  float opacity = 1;
  vec3 hot = color;   // for the brush's hottest parts
  float erosion = 0;  // at 1, nothing is left of a puff
  Veil veil{};
};

struct Corner {
  vec3 position;
  glm::vec2 spot;  // on the brush, from 0 to 1
  Ink ink;
};

struct Disc {
  vec3 centre;
  float radius_m;
  float turn = 0;       // in radians
  float forward_m = 0;  // how much nearer it counts in the depth test
};

class Sprites {
 public:
  struct Vertex {
    Corner corner;  // relative to the camera
    float brush;
  };

  explicit Sprites(const Frame& frame) : frame_(frame) {}

  // It faces the camera.
  void add_disc(Brush brush, const Disc& disc, const Ink& ink);
  // The same, from a brush that holds one quarter.
  void add_quartered_disc(Brush brush, const Disc& disc, const Ink& ink);
  // A brush stretched along a line, from its -X to its +X. Seen end on, it is a disc.
  void add_line(Brush brush, vec3 from, vec3 to, float radius_m, const Ink& ink);
  // Corners in order around the edge.
  void add_quad(Brush brush, const std::array<Corner, 4>& corners);

  // Four for each quad.
  const std::vector<Vertex>& vertices() const { return vertices_; }

 private:
  struct Rectangle {
    vec3 centre;
    vec3 along;
    vec3 across;

    // `place` is from -1 to 1.
    Corner corner(glm::vec2 place, const Ink& ink) const {
      return {centre + along * place.x + across * place.y, (place + 1.0f) / 2.0f, ink};
    }
  };

  Rectangle facing_camera(const Disc& disc) const;
  void add_rectangle(Brush brush, const Rectangle& rectangle, const Ink& ink);

  const Frame& frame_;
  std::vector<Vertex> vertices_;
};

// A level unit vector across a line of sight.
vec3 level_across(vec3 sight);
vec3 unit_or(vec3 vector, vec3 otherwise);
// The colour of white smoke in this light.
vec3 smoke_light(const Frame& frame);
// One of the puffs.
Brush puff_brush(std::uint32_t seed);

}  // namespace fogline
