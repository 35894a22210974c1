// Finds the entities that a client has too far from where they are.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "server/replication/slot.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

// Errors are judged at 1080 lines and a 75 degree view, where a radian at the centre spans this many pixels.
inline constexpr float pixels_per_radian = 703.7f;

struct Accuracy {
  MotionCodec codec;
  std::uint32_t tick;
  float pixel_tolerance;
  // While the rate is the limit, far entities must wait their turn anyway, and are checked on every fourth
  // tick.
  bool rationed;
};

// In a crowd, a glow may be this many times further out. Its edge is soft, and the client pins it to its
// craft.
inline constexpr float loose_tolerance_share = 6;

// Sets, for each block of the view, the ids that the client's extrapolation now has further out than the
// tolerance. Those that are not current are left alone.
void find_drifted(std::span<const std::unique_ptr<Beliefs>> beliefs, const Viewshed& view,
                  Seen<Motion> motions, Accuracy accuracy, std::span<Viewshed::Block::Mask> drifted);

}  // namespace fogline
