// Finds the entities that a client has too far from where they are.
#pragma once

#include <cstdint>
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

// Lists, in order, the ids that need a record: those that are owed a copy, and those that the client's
// extrapolation now has further out than the tolerance. `due` must have room for all ids.
std::span<ViewId> find_due(std::span<const Slot> slots, const Viewshed& view, Seen<Motion> motions,
                           Accuracy accuracy, std::span<ViewId> due);

}  // namespace fogline
