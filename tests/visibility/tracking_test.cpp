// A look follows only what changes, so whatever it loses track of would be wrong for good. These scenes
// change all that the gate allows to change, and hold each view against a test of every body.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "server/visibility/gate.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

// It hides what is behind it, and offers no proof.
struct Curtain : Occluder {
  bool hides(const Ball& /*eye*/, const Ball& body, Ball& /*solid*/) const override {
    return body.centre.x - body.radius_m > 250;
  }
  unsigned may_hide(const Ball& /*eye*/, std::span<const Ball, batch> /*bodies*/) const override {
    return ~0U;
  }
};

struct Bedlam {
  vec3 somewhere() { return random_direction(random) * vec3(1, 0.1f, 1) * random.between(0, 900); }

  Body newborn() {
    const bool is_screen = random.chance(0.03f);
    return {.position = somewhere(),
            .radius_m = is_screen ? 100 : random.between(1, 50),
            .stride_m = random.between(0, 45),
            .serial = ++serial,
            .owner = random.chance(0.1f) ? random.below(2) : Body::nobody,
            .glows = !is_screen && random.chance(0.3f),
            .lights_ground = random.chance(0.5f),
            .pace = static_cast<Pace>(random.below(3)),
            .addressed = !is_screen && random.chance(0.15f),
            .screen_radius_m = is_screen ? 100.0f : 0};
  }

  void step(Body& body) {
    body.position += random_direction(random) * body.stride_m;
    if (random.chance(0.01f)) body.position = somewhere();
    if (random.chance(0.01f)) body.radius_m = random.between(1, 200);
    if (random.chance(0.01f) && body.screen_radius_m == 0) body.glows = !body.glows;
    if (random.chance(0.02f) && body.owner != Body::nobody) body.owner = Body::nobody;
    if (random.chance(0.02f)) body.serial = 0;
    if (random.chance(body.serial == 0 ? 0.5f : 0.02f)) body = newborn();
  }

  void step() {
    if (random.chance(0.1f)) bodies.resize(200 + random.below(100));
    for (Body& body : bodies) step(body);
    std::erase_if(addressed,
                  [&](std::uint32_t index) { return index >= bodies.size() || random.chance(0.05f); });
    for (int i = 0; i < 8; ++i) {
      const std::uint32_t index = random.below(bodies.size());
      if (std::ranges::count(addressed, index) == 0) addressed.push_back(index);
    }
    if (random.chance(0.1f)) std::ranges::reverse(addressed);
    eye = random.chance(0.05f) ? somewhere() : eye + random_direction(random) * 30.0f;
    if (random.chance(0.15f)) range_m = random.between(50, 700);
  }

  Random random;
  std::vector<Body> bodies = std::vector<Body>(250);
  std::vector<std::uint32_t> addressed{};
  std::uint32_t serial = 0;
  vec3 eye{};
  float range_m = 400;
};

// Returns what is wrong with a view, if anything. A view that was short of room may lack bodies.
std::string fault_in(const Viewshed& view, const Gate& gate, const Viewer& viewer, const Bedlam& world,
                     bool had_room) {
  std::set<std::uint32_t> in_view;
  for (const Viewshed::Sighting& sighting : view.sightings()) {
    if (!sighting.in_view()) continue;
    if (!in_view.insert(sighting.body).second) return "a body is in view twice";
    if (sighting.body >= world.bodies.size() || world.bodies[sighting.body].serial == 0)
      return "an ended body stays";
    Body widest = world.bodies[sighting.body];
    widest.radius_m += Margin().stay_m(widest.stride_m) - widest.stride_m + 0.01f;
    const FogField uniform(with_range({}, viewer.fog.range_m));
    if (gate.judge({.eye = viewer.eye, .fog = uniform, .addressed = viewer.addressed}, widest) !=
        Gate::Verdict::shows)
      return "a body stays out of range";
  }
  for (std::uint32_t i = 0; had_room && i < world.bodies.size(); ++i) {
    const Body& body = world.bodies[i];
    if (body.serial != 0 && body.owner != viewer.id && !in_view.contains(i) &&
        gate.judge(viewer, body) == Gate::Verdict::shows)
      return "a body that shows is not in view";
  }
  return "";
}

RC_GTEST_PROP(Tracking, AViewIsRightWhateverChangesBetweenLooks, (std::uint64_t seed)) {
  Bedlam world{Random(seed)};
  Random& random = world.random;
  const Curtain curtain;
  const std::vector<FogBank> banks(random.below(2), {world.somewhere(), 400, 0.2f});
  Gate gate;
  Viewshed view;
  std::uint32_t id = 0;
  for (int tick = 0; tick < 12; ++tick) {
    if (tick == 0 || !random.chance(0.05f)) {
      world.step();
      gate.index(world.bodies);
    }
    if (random.chance(0.05f)) gate.forget_occlusion();
    if (random.chance(0.05f)) view.start_afresh();
    if (random.chance(0.05f)) id = 1 - id;
    if (random.chance(0.05f)) continue;

    const FogField fog(with_range({.banks = banks}, world.range_m));
    const Viewer viewer{world.eye, fog, id, {}, random.chance(0.9f) ? &curtain : nullptr, world.addressed};
    const bool has_room = random.chance(0.8f);
    const Room cramped = random.chance(0.5f) ? Room{.arrivals = 2} : Room{.ids = 32};
    gate.look(viewer, view, has_room ? Room{} : cramped);
    for (const Viewshed::Id gone : view.departed()) view.release(gone);
    const std::string fault = fault_in(view, gate, viewer, world, has_room);
    if (!fault.empty()) RC_FAIL(fault);
  }
}

TEST(Tracking, ABodyThatJumpsWithinRangeKeepsItsId) {
  std::vector<Body> token{{{-400, 0, 0}, 1, 0, 1}};
  const FogField fog(with_range({}, 500));
  Gate gate;
  Viewshed view;
  for (int tick = 0; tick < 3; ++tick) {
    token[0].position *= -1;
    gate.index(token);
    gate.look({{}, fog}, view);
    EXPECT_EQ(view.arrived().size(), tick == 0 ? 1 : 0);
    EXPECT_TRUE(view.departed().empty());
  }
}

// Enough bodies that the grid's cells are far smaller than one tick's move.
TEST(Tracking, WhatLeavesTheRangeInOneLongStrideDeparts) {
  std::vector<Body> bodies;
  bodies.reserve(4000);
  for (std::uint32_t i = 0; i < 4000; ++i)
    bodies.push_back({{0, 0, 0.03f * static_cast<float>(i)}, 1, 0, i + 1});
  const FogField fog(with_range({}, 20));
  Gate gate;
  Viewshed view;
  for (int tick = 0; tick < 5; ++tick) {
    gate.index(bodies);
    gate.look({{}, fog}, view);
    EXPECT_EQ(view.size() > 0, bodies[0].position.z < 100) << tick;
    for (Body& body : bodies) body.position.z += 45;
  }
}

}  // namespace
}  // namespace fogline
