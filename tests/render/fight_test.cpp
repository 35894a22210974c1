// How a fight reads: far craft, the pilot's own tools, the cockpit, and trees by the camera.
#include <algorithm>
#include <vector>

#include "tests/render/studio.hpp"

namespace fogline {
namespace {

const Fog black{.type = FogType::linear, .start_m = 1'000, .end_m = 2'000, .color = {0, 0, 0, 1}};

class Fight : public Studio {
 protected:
  SceneEntity& carry(Kind kind, Rgb color) {
    SceneEntity& part = add(kind, scene.own.position, color);
    part.own = scene.own.own = true;
    return part;
  }
};

TEST(Magnification, IsNoneNearbyOrInAZoomAndNeverMakesACraftGrowAsItLeaves) {
  const Camera camera;
  EXPECT_EQ(camera.magnification(100), 1);
  EXPECT_EQ(Camera{.fov_deg = 10}.magnification(800), 1);
  for (int m = 50; m < 3'000; m += 50) {
    const auto size_at = [&](int at_m) {
      return camera.magnification(static_cast<float>(at_m)) / static_cast<float>(at_m);
    };
    EXPECT_LT(size_at(m + 50), size_at(m));
  }
}

TEST_F(Fight, AFarCraftSeenFromBehindHasAShapeAndADarkEdge) {
  set_fog({.type = FogType::linear, .start_m = 1'000, .end_m = 2'000, .color = {1, 1, 1, 1}});
  options.size = {360, 360};
  const Image empty = shoot();
  SceneEntity& craft = add(Kind::craft, ahead(400), {255, 220, 60});
  craft.yaw_deg = craft.roll_deg = 0;
  const Image image = shoot();
  EXPECT_GT(changed_pixels(image, empty), 18);
  EXPECT_GT(std::ranges::count_if(image.pixels, [](Rgb pixel) { return pixel.r < 60; }), 5);
}

TEST_F(Fight, ATracerShowsThroughSmokeThatHidesAMissile) {
  for (const float shading : {0.0f, 1.0f}) {
    set_fog({.type = FogType::none, .shading = shading});
    scene.fog.smoke = {smoke_at(ahead(200), smoke_growth_s, scene.fog.epsilon)};
    scene.entities.clear();
    const Image empty = shoot();
    add(Kind::missile, ahead(200));
    EXPECT_EQ(changed_pixels(shoot(), empty), 0);
    add(Kind::shot, ahead(200));
    EXPECT_GT(changed_pixels(shoot(), empty, 40), 3);
  }
}

TEST_F(Fight, AFlashFlickers) {
  set_fog(black);
  fov_deg = 30;
  add(Kind::flash, ahead(100)).velocity = {};
  EXPECT_GT(changed_pixels(fly_on(1), fly_on(1), 20), 10);
}

TEST_F(Fight, ThePilotsOwnGunsFlashWithEachShotAndLeaveTheSightClear) {
  set_fog(black);
  for (const View chosen_view : {View::cockpit, View::chase}) {
    view = chosen_view;
    for (const float shot_m : {2.0f, 100.0f}) {
      scene.entities.clear();
      carry(Kind::shot, shot_color).position.z += shot_m;
      const Image without = shoot();
      const Rgb sight = shoot_at(ahead(900));
      carry(Kind::flash, shot_color);
      EXPECT_EQ(changed_pixels(shoot(), without) > 0, shot_m < 10);
      EXPECT_EQ(shoot_at(ahead(900)), sight);
    }
  }
}

TEST_F(Fight, ALampHasABeamInTheDarkThatFollowsItsCraft) {
  set_fog(black);
  const vec3 place = ahead(200);
  add(Kind::craft, place);
  add(Kind::light, place, lamp_color);
  const vec3 before_it = place + vec3(70, 0, 0);
  EXPECT_EQ(shoot_at(before_it), Rgb(0));
  scene.sky.hour = 0;
  EXPECT_GT(shoot_at(before_it).r, 30);
  scene.entities[0].yaw_deg = 90;
  EXPECT_EQ(shoot_at(before_it), Rgb(0));
}

TEST_F(Fight, ThePilotsOwnBeamLightsTheGroundFarAhead) {
  set_ground([](float, float) { return 300; });
  scene.sky.hour = 0;
  scene.own.pitch_deg = -40;
  const vec3 beside_the_beam = ahead(260) + vec3(0, -33, 60);
  const Rgb unlit = shoot_at(beside_the_beam);
  carry(Kind::light, lamp_color);
  EXPECT_GT(shoot_at(beside_the_beam).g, unlit.g + 25);
}

TEST_F(Fight, TheCockpitFramesEveryFieldOfViewAlikeAndGoesWithTheCraft) {
  std::vector<int> covered;
  for (const float chosen_fov_deg : {40.0f, 120.0f}) {
    fov_deg = chosen_fov_deg;
    options.cockpit = false;
    const Image bare = shoot();
    const Rgb sight = shoot_at(ahead(100));
    options.cockpit = true;
    covered.push_back(changed_pixels(shoot(), bare));
    EXPECT_EQ(shoot_at(ahead(100)), sight);
    scene.alive = false;
    EXPECT_EQ(changed_pixels(shoot(), bare), 0);
    scene.alive = true;
  }
  const int pixels = options.size.x * options.size.y;
  EXPECT_NEAR(covered[0], covered[1], 0.01 * pixels);
  EXPECT_GT(covered[0], pixels / 8);
  EXPECT_LT(covered[0], pixels / 4);
}

TEST_F(Fight, NoTreeComesBetweenTheChaseCameraAndTheCraft) {
  view = View::chase;
  scene.map.forest = 1;
  scene.own.look.color = {255, 0, 255};
  set_ground([](float, float) { return 100; });
  const auto craft_pixels_at = [&](vec3 position) {
    scene.own.position = position;
    return std::ranges::count_if(shoot().pixels, [](Rgb pixel) { return pixel.r > pixel.g + 60; });
  };
  const auto in_the_open = craft_pixels_at({0, 200, 0});
  ASSERT_GT(in_the_open, 50);
  for (int step = 0; step < 40; ++step)
    EXPECT_GT(craft_pixels_at({37 * step, 104, 0}), in_the_open * 9 / 10) << step;
}

}  // namespace
}  // namespace fogline
