// Drawing at a share of the window's size, and choosing that share.
#include "client/render/render_scale.hpp"

#include <cmath>

#include "tests/render/studio.hpp"

namespace fogline {
namespace {

using Scaled = Studio;

TEST_F(Scaled, ThePictureFillsTheWindowWithTheSameView) {
  set_fog({.density = 0.001f, .layer = {200, 0.02f}, .shading = 1});
  const vec3 corner = scene.own.position + ray(140, 15) * 200.0f;
  add(Kind::marker, corner).look.radius_m = 15;
  const Image full = shoot();
  const Rgb marker = shoot_at(corner);
  options.scale = 1;
  EXPECT_EQ(changed_pixels(shoot(), full), 0);
  options.scale = 0.5f;
  EXPECT_GT(changed_pixels(shoot(), full), 0);
  EXPECT_LT(changed_pixels(shoot(), full, 16), full.pixels.size() / 10);
  EXPECT_LE(steps_between(shoot_at(corner), marker), 3);
}

// Plays a minute, and returns the share of it that was spent under 30 frames a second.
double slow_share(AutoScale& scaler, const std::function<double(double pixels)>& frame_s) {
  double slow_s = 0;
  for (double played_s = 0; played_s < 60;) {
    const double took_s = frame_s(scaler.scale() * scaler.scale());
    scaler.add_frame(took_s);
    played_s += took_s;
    if (took_s > 1.0 / 30) slow_s += took_s;
  }
  return slow_s / 60;
}

TEST(AutoScale, ShrinksToHoldThirtyFramesASecondAndGrowsBack) {
  AutoScale scaler;
  EXPECT_LT(slow_share(scaler, [](double pixels) { return 0.01 + 0.05 * pixels; }), 0.02);
  EXPECT_NEAR(scaler.scale(), 0.57, 0.07);
  slow_share(scaler, [](double pixels) { return 0.01 * pixels; });
  EXPECT_EQ(scaler.scale(), 1);
  slow_share(scaler, [](double) { return 0.2; });
  EXPECT_EQ(scaler.scale(), least_render_scale);
}

TEST(AutoScale, IgnoresAStallAndDoesNotHuntUnderVsync) {
  AutoScale scaler;
  for (const double took_s : {0.016, 0.016, 2.0, 0.016}) scaler.add_frame(took_s);
  EXPECT_EQ(scaler.scale(), 1);
  EXPECT_LT(slow_share(scaler, [](double pixels) { return std::ceil(0.022 * pixels / 0.0168) * 0.0168; }),
            0.06);
}

}  // namespace
}  // namespace fogline
