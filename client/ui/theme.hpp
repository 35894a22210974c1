// The look that the HUD and the menus share. All of it must be legible on white fog and on black.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "client/canvas/canvas.hpp"
#include "common/world/kinds.hpp"

namespace fogline {

namespace ink {
inline constexpr Color white{1, 1, 1, 1};
inline constexpr Color dim{0.72f, 0.8f, 0.89f, 1};
inline constexpr Color accent{1, 0.77f, 0.26f, 1};
inline constexpr Color energy{0.38f, 0.84f, 1, 1};
inline constexpr Color danger{1, 0.33f, 0.27f, 1};
inline constexpr Color error{1, 0.62f, 0.56f, 1};
inline constexpr Color good{0.42f, 0.92f, 0.6f, 1};
inline constexpr Color night{0.015f, 0.05f, 0.12f, 1};
inline constexpr Color plate = faded(night, 0.74f);   // under the HUD
inline constexpr Color panel = faded(night, 0.94f);   // under what is read at leisure
inline constexpr Color groove = faded(white, 0.16f);  // the empty part of a bar
}  // namespace ink

namespace type {
inline constexpr TextStyle small{.scale = 0.82f};
inline constexpr TextStyle caption{.scale = 0.7f, .bold = true, .tracking = 0.08f};  // in capitals
inline constexpr TextStyle strong{.bold = true};
inline constexpr TextStyle figure{.scale = 1.6f, .bold = true};
inline constexpr TextStyle tag{.scale = 0.85f, .bold = true, .halo = true};
inline constexpr TextStyle headline{.scale = 1.5f, .bold = true, .halo = true};
}  // namespace type

inline Color color_of(Rgb color) {
  return {vec3(color) / 255.0f, 1};
}

// Pale enough to be read as text on a plate.
inline Color lightened(Color color) {
  return {glm::mix(vec3(color), vec3(1), 0.5f), color.a};
}

// A box with two corners cut off.
void draw_plate(Canvas& canvas, const Rect& area, Color color = ink::plate);
void draw_bar(Canvas& canvas, const Rect& area, float share, Color color);
// A line with a dark edge, for marks that lie over the world.
void draw_edged(Canvas& canvas, std::span<const vec2> points, Color color, bool closed = false,
                float width = 1.6f);
void draw_edged_ring(Canvas& canvas, vec2 centre, float radius, Color color);
// The shape of a waypoint, and of nothing else.
void draw_diamond(Canvas& canvas, vec2 centre, float radius, Color color);
// A key's label on a cap, which it cuts from the left of the row.
void draw_key(Canvas& canvas, Rect& row, std::string_view label);
// A line on a plate of its own size.
void draw_label(Canvas& canvas, const Rect& area, vec2 anchor, Color color, std::string_view text,
                TextStyle style = {});

// Wrapped lines on a plate in a top corner of the area, as many as fit. It cuts them from the area.
void draw_note(Canvas& canvas, Rect& area, Color color, std::string_view text,
               vec2 corner = anchor::top_left);

std::string distance_text(float metres);
// Somebody's words, marked so that if they run from right to left they do not turn the line around them.
std::string isolated(std::string_view text);

}  // namespace fogline
