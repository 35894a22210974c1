#include "common/world/terrain.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <glm/common.hpp>

#include "common/base/text.hpp"
#include "common/world/map.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

Map shipped(const std::string& name, std::uint32_t seed) {
  Map map =
      parse_map(read_text_file(FOGLINE_SOURCE_DIR "/configs/maps/" + name + ".cfg").value(), name).value();
  map.seed = seed;
  return map;
}

// Of the square that reaches this far from the centre.
float land_share(const Terrain& terrain, float reach_m) {
  constexpr int steps = 20;
  int land = 0;
  for (int x = -steps; x < steps; ++x) {
    for (int z = -steps; z < steps; ++z) land += terrain.height(reach_m * x / steps, reach_m * z / steps) > 0;
  }
  return static_cast<float>(land) / (4 * steps * steps);
}

void expect_playable(const Map& map) {
  SCOPED_TRACE(map_text(map));
  const Terrain terrain = generate_terrain(map);
  const auto heights = terrain.heights();
  EXPECT_NEAR(*std::max_element(heights.data(), heights.data() + heights.size()) * Terrain::height_step_m,
              map.height_m, 1);
  EXPECT_GT(land_share(terrain, world_edge_m), 0.6f * map.land);
  EXPECT_GT(land_share(terrain, 600), 0.9f);
  for (int i = 0; i <= terrain.cells(); ++i) {
    const float along = static_cast<float>(i) * terrain.cell_m() - world_edge_m;
    for (const float edge : {-world_edge_m, world_edge_m}) {
      ASSERT_LT(std::max(terrain.height(along, edge), terrain.height(edge, along)), -55);
    }
  }
}

// A change here parts old clients from new servers, so it needs a new protocol version.
TEST(Terrain, EveryCompilerGeneratesTheseHeights) {
  EXPECT_EQ(generate_terrain({.seed = 1}).checksum(), 2877851309U);
  EXPECT_EQ(generate_terrain({.seed = 2, .plateau = 0.8f, .terrace_m = 130}).checksum(), 1978207602U);
}

TEST(Terrain, ShippedMapsHaveLandAtTheCentreAndDeepSeaAtTheEdge) {
  for (const char* name : {"alps", "islands", "canyons"}) {
    for (const std::uint32_t seed : {0U, 7U, 4'294'967'295U}) expect_playable(shipped(name, seed));
  }
}

TEST(Terrain, SoDoTheMostExtremeMaps) {
  for (const char* text : {"faults 1; land 0.2; height 100; feature_size 8000; ridges 0; steepness 0.3; "
                           "valley_floor 500; roughness 0",
                           "faults 1000; land 0.8; height 1450; feature_size 1000; ridges 1; plateau 1; "
                           "steepness 3; valley_floor 1;"
                           "roughness 1; terrace 300",
                           "land 0.2; height 100; roughness 1; steepness 3; terrace 1"}) {
    expect_playable(parse_map(text, "").value());
  }
}

// One peak of 800 m in the middle of a world of four cells, whose rim is under water.
Terrain pyramid() {
  std::vector<std::int16_t> heights(9, -160);
  heights[4] = 12'800;
  return {2, heights};
}

TEST(Terrain, HeightIsFlatAcrossEachTriangleAndTheSeaCoversWhatIsLower) {
  EXPECT_FLOAT_EQ(pyramid().height(0, 0), 800);
  EXPECT_FLOAT_EQ(pyramid().height(world_edge_m / 2, 0), 395);
  EXPECT_FLOAT_EQ(pyramid().height(world_edge_m / 2, world_edge_m / 2), 395);
  EXPECT_FLOAT_EQ(pyramid().height(world_edge_m / 2, -world_edge_m / 2), -10);
  EXPECT_EQ(pyramid().surface(-1e6f, 0), 0);
}

TEST(Terrain, BlocksALineThroughAPeakAndNotOneOverIt) {
  EXPECT_TRUE(pyramid().blocks({-3'000, 790, 0}, {3'000, 790, 0}));
  EXPECT_FALSE(pyramid().blocks({-3'000, 810, 0}, {3'000, 810, 0}));
}

TEST(Terrain, BlocksALineThatGrazesACrestOrEndsUnderTheGroundOrTheSea) {
  for (int shift = 0; shift < 16; ++shift) {
    const vec3 end(100 + shift, 0, 0);
    EXPECT_TRUE(pyramid().blocks({-100, 799.99f, 0}, end + vec3(0, 799.99f, 0)));
    EXPECT_FALSE(pyramid().blocks({-100, 800.01f, 0}, end + vec3(0, 800.01f, 0)));
  }
  EXPECT_TRUE(pyramid().blocks({0, 900, 0}, {0, 799, 0}));
  EXPECT_TRUE(pyramid().blocks({0, 799, 0}, {0, 799, 0}));
  EXPECT_TRUE(pyramid().blocks({9'000, 5, 0}, {9'000, -1, 0}));
  EXPECT_TRUE(pyramid().blocks({-50'000, 790, 0}, {30'000, 790, 0}));
}

// Each line is lowered until it touches the ground, as found by trying it every 5 cm or less.
TEST(Terrain, BlocksAgreesWithBruteForceOnLinesThatJustTouch) {
  const Terrain terrain = generate_terrain(shipped("canyons", 1));
  constexpr int samples = 20'000;
  Random random(1);
  for (int line = 0; line < 400; ++line) {
    vec3 from(random.between(-4'000, 4'000), 0, random.between(-4'000, 4'000));
    vec3 step = random_direction(random) * vec3(1, 0.2f, 1) * random.between(1, line % 2 == 0 ? 60 : 1'000);
    if (line % 5 == 0) from = glm::round(from / terrain.cell_m()) * terrain.cell_m();
    if (line % 10 == 0) step.z = line % 20 == 0 ? 0 : step.x;  // along the triangles' edges
    float touching_m = -ceiling_m;
    for (int i = 0; i <= samples; ++i) {
      const float share = static_cast<float>(i) / samples;
      touching_m = std::max(
          touching_m, terrain.surface(from.x + step.x * share, from.z + step.z * share) - step.y * share);
    }
    from.y = touching_m - 0.01f;
    ASSERT_TRUE(terrain.blocks(from, from + step)) << line;
    from.y = touching_m + 0.1f;
    ASSERT_FALSE(terrain.blocks(from, from + step)) << line;
  }
}

}  // namespace
}  // namespace fogline
