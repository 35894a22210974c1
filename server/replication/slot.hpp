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

  Motion sent{};  // the last thing said. While it is waiting or departing, only the tick it began counts.
  std::uint8_t owed = 0;  // copies to send whatever the drift
  State state = State::unused;
  Importance importance = Importance::lasting;
  std::uint8_t delay = 0;  // ticks from coming into view until `sent`, while it is arriving
};

}  // namespace fogline
