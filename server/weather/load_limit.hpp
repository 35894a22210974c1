// Overload closes the fog. When serving all that the fog shows would overrun the tick or memory, this finds
// the range that can be served: one public number, the same for everyone.
//
// Replication's cost follows the number of pairs of a viewer and an entity in range, so the limit is steered
// in pairs, in three ways:
//
//   - A sudden rise, as when the fog is lifted, is caught by a census before it is served.
//   - Ticks that are measured to run over close the limit, by as much as they ran over.
//   - Ticks with plenty of time to spare open it slowly. In between it holds still, so it does not hunt.
#pragma once

#include <vector>

#include "server/weather/pair_census.hpp"

namespace fogline {

struct TickCost {
  double total_s = 0;
  double replication_s = 0;  // the part spent making and sending snapshots
};

class LoadLimit {
 public:
  void account(TickCost cost);
  // Once a tick, before replication. Returns the limit in whole metres, or `unlimited_m`.
  float update(std::span<const Watcher> watchers, std::span<const Body> bodies, double tick_s);

 private:
  TickCost usual_cost() const;
  double affordable_pairs(TickCost cost, double tick_s) const;
  void close_to(float range_m);
  void open(const PairCensus& census, double pairs, double tick_s);

  float limit_m_ = unlimited_m;
  std::vector<TickCost> costs_;     // the last few, since the limit last closed
  double pairs_ = 0;                // that those ticks served
  double proven_pairs_ = INFINITY;  // where the last overload ended, which is slowly forgotten
  double hold_s_ = 0;               // until it may open
  Random random_;
};

}  // namespace fogline
