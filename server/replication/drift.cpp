// The test of every entity against every client that sees it, which is most of replication's work. Highway
// compiles this file once for each instruction set, and picks the best when it first runs.
#include "server/replication/drift.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstring>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/replication/drift.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fogline::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t batch = 64;  // ids, and so one word of answers
constexpr hn::CappedTag<std::int32_t, 8> ints;
constexpr hn::RebindToFloat<decltype(ints)> floats;
using Ints = hn::Vec<decltype(ints)>;

// How far one step of angle moves a wing tip, and how much rounding can add to an error, in steps of
// position.
constexpr float tip_steps =
    wing_tip_m * Motion::steps_per_m * 2 * std::numbers::pi_v<float> / Motion::steps_per_turn;
constexpr float rounding_steps = 1.4f;
constexpr float far_m = 1500;
constexpr std::uint32_t far_check_ticks = 4;

// Motions cut into halves of four words, which vector loads can transpose. The first half is the position and
// the tick. The second is the velocity and the angles, two to a word, and one word more.
struct Halves {
  static_assert(sizeof(Motion) == 28 && offsetof(Motion, velocity) == 16 && sizeof(Slot) == 32 &&
                offsetof(Slot, owed) == 28);

  std::array<std::array<std::int32_t, 4>, batch> first;
  std::array<std::array<std::int32_t, 4>, batch> second;

  void set(std::size_t i, const void* record, std::size_t size) {
    std::memcpy(first[i].data(), record, 16);
    std::memcpy(second[i].data(), static_cast<const char*>(record) + 16, size - 16);
  }
};

struct Lanes {
  Ints x, y, z, tick, vx_vy, vz_yaw, pitch_roll, extra;

  Lanes(const Halves& halves, std::size_t i) {
    hn::LoadInterleaved4(ints, halves.first[i].data(), x, y, z, tick);
    hn::LoadInterleaved4(ints, halves.second[i].data(), vx_vy, vz_yaw, pitch_roll, extra);
  }
};

HWY_INLINE Ints high_half(Ints pair) {
  return hn::ShiftRight<16>(pair);
}

HWY_INLINE Ints low_half(Ints pair) {
  return high_half(hn::ShiftLeft<16>(pair));
}

HWY_INLINE Ints wrapped(Ints angle) {
  return hn::ShiftRight<22>(hn::ShiftLeft<22>(angle));
}

// The codec's own function, lane by lane. The compiler makes the loop three vector instructions.
HWY_INLINE Ints extrapolated(Ints position, Ints velocity, Ints time) {
  std::array<std::array<std::int32_t, hn::MaxLanes(ints)>, 3> lanes;
  auto& [positions, velocities, times] = lanes;
  hn::StoreU(position, ints, positions.data());
  hn::StoreU(velocity, ints, velocities.data());
  hn::StoreU(time, ints, times.data());
  for (std::size_t i = 0; i < positions.size(); ++i)
    positions[i] = MotionCodec::extrapolate(positions[i], velocities[i], times[i]);
  return hn::LoadU(ints, positions.data());
}

// The squared error, in steps, of the client's extrapolation and of a wing tip together.
HWY_INLINE auto error2(const Lanes& sent, const Lanes& actual, MotionCodec codec, std::uint32_t tick) {
  const Ints age = hn::Set(ints, static_cast<std::int32_t>(tick)) - sent.tick;
  const Ints time = hn::Min(hn::Max(age, hn::Zero(ints)), hn::Set(ints, MotionCodec::max_ticks)) *
                    hn::Set(ints, codec.tick_span());
  const auto x = hn::ConvertTo(floats, actual.x - extrapolated(sent.x, low_half(sent.vx_vy), time));
  const auto y = hn::ConvertTo(floats, actual.y - extrapolated(sent.y, high_half(sent.vx_vy), time));
  const auto z = hn::ConvertTo(floats, actual.z - extrapolated(sent.z, low_half(sent.vz_yaw), time));

  const Ints yaw = wrapped(high_half(actual.vz_yaw) - high_half(sent.vz_yaw));
  const Ints pitch = low_half(actual.pitch_roll) - low_half(sent.pitch_roll);
  const Ints roll = wrapped(high_half(actual.pitch_roll) - high_half(sent.pitch_roll));
  // With the nose up or down, yaw and roll turn about nearly one axis, and their errors can add.
  const Ints shared = hn::ShiftRight<6>(hn::Abs(yaw * roll * low_half(actual.pitch_roll)));
  const auto turned2 = hn::ConvertTo(floats, yaw * yaw + pitch * pitch + roll * roll + shared);
  return x * x + y * y + z * z + turned2 * hn::Set(floats, tip_steps * tip_steps);
}

// A bit for each of the first `count` that is due.
std::uint64_t due_bits(const Halves& slots, const Halves& actuals, std::size_t count, Accuracy accuracy) {
  const auto steps_per_m =
      hn::Set(floats, accuracy.pixel_tolerance / pixels_per_radian * Motion::steps_per_m);
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < count; i += hn::Lanes(ints)) {
    const Lanes sent(slots, i);
    const Lanes actual(actuals, i);
    const auto distance = hn::Sqrt(hn::BitCast(floats, actual.extra));
    const auto allowed = hn::Max(distance * steps_per_m - hn::Set(floats, rounding_steps), hn::Zero(floats));
    const auto drifted =
        hn::RebindMask(ints, error2(sent, actual, accuracy.codec, accuracy.tick) > allowed * allowed);
    const auto owed = hn::And(sent.extra, hn::Set(ints, UINT8_MAX)) != hn::Zero(ints);
    std::array<std::uint8_t, 8> due{};
    hn::StoreMaskBits(ints, hn::Or(drifted, owed), due.data());
    bits |= std::uint64_t{due[0]} << i;
  }
  return bits;
}

std::size_t list_due(std::span<const Slot> slots, const Viewshed& view, Seen<Motion> motions,
                     Accuracy accuracy, ViewId* due) {
  const std::span sightings = view.sightings();
  Halves sent;
  Halves actual;
  std::size_t found = 0;
  for (std::size_t start = 0; start < sightings.size(); start += batch) {
    const std::size_t count = std::min(batch, sightings.size() - start);
    const bool resting = accuracy.rationed && (start / batch + accuracy.tick) % far_check_ticks != 0;
    const float checked_within2 = resting ? far_m * far_m : INFINITY;
    for (std::size_t i = 0; i < count; ++i) {
      const Viewshed::Sighting& sighting = sightings[start + i];
      sent.set(i, &slots[start + i], sizeof(Slot));
      if (sighting.in_view() && sighting.distance2 < checked_within2) [[likely]] {
        actual.set(i, &motions[start + i], sizeof(Motion));
      } else {
        // Compared with itself, as of now, it has not drifted.
        actual.set(i, &slots[start + i], sizeof(Motion));
        sent.first[i][3] = static_cast<std::int32_t>(accuracy.tick);
      }
      actual.second[i][3] = std::bit_cast<std::int32_t>(sighting.distance2);
    }
    for (std::size_t i = count; i % hn::Lanes(ints) != 0; ++i)
      sent.first[i] = sent.second[i] = actual.first[i] = actual.second[i] = {};
    for (std::uint64_t bits = due_bits(sent, actual, count, accuracy); bits != 0; bits &= bits - 1) {
      due[found++] = static_cast<ViewId>(start + std::countr_zero(bits));
    }
  }
  return found;
}

}  // namespace
}  // namespace fogline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fogline {

HWY_EXPORT(list_due);

std::span<ViewId> find_due(std::span<const Slot> slots, const Viewshed& view, Seen<Motion> motions,
                           Accuracy accuracy, std::span<ViewId> due) {
  return due.first(HWY_DYNAMIC_DISPATCH(list_due)(slots, view, motions, accuracy, due.data()));
}

}  // namespace fogline
#endif
