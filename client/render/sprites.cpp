#include "client/render/sprites.hpp"

namespace fogline {
namespace {

vec3 unit_or(vec3 vector, vec3 otherwise) {
  const float length = glm::length(vector);
  return length > 1e-4f ? vector / length : otherwise;
}

vec3 level_across(vec3 sight) {
  return unit_or(glm::cross(sight, vec3(0, 1, 0)), {1, 0, 0});
}

}  // namespace

void Sprites::add(const Sprite& sprite) {
  const vec3 sight = unit_or(sprite.centre - eye_, {0, 0, -1});
  const vec3 right = level_across(sight);
  add_rectangle(sprite, right * sprite.radius_m, glm::cross(right, sight) * sprite.radius_m);
}

void Sprites::add_streak(vec3 centre, vec3 half, float radius_m, glm::vec4 color) {
  const vec3 sight = unit_or(centre - eye_, {0, 0, -1});
  const vec3 flat = half - sight * dot(half, sight);
  const vec3 axis = unit_or(flat, level_across(sight));
  const float length_m = glm::length(flat) + radius_m;
  add_rectangle({Brush::streak, centre, radius_m, color, 1 - radius_m / length_m}, axis * length_m,
                glm::cross(axis, sight) * radius_m);
}

void Sprites::add_rectangle(const Sprite& sprite, vec3 along, vec3 across) {
  const auto corner = [&](float x, float y) {
    return SpriteVertex{sprite.centre + along * x + across * y,
                        static_cast<float>(sprite.brush),
                        sprite.color,
                        {x, y},
                        sprite.parameter,
                        sprite.forward_m};
  };
  add_quad({corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)});
}

void Sprites::add_quad(std::array<SpriteVertex, 4> corners) {
  for (SpriteVertex& corner : corners) corner.position -= eye_;
  for (const int corner : {0, 1, 2, 0, 2, 3}) vertices_.push_back(corners[corner]);
}

}  // namespace fogline
