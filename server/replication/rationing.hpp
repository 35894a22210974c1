// Chooses what goes into a snapshot when the rate has no room for all that is due.
//
// Records queue in three lanes. Each is sure of a share of the bytes, so none can starve another, and what
// one leaves goes to the rest in this order:
//
//   arrivals of craft and all else that lasts    a half
//   updates                                      a third
//   arrivals of shots and all else fleeting      a sixth
//
// Within a lane the near go first, and whatever waits rises. Departures are not rationed here: they go ahead
// of all three.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "server/replication/slot.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

// An arrival without a name. The chooser works from estimates, and the next snapshot makes up their error.
inline constexpr int arrival_bytes = 18;

class Rationer {
 public:
  struct Queue {
    std::uint32_t tick;
    std::span<const Slot> slots;
    vec3 eye;
    Seen<Motion> motions;
    Seen<Look> looks;
    std::ptrdiff_t arrivals;  // about how many of those that are due
  };
  struct Ticket {
    std::uint8_t lane;
    std::uint8_t rank;
    std::uint8_t bytes;
  };

  // Moves the chosen ids to the front of `due`, in their order, and returns them.
  std::span<ViewId> choose(const Queue& queue, std::span<ViewId> due, int budget_bytes,
                           std::vector<Ticket>& scratch);

 private:
  enum Lane : std::uint8_t { arrivals, updates, fleeting, lane_count };
  using ByLane = std::array<int, lane_count>;

  static Ticket ticket_for(const Queue& queue, ViewId id);
  static ByLane share_out(const ByLane& wanted_bytes, int budget_bytes);

  // At a low rate a lane's share is less than one record, so it takes a whole one and repays the difference.
  ByLane debts_{};
};

}  // namespace fogline
