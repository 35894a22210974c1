#include "common/protocol/motion.hpp"

#include <cmath>

namespace fogline {
namespace {

int rounded(float value, int limit) {
  return static_cast<int>(std::clamp<long>(std::lrint(value), -limit, limit));
}

}  // namespace

Motion Motion::of(vec3 position_m, vec3 velocity_mps, vec3 angles_deg) {
  Motion motion;
  for (int axis = 0; axis < 3; ++axis) {
    motion.position[axis] = rounded(position_m[axis] * steps_per_m, max_position);
    motion.velocity[axis] =
        static_cast<std::int16_t>(rounded(velocity_mps[axis] / mps_per_step, max_velocity));
    motion.angles[axis] =
        static_cast<std::int16_t>(wrap_angle(rounded(angles_deg[axis] * (steps_per_turn / 360.0f), 1 << 20)));
  }
  return motion;
}

// Every craft passes through here on every tick, so this one stays in whole numbers.
Motion Motion::of(const Craft& craft) {
  constexpr int speed_ratio = static_cast<int>(mps_per_step * Craft::steps_per_mps);
  constexpr int speed_bias = 256;  // makes the dividend positive, so that division rounds down
  const auto speed = [](int steps) {
    return static_cast<unsigned>(steps + speed_bias * speed_ratio + speed_ratio / 2) / speed_ratio -
           speed_bias;
  };
  const auto angle = [](int steps) { return wrap_angle((steps + 32) >> 6); };
  return {.position = glm::clamp((craft.position + 16) >> 5, -max_position, max_position),
          .velocity = {speed(craft.velocity.x), speed(craft.velocity.y), speed(craft.velocity.z)},
          .angles = {angle(craft.yaw), angle(craft.pitch), angle(craft.roll)}};
}

}  // namespace fogline
