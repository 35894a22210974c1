#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "tests/support/reference.hpp"
#include "tests/support/scenery.hpp"

namespace fogline {
namespace {

TEST(Range, HasTheKnownValues) {
  EXPECT_NEAR(range_of_view({.type = FogType::exp, .density = 0.004f}), 1559.58, 0.01);
  EXPECT_NEAR(range_of_view({.type = FogType::exp2, .density = 0.01f}), 249.77, 0.01);
  EXPECT_NEAR(range_of_view({.type = FogType::linear, .start_m = 100, .end_m = 1500}), 1497.27, 0.01);
  EXPECT_EQ(range_of_view({.type = FogType::none}), unlimited_m);
  EXPECT_EQ(range_of_view({.type = FogType::exp, .density = 0}), unlimited_m);
  EXPECT_EQ(range_of_view({.type = FogType::exp2, .density = 0}), unlimited_m);
}

RC_GTEST_PROP(Range, IsWhereTheFactorFallsToEpsilon, (std::uint64_t seed)) {
  Random random(seed);
  Fog fog{.type = static_cast<FogType>(1 + random.below(3)),
          .density = std::pow(10.0f, random.between(-4, 0)),
          .end_m = random.between(1, 100'000),
          .epsilon = random.between(min_fog_epsilon, max_fog_epsilon)};
  fog.start_m = fog.end_m * random.between(0, 0.99f);
  const float range_m = range_of_view(fog);
  const vec3 direction = random_direction(random);

  RC_ASSERT(std::abs(range_m / reference_range_m(fog) - 1) < 1e-5);
  RC_ASSERT(FogField(fog).factor({}, direction * range_m * 0.9999f) >= fog.epsilon);
  RC_ASSERT(FogField(fog).factor({}, direction * range_m * 1.0001f) == 0);
  RC_ASSERT(std::abs(range_of_view(with_range(fog, 321)) - 321) < 0.01);
}

}  // namespace
}  // namespace fogline
