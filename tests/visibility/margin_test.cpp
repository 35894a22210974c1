#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

struct Edge {
  float enters_m;
  float leaves_m;
};

// How far past a range of 500 m a body along +X comes into view, and leaves it again.
Edge edge_of(Kind kind, const MarginRules& rules, float speed_along_x_mps) {
  const FogField fog(with_range({}, 500));
  Entities entities;
  const EntityId id = entities.add(Look::of(kind), {});
  Gate gate(rules);
  Viewshed view;
  const auto is_sent_at = [&](float past_m) {
    entities.move(id, Motion::of({500 + traits(kind).radius_m + past_m, 0, 0}, {}));
    gate.index(entities.bodies());
    gate.look({.eye = {}, .fog = fog, .velocity = {speed_along_x_mps, 0, 0}}, view);
    return view.size() == 1;
  };
  Edge edge{200, 0};
  while (!is_sent_at(edge.enters_m)) edge.enters_m -= 0.25f;
  while (is_sent_at(edge.leaves_m)) edge.leaves_m += 0.25f;
  return edge;
}

TEST(Margin, IsNarrowAtRestAndBehindAndLeansAhead) {
  EXPECT_NEAR(edge_of(Kind::marker, flight_margin, 0).enters_m, 32, 0.5);
  EXPECT_NEAR(edge_of(Kind::craft, flight_margin, 0).enters_m, 37.5, 0.5);
  EXPECT_NEAR(edge_of(Kind::craft, flight_margin, -boost_speed_mps).leaves_m, 48, 0.5);
  EXPECT_NEAR(edge_of(Kind::shot, flight_margin, -boost_speed_mps).leaves_m, 53, 0.5);
  EXPECT_NEAR(edge_of(Kind::shot, flight_margin, boost_speed_mps).leaves_m, margin_m - 1, 0.5);
}

RC_GTEST_PROP(Margin, HoldsEveryPlaceThatLegalFlightCanReachEvenAlongSlopes, (std::uint64_t seed)) {
  static const Terrain terrain = real_alps({});
  Random random(seed);
  const Margin margin(flight_margin);
  const int tick_rate = 30 + static_cast<int>(random.below(91));
  const auto any_controls = [&] {
    const auto axis = [&] { return control_axis(static_cast<float>(random.below(3)) - 1); };
    return Controls{axis(), axis(), axis(), axis(), axis()};
  };
  for (int flight = 0; flight < 50; ++flight) {
    const vec3 start(random.between(-4000, 4000), 0, random.between(-4000, 4000));
    Craft craft = Craft::placed(terrain, start + vec3(0, terrain.surface(start.x, start.z) + 60, 0),
                                random.between(-180, 180), random.between(-60, 20));
    const Controls run_up = random.chance(0.5f) ? Controls{.forward = Controls::full} : any_controls();
    craft.boosting = random.chance(0.5f);
    for (auto ticks = random.below(2 * tick_rate); ticks > 0; --ticks) fly(craft, run_up, terrain, tick_rate);

    const Ball eye = margin.eye(craft.position_m(), craft.velocity_mps());
    const Controls controls = any_controls();
    craft.boosting = random.chance(0.5f);
    float furthest_m = 0;
    for (int tick = 0; tick < tick_rate * 48 / 100; ++tick) {
      fly(craft, controls, terrain, tick_rate);
      furthest_m = std::max(furthest_m, glm::distance(craft.position_m(), eye.centre));
    }
    RC_ASSERT(furthest_m <= eye.radius_m);
  }
}

}  // namespace
}  // namespace fogline
