// Shapes and text over the world, legible on white fog and on black.
#pragma once

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <string_view>

#include "common/world/kinds.hpp"

struct ImDrawList;

namespace fogline {

using glm::vec2;
using Color = glm::vec4;

inline constexpr float large_text = 2;

namespace ink {
inline constexpr Color white{1, 1, 1, 1};
inline constexpr Color dim{0.75f, 0.8f, 0.86f, 1};
inline constexpr Color accent{1, 0.78f, 0.25f, 1};
inline constexpr Color danger{1, 0.33f, 0.27f, 1};
inline constexpr Color good{0.4f, 0.9f, 0.55f, 1};
inline constexpr Color plate{0.04f, 0.06f, 0.09f, 0.62f};
}  // namespace ink

constexpr Color faded(Color color, float alpha) {
  return {color.r, color.g, color.b, color.a * alpha};
}

Color color_of(const Look& look);

struct Corner {
  vec2 at;
  Color color;
};

// An anchor is the part of a thing that is put at a point: (0, 0) its top left, (1, 1) its bottom right.
class Canvas {
 public:
  Canvas();  // behind all windows
  explicit Canvas(ImDrawList* list);

  const vec2 size;
  const float em;  // the height of a line of text, which all else is measured in

  static vec2 measure(std::string_view text, bool large = false);
  void text(vec2 at, vec2 anchor, Color color, std::string_view text, bool large = false) const;
  // Text on a dark plate, wrapped to the window. Returns the plate's size.
  vec2 label(vec2 at, vec2 anchor, Color color, std::string_view text, bool large = false) const;

  void box(vec2 from, vec2 to, Color color) const;
  void line(vec2 from, vec2 to, Color color, float width = 1) const;
  void ring(vec2 centre, float radius, Color color, float width = 1) const;
  void disc(vec2 centre, float radius, Color color) const;
  void dot(vec2 centre, float radius, Color color) const;  // a square: cheap enough for thousands
  void arrow(vec2 centre, vec2 direction, float radius, Color color) const;
  // A mesh of quads whose colours blend from corner to corner. `corners` holds whole rows of `columns`.
  void sheet(std::span<const Corner> corners, std::size_t columns) const;
  // Along the sides of the screen, fading inwards.
  void glowing_edge(float width, Color color) const;

 private:
  ImDrawList* list_;
};

}  // namespace fogline
