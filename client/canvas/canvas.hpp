// Shapes and text over the world, gathered as triangles. It needs no window: `Painter` puts them on one.
#pragma once

#include <cstdint>
#include <functional>
#include <glm/vec4.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "client/canvas/atlas.hpp"
#include "client/canvas/rect.hpp"
#include "client/canvas/typesetter.hpp"

namespace fogline {

using Color = glm::vec4;

constexpr Color faded(Color color, float alpha) {
  return {color.x, color.y, color.z, color.w * alpha};
}

struct Corner {
  vec2 at;
  Color color;
  vec2 texel = Atlas::solid;
};

struct TextStyle {
  float scale = 1;  // in ems
  bool bold = false;
  bool halo = false;   // a dark surround, for text with no plate under it
  float tracking = 0;  // extra room between letters, in units of the size. It would tear Arabic apart.
  float foot = 1;      // the opacity that letters fade to at their feet
};

class Canvas {
 public:
  struct Written {
    Rect area;
    std::string text;
  };

  // Empties the canvas, for a screen of this many pixels.
  void begin(vec2 pixels);

  vec2 size() const { return size_; }
  Rect screen() const { return {{}, size_}; }
  // The size of plain text, which all else is measured in. A screen is always at least 48 by 27 of them.
  float em() const { return em_; }

  float line_height(TextStyle style = {}) const;
  float width(std::string_view text, TextStyle style = {});
  float caret(std::string_view text, std::size_t byte, TextStyle style = {});
  std::vector<std::string_view> wrap(std::string_view text, float width, TextStyle style = {});
  // The text, or as much of it as fits with an ellipsis.
  std::string shortened(std::string_view text, float width, TextStyle style = {});

  // One line.
  Rect text(vec2 at, vec2 anchor, Color color, std::string_view text, TextStyle style = {});
  // One line, shortened to the area.
  Rect text(const Rect& area, vec2 anchor, Color color, std::string_view text, TextStyle style = {});
  // As many wrapped lines as fit, which it cuts from the top of the area. `align` is 0 left to 1 right.
  void paragraph(Rect& area, float align, Color color, std::string_view text, TextStyle style = {});

  // A line's width is in fifteenths of an em, which is a pixel in a window of the usual size.
  void path(std::span<const vec2> points, Color color, float width = 1, bool closed = false);
  void line(vec2 from, vec2 to, Color color, float width = 1);
  // Angles are in radians, clockwise from straight up.
  void arc(vec2 centre, float radius, float from, float to, Color color, float width = 1);
  void ring(vec2 centre, float radius, Color color, float width = 1);
  void polygon(std::span<const vec2> convex, Color color);
  void disc(vec2 centre, float radius, Color color);
  void arrow(vec2 centre, vec2 direction, float radius, Color color);
  void box(const Rect& area, Color color) { gradient(area, color, color); }
  void gradient(const Rect& area, Color left, Color right);
  // A mesh of quads whose colours blend from corner to corner. `corners` holds whole rows of `columns`.
  void sheet(std::span<const Corner> corners, std::size_t columns);
  // Along the sides of the screen, fading inwards.
  void glowing_edge(float width, Color color);

  // Puts what `draw` adds under all that is already there.
  void beneath(const std::function<void()>& draw);

  // Every line of text so far, so that later marks can keep clear of them.
  std::span<const Written> written() const { return written_; }
  const std::vector<Corner>& corners() const { return corners_; }
  const std::vector<std::uint32_t>& indices() const { return indices_; }
  Atlas& atlas() { return atlas_; }

 private:
  float type_pixels(TextStyle style) const;
  void add_glyphs(const ShapedLine& line, vec2 pen, Color color, TextStyle style, bool halo);
  std::vector<vec2> arc_points(vec2 centre, float radius, float from, float to) const;

  Typesetter typesetter_;
  Atlas atlas_;
  vec2 size_{};
  float em_ = 1;
  std::vector<Corner> corners_;
  std::vector<std::uint32_t> indices_;
  std::vector<Written> written_;
};

// The way that an angle points on the screen, clockwise from straight up.
vec2 clock_direction(float radians);

}  // namespace fogline
