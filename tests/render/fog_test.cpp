// The pixels follow the fog formula.
#include <algorithm>
#include <fstream>
#include <sstream>

#include "tests/render/studio.hpp"

namespace fogline {
namespace {

using DrawnFog = Studio;

struct Reference {
  std::string line;
  Fog fog;
  Rgb surface;
  float distance_m = 0;
  Rgb drawn;
};

std::vector<Reference> references() {
  std::vector<Reference> rows;
  std::ifstream file(FOGLINE_SOURCE_DIR "/tests/render/fog_reference.csv");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with('#') || line.starts_with("type")) continue;
    std::ranges::replace(line, ',', ' ');
    std::istringstream fields(line);
    std::string type;
    std::array<float, 12> n{};
    fields >> type;
    for (float& number : n) fields >> number;
    Fog fog{
        .density = n[0], .start_m = n[0], .end_m = n[1], .color = glm::vec4(n[2], n[3], n[4], 255) / 255.0f};
    if (type != "exp") fog.type = type == "exp2" ? FogType::exp2 : FogType::linear;
    rows.push_back({line, fog, {n[5], n[6], n[7]}, n[8], {n[9], n[10], n[11]}});
  }
  return rows;
}

TEST_F(DrawnFog, MarkersOfAnySizeMatchMesasFixedFunctionFog) {
  scene.own.position.y = 3'000;
  ASSERT_EQ(references().size(), 40);
  for (const Reference& row : references()) {
    set_fog(row.fog);
    for (const float radius_m : {0.1f, 5.0f, 2'000.0f}) {
      // The narrow view makes the smallest ball cover the middle pixel.
      fov_deg = radius_m < 1 ? 1 : default_fov_deg;
      scene.entities.clear();
      add(Kind::marker, ahead(row.distance_m + radius_m), row.surface).look.radius_m = radius_m;
      EXPECT_LE(steps_between(shoot_at(ahead(100)), row.drawn), 1) << row.line << ", radius " << radius_m;
    }
  }
}

TEST_F(DrawnFog, AMarkerHasOneColourAtTheCentreAndInACornerInEveryViewAndQuality) {
  set_fog({.type = FogType::linear, .start_m = 0, .end_m = 400, .color = {1, 1, 1, 1}});
  for (const Quality quality : all_qualities) {
    for (const glm::ivec2 size : {glm::ivec2(161, 91), glm::ivec2(399, 81), glm::ivec2(91, 201)}) {
      for (const float fov : {40.0f, 75.0f, 110.0f}) {
        options.quality = quality;
        options.size = size;
        fov_deg = fov;
        for (const vec3 direction : {ray(size.x / 2, size.y / 2), ray(4, 4)}) {
          scene.entities.clear();
          add(Kind::marker, scene.own.position + direction * 340.0f, {0, 0, 0}).look.radius_m = 40;
          EXPECT_LE(steps_between(shoot_at(scene.entities[0].position), Rgb(191)), 1) << fov;
        }
      }
    }
  }
}

TEST_F(DrawnFog, IsMeasuredFromTheCraftInChaseView) {
  set_fog({.type = FogType::linear, .start_m = 0, .end_m = 400, .color = {1, 1, 1, 1}});
  view = View::chase;
  const vec3 centre = add(Kind::marker, ahead(340), {0, 0, 0}).position;
  scene.entities[0].look.radius_m = 40;
  EXPECT_LE(steps_between(shoot_at(centre), Rgb(191)), 1);
}

TEST_F(DrawnFog, DensityZeroLooksLikeNone) {
  set_ground([](float x, float z) { return 300 * std::sin(x / 700) * std::sin(z / 900); });
  add(Kind::craft, ahead(60));
  const Image clear = shoot();
  for (const FogType type : {FogType::exp, FogType::exp2}) {
    set_fog({.type = type, .density = 0, .color = {0, 0, 0, 1}});
    EXPECT_EQ(changed_pixels(shoot(), clear), 0);
  }
  EXPECT_GT(clear.at(0, 0).b, 100);
}

TEST_F(DrawnFog, TheSkyIsExactlyTheFogColourUntilTheRangePassesIt) {
  scene.own.pitch_deg = 60;
  scene.own.yaw_deg = 200;  // the sun is in view
  const Fog fog{.color = {0.3f, 0.2f, 0.1f, 1}};
  const Image blank{options.size, std::vector(options.size.x * options.size.y, to_rgb(fog.color))};
  set_fog(with_range(fog, sky_distance_m - 1));
  EXPECT_EQ(changed_pixels(shoot(), blank), 0);
  set_fog(with_range(fog, sky_distance_m + 100));
  EXPECT_EQ(changed_pixels(shoot(), blank, 1), 0);
  set_fog(with_range(fog, 3 * sky_distance_m));
  EXPECT_GT(changed_pixels(shoot(), blank, 1), blank.pixels.size() / 2);
}

TEST_F(DrawnFog, EveryPixelOfLandSeaAndSkyTakesTheLayerAndTheBanks) {
  constexpr float land_m = 1.5f;  // too low for trees and boulders
  Fog fog{.type = FogType::none, .color = {1, 0, 1, 1}, .layer = {200, 0.0004f}};
  for (int i = 0; fog.banks.size() < max_fog_banks; ++i) {
    fog.banks.push_back({{-2'800 + 180 * i, 60 * (i * 7 % 23), -300 - 130 * (i * 5 % 17)}, 250, 0.002f});
  }
  for (const float ground_m : {land_m, -60.0f}) {
    set_ground([&](float, float) { return ground_m; });
    set_fog(no_fog);
    const Image clear = shoot();
    set_fog(fog);
    Image expected = shoot();
    const Image drawn = expected;
    for (int i = 0; i < std::ssize(clear.pixels); ++i) {
      const vec3 direction = ray(i % options.size.x, i / options.size.x);
      if (direction.y > -0.1f && direction.y < 0.01f) continue;  // the land ends at the world's edge
      const float length_m =
          direction.y > 0 ? sky_distance_m : (std::max(ground_m, 0.0f) - 500) / direction.y;
      const float factor = scene.fog.factor(scene.own.position, scene.own.position + direction * length_m);
      expected.pixels[i] = to_rgb(fog_blend(vec3(clear.pixels[i]) / 255.0f, scene.fog_color, factor));
    }
    EXPECT_EQ(changed_pixels(drawn, expected, 1), 0) << ground_m;
    EXPECT_GT(changed_pixels(drawn, clear, 20), clear.pixels.size() / 3);
  }
}

}  // namespace
}  // namespace fogline
