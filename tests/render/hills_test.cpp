// The picture shows nothing that the true heights hide, however coarsely they are drawn.
#include "client/core/hiding.hpp"
#include "client/render/craft_model.hpp"
#include "common/world/flight.hpp"
#include "common/world/random.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

// A plain at 450 m, and a wall 450 m higher that is one vertex thick. Coarser levels leave such a vertex out.
class BehindAWall : public Studio {
 protected:
  void build_wall(float wall_z, float from_x = -world_edge_m) {
    set_ground([=](float x, float z) { return z == wall_z && x >= from_x ? 900 : 450; }, 512);
  }
};

TEST_F(BehindAWall, NoQualitySeesThroughOneThatIsTooFarToBeDrawn) {
  constexpr float wall_z = -32 * 191;
  fov_deg = 2;
  for (const Quality quality : all_qualities) {
    options.quality = quality;
    for (const bool walled : {true, false}) {
      build_wall(wall_z, walled ? -world_edge_m : 1'000);
      const Image empty = shoot();
      for (const Kind kind : all_kinds) {
        add(kind, {0, 500, wall_z - 300});
        EXPECT_EQ(changed_pixels(shoot(), empty) == 0, walled) << traits(kind).name;
        scene.entities.clear();
      }
    }
  }
}

// The hidden crowd is nearer than the seen one, and larger than every budget.
TEST_F(BehindAWall, ACrowdTakesNoLightDetailOrContrailFromThoseInTheOpen) {
  build_wall(-32, 32);
  scene.own.position = {200, 500, 0};
  scene.own.yaw_deg = 60;
  scene.sky.hour = 0;
  options.size = {480, 270};
  const auto film = [&] {
    for (int frame = 0; frame < 3; ++frame) {
      scene.time_s = 0.125 * frame;
      shoot();
      for (SceneEntity& entity : scene.entities) entity.position.y += frame == 2 ? -4 : 2;
    }
    return read_frame(options.size);
  };
  const Image empty = film();
  for (const Kind kind : {Kind::craft, Kind::light}) add(kind, {10, 470, 20});
  const Image open = film();
  for (int i = 0; i < 600; ++i) add(i % 2 == 0 ? Kind::light : Kind::craft, {150, 470, -160});
  EXPECT_EQ(changed_pixels(film(), open), 0);
  EXPECT_GT(changed_pixels(open, empty), 500);
}

TEST_F(BehindAWall, NothingLeavesATrailThatShowsOnceTheWallIsGone) {
  for (const Kind kind : trailing_kinds) {
    const auto film = [&](bool sent, float wall_from_x) {
      scene.time_s = 0;
      build_wall(-64, wall_from_x);
      if (sent) add(kind, ahead(130), flare_color).age_s = 0.5f;
      fly_on(4);
      scene.entities.clear();
      build_wall(-64, 1'000);
      return fly_on(2);
    };
    const Image empty = film(false, 1'000);
    EXPECT_EQ(changed_pixels(film(true, -world_edge_m), empty), 0) << traits(kind).name;
    EXPECT_GT(changed_pixels(film(true, 1'000), empty), 0) << traits(kind).name;
  }
}

TEST_F(BehindAWall, ALightStillLightsTheGroundBesideIt) {
  build_wall(-256, 32);
  scene.sky.hour = 0;
  const Image dark = shoot();
  const vec3 light = add(Kind::light, {60, 460, -340}).position;
  ASSERT_TRUE(scene.terrain->blocks(camera().position, light + vec3(0, light_radius_m, 0)));
  EXPECT_GT(changed_pixels(shoot(), dark), 10);
}

TEST_F(BehindAWall, ACraftIsHiddenOnlyOnceAllOfItsModelIs) {
  build_wall(-256);
  const vec3 eye{0, 900, 0};
  Random random(1);
  for (int pose = 0; pose < 200; ++pose) {
    SceneEntity craft{.position = {0, 900, -400},
                      .yaw_deg = random.between(-180, 180),
                      .pitch_deg = random.between(-90, 90),
                      .roll_deg = random.between(-60, 60)};
    const glm::mat3 axes = orientation(craft.yaw_deg, craft.pitch_deg, craft.roll_deg);
    float top_m = 0;
    for (const CraftVertex& vertex : craft_model(CraftShape::full))
      top_m = std::max(top_m, (axes * (vertex.position + vec3(0, 0, vertex.stretch_m))).y);
    craft.position.y = eye.y - top_m + 0.4f;
    EXPECT_FALSE(hills_hide(scene.terrain.get(), eye, craft)) << pose;
    craft.position.y = eye.y - top_m - 0.4f;
    EXPECT_TRUE(hills_hide(scene.terrain.get(), eye, craft)) << pose;
  }
}

TEST(ChaseCamera, KeepsWithinItsReachAndOutOfTheGroundOnRealLand) {
  Random random(1);
  for (const Map& map : {Map{.seed = 1}, Map{.seed = 2, .plateau = 0.8f, .steepness = 3, .terrace_m = 130}}) {
    Scene scene{.terrain = std::make_shared<Terrain>(generate_terrain(map))};
    for (int i = 0; i < 20'000; ++i) {
      vec3 craft{random.between(-5'000, 5'000), 0, random.between(-5'000, 5'000)};
      craft.y = scene.terrain->surface(craft.x, craft.z) + ground_clearance_m + random.between(0, 15);
      scene.own = {
          .position = craft, .yaw_deg = random.between(-180, 180), .pitch_deg = random.between(-90, 90)};
      const vec3 eye = make_camera(scene, View::chase).position;
      ASSERT_LE(glm::distance(eye, craft), camera_reach_m) << i;
      ASSERT_GT(eye.y, scene.terrain->surface(eye.x, eye.z) + 1) << i;
    }
  }
}

}  // namespace
}  // namespace fogline
