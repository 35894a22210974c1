#include "server/replication/stage.hpp"

#include <algorithm>

namespace fogline {

namespace {

// At up to 50 bytes each, this bounds the views' memory even where no fog could thin a crowd. The gate's
// proofs take 20 more for each hidden body in range, which only the load limit bounds: a cap would leak their
// number.
constexpr std::size_t most_ids_in_all = 8'000'000;
constexpr std::size_t ids_for_a_fight = 3000;  // which each may have, however many there are
constexpr std::size_t least_arrivals = 256;

// With an id for each byte a second, a whole view's departures fit in half a second at the lowest rate. The
// gate admits faster than the rate can send, so that it is the rationer that decides what waits.
Room room_in(const Frame& frame) {
  const auto rate = static_cast<std::size_t>(frame.settings.max_rate);
  return {.arrivals = std::max(least_arrivals, 2 * rate / frame.settings.tick_rate / arrival_bytes),
          .ids = std::min({rate, max_view_ids, std::max(most_ids_in_all / frame.viewers, ids_for_a_fight)})};
}

}  // namespace

std::size_t replicate(const Frame& frame, const Recipient& recipient, StageScratch& scratch,
                      const Send& outbox) {
  Viewshed& view = recipient.view;
  frame.gate.look(recipient.viewer, view, room_in(frame), scratch.gate);
  return recipient.replicator.send(
      {frame.tick, view, recipient.viewer.eye, frame.motions, frame.looks, recipient.plan, recipient.own,
       frame.settings.max_rate, frame.settings.pixel_tolerance, scratch.gate.ahead},
      scratch.replicator, outbox);
}

}  // namespace fogline
