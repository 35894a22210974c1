// An entity's place and movement as it is sent, and how a client carries it forward.
#pragma once

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "common/world/flight.hpp"

namespace fogline {

struct Motion {
  static constexpr float steps_per_m = 32;
  static constexpr float mps_per_step = 30 / steps_per_m;  // one step of position in 1/30 s
  static constexpr int steps_per_turn = 1024;
  static constexpr int max_position = 8192 * 32 - 1;
  static constexpr int max_velocity = 1023;

  glm::ivec3 position{};
  std::uint32_t tick = 0;  // the low bits of the tick at which this held
  glm::vec<3, std::int16_t> velocity{};
  glm::vec<3, std::int16_t> angles{};  // yaw, pitch and roll, each from -512 to 511

  static Motion of(vec3 position_m, vec3 velocity_mps, vec3 angles_deg = {});
  static Motion of(const Craft& craft);

  vec3 position_m() const { return vec3(position) / steps_per_m; }
  vec3 velocity_mps() const { return vec3(velocity) * mps_per_step; }
  vec3 angles_deg() const { return vec3(angles) * (360.0f / steps_per_turn); }

  bool operator==(const Motion&) const = default;
};

constexpr int wrap_angle(int steps) {
  return static_cast<std::int32_t>(static_cast<std::uint32_t>(steps) << 22) >> 22;
}

// Everything about motion that depends on the tick rate. It is all whole numbers, so both sides agree
// exactly.
class MotionCodec {
 public:
  static constexpr int span_bits = 8;               // time is counted in 256ths of 1/30 s
  static constexpr std::uint32_t max_ticks = 2048;  // keeps the products below inside 32 bits

  explicit constexpr MotionCodec(int tick_rate) : tick_span_((30 << span_bits) / tick_rate) {}

  int tick_span() const { return tick_span_; }
  float tick_s() const { return static_cast<float>(tick_span_) / (30 << span_bits); }

  // Where a client takes an entity to be until it hears more, along one axis. The server's test for drift,
  // the decoder and the picture all use this. Whole numbers agree exactly on both sides, and floats serve
  // for frames that fall between ticks.
  template <typename Number>
  [[gnu::always_inline]] static constexpr Number extrapolate(Number position, Number velocity, Number time) {
    if constexpr (std::is_integral_v<Number>) {
      return position + (velocity * time >> span_bits);
    } else {
      return position + velocity * time / (1 << span_bits);
    }
  }

  glm::ivec3 position_at(const Motion& motion, std::uint32_t tick) const {
    return extrapolated(motion, span(motion.tick, tick));
  }

  // `ticks` after the motion held, or before it if they are negative.
  vec3 position_m_after(const Motion& motion, float ticks) const {
    return extrapolated(motion, std::min<float>(ticks, max_ticks) * static_cast<float>(tick_span_)) /
           Motion::steps_per_m;
  }

  // From one tick to a later one, in the unit of `extrapolate`.
  [[gnu::always_inline]] int span(std::uint32_t from, std::uint32_t to) const {
    return static_cast<int>(to - from < max_ticks ? to - from : max_ticks) * tick_span_;
  }

 private:
  template <typename Number>
  static glm::vec<3, Number> extrapolated(const Motion& motion, Number time) {
    const auto along = [&](int axis) {
      return extrapolate<Number>(motion.position[axis], motion.velocity[axis], time);
    };
    return {along(0), along(1), along(2)};
  }

  int tick_span_;
};

}  // namespace fogline
