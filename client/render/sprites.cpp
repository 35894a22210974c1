#include "client/render/sprites.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace fogline {

Veil veil_at(const Frame& frame, vec3 point, bool through_smoke) {
  const FogField& fog = frame.scene.fog;
  Veil veil{through_smoke ? fog.smokeless_factor(frame.pilot, point) : fog.factor(frame.pilot, point)};
  if (veil.factor == 0 || !frame.is_shaded()) return veil;
  const float distance_m = glm::distance(point, frame.pilot);
  const vec3 direction = unit_or(point - frame.pilot, {0, 1, 0});
  for (const DrawnBank& bank : frame.banks()) {
    if (through_smoke && !bank.casts_shadow) continue;  // only the weather's do
    const float swollen =
        bank_depth({bank.centre, bank.reach_m, bank.density}, frame.pilot, direction, distance_m);
    if (swollen > 0)
      veil.bank_depths += glm::vec2(bank_depth(bank, frame.pilot, direction, distance_m), swollen);
  }
  return veil;
}

vec3 unit_or(vec3 vector, vec3 otherwise) {
  const float length = glm::length(vector);
  return length > 1e-4f ? vector / length : otherwise;
}

vec3 level_across(vec3 sight) {
  return unit_or(glm::cross(sight, vec3(0, 1, 0)), {1, 0, 0});
}

vec3 smoke_light(const Frame& frame) {
  const vec3 light = frame.daylight.ambient + 0.6f * frame.daylight.direct;
  return glm::sqrt(light / std::max({light.r, light.g, light.b, 1.0f}));
}

Brush puff_brush(std::uint32_t seed) {
  return std::array{Brush::puff, Brush::other_puff, Brush::third_puff}[seed % 3];
}

// It is brought forward and shrunk to match, which changes only its depth.
Sprites::Rectangle Sprites::facing_camera(const Disc& disc) const {
  const vec3 eye = frame_.camera.position;
  const vec3 sight = unit_or(disc.centre - eye, {0, 0, -1});
  const float share = std::max(1 - disc.forward_m / std::max(glm::distance(disc.centre, eye), 0.01f), 0.2f);
  const vec3 level = level_across(sight);
  const vec3 right = (level * std::cos(disc.turn) + glm::cross(level, sight) * std::sin(disc.turn)) *
                     (disc.radius_m * share);
  return {mix(eye, disc.centre, share), right, glm::cross(right, sight)};
}

void Sprites::add_disc(Brush brush, const Disc& disc, const Ink& ink) {
  constexpr float large_px = 40;
  if (ink.opacity <= 0) return;
  const Rectangle square = facing_camera(disc);
  if (disc.radius_m * frame_.focal_px < large_px * glm::distance(disc.centre, frame_.camera.position)) {
    add_rectangle(brush, square, ink);
    return;
  }
  // An octagon leaves out the empty corners, which are a sixth of the pixels.
  constexpr float cut = std::numbers::sqrt2_v<float> - 1;
  const auto at = [&](float x, float y) { return square.corner({x, y}, ink); };
  add_quad(brush, {at(-1, -cut), at(1, -cut), at(1, cut), at(-1, cut)});
  for (const float up : {-1.0f, 1.0f})
    add_quad(brush, {at(-1, up * cut), at(1, up * cut), at(cut, up), at(-cut, up)});
}

void Sprites::add_quartered_disc(Brush brush, const Disc& disc, const Ink& ink) {
  const auto [centre, right, up] = facing_camera(disc);
  for (const vec3 along : {right, -right}) {
    for (const vec3 across : {up, -up})
      add_quad(brush, {{{centre, {0, 0}, ink},
                        {centre + along, {1, 0}, ink},
                        {centre + along + across, {1, 1}, ink},
                        {centre + across, {0, 1}, ink}}});
  }
}

void Sprites::add_line(Brush brush, vec3 from, vec3 to, float radius_m, const Ink& ink) {
  const vec3 eye = frame_.camera.position;
  const vec3 middle = (from + to) / 2.0f - eye;
  const vec3 sight = unit_or(middle, {0, 0, -1});
  const float distance_m = glm::length(middle);
  // Each end slides along its own line of sight to the plane that faces the camera.
  const auto flattened = [&](vec3 end) {
    const float along_m = dot(end - eye, sight);
    return middle +
           (end - eye - sight * along_m) * (distance_m / std::max(along_m, 0.3f * distance_m + 0.01f));
  };
  const vec3 start = flattened(from);
  const vec3 half = (flattened(to) - start) / 2.0f;
  const vec3 axis = unit_or(half, level_across(sight));
  add_rectangle(brush, {eye + start + half, half + axis * radius_m, glm::cross(axis, sight) * radius_m}, ink);
}

void Sprites::add_rectangle(Brush brush, const Rectangle& rectangle, const Ink& ink) {
  const auto corner = [&](float x, float y) { return rectangle.corner({x, y}, ink); };
  add_quad(brush, {corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
}

void Sprites::add_quad(Brush brush, const std::array<Corner, 4>& corners) {
  const auto shows = [](const Corner& corner) {
    return corner.ink.opacity > 0 && corner.ink.veil.factor > 0;
  };
  if (std::ranges::none_of(corners, shows)) return;
  for (const Corner& corner : corners)
    vertices_.push_back(
        {{corner.position - frame_.camera.position, corner.spot, corner.ink}, static_cast<float>(brush)});
}

}  // namespace fogline
