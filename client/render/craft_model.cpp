#include "client/render/craft_model.hpp"

#include <cmath>
#include <glm/geometric.hpp>
#include <numbers>

namespace fogline {
namespace {

constexpr Paint team{{}, 1, 0.35f};
constexpr Paint hull{{0.86f, 0.87f, 0.9f}, 0.06f, 0.35f};
constexpr Paint metal{{0.24f, 0.26f, 0.31f}, 0.05f, 0.5f};
constexpr Paint glass{{0.06f, 0.13f, 0.22f}, 0, 1};
constexpr Paint ember{{1, 0.5f, 0.14f}, 0, -1};
constexpr Paint flame{{1, 0.93f, 0.66f}, 0, -1};

using Section = std::vector<vec3>;

// Builds the right half, and mirrors each triangle.
class Builder {
 public:
  void triangle(vec3 a, vec3 b, vec3 c, const Paint& paint) {
    const vec3 across = glm::cross(b - a, c - a);
    if (glm::length(across) < 1e-5f) return;
    for (const vec3 side : {vec3(1), vec3(-1, 1, 1)}) {
      for (const vec3 corner : {a, b, c})
        vertices.push_back({corner * side, 0, glm::normalize(across) * side, paint});
    }
  }

  // Joins two outlines of as many points.
  void skin(const Section& from, const Section& to, const Paint& paint) {
    for (std::size_t i = 0; i + 1 < from.size(); ++i) {
      triangle(from[i], from[i + 1], to[i + 1], paint);
      triangle(from[i], to[i + 1], to[i], paint);
    }
  }

  // A cone of fire from an outline, whose point moves back with speed.
  void jet(const Section& nozzle, vec3 point, float stretch_m) {
    const std::size_t first = vertices.size();
    skin(nozzle, Section(nozzle.size(), point), ember);
    for (std::size_t i = first; i < vertices.size(); ++i) {
      if (vertices[i].position.z == point.z)
        vertices[i] = {vertices[i].position, stretch_m, {0, 0, 1}, flame};
    }
  }

  std::vector<CraftVertex> vertices;
};

// Half the body's outline, from the spine round to the keel.
Section body(float z, float width, float top, float bottom) {
  return {
      {0, top, z}, {0.55f * width, 0.75f * top, z}, {width, 0, z}, {0.5f * width, bottom, z}, {0, bottom, z}};
}

// A wing's or a fin's outline, from its leading edge.
Section foil(vec3 leading, float chord_m, vec3 thickness) {
  const vec3 middle = leading + vec3(0, 0, 0.4f * chord_m);
  return {leading, middle + thickness, leading + vec3(0, 0, chord_m), middle - thickness, leading};
}

Section tube(vec3 centre, float radius_m, int sides = 6) {
  Section ring;
  for (int side = 0; side <= sides; ++side) {
    const float angle =
        2 * std::numbers::pi_v<float> * static_cast<float>(side % sides) / static_cast<float>(sides);
    ring.push_back(centre + radius_m * vec3(std::cos(angle), std::sin(angle), 0));
  }
  return ring;
}

void add_body(Builder& model) {
  const Section radome = body(-5.2f, 0.42f, 0.26f, -0.26f);
  const Section cockpit = body(-3, 0.85f, 0.52f, -0.5f);
  const Section waist = body(0, 1.25f, 0.78f, -0.6f);
  const Section tail = body(3.2f, 0.9f, 0.5f, -0.4f);
  model.skin(body(-6.9f, 0, 0, 0), radome, metal);
  model.skin(radome, cockpit, team);
  model.skin(cockpit, waist, hull);
  model.skin(waist, tail, team);
  model.skin(tail, body(5, 0, 0, 0), team);

  const Section screen{{0, 1.08f, -2.9f}, {0.36f, 0.9f, -2.9f}, {0.52f, 0.35f, -2.9f}};
  const Section hood{{0, 1.2f, -1.6f}, {0.4f, 1, -1.6f}, {0.58f, 0.45f, -1.6f}};
  model.skin(Section(3, {0, 0.33f, -4.5f}), screen, glass);
  model.skin(screen, hood, glass);
  model.skin(hood, Section(3, {0, 0.68f, 1}), hull);
}

void add_wings(Builder& model) {
  const Section root = foil({1, 0, -2.1f}, 5.6f, {0, 0.34f, 0});
  const Section stripe_in = foil({3.9f, -0.1f, 0.75f}, 2.55f, {0, 0.19f, 0});
  const Section stripe_out = foil({4.7f, -0.14f, 1.35f}, 2.05f, {0, 0.15f, 0});
  const Section tip = foil({wing_tip_m, right_wing_tip.y, 2.3f}, 1.25f, {0, 0.09f, 0});
  model.skin(root, stripe_in, team);
  model.skin(stripe_in, stripe_out, hull);
  model.skin(stripe_out, tip, team);
  model.triangle(tip[0], tip[2], {wing_tip_m, 0.65f, 3.9f}, metal);
  model.triangle({0.6f, 0.05f, -4.2f}, {2.2f, 0.15f, -2.6f}, {0.8f, 0.05f, -2.7f}, team);

  const Section fin = foil({1.95f, 2, 3.3f}, 1.35f, {0.08f, 0, 0});
  model.skin(foil({1.25f, 0.5f, 1.5f}, 2.6f, {0.16f, 0, 0}), fin, team);
  model.skin(fin, foil({2.25f, 2.65f, 4.1f}, 0.8f, {}), hull);
}

void add_engines(Builder& model) {
  const auto at = [](float z) { return vec3(1.15f, 0, z); };
  model.skin(tube(at(-1), 0), tube(at(-1.3f), 0.6f), metal);
  model.skin(tube(at(-1.3f), 0.6f), tube(at(3.5f), 0.74f), hull);
  model.skin(tube(at(3.5f), 0.74f), tube(at(4.5f), 0.56f), metal);
  model.skin(tube(at(4.5f), 0.56f), tube(at(4.4f), 0.42f), metal);
  model.jet(tube(at(4.4f), 0.44f), at(4.9f), 2.9f);
}

}  // namespace

std::vector<CraftVertex> craft_model(CraftShape shape) {
  constexpr vec3 nose{0, 0, -6.9f};
  Builder model;
  if (shape == CraftShape::full) {
    add_body(model);
    add_wings(model);
    add_engines(model);
  } else if (shape == CraftShape::simple) {
    const Section tail{{0, 1, 3.6f}, {1.8f, 0, 3.6f}, {0, -0.8f, 3.6f}};
    model.skin(Section(3, nose), tail, team);
    model.jet(tail, {0, 0, 4.2f}, 3);
    model.triangle({0.6f, 0.3f, -2.4f}, right_wing_tip, {1, -0.3f, 3.6f}, team);
    model.triangle({1, 0.3f, 1.2f}, {2.25f, 2.65f, 4.6f}, {1.4f, 0.3f, 4}, team);
  } else {
    // Thicker than the craft, so that it still covers a pixel from the side.
    model.triangle(nose, right_wing_tip, {0, 2.4f, 4}, team);
  }
  return std::move(model.vertices);
}

}  // namespace fogline
