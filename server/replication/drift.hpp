// What the server knows that one client believes about one entity, and when that needs correcting.
#pragma once

#include <cstdint>
#include <span>

#include "common/protocol/snapshot.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

struct Slot {
  enum class State : std::uint8_t { unused, arriving, known, departing };

  Motion sent{};  // the last thing said. For a departure, only the tick counts.
  State state = State::unused;
  std::uint8_t owed = 0;      // copies to send whatever the drift: it was never sent, or is known to be lost
  std::uint16_t entered = 0;  // the low bits of the tick at which it came into view

  bool is_owed_arrival() const { return state == State::arriving && owed > 0; }
};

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

// Lists, in order, the ids that need a record: every arrival, departure and loss that is not yet settled, and
// every entity that the client's extrapolation now has further out than the tolerance. `due` must have room
// for all ids.
std::span<ViewId> find_due(std::span<const Slot> slots, const Viewshed& view, Seen<Motion> motions,
                           Accuracy accuracy, std::span<ViewId> due);

}  // namespace fogline
