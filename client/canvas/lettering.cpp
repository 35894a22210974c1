// The canvas's text.
#include <algorithm>
#include <array>
#include <cmath>

#include "client/canvas/canvas.hpp"

namespace fogline {
namespace {

// In units of the type's size.
constexpr float line_spacing = 1.25f;
constexpr float baseline = 0.95f;

constexpr float smallest_type_em = 0.7f;
constexpr float least_legible_pixels = 9;
constexpr Color halo_color{0.02f, 0.04f, 0.08f, 0.8f};
constexpr std::string_view ellipsis = "…";

}  // namespace

// Small print stops shrinking before the rest does.
float Canvas::type_pixels(TextStyle style) const {
  return std::round(
      std::max(em_ * style.scale, std::clamp(least_legible_pixels, smallest_type_em * em_, 0.9f * em_)));
}

float Canvas::line_height(TextStyle style) const {
  return std::floor(type_pixels(style) * line_spacing);
}

float Canvas::width(std::string_view text, TextStyle style) {
  const ShapedLine& line = typesetter_.shape(text, style.bold);
  const auto gaps = static_cast<float>(std::max<std::size_t>(line.glyphs.size(), 1) - 1);
  return (line.width + style.tracking * gaps) * type_pixels(style);
}

float Canvas::caret(std::string_view text, std::size_t byte, TextStyle style) {
  return typesetter_.shape(text, style.bold).caret(byte) * type_pixels(style);
}

std::vector<std::string_view> Canvas::wrap(std::string_view text, float width, TextStyle style) {
  return typesetter_.wrap(text, width / type_pixels(style), style.bold);
}

std::string Canvas::shortened(std::string_view text, float width, TextStyle style) {
  if (this->width(text, style) <= width + 0.5f) return std::string(text);
  const float room = (width - this->width(ellipsis, style)) / type_pixels(style) / (1 + 2 * style.tracking);
  return std::string(text.substr(0, typesetter_.fitting(text, room, style.bold))).append(ellipsis);
}

void Canvas::add_glyphs(const ShapedLine& line, vec2 pen, Color color, TextStyle style, bool halo) {
  const float pixels = type_pixels(style);
  for (const ShapedLine::Placed& placed : line.glyphs) {
    const vec2 exact = pen + (vec2(placed.pen, 0) + placed.offset) * pixels;
    pen.x += style.tracking * pixels;
    const vec2 whole(std::floor(exact.x), std::round(exact.y));
    const int phase = pixels < 24 ? static_cast<int>((exact.x - whole.x) * Atlas::phases) : 0;
    const Atlas::Sprite sprite = atlas_.sprite({placed.glyph, static_cast<int>(pixels), phase, halo});
    if (sprite.size.x == 0) continue;
    const auto corner = [&](vec2 anchor) {
      const vec2 within = vec2(sprite.size) * anchor;
      return Corner{whole + vec2(sprite.offset) + within, faded(color, std::lerp(1.0f, style.foot, anchor.y)),
                    vec2(sprite.texel) + within};
    };
    sheet(std::array{corner(anchor::top_left), corner(anchor::top_right), corner(anchor::bottom_left),
                     corner(anchor::bottom_right)},
          2);
  }
}

Rect Canvas::text(vec2 at, vec2 anchor, Color color, std::string_view text, TextStyle style) {
  const Rect area = Rect::placed(at, anchor, {width(text, style), line_height(style)});
  if (text.empty() || color.a <= 0) return area;
  const vec2 pen = glm::round(area.from + vec2(0, baseline * type_pixels(style)));
  const ShapedLine& line = typesetter_.shape(text, style.bold);
  if (style.halo) add_glyphs(line, pen, faded(halo_color, color.a), style, true);
  add_glyphs(line, pen, color, style, false);
  written_.push_back({area, std::string(text)});
  return area;
}

Rect Canvas::text(const Rect& area, vec2 anchor, Color color, std::string_view text, TextStyle style) {
  return this->text(area.at(anchor), anchor, color, shortened(text, area.width(), style), style);
}

void Canvas::paragraph(Rect& area, float align, Color color, std::string_view text, TextStyle style) {
  for (const std::string_view line : wrap(text, area.width(), style)) {
    if (area.height() < line_height(style) - 0.5f) return;
    this->text(area.cut_top(line_height(style)).at({align, 0}), {align, 0}, color, line, style);
  }
}

}  // namespace fogline
