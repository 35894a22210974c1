#include "common/fog/fog.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "common/fog/fog_field.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

const Fog none{.type = FogType::none};
const Fog exp_fog{.type = FogType::exp, .density = 0.004f};
const Fog exp2_fog{.type = FogType::exp2, .density = 0.01f, .color = {0, 0, 0, 1}};
const Fog linear_fog{.type = FogType::linear, .start_m = 100, .end_m = 1500};

float factor_at(const Fog& fog, float distance_m) {
  return FogField(fog).factor({0, 0, 0}, {0, 0, -distance_m});
}

TEST(Fog, FactorFollowsOpenGlsThreeFormulas) {
  EXPECT_NEAR(factor_at(exp_fog, 300), std::exp(-1.2), 1e-6);
  EXPECT_NEAR(factor_at(exp2_fog, 150), std::exp(-2.25), 1e-6);
  EXPECT_NEAR(factor_at(linear_fog, 450), 0.75, 1e-6);
  EXPECT_EQ(factor_at(linear_fog, 50), 1);
  EXPECT_EQ(factor_at(none, sky_distance_m), 1);
}

RC_GTEST_PROP(Fog, RegionalDepthEqualsASumAlongTheLine, (std::uint64_t seed)) {
  Random random(seed);
  const auto point = [&] {
    return vec3{random.between(-500, 500), random.between(0, 600), random.between(-500, 500)};
  };
  const FogLayer layer{random.between(0, 600), 0.01f};
  const FogBank bank{point(), random.between(50, 500), 0.01f};
  const vec3 from = point();
  vec3 to = point();
  if (random.chance(0.2f)) to.y = from.y;
  const float length = glm::distance(from, to);

  double in_layer = 0;
  double in_bank = 0;
  for (int i = 0; i < 1000; ++i) {
    const vec3 at = mix(from, to, (i + 0.5f) / 1000);
    const float r = glm::distance(at, bank.centre) / bank.radius_m;
    in_layer += clamp((layer.top_m - at.y) / layer_edge_m, 0.0f, 1.0f) * 0.01 * length / 1000;
    in_bank += std::max(1 - r * r, 0.0f) * 0.01 * length / 1000;
  }
  RC_ASSERT(std::abs(layer_depth(layer, from.y, to.y, length) - in_layer) < 0.01);
  RC_ASSERT(std::abs(bank_depth(bank, from, (to - from) / length, length) - in_bank) < 0.01);
}

TEST(Fog, AFadeBetweenAnyTwoTypesNeverJumps) {
  for (const Fog& from : {none, exp_fog, exp2_fog, linear_fog}) {
    for (const Fog& to : {none, exp_fog, exp2_fog, linear_fog}) {
      Fog last = from;
      for (int step = 1; step <= 600; ++step) {
        const Fog fog = fade_between(from, to, step / 600.0f);
        for (const float z : {50.0f, 200.0f, 800.0f, 3000.0f}) {
          ASSERT_NEAR(factor_at(fog, z), factor_at(last, z), 0.015) << step << " at " << z;
        }
        ASSERT_NEAR(fog.color.r, last.color.r, 0.002);
        if (const float range = range_of_view(fog); range < 1e5f) {
          ASSERT_GT(factor_at(fog, range * 0.999f), 0);
          ASSERT_EQ(factor_at(fog, range * 1.001f), 0);
        }
        last = fog;
      }
    }
  }
}

}  // namespace
}  // namespace fogline
