#include "client/ui/theme.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "common/fog/fog.hpp"

namespace fogline {
namespace {

constexpr float edge_width = 1.8f;
constexpr Color edge = faded(ink::night, 0.6f);

}  // namespace

void draw_plate(Canvas& canvas, const Rect& area, Color color) {
  const vec2 from = glm::round(area.from);
  const vec2 to = glm::round(area.to);
  const float cut = std::min(0.6f * canvas.em(), 0.25f * area.height());
  canvas.polygon(std::array<vec2, 6>{{{from.x + cut, from.y},
                                      {to.x, from.y},
                                      {to.x, to.y - cut},
                                      {to.x - cut, to.y},
                                      {from.x, to.y},
                                      {from.x, from.y + cut}}},
                 color);
}

void draw_bar(Canvas& canvas, const Rect& area, float share, Color color) {
  Rect rest = area;
  canvas.box(rest.cut_left(area.width() * std::clamp(share, 0.0f, 1.0f)), color);
  canvas.box(rest, ink::groove);
}

void draw_edged(Canvas& canvas, std::span<const vec2> points, Color color, bool closed, float width) {
  canvas.path(points, faded(edge, color.a), width + edge_width, closed);
  canvas.path(points, color, width, closed);
}

void draw_edged_ring(Canvas& canvas, vec2 centre, float radius, Color color) {
  canvas.ring(centre, radius, faded(edge, color.a), 1.6f + edge_width);
  canvas.ring(centre, radius, color, 1.6f);
}

void draw_diamond(Canvas& canvas, vec2 centre, float radius, Color color) {
  const std::array points{centre - vec2(0, radius), centre + vec2(radius, 0), centre + vec2(0, radius),
                          centre - vec2(radius, 0)};
  canvas.polygon(points, faded(color, 0.3f));
  draw_edged(canvas, points, color, true, 2);
}

void draw_key(Canvas& canvas, Rect& row, std::string_view label) {
  constexpr TextStyle style{.scale = 0.75f, .bold = true};
  const float height = canvas.line_height(style) + 0.1f * canvas.em();
  const float width = std::max(canvas.width(label, style) + 0.55f * canvas.em(), height);
  const Rect cap = row.cut_left(width).part(anchor::left, {width, height});
  canvas.box(cap, faded(ink::white, 0.92f));
  canvas.text(cap.at(anchor::centre), anchor::centre, ink::night, label, style);
  row.cut_left(0.25f * canvas.em());
}

void draw_label(Canvas& canvas, const Rect& area, vec2 anchor, Color color, std::string_view text,
                TextStyle style) {
  if (text.empty()) return;
  const vec2 padding = vec2(0.6f, 0.1f) * canvas.em();
  const std::string line = canvas.shortened(text, area.width() - 2 * padding.x, style);
  const Rect plate =
      area.part(anchor, vec2(canvas.width(line, style), canvas.line_height(style)) + 2.0f * padding);
  draw_plate(canvas, plate, faded(ink::plate, color.a));
  canvas.text(plate.at(anchor::centre), anchor::centre, color, line, style);
}

void draw_note(Canvas& canvas, Rect& area, Color color, std::string_view text, vec2 corner) {
  const vec2 padding = vec2(0.55f, 0.25f) * canvas.em();
  const float line_height = canvas.line_height(type::small);
  std::vector<std::string_view> lines = canvas.wrap(text, area.width() - 2 * padding.x, type::small);
  lines.resize(std::min(
      lines.size(), static_cast<std::size_t>(std::max((area.height() - 2 * padding.y) / line_height, 0.0f))));
  if (lines.empty()) return;
  vec2 extent(0, line_height * static_cast<float>(lines.size()));
  for (const std::string_view line : lines) extent.x = std::max(extent.x, canvas.width(line, type::small));
  Rect plate = area.part(corner, extent + 2.0f * padding);
  area.cut_top(plate.height() + 0.25f * canvas.em());
  draw_plate(canvas, plate, faded(ink::plate, color.a));
  plate = plate.inset(padding);
  for (const std::string_view line : lines)
    canvas.text(plate.cut_top(line_height).at(corner), corner, color, line, type::small);
}

std::string isolated(std::string_view text) {
  return fmt::format("\u2068{}\u2069", text);
}

std::string distance_text(float metres) {
  if (metres == unlimited_m) return "unlimited";
  return metres < 10'000 ? fmt::format("{:.0f} m", metres) : fmt::format("{:.0f} km", metres / 1000);
}

}  // namespace fogline
