#include "client/render/model_builder.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace fogline {

Section tube(vec3 centre, float radius_m, int sides) {
  Section ring;
  for (int side = 0; side <= sides; ++side) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(side % sides) / static_cast<float>(sides);
    ring.push_back(centre + radius_m * vec3(std::cos(angle), std::sin(angle), 0));
  }
  return ring;
}

void ModelBuilder::triangle(vec3 a, vec3 b, vec3 c, const Paint& paint) {
  const vec3 across = glm::cross(b - a, c - a);
  if (glm::length(across) < 1e-5f) return;
  for (const vec3 side : {vec3(1), vec3(-1, 1, 1)}) {
    for (const vec3 corner : {a, b, c})
      vertices.push_back({corner * side, 0, glm::normalize(across) * side, paint});
  }
}

void ModelBuilder::skin(const Section& from, const Section& to, const Paint& paint) {
  for (std::size_t i = 0; i + 1 < from.size(); ++i) {
    triangle(from[i], from[i + 1], to[i + 1], paint);
    triangle(from[i], to[i + 1], to[i], paint);
  }
}

void ModelBuilder::jet(const Section& nozzle, vec3 point, float stretch_m) {
  constexpr Paint ember{{1, 0.5f, 0.14f}, 0, -1};
  constexpr Paint flame{{1, 0.93f, 0.66f}, 0, -1};
  const std::size_t first = vertices.size();
  skin(nozzle, Section(nozzle.size(), point), ember);
  for (std::size_t i = first; i < vertices.size(); ++i) {
    if (vertices[i].position.z == point.z) vertices[i] = {vertices[i].position, stretch_m, {0, 0, 1}, flame};
  }
}

}  // namespace fogline
