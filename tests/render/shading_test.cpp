// A shaded fog looks like weather, and hides no less than a flat one.
#include <algorithm>

#include "tests/render/studio.hpp"

namespace fogline {
namespace {

class Shading : public Studio {
 protected:
  void SetUp() override {
    Studio::SetUp();
    scene.sky = {.hour = 16, .clouds = 0};  // the sun is at a yaw of 113 degrees, and 20 degrees up
  }

  int brightness_towards(float yaw_deg, float pitch_deg) {
    scene.own.yaw_deg = yaw_deg;
    scene.own.pitch_deg = pitch_deg;
    return brightness(shoot_at(ahead(100)));
  }
  static int brightness(Rgb color) { return (color.r + color.g + color.b) / 3; }
  static int contrast(const Image& image) {
    const auto [least, most] = std::ranges::minmax(image.pixels, {}, brightness);
    return brightness(most) - brightness(least);
  }
  Image shoot_with(std::vector<FogBank> smoke) {
    scene.fog.smoke = std::move(smoke);
    return shoot();
  }
};

TEST_F(Shading, FogGlowsTowardsTheSunAndDarkensDownwards) {
  set_fog({.shading = 1});
  EXPECT_GT(brightness_towards(113, 20), brightness_towards(-67, 20) + 20);
  EXPECT_GT(brightness_towards(-67, 5), brightness_towards(-67, -15));
  scene.own.position.y = 3000;
  set_fog({});
  EXPECT_EQ(brightness_towards(113, 20), brightness_towards(-67, -15));
}

TEST_F(Shading, TheLayerBillowsOnTopAndIsDarkerDeepDown) {
  scene.own.position.y = 1400;
  scene.own.pitch_deg = -60;
  fov_deg = 50;
  set_fog({.type = FogType::none, .layer = {1000, 0.03f}});
  EXPECT_EQ(contrast(shoot()), 0);
  set_fog({.type = FogType::none, .layer = {1000, 0.03f}, .shading = 1});
  EXPECT_GT(contrast(shoot()), 35);

  scene.own.position.y = 930;
  const int shallow = brightness_towards(0, 0);
  scene.own.position.y = 400;
  EXPECT_LT(brightness_towards(0, 0), shallow - 15);
}

TEST_F(Shading, ABankIsWhiteAgainstABlueSkyWithLumpsAndAShadedSide) {
  scene.own.yaw_deg = -67;
  scene.own.pitch_deg = 30;
  const Image sky = shoot();
  Fog fog{.type = FogType::none, .color = {0.72f, 0.82f, 0.94f, 1}, .banks = {{ahead(700), 180, 0.06f}}};
  set_fog(fog);
  const int ball_pixels = changed_pixels(shoot(), sky, 20);
  fog.shading = 1;
  set_fog(fog);
  EXPECT_GT(changed_pixels(shoot(), sky, 20), ball_pixels * 5 / 4);
  const Rgb top = shoot_at(ahead(700) + vec3(0, 100, 0));
  EXPECT_GT(top.r, 200);
  EXPECT_LT(top.b - top.r, 20);
  EXPECT_LT(brightness(shoot_at(ahead(700) - vec3(0, 170, 0))), brightness(top) - 15);
}

TEST_F(Shading, WispsPassInAWhiteout) {
  scene.own.position.y = 3000;
  for (const float shading : {0.0f, 1.0f}) {
    set_fog({.density = 0.05f, .shading = shading});
    const Image before = shoot();
    scene.own.position.z -= 30;
    EXPECT_EQ(changed_pixels(shoot(), before, 4) > 500, shading > 0);
  }
}

TEST_F(Shading, DuskHasAGradientAndNightHasStarsAndAMoon) {
  scene.sky.hour = 17.5f;
  scene.own.yaw_deg = 95;
  set_fog({.type = FogType::exp2, .density = 0.00035f, .color = {0.91f, 0.68f, 0.58f, 1}, .shading = 1});
  const Rgb low = shoot_at(ahead(100) + vec3(0, 3, 25));
  const Rgb high = shoot_at(ahead(100) + vec3(0, 70, 25));
  EXPECT_GT(low.r, low.b + 40);
  EXPECT_GT(high.b, high.r + 10);

  scene.sky.hour = 0;
  set_fog({.type = FogType::linear, .start_m = 50, .end_m = 900, .color = {0, 0, 0, 1}, .shading = 1});
  EXPECT_GT(brightness_towards(180, 42), 150);
  scene.own.yaw_deg = 0;
  const auto stars = std::ranges::count_if(shoot().pixels, [](Rgb color) { return brightness(color) > 70; });
  EXPECT_GT(stars, 15);
  EXPECT_LT(stars, 1000);
}

TEST_F(Shading, AFlareLightsTheFogAroundItselfAndNotTheWholeSky) {
  scene.sky.hour = 0;
  set_fog({.color = {0.2f, 0.2f, 0.2f, 1}, .shading = 1});
  const vec3 flare = ahead(150) + vec3(-90, 0, 0);
  const vec3 beside = flare + vec3(0, 45, 0);  // outside its halo
  const vec3 away = ahead(150) + vec3(150, 60, 0);
  const Rgb dark_beside = shoot_at(beside);
  const Rgb dark_away = shoot_at(away);
  add(Kind::light, flare);
  EXPECT_GT(shoot_at(beside).r, dark_beside.r + 10);
  EXPECT_EQ(shoot_at(away), dark_away);
}

// The land's colour can move a pixel by no more than the factor that the gate assumes.
TEST_F(Shading, NeverMakesTheFogThinner) {
  constexpr float land_m = 1.5f;
  set_ground([](float, float) { return land_m; }, 512);
  scene.own.pitch_deg = -45;
  options.size = {321, 181};
  for (const float shading : {0.1f, 1.0f}) {
    set_fog({.density = 0.0005f,
             .layer = {120, 0.004f},
             .banks = {{ahead(350), 120, 0.02f}, {ahead(400) + vec3(300, 0, 0), 150, 0.003f}},
             .shading = shading});
    scene.map.sand = scene.map.grass = vec3(0);
    const Image dark = shoot();
    scene.map.sand = scene.map.grass = vec3(2);
    const Image light = shoot();
    EXPECT_GT(changed_pixels(dark, light, 60), 1000);
    int too_clear = 0;
    for (int i = 0; i < std::ssize(dark.pixels); ++i) {
      const vec3 direction = ray(i % options.size.x, i / options.size.x);
      const vec3 ground = scene.own.position + direction * ((land_m - 500) / direction.y);
      // The maps are coarser than a pixel, so this takes the clearest line of those nearby.
      float factor = 0;
      for (const vec3 aside : {vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 0, 1), vec3(0, 0, -1)})
        factor = std::max(factor, scene.fog.factor(scene.own.position, ground + aside * 25.0f));
      too_clear += static_cast<float>(steps_between(dark.pixels[i], light.pixels[i])) > 255 * factor + 2;
    }
    EXPECT_EQ(too_clear, 0) << shading;
  }
}

TEST_F(Shading, WhatComesIntoRangeAgainstTheSunOrTheBillowsDoesNotPop) {
  scene.own.yaw_deg = 113;
  set_fog({.density = 0.002f, .layer = {300, 0.002f}, .shading = 1});
  for (const float pitch_deg : {20.0f, -8.0f}) {
    scene.own.pitch_deg = pitch_deg;
    float seen_m = scene.fog.range_m;
    while (scene.fog.factor(scene.own.position, ahead(seen_m)) < 0.003f) seen_m -= 10;
    scene.entities.clear();
    const Image without = shoot();
    add(Kind::marker, ahead(seen_m + 400), {0, 0, 0}).look.radius_m = 400;
    EXPECT_EQ(changed_pixels(shoot(), without, 8), 0) << pitch_deg;
  }
}

TEST_F(Shading, SmokeThatTheWeatherOrAHillHidesChangesNoPixel) {
  for (const float shading : {0.0f, 1.0f}) {
    set_ground([](float, float) { return 300; });
    set_fog({.density = 0.004f, .shading = shading});
    const Image empty = shoot();
    EXPECT_GT(changed_pixels(shoot_with({{ahead(250), 150, 0.1f}}), empty), 100);
    const float past_m = scene.fog.range_m + 150 * smoke_lump_share + 1;
    EXPECT_EQ(changed_pixels(shoot_with({{ahead(past_m), 150, 0.1f}}), empty), 0);

    set_fog({.type = FogType::none, .banks = {{ahead(400), 300, 0.1f}}, .shading = shading});
    const Image banked = shoot();
    EXPECT_EQ(changed_pixels(shoot_with({{ahead(1000), 150, 0.1f}}), banked), 0);

    // The wall is too thin and too far to be drawn.
    set_ground([](float, float z) { return z == -5136 ? 1400 : 300; }, 1024);
    set_fog({.type = FogType::none, .shading = shading});
    const Image walled = shoot();
    EXPECT_EQ(changed_pixels(shoot_with({{ahead(5600) + vec3(0, 200, 0), 150, 0.1f}}), walled), 0);
    EXPECT_GT(changed_pixels(shoot_with({{ahead(4600) + vec3(0, 200, 0), 150, 0.1f}}), walled), 0);
  }
}

TEST_F(Shading, SmokeBeyondWhatIsDrawnStillHidesWhatIsInIt) {
  fov_deg = 20;
  for (const float shading : {0.0f, 1.0f}) {
    set_fog({.type = FogType::none, .shading = shading});
    for (int i = 0; i < 70; ++i) scene.fog.smoke.push_back({ahead(-200) + vec3(i, 0, 0), 20, 0.1f});
    scene.fog.smoke.push_back({ahead(400), 150, 0.1f});
    scene.entities.clear();
    const Image empty = shoot();
    for (const Kind kind : all_kinds) {
      if (!traits(kind).glows && !traits(kind).tracer) add(kind, ahead(400));
    }
    EXPECT_EQ(changed_pixels(shoot(), empty), 0);
    scene.fog.smoke.pop_back();
    EXPECT_GT(changed_pixels(shoot(), empty), 0);
  }
}

TEST_F(Shading, LandDeepUnderTheLayerIsNotDrawn) {
  set_ground([](float, float) { return 100; });
  shoot();
  const int in_the_clear = stats.triangles;
  set_fog({.type = FogType::none, .layer = {400, 0.03f}, .shading = 1});
  shoot();
  EXPECT_LT(stats.triangles, in_the_clear / 4);
}

}  // namespace
}  // namespace fogline
