#include "server/visibility/gate.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <set>

#include "tests/support/reference.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

const float eye_slack_m = Margin().eye({}, {}).radius_m;

FogField fog_with_range(float range_m) {
  return FogField(with_range({}, range_m));
}

std::set<std::uint32_t> bodies_in(const Viewshed& view) {
  std::set<std::uint32_t> found;
  for (const auto& sighting : view.sightings()) {
    if (sighting.in_view()) found.insert(sighting.body);
  }
  return found;
}

std::set<std::uint32_t> first_look(const std::vector<Body>& bodies, vec3 eye, const FogField& fog) {
  Gate gate;
  Viewshed view;
  gate.index(bodies);
  gate.look({eye, fog}, view);
  return bodies_in(view);
}

bool is_sent(vec3 position, const Fog& fog, vec3 eye, bool glows = false) {
  return !first_look({{position, craft_radius_m, 4, 1, Body::nobody, glows}}, eye, FogField(fog)).empty();
}

RC_GTEST_PROP(Gate, AgreesWithTestingEveryBody, (std::uint64_t seed)) {
  Random random(seed);
  const float spread_m = std::pow(10.0f, random.between(1, 3.9f));
  const FogField fog = random.chance(0.1f) ? FogField() : fog_with_range(random.between(7, 3000));
  const vec3 eye = random_direction(random) * random.between(0, 1.5f * spread_m);
  const auto limit_of = [&](const Body& body) {
    return (body.glows ? std::max(2 * fog.range_m, fog.range_m + light_reach_m) : fog.range_m) +
           body.radius_m + eye_slack_m + body.stride_m;
  };
  std::vector<Body> bodies(random.below(400));
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    Body& body = bodies[i];
    body = {.radius_m = random.chance(0.05f) ? random.between(30, 3000) : random.between(0, 30),
            .stride_m = random.between(0, 20),
            .serial = random.chance(0.1f) ? 0 : i + 1,
            .glows = random.chance(0.1f)};
    const bool at_the_edge = fog.range_m != unlimited_m && random.chance(0.3f);
    body.position = at_the_edge ? eye + random_direction(random) *
                                            (limit_of(body) + (random.chance(0.5f) ? 0.05f : -0.05f))
                                : random_direction(random) * random.between(0, spread_m);
  }

  const auto found = first_look(bodies, eye, fog);
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    const float beyond_m = glm::distance(eye, bodies[i].position) - limit_of(bodies[i]);
    if (std::abs(beyond_m) > 0.01f) RC_ASSERT(found.contains(i) == (bodies[i].serial != 0 && beyond_m < 0));
  }
}

RC_GTEST_PROP(Gate, WithholdsAllThatIsPastTheRearClippingPlane, (std::uint64_t seed)) {
  Random random(seed);
  const float range_m = random.between(10, 3000);
  const vec3 ahead = random_direction(random);
  std::vector<Body> bodies;
  for (std::uint32_t serial = 1; serial <= 50; ++serial) {
    const float radius_m = random.between(0, 200);
    const vec3 aside =
        glm::cross(ahead, random_direction(random)) * random.between(0, range_m) * random.unit();
    bodies.push_back({ahead * (range_m + radius_m + 80.01f) + aside, radius_m, 20, serial});
  }
  RC_ASSERT(first_look(bodies, {}, fog_with_range(range_m)).empty());
}

TEST(Gate, ACraftThatSwaysAboutTheEdgeArrivesOnce) {
  const FogField fog = fog_with_range(500);
  std::vector<Body> craft{{.radius_m = craft_radius_m, .stride_m = 4, .serial = 1}};
  const float edge_m = 500 + craft_radius_m + eye_slack_m + 4;
  Gate gate;
  Viewshed view;
  std::size_t arrivals = 0;
  for (int tick = 0; tick < 300; ++tick) {
    craft[0].position.x = edge_m + 14 * std::cos(static_cast<float>(tick) / 5);
    gate.index(craft);
    gate.look({{}, fog}, view);
    arrivals += view.arrived().size();
  }
  EXPECT_EQ(arrivals, 1);
}

TEST(Gate, AFastBodysMarginGrowsWithItsStrideAndItArrivesOnce) {
  const FogField fog = fog_with_range(500);
  std::vector<Body> rocket{{.radius_m = 1, .stride_m = 130, .serial = 1}};
  Gate gate;
  Viewshed view;
  std::size_t arrivals = 0;
  for (int tick = 0; tick < 300; ++tick) {
    rocket[0].position.x = 500 + 1 + eye_slack_m + 130 + (tick % 2 == 0 ? -0.5f : 0.5f);
    gate.index(rocket);
    gate.look({{}, fog}, view);
    arrivals += view.arrived().size();
  }
  EXPECT_EQ(arrivals, 1);
}

TEST(Gate, InASlowGameTheMarginIsSmallAndALittleSmokeHides) {
  const auto verdict = [](const Fog& fog, float apart_m) {
    const Gate gate({.top_speed_mps = 6, .tick_s = 1.0f / 60});
    return gate.judge({{}, FogField(fog)}, {{apart_m, 0, 0}, 0.5f, 0.1f, 1});
  };
  EXPECT_EQ(verdict(with_range({}, 30), 33), Gate::Verdict::shows);
  EXPECT_EQ(verdict(with_range({}, 30), 33.5f), Gate::Verdict::fogged);
  EXPECT_EQ(verdict({.type = FogType::none, .banks = {{{20, 0, 0}, 5, 8}}}, 20), Gate::Verdict::fogged);
}

TEST(Gate, EveryBankCountsHoweverManyThereAre) {
  Fog fog{.type = FogType::none, .banks = std::vector<FogBank>(39, {{0, 5000, 0}, 100, 0.1f})};
  EXPECT_TRUE(is_sent({0, 0, -800}, fog, {}));
  fog.banks.push_back({{0, 0, -800}, 250, 0.1f});
  EXPECT_FALSE(is_sent({0, 0, -800}, fog, {}));
}

TEST(Gate, AViewThatIsOutOfIdsKeepsTheNearest) {
  std::vector<Body> bodies(100);
  for (std::uint32_t i = 0; i < 100; ++i) bodies[i] = {{1000 + i, 0, 0}, 1, 0, i + 1};
  const FogField clear;
  Gate gate;
  Viewshed view;
  for (int tick = 0; tick < 4; ++tick) {
    if (tick == 2) bodies.push_back({{10, 0, 0}, 1, 0, 999});
    gate.index(bodies);
    gate.look({{}, clear}, view, {.ids = 16});
    for (const Viewshed::Id id : view.departed()) view.release(id);
    EXPECT_LE(view.sightings().size(), 16);
  }
  EXPECT_EQ(bodies_in(view), (std::set<std::uint32_t>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 100}));
}

TEST(Gate, NumbersArrivalsNearestFirstAndMakesTheRestWait) {
  const std::vector<Body> bodies{{{300, 0, 0}, 1, 0, 1}, {{100, 0, 0}, 1, 0, 2}, {{200, 0, 0}, 1, 0, 3}};
  const FogField clear;
  Gate gate;
  Viewshed view;
  gate.index(bodies);
  gate.look({{}, clear}, view, {.arrivals = 2});
  EXPECT_EQ(bodies_in(view), (std::set<std::uint32_t>{1, 2}));
  EXPECT_EQ(view.sightings()[0].body, 1);
  gate.look({{}, clear}, view, {.arrivals = 2});
  EXPECT_EQ(view.sightings()[2].body, 0);
}

TEST(Gate, ABodyThatIsCutFromTheListDeparts) {
  std::vector<Body> bodies{{{}, 1, 0, 1}, {{}, 1, 0, 2}};
  const FogField clear;
  Gate gate;
  Viewshed view;
  gate.index(bodies);
  gate.look({{}, clear}, view);
  bodies.pop_back();
  gate.index(bodies);
  gate.look({{}, clear}, view);
  EXPECT_EQ(bodies_in(view), std::set<std::uint32_t>{0});
}

TEST(Gate, AViewerWhoMissedSomeTicksKeepsWhatIsTheSameAndNothingThatTookItsPlace) {
  std::vector<Body> bodies{{{10, 0, 0}, 1, 0, 1}, {{20, 0, 0}, 1, 0, 2}};
  const FogField clear;
  Gate gate;
  Viewshed view;
  gate.index(bodies);
  gate.look({{}, clear}, view);
  bodies[1].serial = 3;
  gate.index(bodies);
  gate.index(bodies);
  gate.look({{}, clear}, view);
  EXPECT_EQ(std::vector(view.departed().begin(), view.departed().end()), std::vector<Viewshed::Id>{1});
  EXPECT_EQ(view.arrived().size(), 1);
}

TEST(RegionalFog, WhatABankHidArrivesAsSoonAsItOrTheEyeOrTheBankHasMovedAside) {
  for (int mover = 0; mover < 3; ++mover) {
    std::vector<Body> craft{{{0, 0, -2000}, craft_radius_m, 4, 1}};
    Fog fog{.type = FogType::none, .banks = {{{0, 0, -1000}, 300, 0.2f}}};
    vec3 eye{};
    Gate gate;
    Viewshed view;
    for (int tick = 0; tick < 200; ++tick) {
      std::array{&craft[0].position, &eye, &fog.banks[0].centre}[mover]->x += tick > 5 ? 4 : 0;
      const FogField field(fog);
      gate.index(craft);
      gate.look({eye, field}, view);
      ASSERT_EQ(view.size() == 1, gate.judge({eye, field}, craft[0]) == Gate::Verdict::shows) << mover;
    }
    EXPECT_EQ(view.size(), 1);
  }
}

TEST(RegionalFog, HidesACraftDeepInTheLayerEvenUnderClearAir) {
  const Fog fog{.type = FogType::none, .layer = {800, 0.05f}};
  EXPECT_FALSE(is_sent({300, 500, 0}, fog, {0, 1000, 0}));
  EXPECT_TRUE(is_sent({300, 790, 0}, fog, {0, 1000, 0}));
  EXPECT_TRUE(is_sent({8000, 900, 0}, fog, {0, 1000, 0}));
}

TEST(RegionalFog, HidesACraftInsideOrBehindADenseBank) {
  const Fog fog{.type = FogType::none, .banks = {{{0, 0, -800}, 250, 0.1f}}};
  EXPECT_FALSE(is_sent({0, 0, -800}, fog, {}));
  EXPECT_FALSE(is_sent({0, 0, -3000}, fog, {}));
  EXPECT_TRUE(is_sent({0, 0, -500}, fog, {}));
  EXPECT_TRUE(is_sent({1500, 0, -3000}, fog, {}));
}

TEST(Lights, AreSentAsFarAsTheyGlowThroughEitherKindOfFog) {
  const Fog uniform = with_range({}, 500);
  EXPECT_FALSE(is_sent({990, 0, 0}, uniform, {}));
  EXPECT_TRUE(is_sent({990, 0, 0}, uniform, {}, true));
  EXPECT_FALSE(is_sent({1100, 0, 0}, uniform, {}, true));

  const Fog layer{.type = FogType::none, .layer = {2000, 0.01f}};
  EXPECT_FALSE(is_sent({1200, 0, 0}, layer, {}));
  EXPECT_TRUE(is_sent({1200, 0, 0}, layer, {}, true));
  EXPECT_FALSE(is_sent({1400, 0, 0}, layer, {}, true));
}

RC_GTEST_PROP(RegionalFog, WithholdsNothingThatAnEyeWithinTheSlackCouldSee, (std::uint64_t seed)) {
  Random random(seed);
  Fog fog = with_range({.type = static_cast<FogType>(1 + random.below(3)), .end_m = 1},
                       random.between(400, 20'000));
  fog.layer = {random.between(-200, 200), random.between(0, 0.1f)};
  for (std::uint32_t i = random.below(5); i > 0; --i) {
    fog.banks.push_back({random_direction(random) * random.between(0, 600), random.between(50, 400),
                         random.between(0, 0.6f)});
  }
  const FogField field(fog);
  std::vector<Body> bodies;
  for (std::uint32_t serial = 1; serial <= 100; ++serial) {
    bodies.push_back({random_direction(random) * random.between(0, 1200), random.between(1, 60), 4, serial,
                      Body::nobody, random.chance(0.2f)});
  }

  const auto sent = first_look(bodies, {}, field);
  for (std::uint32_t i = 0; i < bodies.size(); ++i) {
    for (int attempt = 0; attempt < 20 && !sent.contains(i); ++attempt) {
      RC_ASSERT(brightest_factor(bodies[i], random_direction(random) * eye_slack_m, field) == 0);
    }
  }
}

}  // namespace
}  // namespace fogline
