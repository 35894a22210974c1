// Cameras, quality levels and screenshots.
#include <gmock/gmock.h>
#include <stb_image.h>

#include <cstring>

#include "common/world/flight.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

using Viewing = Studio;

TEST(Camera, YawTurnsLeftPitchUpAndRollDipsTheLeftWing) {
  EXPECT_NEAR(-orientation(90, 0, 0)[2].x, -1, 1e-6);
  EXPECT_NEAR(-orientation(0, 90, 0)[2].y, 1, 1e-6);
  EXPECT_NEAR(orientation(0, 0, 90)[0].y, 1, 1e-6);
}

TEST_F(Viewing, APointIsProjectedToThePixelThatShowsIt) {
  scene.own = {.position = {30, 900, -70}, .yaw_deg = 130, .pitch_deg = 20, .roll_deg = 40};
  const vec3 marker = add(Kind::marker, ahead(150) + vec3(40, 50, 10), {255, 0, 255}).position;
  EXPECT_EQ(shoot_at(marker), Rgb(255, 0, 255));
  EXPECT_FALSE(camera().project(ahead(-10), options.size));
}

TEST_F(Viewing, TheChaseCameraStaysOutOfTheGround) {
  view = View::chase;
  set_ground([](float x, float) { return std::clamp(x * 8, 0.0f, 1'400.0f); });
  for (int yaw = 0; yaw < 360; yaw += 30) {
    for (int pitch = -80; pitch <= 80; pitch += 40) {
      scene.own = {
          .position = {-2, 3, 0}, .yaw_deg = static_cast<float>(yaw), .pitch_deg = static_cast<float>(pitch)};
      const vec3 eye = camera().position;
      EXPECT_GT(eye.y, scene.terrain->surface(eye.x, eye.z) + 1);
      EXPECT_LE(glm::distance(eye, scene.own.position), camera_reach_m);
    }
  }
}

// A wreck at the origin, whose killer is behind it and to the left.
struct AfterDeath : testing::Test {
  Camera film(double seconds) {
    Camera camera;
    for (const double end_s = scene.time_s + seconds; scene.time_s < end_s; scene.time_s += 0.05) {
      camera = camera_operator.film(scene, View::cockpit, default_fov_deg, "Kite");
      EXPECT_LE(glm::distance(camera.position, scene.own.position), camera_reach_m);
    }
    return camera;
  }

  const vec3 killer{-300, 80, 300};
  Scene scene{.alive = false,
              .entities = {{.look = {.name = "Tern"}, .position = {0, 0, -50}},
                           {.look = {.name = "Kite"}, .position = killer}}};
  CameraOperator camera_operator;
};

TEST_F(AfterDeath, TheCameraTurnsToTheKillerAndZoomsInUntilTheRespawn) {
  EXPECT_LT(film(0.1).yaw_deg, 45);
  const Camera found = film(2.5);
  EXPECT_LT(glm::distance(found.project(killer, {400, 400}).value(), glm::vec2(200)), 20);
  EXPECT_LT(found.fov_deg, 35);
  scene.alive = true;
  const Camera again = film(0.05);
  EXPECT_EQ(again.yaw_deg, 0);
  EXPECT_EQ(again.fov_deg, default_fov_deg);
}

TEST_F(AfterDeath, TheCameraKeepsUpWithAKillerWhoFliesOn) {
  SceneEntity& kite = scene.entities[1];
  kite.velocity = {100, 0, 0};
  Camera camera;
  for (int frame = 0; frame < 60; ++frame) {
    kite.position += kite.velocity * 0.05f;
    camera = film(0.01);
  }
  EXPECT_NEAR(camera.project(kite.position, {400, 400}).value().x, 200, 25);
}

TEST_F(AfterDeath, TheCameraDoesNotTellOfAKillerInFogOrBehindAHill) {
  const auto expect_still = [&] {
    const Camera camera = film(1);
    EXPECT_EQ(camera.yaw_deg, 0);
    EXPECT_EQ(camera.fov_deg, default_fov_deg);
  };
  scene.fog = FogField(with_range({}, 400));
  expect_still();
  scene.fog = {};
  scene.terrain = std::make_shared<Terrain>(1, std::vector<std::int16_t>(4, 0));
  scene.own.position.y = 20;
  scene.entities[1].position.y = -80;
  expect_still();
}

TEST(Quality, ASoftwareRendererStartsLowAndAGraphicsCardHigher) {
  EXPECT_EQ(default_quality("llvmpipe (LLVM 15.0.6, 256 bits)"), Quality::low);
  EXPECT_EQ(default_quality("Mesa Intel(R) UHD Graphics 620 (KBL GT2)"), Quality::medium);
  EXPECT_EQ(default_quality("NVIDIA GeForce RTX 3060/PCIe/SSE2"), Quality::high);
}

TEST_F(Viewing, HigherQualitySmoothsEdgesAndCanBeLeftAgain) {
  set_fog({.type = FogType::linear, .start_m = 99, .end_m = 100, .color = {0, 0, 0, 1}});
  add(Kind::craft, ahead(15));
  const Image blank{options.size, std::vector(options.size.x * options.size.y, Rgb(0))};
  const Image low = shoot();
  options.quality = Quality::high;
  EXPECT_GT(changed_pixels(shoot(), blank), changed_pixels(low, blank) + 20);
  options.quality = Quality::low;
  EXPECT_EQ(changed_pixels(shoot(), low), 0);
}

TEST_F(Viewing, AScreenshotHoldsTheFrameOrSaysWhyNot) {
  const Image image = shoot();
  const std::string path = FOGLINE_BUILD_DIR "/tests/screenshot.png";
  ASSERT_TRUE(write_png(image, path));
  glm::ivec2 size{};
  const std::unique_ptr<stbi_uc, void (*)(void*)> read(stbi_load(path.c_str(), &size.x, &size.y, nullptr, 3),
                                                       stbi_image_free);
  ASSERT_EQ(size, image.size);
  EXPECT_EQ(std::memcmp(read.get(), image.pixels.data(), image.pixels.size() * 3), 0);

  const auto refused = write_png(image, path + "/inside.png");
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error(), testing::HasSubstr("inside.png: Not a directory"));
}

}  // namespace
}  // namespace fogline
