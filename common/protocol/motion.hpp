// An entity's place and movement as it is sent, how a client carries it forward, and how one is coded against
// an earlier one.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "common/protocol/bits.hpp"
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

  [[gnu::always_inline]] void write(BitWriter& out, const Motion& motion, std::uint32_t tick,
                                    const Motion& base) const {
    const int time = span(base.tick, tick);
    if (time >= old_time) out.field(false);
    write_residuals<0>(out, motion, time, base);
  }

  // Against an old baseline the residuals are long, and their last bits are wasted on an entity that is far
  // off. Such an update may be rounded, which puts it out by at most `coarse_error_steps`. `motion` becomes
  // what the client will have.
  static constexpr float coarse_error_steps = 5.5f;
  bool may_round(std::uint32_t tick, const Motion& base) const { return span(base.tick, tick) >= old_time; }
  void write_rounded(BitWriter& out, Motion& motion, std::uint32_t tick, const Motion& base) const {
    out.field(true);
    write_residuals<coarse_bits>(out, motion, span(base.tick, tick), base);
  }

  Motion read(BitReader& in, std::uint32_t tick, const Motion& base) const {
    const int time = span(base.tick, tick);
    const int dropped = time >= old_time && in.get(1) != 0 ? coarse_bits : 0;
    const auto residual = [&](int order) {
      return in.get_signed(std::max(order - dropped, 0)) * (1 << dropped);
    };
    const Orders& orders = orders_for(time);
    Motion motion{.tick = tick};
#pragma GCC unroll 3
    for (int axis = 2; axis >= 0; --axis) {
      const int velocity = std::clamp(base.velocity[axis] + in.get_signed(orders.velocity[axis % 2]),
                                      -Motion::max_velocity, Motion::max_velocity);
      motion.velocity[axis] = static_cast<std::int16_t>(velocity);
      const int position = predict_position(base, velocity - base.velocity[axis], axis, time) +
                           residual(orders.position[axis % 2]);
      motion.position[axis] = std::clamp(position, -Motion::max_position, Motion::max_position);
      motion.angles[axis] = static_cast<std::int16_t>(
          wrap_angle(predict_angle(base, motion, axis, time) + residual(orders.angles[axis])));
    }
    return motion;
  }

 private:
  static constexpr int old_time = 8 << span_bits;
  static constexpr int coarse_bits = 2;

  // The velocity goes first, so that the position can be predicted from the mean of the old and the new. The
  // axes go backwards, so that the yaw can be predicted from the roll.
  template <int Dropped>
  [[gnu::always_inline]] void write_residuals(BitWriter& out, auto& motion, int time,
                                              const Motion& base) const {
    constexpr int half = 1 << Dropped >> 1;
    const auto less = [](int order) { return Dropped > 0 ? std::max(order - Dropped, 0) : order; };
    const Orders& orders = orders_for(time);
#pragma GCC unroll 3
    for (int axis = 2; axis >= 0; --axis) {
      const int faster = motion.velocity[axis] - base.velocity[axis];
      const int position = predict_position(base, faster, axis, time);
      const int angle = predict_angle(base, motion, axis, time);
      const int further = (motion.position[axis] - position + half) >> Dropped;
      const int turned = (wrap_angle(motion.angles[axis] - angle) + half) >> Dropped;
      if constexpr (Dropped > 0) {
        motion.position[axis] =
            std::clamp(position + further * (1 << Dropped), -Motion::max_position, Motion::max_position);
        motion.angles[axis] = static_cast<std::int16_t>(wrap_angle(angle + turned * (1 << Dropped)));
      }
      const int faster_order = orders.velocity[axis % 2];
      const int further_order = less(orders.position[axis % 2]);
      const int turned_order = less(orders.angles[axis]);
      if ((table_index(faster) | table_index(further) | table_index(turned)) < 2 * table_reach) [[likely]] {
        out.put(short_code(faster, faster_order) + short_code(further, further_order) +
                short_code(turned, turned_order));
      } else {
        out.put(signed_golomb(faster, faster_order));
        out.put(signed_golomb(further, further_order));
        out.put(signed_golomb(turned, turned_order));
      }
    }
  }

  struct alignas(8) Orders {
    std::array<std::uint8_t, 2> velocity, position;  // level, and upright
    std::array<std::uint8_t, 3> angles;
  };

  // Nearly all residuals are small. Their codes are looked up, and three together fit one write.
  static constexpr int table_reach = 128;
  static constexpr int most_order = 5;

  static unsigned table_index(int residual) { return residual + table_reach; }

  static Code short_code(int residual, int order) {
    struct Entry {
      std::uint32_t bits, length;
    };
    static constexpr auto table = [] {
      std::array<std::array<Entry, 2 * table_reach>, most_order + 1> entries{};
      for (int row = 0; row <= most_order; ++row) {
        for (int value = -table_reach; value < table_reach; ++value) {
          const Code code = signed_golomb(value, row);
          entries[row][value + table_reach] = {static_cast<std::uint32_t>(code.bits), code.length};
        }
      }
      return entries;
    }();
    const Entry& entry = table[order][table_index(residual)];
    return {entry.bits, entry.length};
  }

  // Residuals grow with the baseline's age, here in 30ths of a second. These give the fewest bits over traces
  // of near and far craft on quick and slow links.
  static const Orders& orders_for(int time) {
    static constexpr std::array<Orders, 16> by_age{{{{1, 0}, {0, 0}, {0, 0, 1}},
                                                    {{1, 0}, {0, 0}, {0, 0, 2}},
                                                    {{2, 0}, {0, 0}, {1, 0, 3}},
                                                    {{3, 1}, {0, 0}, {1, 0, 3}},
                                                    {{3, 2}, {0, 0}, {1, 1, 3}},
                                                    {{3, 2}, {1, 0}, {0, 1, 2}},
                                                    {{3, 2}, {2, 1}, {0, 1, 2}},
                                                    {{3, 2}, {2, 1}, {0, 1, 2}},
                                                    {{4, 3}, {3, 2}, {2, 2, 4}},
                                                    {{4, 3}, {3, 2}, {2, 2, 4}},
                                                    {{4, 3}, {3, 3}, {2, 2, 4}},
                                                    {{4, 3}, {3, 3}, {2, 2, 3}},
                                                    {{3, 3}, {4, 3}, {2, 2, 3}},
                                                    {{4, 3}, {4, 3}, {2, 2, 3}},
                                                    {{3, 3}, {4, 4}, {2, 2, 3}},
                                                    {{3, 3}, {5, 4}, {2, 2, 3}}}};
    return by_age[std::min(time >> span_bits, 15)];
  }

  template <typename Number>
  static glm::vec<3, Number> extrapolated(const Motion& motion, Number time) {
    const auto along = [&](int axis) {
      return extrapolate<Number>(motion.position[axis], motion.velocity[axis], time);
    };
    return {along(0), along(1), along(2)};
  }

  int span(std::uint32_t from, std::uint32_t to) const {
    return static_cast<int>(std::min(to - from, max_ticks)) * tick_span_;
  }

  int predict_position(const Motion& base, int faster, int axis, int time) const {
    return base.position[axis] +
           ((base.velocity[axis] * time + faster * ((time + tick_span_) >> 1)) >> span_bits);
  }

  // A craft banks as it turns: its roll says how fast the yaw is changing, and lags a little behind.
  static int predict_angle(const Motion& base, const Motion& motion, int axis, int time) {
    if (axis != 0) return base.angles[axis];
    constexpr int longest_time = 16 << span_bits;
    return base.angles.x + (base.angles.z * std::min(time, longest_time) * 15 >> 16) +
           ((motion.angles.z - base.angles.z) * 5 >> 3);
  }

  int tick_span_;
};

}  // namespace fogline
