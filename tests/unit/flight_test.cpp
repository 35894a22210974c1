#include "common/world/flight.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

Terrain cliffs() {
  Random random(1);
  std::vector<std::int16_t> heights(257 * 257);
  for (std::int16_t& height : heights) height = static_cast<std::int16_t>(random.between(-100, 900) * 16);
  return {256, std::move(heights)};
}

Craft flown(Craft craft, Controls controls, int ticks) {
  const Terrain terrain = low_hills({});
  for (int tick = 0; tick < ticks; ++tick) fly(craft, controls, terrain, 30);
  return craft;
}

const Craft hovering = Craft::placed(low_hills({}), open_sky);

TEST(Flight, YawZeroFacesMinusZAndGrowsToTheLeft) {
  EXPECT_NEAR(flown(hovering, {.forward = 127}, 150).velocity_mps().z, -120, 0.2);
  const Craft turned = flown(hovering, {.yaw = 127}, 30);
  EXPECT_NEAR(turned.angles_deg().x, 90, 0.1);
  EXPECT_NEAR(turned.forward().x, -1, 0.001);
  EXPECT_GT(turned.angles_deg().z, 40);
  EXPECT_GT(flown(hovering, {.pitch = 127}, 15).forward().y, 0.7f);
}

TEST(Flight, ComesToRestAndLevelWhenLetGo) {
  const Craft resting = flown(flown(hovering, {.forward = 127, .up = 127, .yaw = 127}, 60), {}, 90);
  EXPECT_EQ(resting.roll, 0);
  EXPECT_EQ(flown(resting, {}, 30), resting);
}

TEST(Flight, IsTurnedBackAtTheEdge) {
  const Craft craft = flown(Craft::placed(low_hills({}), {7900, 2000, 500}, -90), {.forward = 127}, 300);
  EXPECT_LT(craft.forward().x, 0.001f);
  EXPECT_LT(craft.position_m().x, world_edge_m - 1);
}

// A client predicts with the server's own function, so the two must agree whatever each was built for.
TEST(Flight, GivesTheSameBitsOnEverySystem) {
  const Terrain terrain = cliffs();
  Random random(7);
  Craft craft = Craft::placed(terrain, {7000, 600, -300}, -80, 10);
  Controls controls;
  std::uint64_t digest = 0;
  for (int tick = 0; tick < 20'000; ++tick) {
    const auto axis = [&] { return control_axis(random.between(-1.5f, 1.5f)); };
    if (tick % 25 == 0) controls = {127, axis(), axis(), axis(), axis()};
    craft.boosting = tick % 200 > 120;
    fly(craft, controls, terrain, tick < 10'000 ? 30 : 77);
    for (const glm::ivec3 part :
         {craft.position, glm::ivec3(craft.velocity), glm::ivec3{craft.yaw, craft.pitch, craft.roll}})
      digest = ((digest * 31 + part.x) * 31 + part.y) * 31 + part.z;
  }
  EXPECT_EQ(digest, 17'335'766'271'225'051'436U);
}

RC_GTEST_PROP(Flight, KeepsItsLimitsAmongCliffsAtAnyTickRate, (std::uint64_t seed)) {
  static const Terrain terrain = cliffs();
  Random random(seed);
  const int tick_rate = 30 + static_cast<int>(random.below(91));
  Craft craft = Craft::placed(terrain, random_direction(random) * vec3(12'000, 1000, 12'000));
  Controls controls;
  for (int tick = 0; tick < 600; ++tick) {
    const auto axis = [&] { return control_axis(random.between(-2, 2)); };
    if (tick % 40 == 0) controls = {127, axis(), axis(), axis(), axis()};
    const vec3 from = craft.position_m();
    craft.boosting = tick % 200 > 120;
    fly(craft, controls, terrain, tick_rate);
    const vec3 at = craft.position_m();
    if (glm::distance(from, at) * static_cast<float>(tick_rate) > (tick < 120 ? 120.001f : 160.001f))
      RC_FAIL("too fast");
    if (at.y < terrain.surface(at.x, at.z) + 2) RC_FAIL("in the ground");
    if (std::max(std::abs(at.x), std::abs(at.z)) > world_edge_m || at.y > ceiling_m)
      RC_FAIL("outside the world");
  }
}

TEST(Gun, FiresAsFastAtEveryTickRateAndNoFasterForTapping) {
  for (int tick_rate = min_tick_rate; tick_rate <= max_tick_rate; ++tick_rate) {
    Craft held;
    Craft tapped;
    int held_shots = 0;
    int tapped_shots = 0;
    for (int tick = 0; tick < 20 * tick_rate; ++tick) {
      held.charge = tapped.charge = Craft::full_charge;
      const ToolSet gun = ToolSet::of({Tool::gun});
      held_shots += work_tools(held, gun, tick_rate).empty() ? 0 : 1;
      tapped_shots += work_tools(tapped, tick % 2 == 0 ? gun : ToolSet{}, tick_rate).empty() ? 0 : 1;
    }
    EXPECT_EQ(held_shots, 150) << tick_rate;
    EXPECT_LE(tapped_shots, 150) << tick_rate;
  }
}

TEST(Drones, ExplodeOnceWhenTwoShotsHitInOneTick) {
  Match match({"spawn drones 1 0 2000 0 0"});
  World& world = match.server.world;
  for (const float side : {-1.0f, 1.0f}) {
    Pilot& gunner = world.add_pilot("gunner", false);
    world.teleport(gunner, Craft::placed(world.terrain(), {100 * side, 2000, 0}, 90 * side));
    gunner.armed = gunner.controls.fire = true;
  }
  match.tick();
  for (Pilot* gunner : world.pilots()) gunner->armed = false;
  match.play(0.3);
  std::vector<float> explosions_m;
  for (std::size_t i = 0; i < world.entities().looks().size(); ++i) {
    const Look& look = world.entities().looks()[i];
    if (look.kind == Kind::explosion && world.entities().bodies()[i].serial != 0)
      explosions_m.push_back(look.radius_m);
  }
  std::ranges::sort(explosions_m);
  EXPECT_EQ(explosions_m, (std::vector<float>{6, 6, 24}));  // two sparks and one blast
}

TEST(Prediction, IsSmoothAtAnyFrameRateOverA200MsRoundTrip) {
  for (const auto& [fps, tick_rate] :
       {std::pair(15, 30), std::pair(47, 30), std::pair(144, 30), std::pair(60, 120), std::pair(60, 50)}) {
    Match match({fmt::format("set tick_rate {}; fog none", tick_rate)});
    Seat& pilot = match.join("pilot", {.delay_s = 0.1, .jitter_s = 0.005});
    Seat& wingman = match.join("wingman", {.delay_s = 0.1, .jitter_s = 0.005});
    pilot.frame_s = 1.0 / fps;
    match.must("teleport pilot 0 2000 0 0 0; teleport wingman 40 2000 0 0 0");
    pilot.stick = wingman.stick = {.forward = 1, .yaw = 0.1f};
    match.play(4);

    Scene last = pilot.scene();
    pilot.on_frame = [&] {
      const Scene& scene = pilot.scene();
      EXPECT_NEAR(glm::distance(scene.own.position, last.own.position) * fps, 120, 15)
          << fps << " at " << tick_rate;
      EXPECT_NEAR(glm::distance(scene.entities.at(0).position, last.entities.at(0).position) * fps, 120, 15)
          << fps << " at " << tick_rate;
      last = scene;
    };
    match.play(3);
    EXPECT_NEAR(pilot.client->round_trip_s(), 0.21 + 0.5 / fps, 0.04);
  }
}

TEST(Prediction, AnswersTheStickAtOnceAndEndsWhereTheServerDoes) {
  Match match;
  Seat& pilot = match.join("pilot", {.delay_s = 0.15});
  match.must("teleport pilot 0 2000 0 0 0");
  match.play(2);
  pilot.stick = {.forward = 1, .yaw = 1};
  match.play(0.14);
  EXPECT_GT(pilot.scene().own.yaw_deg, 3);
  EXPECT_EQ(match.pilot(pilot).craft.yaw, 0);

  pilot.stick = {};
  pilot.client->turn_by({0, 20});
  match.play(4);
  EXPECT_LT(glm::distance(pilot.scene().own.position, match.pilot(pilot).craft.position_m()), 0.001f);
  EXPECT_NEAR(match.pilot(pilot).craft.angles_deg().y, 20, 0.1);
}

TEST(Inputs, AMissingOneRepeatsForAMomentAndThenTheStickIsLetGo) {
  InputQueue queue;
  Input input{.tick = 11, .count = 2, .controls = {{{.forward = 50}, {.forward = 99}}}};
  queue.add(input, 10);
  EXPECT_EQ(queue.take(11, 30).forward, 50);
  input.controls[0].forward = 70;
  queue.add(input, 11);
  EXPECT_EQ(queue.take(12, 30).forward, 50);
  EXPECT_EQ(queue.take(30, 30).forward, 0);
}

TEST(Drones, StayWithinTheirSpreadAndOffTheGround) {
  for (const float spread_m : {20.0f, 200.0f, 2000.0f}) {
    Match match({fmt::format("spawn drones 40 100 400 100 {}", spread_m)});
    float furthest_m = 0;
    float travelled_m = 0;
    match.after_tick = [&] {
      for (const Motion& drone : match.server.world.entities().motions()) {
        furthest_m = std::max(furthest_m, glm::distance(drone.position_m(), {100, 400, 100}));
        travelled_m += glm::length(drone.velocity_mps()) / 30 / 40;
      }
    };
    match.play(90);
    EXPECT_LE(furthest_m, spread_m);
    EXPECT_GT(travelled_m, spread_m);
  }
}

}  // namespace
}  // namespace fogline
