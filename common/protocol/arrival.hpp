// The layout of an arrival: all that a client is told of an entity as it comes into view.
#pragma once

#include <algorithm>
#include <cassert>
#include <type_traits>

#include "common/protocol/snapshot.hpp"

namespace fogline {

constexpr int max_age_ticks(const KindTraits& kind) {
  return static_cast<int>(kind.life_s * max_tick_rate) + 1;
}

template <typename Stream, typename L, typename M, typename Number>
[[gnu::always_inline]] inline void fields_of_kind(Stream& stream, const KindTraits& kind, L& look, M& motion,
                                                  Number& radius_steps, Number& age, Number& delay) {
  bool delayed = delay != 0;
  stream.field(delayed);
  if (delayed) stream.field(delay, 1, max_arrival_delay);
  if (kind.dated()) stream.field(age, 0, max_age_ticks(kind));
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
    stream.field(motion.position[axis], -Motion::max_position, Motion::max_position);
    if (kind.flown) {
      stream.field(motion.velocity[axis], -255, 255);
      stream.field(motion.angles[axis], -Motion::steps_per_turn / 2, Motion::steps_per_turn / 2 - 1);
    } else if (kind.top_speed_mps > 0) {
      stream.field(motion.velocity[axis], -Motion::max_velocity, Motion::max_velocity);
    }
  }
  if (kind.flown || kind.tagged) {
    bool named = !look.name.empty();
    stream.field(named);
    if (named) {
      stream.field(look.team, 0, 2);
      stream.field(look.livery, 0, livery_count - 1);
      stream.field(look.name, max_name_bytes);
    }
  }
  if (kind.radius_m == 0) {
    stream.field(radius_steps, 1, static_cast<int>(max_entity_radius_m * Motion::steps_per_m));
  }
  if (kind.painted) {
    for (int channel = 0; channel < 3; ++channel) stream.field(look.color[channel], 0, UINT8_MAX);
  }
}

// Most arrivals are shots, so they have a short code, and a copy of the fields for which the kind is known.
template <typename Stream, typename L, typename Fields>
[[gnu::always_inline]] inline void kind_and_fields(Stream& stream, L& look, Fields fields) {
  bool is_shot = look.kind == Kind::shot;
  stream.field(is_shot);
  if (is_shot) {
    if constexpr (!std::is_const_v<L>) look.kind = Kind::shot;
    fields(traits(Kind::shot));
  } else {
    stream.field(look.kind, 0, kinds.size() - 1);
    fields(traits(look.kind));
  }
}

// `delay` is the ticks since the entity came into view, which lets a repeat stand in for a lost first copy.
// A birth crosses the wire as an age, as of `tick`.
[[gnu::always_inline]] inline void write_arrival(BitWriter& out, const Look& look, const Motion& motion,
                                                 std::uint32_t tick, int delay) {
  // An update's layout depends on whether its baseline has angles, so both sides must agree on that.
  assert(traits(look.kind).flown || (motion.angles.x | motion.angles.y | motion.angles.z) == 0);
  kind_and_fields(out, look, [&](const KindTraits& kind) __attribute__((always_inline)) {
    int radius_steps = static_cast<int>(look.radius_m * Motion::steps_per_m);
    auto age =
        kind.dated() ? static_cast<int>(std::min<std::uint32_t>(tick - look.born, max_age_ticks(kind))) : 0;
    fields_of_kind(out, kind, look, motion, radius_steps, age, delay);
  });
}

// `motion.tick` must be the snapshot's.
inline void read_arrival(BitReader& in, Look& look, Motion& motion, int& delay) {
  int radius_steps = 0;
  int age = 0;
  delay = 0;
  kind_and_fields(in, look, [&](const KindTraits& kind) {
    fields_of_kind(in, kind, look, motion, radius_steps, age, delay);
  });
  const KindTraits& kind = traits(look.kind);
  if (kind.dated()) look.born = motion.tick - age;
  look.radius_m = kind.radius_m > 0 ? kind.radius_m : static_cast<float>(radius_steps) / Motion::steps_per_m;
  if (!kind.painted) look.color = kind.color;
  if (kind.flown) look.color = look.name.empty() ? drone_color : craft_color(look.team, look.livery);
}

}  // namespace fogline
