// What the server knows that one client believes about one id.
//
//                the gate admits it       first copy sent        a copy is acknowledged
//       unused -------------------> waiting -------------> arriving ---------------------> known
//        ^ ^ ^                         |                      |                            |   |
//        | | |  it leaves the view     |                      | it leaves the view         |   | it moves to
//        | | +-------------------------+                      v                            |   | a lower id
//        | +------------------------------------------- departing <------------------------+   |
//        |      a copy of the departure is acknowledged       ^                                v
//        |                                                    +--------------------------- replaced
//        |                                                      it leaves the view first       |
//        +-------------------------------------------------------------------------------------+
//               the arrival at the lower id is acknowledged
//
// Until an arrival is acknowledged there is no baseline, so each record is a whole arrival. An id is free
// again only when the client is known to have let go of it, so no record can be taken for another entity's.
#pragma once

#include <array>
#include <cstring>

#include "common/protocol/snapshot.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

inline float distance2(const Motion& motion, vec3 eye) {
  const vec3 apart = motion.position_m() - eye;
  return dot(apart, apart);
}

struct Slot {
  enum class State : std::uint8_t { unused, waiting, arriving, known, departing, replaced };
  // How much the entity matters when there is not room for all.
  enum class Importance : std::uint8_t { pilot, lasting, fleeting };

  // Waiting a round trip to learn of a loss would use up the margin, so an arrival or a departure goes out in
  // this many snapshots running: one more than the link budget lets be lost.
  static constexpr std::uint8_t first_copies = 4;

  std::uint32_t tick = 0;  // of the last thing said, or at which it began to wait or to depart
  std::uint8_t owed = 0;   // copies to send whatever the drift
  State state = State::unused;
  Importance importance = Importance::lasting;
  std::uint8_t delay : 4 = 0;   // ticks from coming into view until `tick`, while it is arriving
  bool renumbered : 1 = false;  // it is arriving in place of a higher id

  bool may_move() const { return importance != Importance::fleeting; }  // to a lower id
};

// A block's motions, cut into halves of four words, which vector loads can transpose. The first half is the
// position and the tick. The second is the velocity and the angles, two to a word, and one word to spare.
struct Halves {
  static_assert(sizeof(Motion) == 28 && offsetof(Motion, tick) == 12 && offsetof(Motion, velocity) == 16);
  using Half = std::array<std::int32_t, 4>;

  std::array<Half, Viewshed::block_ids> first;
  std::array<Half, Viewshed::block_ids> second;

  void set(std::size_t i, const Motion& motion) {
    std::memcpy(first[i].data(), &motion, sizeof(Half));
    std::memcpy(second[i].data(), &motion.velocity, sizeof(Motion) - sizeof(Half));
  }
  void set(std::size_t i, const Motion& motion, std::uint32_t tick) {
    set(i, motion);
    first[i][3] = static_cast<std::int32_t>(tick);
  }
};

// What the client believes of how one block's entities move. A block of steady ones needs none.
struct alignas(64) Beliefs {
  Halves sent;
  std::array<Motion, Viewshed::block_ids> baselines;  // the last known to have arrived
};

}  // namespace fogline
