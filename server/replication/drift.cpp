// The test of every entity against every client that sees it, which is most of replication's work. Highway
// compiles this file once for each instruction set, and picks the best when it first runs.
#include "server/replication/drift.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <numbers>

#include "server/replication/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/replication/drift.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fogline::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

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

struct Lanes {
  Ints x, y, z, tick, vx_vy, vz_yaw, pitch_roll, extra;

  HWY_INLINE Lanes(const Halves& halves, std::size_t i) {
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

HWY_INLINE unsigned drifted_bits(const Halves& sents, const Halves& actuals, Accuracy accuracy,
                                 float tolerance) {
  const auto steps_per_m = hn::Set(floats, tolerance / pixels_per_radian * Motion::steps_per_m);
  unsigned bits = 0;
  for (std::size_t i = 0; i < Viewshed::block_ids; i += hn::Lanes(ints)) {
    const Lanes sent(sents, i);
    const Lanes actual(actuals, i);
    const auto distance = hn::Sqrt(hn::BitCast(floats, actual.extra));
    const auto allowed = hn::Max(distance * steps_per_m - hn::Set(floats, rounding_steps), hn::Zero(floats));
    std::array<std::uint8_t, 8> mask{};
    hn::StoreMaskBits(floats, error2(sent, actual, accuracy.codec, accuracy.tick) > allowed * allowed,
                      mask.data());
    bits |= unsigned{mask[0]} << i;
  }
  return bits;
}

void mark_drifted(std::span<const std::unique_ptr<Beliefs>> beliefs, const Viewshed& view,
                  Seen<Motion> motions, Accuracy accuracy, Viewshed::Block::Mask* drifted) {
  const std::span sightings = view.sightings();
  const auto is_checked = [slowest = view.is_all_current() ? Pace::loose : Pace::lively](
                              Viewshed::Block block) { return block.in_view != 0 && block.pace <= slowest; };
  for (std::size_t i = 0; i < std::min(view.blocks().size(), most_prefetched_blocks); ++i) {
    if (is_checked(view.blocks()[i])) prefetch_all(std::span(&beliefs[i]->sent, 1));
  }
  // Each block is gathered while the one before it is judged, since a load must wait for the stores that it
  // spans.
  std::array<Halves, 2> actuals{};
  struct Gathered {
    std::size_t block = 0;
    unsigned ids = 0;
    float tolerance = 0;
  } last;
  std::size_t turn = 0;
  const auto judge = [&]() HWY_ATTR {
    if (last.ids != 0)
      drifted[last.block] = last.ids & drifted_bits(beliefs[last.block]->sent, actuals[(turn + 1) % 2],
                                                    accuracy, last.tolerance);
  };
  for (std::size_t i = 0; i < view.blocks().size(); ++i) {
    const Viewshed::Block block = view.blocks()[i];
    drifted[i] = 0;
    if (!is_checked(block)) continue;
    const bool loose = block.pace == Pace::loose && view.is_crowded();
    Gathered next{i, block.in_view, accuracy.pixel_tolerance * (loose ? loose_tolerance_share : 1)};
    if (accuracy.rationed && !loose && (i / 4 + accuracy.tick) % far_check_ticks != 0) {
      for_each_id(i, next.ids, [&](ViewId id) {
        if (sightings[id].distance2 >= far_m * far_m) next.ids &= ~(1U << id % Viewshed::block_ids);
      });
      if (next.ids == 0) continue;
    }
    Halves& actual = actuals[turn % 2];
    const auto gather = [&actual, motions, sightings, first = i * Viewshed::block_ids](std::size_t lane) {
      const float distance2 = sightings[first + lane].distance2;
      actual.set(lane, motions[first + lane]);
      actual.second[lane][3] = std::bit_cast<std::int32_t>(distance2);
    };
    for_each_lane(next.ids, gather);
    judge();
    last = next;
    ++turn;
  }
  judge();
}

}  // namespace
}  // namespace fogline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fogline {

HWY_EXPORT(mark_drifted);

void find_drifted(std::span<const std::unique_ptr<Beliefs>> beliefs, const Viewshed& view,
                  Seen<Motion> motions, Accuracy accuracy, std::span<Viewshed::Block::Mask> drifted) {
  HWY_DYNAMIC_DISPATCH(mark_drifted)(beliefs, view, motions, accuracy, drifted.data());
}

}  // namespace fogline
#endif
