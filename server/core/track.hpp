// What the server knows that one client believes about one entity, and when that needs correcting.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "common/protocol/motion.hpp"

namespace fogline {

struct Track {
  enum class State : std::uint8_t { unused, arriving, known, departing };

  Motion sent{};  // the last thing said. For a departure, only the tick counts.
  State state = State::unused;
  bool owed = false;          // never sent, or the last copy is known to be lost
  std::uint16_t entered = 0;  // the low bits of the tick at which it came into view
};

// Errors are judged at 1080 lines and a 75 degree view, where a radian at the centre spans this many pixels.
inline constexpr float pixels_per_radian = 703.7f;

// Whether a client that extrapolates `sent` is further from `actual` than the tolerance allows.
class DriftTest {
 public:
  DriftTest(MotionCodec codec, std::uint32_t tick, float pixel_tolerance)
      : codec_(codec), tick_(tick), steps_per_m_(pixel_tolerance / pixels_per_radian * Motion::steps_per_m) {}

  bool operator()(const Motion& sent, const Motion& actual, float distance2) const {
    const vec3 moved(actual.position - codec_.position_at(sent, tick_));
    const int yaw = wrap_angle(actual.angles.x - sent.angles.x);
    const int pitch = actual.angles.y - sent.angles.y;
    const int roll = wrap_angle(actual.angles.z - sent.angles.z);
    // With the nose up or down, yaw and roll turn about nearly one axis, and their errors can add.
    const int shared = std::abs(yaw * roll * actual.angles.y) >> 6;
    const auto turned2 = static_cast<float>(yaw * yaw + pitch * pitch + roll * roll + shared);
    const float error2 =
        moved.x * moved.x + moved.y * moved.y + moved.z * moved.z + turned2 * (tip_steps * tip_steps);
    const float allowed = std::max(std::sqrt(distance2) * steps_per_m_ - rounding_steps, 0.0f);
    return error2 > allowed * allowed;
  }

 private:
  // How far one step of angle moves a wing tip, and how much rounding can add to an error, in steps of
  // position.
  static constexpr float tip_steps =
      wing_tip_m * Motion::steps_per_m * 2 * std::numbers::pi_v<float> / Motion::steps_per_turn;
  static constexpr float rounding_steps = 1.4f;

  MotionCodec codec_;
  std::uint32_t tick_;
  float steps_per_m_;
};

}  // namespace fogline
