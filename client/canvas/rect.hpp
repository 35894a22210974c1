// A rectangle on the screen, in pixels from its top left corner.
#pragma once

#include <glm/common.hpp>
#include <glm/vec2.hpp>

namespace fogline {

using glm::vec2;

// An anchor is the part of a thing that is put at a point: (0, 0) its top left, (1, 1) its bottom right.
namespace anchor {
inline constexpr vec2 top_left{0, 0};
inline constexpr vec2 top{0.5f, 0};
inline constexpr vec2 top_right{1, 0};
inline constexpr vec2 left{0, 0.5f};
inline constexpr vec2 centre{0.5f, 0.5f};
inline constexpr vec2 right{1, 0.5f};
inline constexpr vec2 bottom_left{0, 1};
inline constexpr vec2 bottom{0.5f, 1};
inline constexpr vec2 bottom_right{1, 1};
}  // namespace anchor

struct Rect {
  vec2 from{};
  vec2 to{};

  static Rect placed(vec2 at, vec2 anchor, vec2 size) {
    return {at - size * anchor, at + size * (1.0f - anchor)};
  }

  vec2 size() const { return to - from; }
  float width() const { return to.x - from.x; }
  float height() const { return to.y - from.y; }
  vec2 at(vec2 anchor) const { return from + size() * anchor; }
  // A rectangle of this size, against the side or corner that the anchor names.
  Rect part(vec2 anchor, vec2 extent) const { return placed(at(anchor), anchor, extent); }
  Rect inset(vec2 by) const { return {from + by, to - by}; }
  Rect inset(float by) const { return inset(vec2(by)); }

  bool contains(vec2 point) const { return glm::clamp(point, from, to) == point; }
  bool overlaps(const Rect& other) const {
    return from.x < other.to.x && other.from.x < to.x && from.y < other.to.y && other.from.y < to.y;
  }

  // Each takes a strip off one side, and returns the strip.
  Rect cut_top(float by) {
    from.y += by;
    return {{from.x, from.y - by}, {to.x, from.y}};
  }
  Rect cut_bottom(float by) {
    to.y -= by;
    return {{from.x, to.y}, {to.x, to.y + by}};
  }
  Rect cut_left(float by) {
    from.x += by;
    return {{from.x - by, from.y}, {from.x, to.y}};
  }
  Rect cut_right(float by) {
    to.x -= by;
    return {{to.x, from.y}, {to.x + by, to.y}};
  }
};

}  // namespace fogline
