// How the terrain is drawn.
#include <glad/gl.h>

#include <algorithm>

#include "common/world/noise.hpp"
#include "tests/render/studio.hpp"

namespace fogline {
namespace {

class Landscape : public Studio {
 protected:
  // Jagged and all red, so that a gap, which shows the surf under it, cannot be missed.
  void set_badlands() {
    scene.map = {
        .snow_line_m = 2'000, .forest = 0, .grass = {1, 0, 0}, .rock = {1, 0, 0}, .leaves = {1, 0, 0}};
    set_ground([](float x,
                  float z) { return 200 + 200 * lattice_unit(1, static_cast<int>(x), static_cast<int>(z)); },
               512);
    options.size = {240, 160};
  }

  // A view without outlines has next to nothing for multisampling to smooth, so what it changes is seams.
  void expect_no_seams() {
    options.size = {400, 300};
    for (const Quality quality : all_qualities) {
      options.quality = quality;
      glDisable(GL_MULTISAMPLE);
      const Image plain = shoot();
      glEnable(GL_MULTISAMPLE);
      EXPECT_LT(changed_pixels(shoot(), plain, 3), 20) << "quality " << static_cast<int>(quality);
    }
  }
};

TEST_F(Landscape, LevelsOfDetailMeetWithoutCracks) {
  set_badlands();
  scene.own.pitch_deg = -27;
  fov_deg = 30;
  for (int place = 0; place < 12; ++place) {
    const auto turn = static_cast<float>(place);
    scene.own.position = {-97 * turn + 500, 1'300, 61 * turn};
    scene.own.yaw_deg = 47 * turn;
    const Image image = shoot();
    EXPECT_EQ(std::ranges::count_if(image.pixels, [](Rgb pixel) { return pixel.g > 150; }), 0) << place;
  }
}

TEST_F(Landscape, TheLandHasNoSeams) {
  scene.map.forest = 0;
  // An even slope, too steep for bushes, on which the grain decides between grass and rock.
  set_ground([](float, float z) { return std::clamp(500 - 0.875f * z, 0.0f, 1'000.0f); }, 1024);
  scene.own.position = {40, 600, 30};
  scene.own.pitch_deg = -40;
  expect_no_seams();
}

TEST_F(Landscape, TheSeaHasNoSeams) {
  set_ground([](float x, float z) { return -3 + 2 * std::sin(x / 90) * std::sin(z / 70); });  // with surf
  scene.own.position.y = 60;
  scene.own.pitch_deg = -20;
  fov_deg = 30;
  expect_no_seams();
}

TEST_F(Landscape, TheCloudsHaveNoSeams) {
  scene.sky.clouds = 0.5f;
  scene.own.pitch_deg = 45;
  expect_no_seams();
}

TEST_F(Landscape, NothingJumpsWhenAChunkChangesItsLevel) {
  set_badlands();
  scene.own.pitch_deg = -20;
  fov_deg = 30;
  const auto shoot_from = [&](float z) {
    scene.own.position = {0, 1'000, z};
    return shoot();
  };
  // Each step of 4 mm brings a row of chunks within the reach of the finer level: first one level, then the
  // next.
  const float reach_m = detail_of(options.quality).terrain_cells * scene.terrain->cell_m();
  for (const float z : {reach_m - 3 * 512 + 0.002f, 2 * reach_m - 3 * 1'024 + 0.002f}) {
    const Image before = shoot_from(z);
    const int triangles = stats.triangles;
    EXPECT_LT(changed_pixels(shoot_from(z - 0.004f), before, 8), 30);
    EXPECT_GT(stats.triangles, triangles);
  }
}

TEST_F(Landscape, ThickerFogDrawsFewerTriangles) {
  set_badlands();
  shoot();
  const int clear = stats.triangles;
  set_fog(with_range({}, 300));
  shoot();
  EXPECT_LT(stats.triangles, clear / 5);
  EXPECT_GT(stats.triangles, 0);
}

TEST_F(Landscape, AMountainsShadowFollowsTheHour) {
  scene.map.snow_line_m = 2'000;
  set_ground([](float x, float) { return std::abs(x) < 200 ? 1'000 : 1.5f; });
  scene.own.position.y = 3'000;
  scene.own.pitch_deg = -90;
  const auto east_minus_west = [&](float hour) {
    scene.sky.hour = hour;
    return shoot_at({900, 0, 0}).r - shoot_at({-900, 0, 0}).r;
  };
  EXPECT_GT(east_minus_west(8), 30);
  EXPECT_LT(east_minus_west(16), -30);
}

TEST_F(Landscape, ANewMapIsNeverDrawnWithTheOldGround) {
  scene.own.pitch_deg = -90;
  const Image sea = shoot();
  options.wait_for_terrain = false;
  set_badlands();
  options.size = sea.size;
  Image image = shoot();
  for (; !stats.complete; image = shoot()) ASSERT_GT(changed_pixels(image, sea, 10), 1'000);
  EXPECT_GT(image.at(80, 45).r, image.at(80, 45).b);

  scene.terrain = nullptr;
  image = shoot();
  EXPECT_LT(image.at(80, 45).r, image.at(80, 45).b);
}

}  // namespace
}  // namespace fogline
