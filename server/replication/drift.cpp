// The test of every entity against every client that sees it, which is most of replication's work. Highway
// compiles this file once for each instruction set, and picks the best when it first runs.
#include "server/replication/drift.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <numbers>

#include "server/visibility/prefetch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/replication/drift.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace fogline::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::int32_t, Viewshed::block_ids> ints;
constexpr hn::RebindToFloat<decltype(ints)> floats;
using Ints = hn::Vec<decltype(ints)>;
using Floats = hn::Vec<decltype(floats)>;

// How far one step of angle moves a wing tip, and how much rounding can add to an error, in steps of
// position.
constexpr float tip_steps =
    wing_tip_m * Motion::steps_per_m * 2 * std::numbers::pi_v<float> / Motion::steps_per_turn;
constexpr float rounding_steps = 1.4f;
constexpr float distant_steps = 1500 * Motion::steps_per_m;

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

template <typename Mask>
HWY_INLINE unsigned bits_of(Mask mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(floats, mask, bytes.data());
  return bytes[0] | (hn::MaxLanes(floats) > 8 ? bytes[1] << 8 : 0);
}

HWY_INLINE Floats length2(Ints x, Ints y, Ints z) {
  const auto squared = [](Ints value) HWY_ATTR {
    return hn::Mul(hn::ConvertTo(floats, value), hn::ConvertTo(floats, value));
  };
  return hn::Add(hn::Add(squared(x), squared(y)), squared(z));
}

// The squared error in the three angles, which are packed as in `Halves`.
HWY_INLINE Floats turned2(Ints vz_yaw, Ints pitch_roll, Ints sent_vz_yaw, Ints sent_pitch_roll) {
  const Ints yaw = wrapped(hn::Sub(high_half(vz_yaw), high_half(sent_vz_yaw)));
  const Ints pitch = hn::Sub(low_half(pitch_roll), low_half(sent_pitch_roll));
  const Ints roll = wrapped(hn::Sub(high_half(pitch_roll), high_half(sent_pitch_roll)));
  // With the nose up or down, yaw and roll turn about nearly one axis, and their errors can add.
  const Ints shared = hn::ShiftRight<6>(hn::Abs(hn::Mul(hn::Mul(yaw, roll), low_half(pitch_roll))));
  return hn::ConvertTo(floats, hn::Add(hn::Add(hn::Mul(yaw, yaw), hn::Mul(pitch, pitch)),
                                       hn::Add(hn::Mul(roll, roll), shared)));
}

struct Verdicts {
  unsigned drifted = 0;
  unsigned distant = 0;
};

// An error is that of the client's extrapolation and of a wing tip together, in steps.
HWY_INLINE Verdicts judge(const Halves& sent, const Halves& actual, const Accuracy& accuracy,
                          float tolerance) {
  const glm::ivec3 eye(accuracy.eye * Motion::steps_per_m);
  Verdicts verdicts;
  for (std::size_t i = 0; i < Viewshed::block_ids; i += hn::Lanes(ints)) {
    // NOLINTBEGIN(readability-isolate-declaration): they are loaded by fours
    Ints x, y, z, unused, vz_yaw, pitch_roll, spare;
    Ints sent_x, sent_y, sent_z, sent_tick, sent_vx_vy, sent_vz_yaw, sent_pitch_roll;
    // NOLINTEND(readability-isolate-declaration)
    hn::LoadInterleaved4(ints, actual.first[i].data(), x, y, z, unused);
    hn::LoadInterleaved4(ints, actual.second[i].data(), unused, vz_yaw, pitch_roll, spare);
    hn::LoadInterleaved4(ints, sent.first[i].data(), sent_x, sent_y, sent_z, sent_tick);
    hn::LoadInterleaved4(ints, sent.second[i].data(), sent_vx_vy, sent_vz_yaw, sent_pitch_roll, spare);

    const Ints age = hn::Sub(hn::Set(ints, static_cast<std::int32_t>(accuracy.tick)), sent_tick);
    const Ints time = hn::Mul(hn::Min(hn::Max(age, hn::Zero(ints)), hn::Set(ints, MotionCodec::max_ticks)),
                              hn::Set(ints, accuracy.codec.tick_span()));
    const Floats error2 = hn::Add(length2(hn::Sub(x, extrapolated(sent_x, low_half(sent_vx_vy), time)),
                                          hn::Sub(y, extrapolated(sent_y, high_half(sent_vx_vy), time)),
                                          hn::Sub(z, extrapolated(sent_z, low_half(sent_vz_yaw), time))),
                                  hn::Mul(turned2(vz_yaw, pitch_roll, sent_vz_yaw, sent_pitch_roll),
                                          hn::Set(floats, tip_steps * tip_steps)));
    const Floats distance =
        hn::Sqrt(length2(hn::Sub(x, hn::Set(ints, eye.x)), hn::Sub(y, hn::Set(ints, eye.y)),
                         hn::Sub(z, hn::Set(ints, eye.z))));
    const Floats allowed = hn::ZeroIfNegative(hn::Sub(
        hn::Mul(distance, hn::Set(floats, tolerance / pixels_per_radian)), hn::Set(floats, rounding_steps)));
    verdicts.drifted |= bits_of(hn::Gt(error2, hn::Mul(allowed, allowed))) << i;
    verdicts.distant |= bits_of(hn::Gt(distance, hn::Set(floats, distant_steps))) << i;
  }
  return verdicts;
}

void mark_drifted(const DriftWatch::Work& work) {
  const std::span blocks = work.view.blocks();
  const Seen<Motion> motions = work.motions;
  // Each block is gathered while the one before it is judged, since a load must wait for the stores that it
  // spans.
  std::array<Halves, 2> actuals{};
  for (std::size_t turn = 0; turn <= work.checked.size(); ++turn) {
    if (turn < work.checked.size()) {
      const std::uint32_t index = work.checked[turn];
      for_each_lane(blocks[index].in_view, [&actual = actuals[turn % 2], motions, index](std::size_t lane) {
        actual.set(lane, motions[index * Viewshed::block_ids + lane]);
      });
    }
    if (turn == 0) continue;
    const std::uint32_t index = work.checked[turn - 1];
    const Viewshed::Block block = blocks[index];
    const bool loose = block.pace == Pace::loose && work.view.is_crowded();
    const Verdicts verdicts = judge(work.beliefs[index]->sent, actuals[(turn - 1) % 2], work.accuracy,
                                    work.accuracy.pixel_tolerance * (loose ? loose_tolerance_share : 1));
    const bool distant_wait = work.accuracy.rationed && !DriftWatch::has_turn(index, work.accuracy.tick);
    work.drifted.add(index * Viewshed::block_ids,
                     block.in_view & verdicts.drifted & ~(distant_wait ? verdicts.distant : 0));
    work.all_distant[index] = (block.in_view & ~verdicts.distant) == 0 ? 1 : 0;
  }
}

}  // namespace
}  // namespace fogline::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fogline {

HWY_EXPORT(mark_drifted);

void DriftWatch::find(std::span<const std::unique_ptr<Beliefs>> beliefs, const Viewshed& view,
                      Seen<Motion> motions, Accuracy accuracy, std::vector<std::uint32_t>& checked,
                      IdSet& drifted) {
  const std::span blocks = view.blocks();
  all_distant_.resize(blocks.size());
  checked.resize(std::max(checked.size(), blocks.size()));
  const Pace every_tick = view.is_crowded() ? Pace::lively : Pace::loose;
  std::size_t count = 0;
  for (std::uint32_t i = 0; i < blocks.size(); ++i) {
    const Pace slowest = has_turn(i, accuracy.tick) ? Pace::loose : every_tick;
    checked[count] = i;
    count += static_cast<int>(blocks[i].in_view != 0) & static_cast<int>(blocks[i].pace <= slowest);
  }
  std::span indices = std::span(checked).first(count);
  if (accuracy.rationed) {
    const auto can_wait = [&](std::uint32_t i) {
      return all_distant_[i] != 0 && !has_turn(i, accuracy.tick);
    };
    indices = {indices.begin(), std::ranges::remove_if(indices, can_wait).begin()};
  }
  constexpr std::size_t most_prefetched = 64;  // more would push out the first
  for (const std::uint32_t i : indices.first(std::min(indices.size(), most_prefetched)))
    prefetch_all(std::span(&beliefs[i]->sent, 1));
  HWY_DYNAMIC_DISPATCH(mark_drifted)({beliefs, view, motions, accuracy, indices, all_distant_, drifted});
}

}  // namespace fogline
#endif
