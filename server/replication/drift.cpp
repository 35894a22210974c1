// The test of every moving entity against every client that sees it, a block of ids at a time.
#include "server/replication/drift.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "server/visibility/lanes.hpp"

namespace fogline {
namespace {

// How far one step of angle moves a wing tip, and how much rounding can add to an error, in steps of
// position.
constexpr float tip_steps =
    wing_tip_m * Motion::steps_per_m * 2 * std::numbers::pi_v<float> / Motion::steps_per_turn;
constexpr float rounding_steps = 1.4f;
constexpr float distant_steps = 1500 * Motion::steps_per_m;

// A bit for every fourth block, which has its turn on this tick.
std::uint64_t turns_at(std::uint32_t tick) {
  return std::uint64_t{0x1111'1111'1111'1111} << -tick % 4;
}

std::uint64_t loose_blocks_at(std::uint32_t tick, const Viewshed& view) {
  return view.is_crowded() ? turns_at(tick) : UINT64_MAX;
}

// The squared error in the three angles.
[[gnu::always_inline]] inline float turned2(const BlockMotions& sent, const BlockMotions& actual,
                                            std::size_t i) {
  const int yaw = wrap_angle(actual.angle(0, i) - sent.angle(0, i));
  const int pitch = actual.angle(1, i) - sent.angle(1, i);
  const int roll = wrap_angle(actual.angle(2, i) - sent.angle(2, i));
  // With the nose up or down, yaw and roll turn about nearly one axis, and their errors can add.
  const int shared = std::abs(yaw * roll * actual.angle(1, i)) >> 6;
  return static_cast<float>(yaw * yaw + pitch * pitch + roll * roll + shared);
}

struct Verdicts {
  unsigned drifted;
  unsigned distant;
};

// An error is that of the client's extrapolation and of a wing tip together, in steps.
template <bool HasAngles>
[[gnu::always_inline]] inline Verdicts judge(const BlockMotions& sent, const BlockMotions& actual,
                                             const Accuracy& accuracy, float tolerance) {
  const glm::ivec3 eye(accuracy.eye * Motion::steps_per_m);
  const float allowed_per_step = tolerance / pixels_per_radian;
  const auto square = [](int steps) { return static_cast<float>(steps) * static_cast<float>(steps); };
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < Viewshed::block_ids; ++i) {  // compilers vectorise this
    const int time = accuracy.codec.span(sent.tick(i), accuracy.tick);
    const auto error = [&](int axis) {
      return actual.position(axis, i) -
             MotionCodec::extrapolate<int>(sent.position(axis, i), sent.velocity(axis, i), time);
    };
    const auto apart = [&](int axis) { return actual.position(axis, i) - eye[axis]; };
    float error2 = square(error(0)) + square(error(1)) + square(error(2));
    if constexpr (HasAngles) error2 += turned2(sent, actual, i) * (tip_steps * tip_steps);
    const float distance = std::sqrt(square(apart(0)) + square(apart(1)) + square(apart(2)));
    const float allowed = distance * allowed_per_step - rounding_steps;
    const std::uint32_t drifted = all_bits_if(error2 > allowed * std::abs(allowed)) & all_bits_if(error2 > 0);
    bits |= (drifted & lane_bits[i]) |
            (all_bits_if(distance > distant_steps) & lane_bits[Viewshed::block_ids + i]);
  }
  return {bits & Viewshed::Block::full, bits >> Viewshed::block_ids};
}

}  // namespace

void DriftWatch::prefetch(const Beliefs& beliefs, const Viewshed& view, std::uint32_t tick,
                          Prefetcher& ahead) const {
  ahead.add_all(std::span(all_distant_));
  view.for_each_moving_block(loose_blocks_at(tick, view),
                             [&](std::uint32_t index) { ahead.add_all(std::span(&beliefs.sent(index), 1)); });
}

[[gnu::flatten]] FOGLINE_WIDE void DriftWatch::find(const Beliefs& beliefs, const Viewshed& view,
                                                    Seen<Motion> motions, Accuracy accuracy, Scratch& scratch,
                                                    IdSet& drifted, Prefetcher& ahead) {
  const std::span blocks = view.blocks();
  all_distant_.resize(blocks.size());
  const auto must_wait = [&](std::uint32_t index) {
    return accuracy.rationed && (turns_at(accuracy.tick) >> index % 64 & 1) == 0;
  };
  std::vector<std::uint32_t>& checked = scratch.blocks;
  checked.clear();
  view.for_each_moving_block(loose_blocks_at(accuracy.tick, view), [&](std::uint32_t index) {
    if (blocks[index].in_view != 0 && (!must_wait(index) || all_distant_[index] == 0))
      checked.push_back(index);
  });

  // Each block is gathered while the one before it is judged, since a load must wait for the stores that it
  // spans. What is loose has no attitude.
  for (std::size_t turn = 0; turn <= checked.size(); ++turn) {
    if (turn < checked.size()) {
      const Viewshed::Block& block = blocks[checked[turn]];
      BlockMotions& actual = scratch.actuals[turn % 2];
      const auto motion_of = motions.of_block(checked[turn]);
      if (block.pace == Pace::loose) {
        actual.gather<true>(motion_of);
      } else {
        actual.gather(motion_of);
      }
    }
    ahead.step();
    if (turn == 0) continue;
    const std::uint32_t index = checked[turn - 1];
    const Viewshed::Block block = blocks[index];
    const BlockMotions& sent = beliefs.sent(index);
    const BlockMotions& actual = scratch.actuals[(turn - 1) % 2];
    const float loose_tolerance = accuracy.pixel_tolerance * (view.is_crowded() ? loose_tolerance_share : 1);
    const Verdicts verdicts = block.pace == Pace::loose
                                  ? judge<false>(sent, actual, accuracy, loose_tolerance)
                                  : judge<true>(sent, actual, accuracy, accuracy.pixel_tolerance);
    drifted.add(index * Viewshed::block_ids,
                block.in_view & verdicts.drifted & ~(must_wait(index) ? verdicts.distant : 0));
    all_distant_[index] = (block.in_view & ~verdicts.distant) == 0 ? 1 : 0;
    ahead.step();
  }
}

}  // namespace fogline
