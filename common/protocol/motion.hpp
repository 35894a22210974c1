// An entity's place and movement as it is sent, how a client carries it forward, and how one is coded against
// an earlier one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "common/protocol/bits.hpp"
#include "common/world/flight.hpp"

namespace fogline {

struct Motion {
  static constexpr float steps_per_m = 32;
  static constexpr float mps_per_step = 30 / steps_per_m;  // one step of position in 1/30 s
  static constexpr int steps_per_turn = 1024;
  static constexpr int max_position = 8192 * 32;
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
  explicit constexpr MotionCodec(int tick_rate) : tick_span_(span_unit * 30 / tick_rate) {}

  // Where a client takes an entity to be until it hears more.
  glm::ivec3 position_at(const Motion& motion, std::uint32_t tick) const {
    const int time = span(motion.tick, tick);
    const auto moved = [&](int axis) { return motion.position[axis] + (motion.velocity[axis] * time >> 8); };
    return {moved(0), moved(1), moved(2)};
  }

  // The velocity goes first, so that the position can be predicted from the mean of the old and the new.
  [[gnu::always_inline]] void write(BitWriter& out, const Motion& motion, std::uint32_t tick,
                                    const Motion& base) const {
    const int time = span(base.tick, tick);
    const Orders orders = orders_for(time);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      out.put_signed(motion.velocity[axis] - base.velocity[axis], axis == 1 ? orders.climb : orders.velocity);
      out.put_signed(motion.position[axis] - predict(base, motion.velocity[axis], axis, time),
                     orders.position);
      out.put_signed(wrap_angle(motion.angles[axis] - base.angles[axis]), axis == 1 ? 1 : orders.turn);
    }
  }

  Motion read(BitReader& in, std::uint32_t tick, const Motion& base) const {
    const int time = span(base.tick, tick);
    const Orders orders = orders_for(time);
    Motion motion{.tick = tick};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis) {
      const int velocity = base.velocity[axis] + in.get_signed(axis == 1 ? orders.climb : orders.velocity);
      motion.velocity[axis] =
          static_cast<std::int16_t>(std::clamp(velocity, -Motion::max_velocity, Motion::max_velocity));
      const int position = predict(base, motion.velocity[axis], axis, time) + in.get_signed(orders.position);
      motion.position[axis] = std::clamp(position, -Motion::max_position, Motion::max_position);
      motion.angles[axis] = static_cast<std::int16_t>(
          wrap_angle(base.angles[axis] + in.get_signed(axis == 1 ? 1 : orders.turn)));
    }
    return motion;
  }

 private:
  static constexpr int span_unit = 256;             // time is counted in 256ths of 1/30 s
  static constexpr std::uint32_t max_ticks = 2048;  // keeps the products below inside 32 bits

  struct Orders {
    std::uint8_t velocity, climb, position, turn;
  };

  // Residuals grow with the baseline's age, here in 30ths of a second.
  static Orders orders_for(int time) {
    static constexpr std::array<Orders, 16> by_age{{{1, 0, 0, 1},
                                                    {1, 0, 0, 2},
                                                    {2, 0, 0, 3},
                                                    {3, 1, 0, 3},
                                                    {3, 2, 0, 3},
                                                    {3, 2, 1, 2},
                                                    {3, 2, 1, 2},
                                                    {3, 2, 2, 2},
                                                    {3, 2, 2, 2},
                                                    {3, 2, 2, 2},
                                                    {3, 2, 3, 2},
                                                    {3, 2, 3, 2},
                                                    {3, 2, 3, 2},
                                                    {3, 2, 3, 2},
                                                    {3, 2, 4, 2},
                                                    {3, 2, 5, 3}}};
    return by_age[std::min(time >> 8, 15)];
  }

  int span(std::uint32_t from, std::uint32_t to) const {
    return static_cast<int>(std::min(to - from, max_ticks)) * tick_span_;
  }

  int predict(const Motion& base, int velocity, int axis, int time) const {
    return base.position[axis] +
           ((base.velocity[axis] * (time - tick_span_) + velocity * (time + tick_span_)) >> 9);
  }

  int tick_span_;
};

}  // namespace fogline
