// How craft, effects and lights show.
#include "client/render/craft_model.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

using Entities = Studio;

const Fog black_fog{.type = FogType::linear, .start_m = 0, .end_m = 500, .color = {0, 0, 0, 1}};

TEST(CraftModel, EveryShapeSpansTheWingsAndKeepsWithinItsRadius) {
  for (const CraftShape shape : {CraftShape::full, CraftShape::simple, CraftShape::speck}) {
    float span_m = 0;
    for (const CraftVertex& vertex : craft_model(shape)) {
      EXPECT_LE(glm::length(vertex.position + vec3(0, 0, vertex.stretch_m)), craft_radius_m);
      span_m = std::max(span_m, vertex.position.x);
    }
    EXPECT_EQ(span_m, wing_tip_m);
  }
}

TEST_F(Entities, NearbyWhatDoesNotGlowKeepsWithinItsRadius) {
  options.size = {121, 121};
  fov_deg = 30;
  const Image empty = shoot();
  for (const auto& [kind, radius_m] : {std::pair{Kind::shot, 6.0f},
                                       {Kind::explosion, 6},
                                       {Kind::explosion, 25},
                                       {Kind::missile, craft_radius_m},
                                       {Kind::fumes, craft_radius_m},
                                       {Kind::shield, craft_radius_m}}) {
    int drawn = 0;
    for (int moment = 0; moment < 12; ++moment) {
      scene.entities.clear();
      const float distance_m = 6 * radius_m + static_cast<float>(moment);
      SceneEntity& entity = add(kind, ahead(distance_m));
      entity.look.radius_m = radius_m;
      entity.age_s = explosion_life_s * static_cast<float>(moment) / 12;
      const Image image = shoot();
      for (int i = 0; i < std::ssize(image.pixels); ++i) {
        if (image.pixels[i] == empty.pixels[i]) continue;
        ++drawn;
        ASSERT_LE(glm::length(glm::cross(ray(i % 121, i / 121), vec3(0, 0, distance_m))), radius_m);
      }
    }
    EXPECT_GT(drawn, 1'000);
  }
}

TEST_F(Entities, ALateArrivalFadesIn) {
  set_fog(black_fog);
  for (const Kind kind : all_kinds) {
    scene.entities.clear();
    SceneEntity& entity = add(kind, ahead(30));
    int last = -1;
    for (const float opacity : {0.0f, 0.1f, 1.0f}) {
      entity.opacity = opacity;
      const int red = shoot_at(entity.position).r;
      EXPECT_GT(red, last) << static_cast<int>(kind);
      EXPECT_EQ(red == 0, opacity == 0);
      last = red;
    }
  }
}

TEST_F(Entities, AContrailOutlivesItsCraftAndThenFadesAway) {
  set_fog(black_fog);
  const Image empty = shoot();
  SceneEntity& craft = add(Kind::craft, ahead(60) - vec3(60, 0, 0));
  for (int frame = 0; frame < 10; ++frame) {
    scene.time_s += 0.1;
    craft.position += craft.velocity * 0.1f;
    shoot();
  }
  scene.entities.clear();
  const auto brighter_than = [&](int steps, double later_s) {
    scene.time_s += later_s;
    return changed_pixels(shoot(), empty, steps);
  };
  EXPECT_GT(brighter_than(40, 0.1), 0);
  EXPECT_EQ(brighter_than(40, 1.6), 0);
  EXPECT_GT(brighter_than(0, 0), 0);
  EXPECT_EQ(brighter_than(0, 1), 0);
}

TEST_F(Entities, AGlowShowsAsFarAsTheLightScaleAllows) {
  set_fog(black_fog);
  options.size = {399, 399};
  EXPECT_NEAR(shoot_at(add(Kind::light, ahead(750)).position).r, 64, 1);
  scene.entities[0].position = ahead(1'000);
  EXPECT_EQ(shoot_at(ahead(1'000)).r, 0);
}

TEST_F(Entities, AGlowIsBlockedByTerrainThatIsTooFarToBeDrawn) {
  Fog fog = black_fog;
  fog.light_scale = 20;
  set_fog(fog);
  add(Kind::light, ahead(6'000));
  EXPECT_GT(shoot_at(ahead(6'000)).r, 50);
  const int triangles = stats.triangles;
  set_ground([](float, float z) { return std::abs(z + 5'000) < 200 ? 900 : -60; });
  EXPECT_EQ(shoot_at(ahead(6'000)).r, 0);
  EXPECT_LT(stats.triangles, triangles);
}

TEST_F(Entities, ALightFallsOnTheGroundWithinItsReachAndNowhereElse) {
  scene.sky.hour = 0;
  scene.own.pitch_deg = -90;
  fov_deg = 40;
  for (const float ground_m : {1.5f, -60.0f}) {
    set_ground([&](float, float) { return ground_m; });
    scene.entities.clear();
    const Image unlit = shoot();
    const vec3 lamp = add(Kind::light, {0, 30, 0}, Rgb(255)).position;
    const Image lit = shoot();
    for (int i = 0; i < std::ssize(lit.pixels); ++i) {
      const vec3 direction = ray(i % options.size.x, i / options.size.x);
      const vec3 point = scene.own.position + direction * ((std::max(ground_m, 0.0f) - 500) / direction.y);
      const float distance_m = glm::distance(point, lamp);
      if (distance_m < 0.7f * light_reach_m || distance_m > light_reach_m) {
        ASSERT_EQ(lit.pixels[i] == unlit.pixels[i], distance_m > light_reach_m) << distance_m;
      }
    }
  }
}

TEST_F(Entities, ALightFallsOnACraftWithinItsReach) {
  scene.sky.hour = 0;
  const vec3 craft = add(Kind::craft, ahead(20)).position;
  const Image unlit = shoot();
  SceneEntity& light = add(Kind::light, craft + vec3(0, 0, 50), Rgb(255));
  EXPECT_GT(changed_pixels(shoot(), unlit, 20), 50);
  light.position = craft + vec3(0, 0, light_reach_m);
  EXPECT_EQ(changed_pixels(shoot(), unlit), 0);
}

TEST_F(Entities, ALampShowsThroughTheCraftThatCarriesIt) {
  set_fog(black_fog);
  add(Kind::craft, ahead(25), {0, 0, 255});
  EXPECT_LE(steps_between(shoot_at(add(Kind::light, ahead(25), {0, 255, 0}).position), {150, 250, 150}), 10);
}

TEST_F(Entities, AShieldRingsItsCraftAndLeavesItPlainToSee) {
  set_fog(black_fog);
  options.size = {301, 301};
  const vec3 craft = add(Kind::craft, ahead(30)).position;
  const vec3 rim = craft + vec3(0, 0.94f * craft_radius_m, 0);
  for (const Quality quality : all_qualities) {
    options.quality = quality;
    const Rgb bare = shoot_at(craft);
    add(Kind::shield, craft, shield_color);
    EXPECT_LT(steps_between(shoot_at(craft), bare), 30);
    EXPECT_GT(shoot_at(rim).b, 150);
    scene.entities.pop_back();
  }
}

TEST_F(Entities, ThePilotsOwnLampAndShieldShowInChaseViewOnly) {
  set_fog(black_fog);
  for (const View chosen_view : {View::cockpit, View::chase}) {
    view = chosen_view;
    for (const Kind kind : {Kind::light, Kind::shield}) {
      scene.entities.clear();
      const Image without = shoot();
      add(kind, ahead(3)).own = true;
      EXPECT_EQ(changed_pixels(shoot(), without) > 0, view == View::chase);
    }
  }
}

}  // namespace
}  // namespace fogline
