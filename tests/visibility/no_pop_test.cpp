// No pop: within the link budget, whatever was withheld would have changed no pixel.
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/referee.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

RC_GTEST_PROP(NoPop, HeadOnAtFullSpeedOverTheWorstLinkAllowed, (std::uint64_t seed)) {
  Random random(seed);
  Match match({.setup = "fog " + random_fog_change(random),
               .seed = seed,
               .counters_about_to_wrap = random.chance(0.5f)});
  Referee referee(match, "pilot", link_budget);
  Seat& pilot = referee.seat;
  Seat& rival = match.join("rival", link_budget);
  const float apart_m = match.server.weather.published()->field.range_m + 700;
  match.must(fmt::format("teleport pilot 0 2000 0 0 0; teleport rival 15 2000 {} 180 0", -apart_m));
  for (int i = 0; i < 12; ++i)
    match.must(fmt::format("spawn marker {} 2000 {} {}", random.between(-30, 30), -apart_m + 600 - 50 * i,
                           1 + 4 * i));
  match.pilot(rival).armed = true;
  pilot.stick.forward = 1;
  rival.stick = {.forward = 1, .fire = true};
  match.play(1.2);

  match.play(4);
  RC_ASSERT(referee.verdict() == "");
  RC_ASSERT(referee.sightings > 100);
  RC_ASSERT(referee.withheld > 100);
}

RC_GTEST_PROP(NoPop, WhileAllKindsOfWeatherJumpAndFade, (std::uint64_t seed)) {
  Random random(seed);
  Match match({.setup = "fog " + random_fog_change(random), .seed = seed});
  Referee referee(match, "pilot", link_budget);
  Seat& pilot = referee.seat;
  Seat& rival = match.join("rival");
  match.must("teleport pilot 0 2000 400; teleport rival 0 2000 -800 180 0; spawn drones 15 0 2000 0 1200");
  for (int i = 0; i < 5; ++i) {
    match.must(fmt::format("spawn marker {}; spawn light {} 1 0 0",
                           words_of(open_sky + random_direction(random) * 500.0f),
                           words_of(open_sky + random_direction(random) * random.between(200, 1800))));
  }
  rival.stick.forward = pilot.stick.forward = 1;
  rival.client->press(Tool::lamp);
  match.play(1.2);

  for (int step = 0; step < 8; ++step) {
    const std::string weather = random_weather(random, match.pilot(pilot).craft.position_m(), "pilot");
    RC_LOG() << "tick " << match.server.world.tick() << ": " << weather << '\n';
    match.must(weather);
    pilot.stick = {.forward = 1, .yaw = random.between(-1, 1), .pitch = random.between(-0.5f, 0.5f)};
    if (step == 2) rival.client->press(Tool::flare);
    match.play(0.5);
  }
  RC_ASSERT(referee.verdict() == "");
}

RC_GTEST_PROP(NoPop, ForAPilotWhoSprintsFromRestOrTurnsBackAtFullSpeed, (std::uint64_t seed)) {
  Random random(seed);
  Match match({.setup = "fog range 200", .seed = seed});
  Referee referee(match, "pilot", link_budget);
  referee.seat.frame_s = random.between(1.0f / 144, 1.0f / 30);
  match.must("teleport pilot 0 2000 0 0 0");
  for (int z = -500; z <= 300; z += 16) match.must(fmt::format("spawn marker 0 2000 {} 0.2", z));
  match.play(1.5);
  for (const float forward : {1.0f, -1.0f}) {
    referee.seat.stick.forward = forward;
    match.play(1.5);
  }
  RC_ASSERT(referee.verdict() == "");
  RC_ASSERT(referee.departures > 0);
}

TEST(NoPop, WhatASpawnOrATeleportRevealsFadesIn) {
  Match match({"fog range 300; spawn marker 5000 2000 -50"});
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 2000 0");
  match.play(0.5);
  for (const char* reveal : {"spawn marker 0 2000 -50", "teleport pilot 5000 2000 0"}) {
    std::map<std::uint32_t, std::vector<float>> opacities;
    pilot.on_frame = [&] {
      for (const SceneEntity& marker : pilot.scene().entities)
        opacities[marker.key].push_back(marker.opacity);
    };
    match.must(reveal);
    match.play(1);
    const std::vector<float>& newest = opacities.rbegin()->second;
    EXPECT_LT(newest.front(), 0.1f);
    EXPECT_TRUE(std::ranges::is_sorted(newest));
    EXPECT_EQ(newest.back(), 1);
  }
}

TEST(NoPop, WhatArrivesLateAfterABlackoutFadesIn) {
  Match match({"fog range 300; spawn marker 0 2000 -520"});
  Seat& pilot = match.join("pilot");
  match.must("teleport pilot 0 2000 0 0 0");
  pilot.stick.forward = 1;
  match.play(1);
  pilot.down.quality.loss = 1;
  match.play(2);
  pilot.down.quality.loss = 0;
  std::optional<float> first_opacity;
  pilot.on_frame = [&] {
    if (!first_opacity && !pilot.scene().entities.empty()) first_opacity = pilot.scene().entities[0].opacity;
  };
  match.play(1);
  EXPECT_EQ(first_opacity, 0);
}

RC_GTEST_PROP(NoPop, NothingLeavesBeforeTheFogThatHidesItIsOnTheScreen, (std::uint64_t seed)) {
  // At the smallest MTU these banks put the configstrings in other datagrams than the departures.
  Match match({.setup = "fog none; spawn marker 0 2000 -900", .seed = seed});
  Seat& pilot = match.join("pilot", {.delay_s = 0.05, .datagram_bytes = min_datagram_bytes});
  match.must("teleport pilot 0 2000 0");
  match.play(0.6);
  pilot.down.quality.loss = 0.5f;
  match.must("fog range 200");
  for (int i = 0; i < 30; ++i)
    match.must(fmt::format("fog bank 7000.123 100.123 {}.123 100.123 0.01234", 100 * i));
  bool consistent = true;
  pilot.on_frame = [&] {
    consistent &= pilot.scene().fog.range_m < 300 || pilot.scene().entities.size() == 1;
  };
  match.play(0.6);
  pilot.down.quality.loss = 0;
  match.play(0.4);
  RC_ASSERT(consistent);
  RC_ASSERT(pilot.scene().entities.empty());
  RC_ASSERT(pilot.scene().fog.banks.size() == 30U);
}

TEST(NoPop, TheFirstFrameAfterJoiningHasTheServersFog) {
  Match match({"fog linear 20 80; fog color #102030"});
  Seat& late = match.connect({"late"}, link_budget);
  std::optional<Scene> first;
  late.on_frame = [&] { first = first.value_or(late.scene()); };
  ASSERT_TRUE(match.play_until([&] { return first.has_value(); }, 5));
  EXPECT_NEAR(first->fog.range_m, 79.88, 0.01);
  EXPECT_EQ(first->fog_color, vec3(16, 32, 48) / 255.0f);
}

}  // namespace
}  // namespace fogline
