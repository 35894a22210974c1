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

#include "common/protocol/snapshot.hpp"

namespace fogline {

struct Slot {
  enum class State : std::uint8_t { unused, waiting, arriving, known, departing, replaced };
  // How much the entity matters when there is not room for all.
  enum class Importance : std::uint8_t { pilot, lasting, fleeting };

  // Waiting a round trip to learn of a loss would use up the margin, so an arrival or a departure goes out in
  // this many snapshots running: one more than the link budget lets be lost.
  static constexpr std::uint8_t first_copies = 4;

  static constexpr std::uint32_t most_held = (1 << 24) - 1;

  std::uint16_t tick = 0;  // the low bits: of the last thing said, or at which it began to wait or to depart
  std::uint8_t owed = 0;   // copies to send whatever the drift
  State state = State::unused;
  Importance importance : 2 = Importance::lasting;
  std::uint8_t delay : 4 = 0;   // ticks from coming into view until `tick`, while it is arriving
  bool renumbered : 1 = false;  // it is arriving in place of a higher id
  std::uint32_t held : 24 = 0;  // where `Beliefs` holds its baseline, or 0

  std::uint32_t ticks_before(std::uint32_t now) const { return static_cast<std::uint16_t>(now - tick); }
};

}  // namespace fogline
