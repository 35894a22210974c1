// What the client takes the hills to hide, and that it never shows when a hidden thing was sent.
#include "client/core/hiding.hpp"

#include <gtest/gtest.h>

#include "client/core/contacts.hpp"
#include "common/world/height_field.hpp"
#include "server/world/hills.hpp"
#include "tests/support/match.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

constexpr float plain_m = 10;
constexpr float crest_m = 300;
constexpr float ridge_z = -512;

// A plain, and a ridge across it with a notch in the middle that goes all the way down.
Terrain notched_ridge(const Map& /*map*/ = {}) {
  constexpr int cells = 512;
  std::vector<std::int16_t> heights;
  HeightField(cells).for_each([&](float, float x, float z) {
    const float height_m = x == 0 ? plain_m : std::max(crest_m - std::abs(z - ridge_z), plain_m);
    heights.push_back(static_cast<std::int16_t>(height_m / Terrain::height_step_m));
  });
  return {cells, std::move(heights)};
}

SceneEntity entity_at(Kind kind, vec3 position) {
  SceneEntity entity{.look = Look::of(kind), .position = position};
  if (entity.look.radius_m == 0) entity.look.radius_m = 24;
  return entity;
}

float ball_of(const SceneEntity& entity) {
  return entity.look.radius_m + (traits(entity.look.kind).shines ? light_reach_m : 0);
}

// An eye and an entity of any kind, both low over real land and within sight's reach of each other.
struct Pairs {
  std::pair<vec3, SceneEntity> next() {
    const auto over_land = [&](vec3 at) {
      return vec3(at.x, terrain.surface(at.x, at.z) + random.between(3, 150), at.z);
    };
    const vec3 eye = over_land(random_direction(random) * random.between(0, 4'000));
    SceneEntity entity = entity_at(static_cast<Kind>(random.below(kinds.size())),
                                   over_land(eye + random_direction(random) * random.between(0, 2'000)));
    if (entity.look.kind == Kind::blip) entity.look = Look::of(Kind::smoke);  // nothing hides a blip
    entity.yaw_deg = random.between(-180, 180);
    entity.roll_deg = random.between(-60, 60);
    return {eye, entity};
  }

  Terrain terrain = generate_terrain({.seed = 1});
  Random random{1};
};

TEST(Hiding, WhatTheServerMayWithholdIsHiddenFromEveryCamera) {
  Pairs pairs;
  const Hills hills(pairs.terrain);
  int withheld = 0;
  for (int i = 0; i < 20'000; ++i) {
    const auto [craft, entity] = pairs.next();
    Ball solid{};
    if (!hills.hides({craft, camera_reach_m}, {entity.position, ball_of(entity)}, solid)) continue;
    ++withheld;
    ASSERT_TRUE(hills_hide(&pairs.terrain, craft + random_direction(pairs.random) * camera_reach_m, entity))
        << i;
  }
  EXPECT_GT(withheld, 2'000);
}

// The sampling may miss the outermost tenth of a ball. A craft goes by its outline, which the render tests
// try.
TEST(Hiding, WhatShowsInPartIsNotHidden) {
  Pairs pairs;
  int in_part = 0;
  for (int i = 0; i < 4'000; ++i) {
    const auto [eye, entity] = pairs.next();
    if (entity.look.kind == Kind::craft || !pairs.terrain.blocks(eye, entity.position)) continue;
    if (!hills_hide(&pairs.terrain, eye, entity)) {
      ++in_part;
      continue;
    }
    for (int point = 0; point < 200; ++point) {
      const vec3 offset = random_direction(pairs.random) * (0.9f * ball_of(entity));
      ASSERT_TRUE(pairs.terrain.blocks(eye, entity.position + offset)) << i;
    }
  }
  EXPECT_GT(in_part, 100);
}

TEST(Hiding, AWingThatShowsThroughANotchMakesAContact) {
  Scene scene{.terrain = std::make_shared<Terrain>(notched_ridge()), .own = {.position = {0, 20, 0}}};
  const auto contacts_with_craft_at = [&](float x) {
    scene.entities = {entity_at(Kind::craft, {x, 20, -1'000})};
    EXPECT_TRUE(scene.terrain->blocks(scene.own.position, scene.entities[0].position));
    return find_contacts(scene).size();
  };
  EXPECT_EQ(contacts_with_craft_at(wing_tip_m), 1);
  EXPECT_EQ(contacts_with_craft_at(2 * wing_tip_m), 0);
}

TEST(Hiding, ACraftCanLurkCloserUnderACrestThanItsRadius) {
  const Terrain terrain = notched_ridge();
  const vec3 eye{1'000, crest_m, 0};
  EXPECT_TRUE(hills_hide(&terrain, eye, entity_at(Kind::craft, {1'000, crest_m - 4, -600})));
  EXPECT_FALSE(hills_hide(&terrain, eye, entity_at(Kind::craft, {1'000, crest_m - 2, -600})));
}

TEST(Hiding, ALightShowsWhileGroundThatItLightsDoes) {
  const Terrain terrain = notched_ridge();
  const vec3 eye{0, 30, 0};
  EXPECT_FALSE(hills_hide(&terrain, eye, entity_at(Kind::light, {100, 20, -1'000})));
  EXPECT_TRUE(hills_hide(&terrain, eye, entity_at(Kind::light, {140, 20, -1'000})));
}

struct BehindARidge : testing::Test {
  explicit BehindARidge(const std::string& setup = "")
      : match({.setup = "fog none;" + setup, .terrain = notched_ridge}),
        pilot(match.join("pilot", link_budget)) {
    match.must("teleport pilot 1000 20 0 0 0");
    match.play(1);
  }

  Match match;
  Seat& pilot;
};

TEST_F(BehindARidge, WhatArrivesWhileItIsHiddenDoesNotFadeIn) {
  match.must("set terrain_culling 0; spawn marker 1000 20 -1000; spawn marker 1000 20 -100");
  ASSERT_TRUE(match.play_until([&] { return pilot.seen(Kind::marker).size() == 2; }, 1));
  for (const SceneEntity& marker : pilot.seen(Kind::marker))
    EXPECT_EQ(marker.opacity == 1, marker.position.z < ridge_z);
}

TEST_F(BehindARidge, AnExplosionThatIsSentLateIsAsOldAsItReallyIs) {
  Seat& victim = match.join("victim");
  match.must("teleport victim 1000 20 -1000");
  match.server.world.destroy(match.pilot(victim));
  const auto born = static_cast<double>(match.server.world.tick());
  match.play(0.7);
  ASSERT_TRUE(pilot.seen(Kind::explosion).empty());
  match.must("set terrain_culling 0");
  ASSERT_TRUE(match.play_until([&] { return !pilot.seen(Kind::explosion).empty(); }, 1));
  EXPECT_NEAR(pilot.seen(Kind::explosion)[0].age_s,
              (pilot.client->draw_time() - born) / match.server.settings.tick_rate, 1e-3);
}

TEST(Hiding, ThePilotsOwnTracerStopsOnlyAtACraftThatShows) {
  const auto passes = [](const Fog& fog, float craft_x) {
    Scene scene{.terrain = std::make_shared<Terrain>(notched_ridge()),
                .fog = FogField(fog),
                .own = {.position = {0, 20, -100}}};
    Tracers tracers;
    tracers.fire(Craft::placed(*scene.terrain, scene.own.position), 0);
    for (const double time_s : {0.0, 1.3, 1.4}) {
      scene.entities = {entity_at(Kind::craft, {craft_x, 20, -800})};
      tracers.add_to(scene, time_s);
    }
    return scene.entities.size() == 2;
  };
  const Fog clear{.type = FogType::none};
  EXPECT_FALSE(passes(clear, 0));
  EXPECT_TRUE(passes(clear, 9));
  EXPECT_TRUE(passes({.type = FogType::none, .banks = {{{0, 20, -800}, 100, 1}}}, 0));
}

}  // namespace
}  // namespace fogline
