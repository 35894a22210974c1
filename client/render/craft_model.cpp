#include "client/render/craft_model.hpp"

#include <utility>

namespace fogline {
namespace {

using namespace paints;

constexpr Paint glass{{0.06f, 0.13f, 0.22f}, 0, 1};
constexpr Paint warhead{{0.85f, 0.13f, 0.1f}, 0, 0.35f};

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

void add_body(ModelBuilder& model) {
  const Section radome = body(-5.2f, 0.42f, 0.26f, -0.26f);
  const Section cockpit = body(-3, 0.85f, 0.52f, -0.5f);
  const Section waist = body(0, 1.25f, 0.78f, -0.6f);
  const Section tail = body(3.2f, 0.9f, 0.5f, -0.4f);
  model.skin(body(craft_nose.z, 0, 0, 0), radome, metal);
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

void add_wings(ModelBuilder& model) {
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

void add_engines(ModelBuilder& model) {
  const auto at = [](float z) { return vec3(right_nozzle.x, 0, z); };
  model.skin(tube(at(-1), 0), tube(at(-1.3f), 0.6f), metal);
  model.skin(tube(at(-1.3f), 0.6f), tube(at(3.5f), 0.74f), hull);
  model.skin(tube(at(3.5f), 0.74f), tube(at(4.5f), 0.56f), metal);
  model.skin(tube(at(4.5f), 0.56f), tube(at(4.4f), 0.42f), metal);
  model.jet(tube(at(4.4f), 0.44f), at(4.9f), 2.9f);
}

void add_guns(ModelBuilder& model) {
  const Section breech = tube(right_muzzle + vec3(0, 0, 4), 0.2f, 3);
  model.skin(tube(right_muzzle, 0.11f, 3), breech, metal);
}

// For a few pixels across. It is plumper than the craft, so that no part falls between them.
void add_simple_craft(ModelBuilder& model) {
  const Section waist{{0, 1.2f, -1.6f}, {1.3f, 0, -1.6f}, {0, -0.7f, -1.6f}};
  const Section tail{{0, 0.8f, 4}, {1.9f, 0, 4}, {0, -0.8f, 4}};
  model.skin(Section(3, craft_nose), waist, team);
  model.triangle(waist[0], waist[1], tail[0], hull);
  model.triangle(waist[1], tail[1], tail[0], team);
  model.skin({waist[1], waist[2]}, {tail[1], tail[2]}, team);
  model.jet(tail, {0, 0, 4.6f}, 2.6f);
  const Section root{{1, 0, -2.1f}, {1.5f, 0.45f, 3.5f}, {1.5f, -0.45f, 3.5f}};
  model.triangle(root[1], root[2], right_wing_tip, team);
  for (const vec3 trailing : {root[1], root[2]}) model.triangle(root[0], trailing, right_wing_tip, team);
  const vec3 fin_tip{2.25f, 2.65f, 4.7f};
  model.skin({{0.9f, 0.4f, 4}, {1.25f, 0.4f, 1.2f}, {1.8f, 0.3f, 4}}, Section(3, fin_tip), team);
}

}  // namespace

std::vector<CraftVertex> craft_model(CraftShape shape) {
  ModelBuilder model;
  if (shape == CraftShape::full) {
    add_body(model);
    add_wings(model);
    add_engines(model);
    add_guns(model);
  } else if (shape == CraftShape::simple) {
    add_simple_craft(model);
  } else {
    // Thicker than the craft, so that it still covers a pixel from the side.
    model.triangle(craft_nose, right_wing_tip, {0, 2.4f, 4}, team);
  }
  return std::move(model.vertices);
}

std::vector<CraftVertex> missile_model() {
  const auto ring = [](float z, float radius_m) { return body(z, radius_m, radius_m, -radius_m); };
  ModelBuilder model;
  model.skin(ring(-3.6f, 0), ring(-2.3f, 0.42f), warhead);
  model.skin(ring(-2.3f, 0.42f), ring(2.2f, 0.42f), hull);
  model.skin(ring(2.2f, 0.42f), ring(missile_tail_m, 0.3f), metal);
  for (const vec3 out : {vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0)}) {
    model.triangle({0, 0, 0.3f}, 1.35f * out + vec3(0, 0, missile_tail_m), {0, 0, 2.5f}, warhead);
    model.triangle({0, 0, -2.4f}, 0.9f * out + vec3(0, 0, -1), {0, 0, -1}, metal);
  }
  return std::move(model.vertices);
}

}  // namespace fogline
