// An update holds, for each axis, the residuals of the velocity, the position and an angle. The velocity goes
// first, so that the position can be predicted from the mean of the old and the new. The axes go backwards,
// so that the yaw can be predicted from the roll. Two flags come before them, each only where it is needed:
//
//   rounded   if the baseline is old
//   turns     if the baseline has no attitude, as only craft do. Without it there are no angles.
#include "common/protocol/updates.hpp"

#include <algorithm>
#include <bit>

#include "common/protocol/motion_lanes.hpp"

namespace fogline {
namespace {

constexpr int span_bits = MotionCodec::span_bits;
constexpr int old_time = 8 << span_bits;
constexpr int coarse_bits = 2;

// The orders of an update's Exp-Golomb codes, as hexadecimal digits: the velocity's, level and upright, the
// same two for the position, and then those of yaw, pitch and roll.
struct Orders {
  int digits;

  [[gnu::always_inline]] int velocity(int axis) const { return digit(axis % 2, 0); }
  [[gnu::always_inline]] int position(int axis, int dropped) const { return digit(2 + axis % 2, dropped); }
  [[gnu::always_inline]] int angle(int axis, int dropped) const { return digit(4 + axis, dropped); }
  [[gnu::always_inline]] int digit(int index, int less) const {
    return glm::max((digits >> 4 * (6 - index) & 15) - less, 0);
  }
};

// Residuals grow with the baseline's age, here in 30ths of a second. These give the fewest bits over traces
// of near and far craft on quick and slow links.
Orders orders_for(int time) {
  static constexpr std::array<int, 16> by_age{
      0x10'00'001, 0x10'00'002, 0x20'00'103, 0x31'00'103, 0x32'00'113, 0x32'10'012, 0x32'21'012, 0x32'21'012,
      0x43'32'224, 0x43'32'224, 0x43'33'224, 0x43'33'223, 0x33'43'223, 0x43'43'223, 0x33'44'223, 0x33'54'223};
  return {by_age[std::min(time >> span_bits, 15)]};
}

[[gnu::always_inline]] inline int predict_position(int position, int velocity, int faster, int time,
                                                   MotionCodec codec) {
  return position + ((velocity * time + faster * ((time + codec.tick_span()) >> 1)) >> span_bits);
}

// A craft banks as it turns: its roll says how fast the yaw is changing, and lags a little behind.
[[gnu::always_inline]] inline int predict_yaw(int yaw, int roll, int new_roll, int time) {
  constexpr int longest_time = 16 << span_bits;
  return yaw + (roll * glm::min(time, longest_time) * 15 >> 16) + ((new_roll - roll) * 5 >> 3);
}

[[gnu::always_inline]] inline int within_world(int position) {
  return glm::clamp(position, -Motion::max_position, Motion::max_position);
}

// `signed_golomb` in a form that can be vectorised. The bits are right only if they fit.
struct ShortCode {
  std::uint32_t bits = 0;
  std::uint32_t length = 0;

  [[gnu::always_inline]] void append(int value, int order, std::uint32_t wanted = UINT32_MAX) {
    constexpr int mantissa_bits = 23;
    constexpr int exponent_bias = 127;
    const int shifted = ((value * 2) ^ (value >> 31)) + (1 << order);
    const int top = (std::bit_cast<int>(static_cast<float>(shifted)) >> mantissa_bits) - exponent_bias;
    const std::uint32_t zeros_end = length + (top - order);
    bits |= (static_cast<std::uint32_t>((shifted ^ 1 << top) * 2 + 1) & wanted) << zeros_end % 32;
    length += (top - order + 1 + top) & wanted;
  }
};

}  // namespace

Motion read_update(BitReader& in, MotionCodec codec, std::uint32_t tick, const Motion& base) {
  const int time = codec.span(base.tick, tick);
  const int dropped = time >= old_time && in.get(1) != 0 ? coarse_bits : 0;
  const bool turns = (base.angles.x | base.angles.y | base.angles.z) != 0 || in.get(1) != 0;
  const Orders orders = orders_for(time);
  Motion motion{.tick = tick};
#pragma GCC unroll 3
  for (int axis = 2; axis >= 0; --axis) {
    const int velocity = std::clamp(base.velocity[axis] + in.get_signed(orders.velocity(axis)),
                                    -Motion::max_velocity, Motion::max_velocity);
    motion.velocity[axis] = static_cast<std::int16_t>(velocity);
    const int position = predict_position(base.position[axis], base.velocity[axis],
                                          velocity - base.velocity[axis], time, codec);
    motion.position[axis] =
        within_world(position + in.get_signed(orders.position(axis, dropped)) * (1 << dropped));
    if (!turns) continue;
    const int angle =
        axis == 0 ? predict_yaw(base.angles.x, base.angles.z, motion.angles.z, time) : base.angles[axis];
    motion.angles[axis] = static_cast<std::int16_t>(
        wrap_angle(angle + in.get_signed(orders.angle(axis, dropped)) * (1 << dropped)));
  }
  return motion;
}

[[gnu::flatten]] FOGLINE_WIDE void UpdateBatch::encode(const Source* sources, MotionCodec codec,
                                                       std::uint32_t tick, const Rounding& rounding) {
  MotionLanes<lanes> motions;
  MotionLanes<lanes> bases;
  MotionLanes<lanes> received;
  motions.gather([&](std::size_t i) -> const Motion& { return *sources[i].motion; });
  bases.gather([&](std::size_t i) -> const Motion& { return *sources[i].base; });
  Lanes<int> digits;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < lanes; ++i)
    digits[i] = orders_for(codec.span(sources[i].base->tick, tick)).digits;
  const vec3 eye = rounding.eye * Motion::steps_per_m;
  const float rounded_from = rounding.from_m * Motion::steps_per_m;

  for (std::size_t i = 0; i < lanes; ++i) {  // compilers vectorise this, as long as it has no branch
    const int time = codec.span(bases.tick(i), tick);
    const Orders orders{digits[i]};
    const vec3 apart = vec3(motions.position(0, i), motions.position(1, i), motions.position(2, i)) - eye;
    const int is_old = time >= old_time ? 1 : 0;
    const int is_rounded = dot(apart, apart) > rounded_from * rounded_from ? is_old : 0;
    const int dropped = is_rounded * coarse_bits;
    const int half = is_rounded << coarse_bits >> 1;
    const int base_is_level = (bases.angle(0, i) | bases.angle(1, i) | bases.angle(2, i)) == 0 ? 1 : 0;
    const int turns =
        (motions.angle(0, i) | motions.angle(1, i) | motions.angle(2, i)) != 0 ? 1 : 1 - base_is_level;
    flags_.bits[i] = is_rounded | (turns & base_is_level) << is_old;
    flags_.lengths[i] = is_old + base_is_level;

    glm::ivec3 position;
    glm::ivec3 angles;
    const auto code_axis = [&](int axis, int& position_sent, int angle,
                               int& angle_sent) __attribute__((always_inline)) {
      const int faster = motions.velocity(axis, i) - bases.velocity(axis, i);
      const int predicted =
          predict_position(bases.position(axis, i), bases.velocity(axis, i), faster, time, codec);
      const int further = (motions.position(axis, i) - predicted + half) >> dropped;
      const int turned = (wrap_angle(motions.angle(axis, i) - angle) + half) >> dropped;
      position_sent = within_world(predicted + (further << dropped));
      angle_sent = wrap_angle(angle + (turned << dropped));

      ShortCode code;
      const auto add = [&](std::size_t field, int value, int order, int wanted)
                           __attribute__((always_inline)) {
                             residuals_[axis][field].values[i] = value;
                             residuals_[axis][field].orders[i] = order | ~wanted;
                             code.append(value, order, wanted);
                           };
      add(0, faster, orders.velocity(axis), -1);
      add(1, further, orders.position(axis, dropped), -1);
      add(2, turned, orders.angle(axis, dropped), -turns);
      axes_[axis].bits[i] = code.bits;
      return axes_[axis].lengths[i] = code.length;
    };
    const std::uint32_t z_bits = code_axis(2, position.z, bases.angle(2, i), angles.z);
    const std::uint32_t y_bits = code_axis(1, position.y, bases.angle(1, i), angles.y);
    const std::uint32_t x_bits =
        code_axis(0, position.x, predict_yaw(bases.angle(0, i), bases.angle(2, i), angles.z, time), angles.x);
    is_short_[i] = ((x_bits | y_bits | z_bits) < 32) & (2 + z_bits + y_bits <= BitWriter::most_bits);
    received.set(i, position, tick, {motions.velocity(0, i), motions.velocity(1, i), motions.velocity(2, i)},
                 angles);
  }
  received.scatter(received_);
}

BitWriter UpdateBatch::write_long(BitWriter out, std::size_t lane) const {
  for (int axis = 2; axis >= 0; --axis) {
    for (const Residuals& field : residuals_[axis]) {
      if (field.orders[lane] >= 0) out.signed_field(field.values[lane], field.orders[lane]);
    }
  }
  return out;
}

}  // namespace fogline
