// Estimates how many pairs of a viewer and an entity would be in range under any limit, without the cost of
// finding them. That lets the load limit act before a lifted fog has overrun a single tick.
#pragma once

#include <array>
#include <span>

#include "common/world/random.hpp"
#include "server/visibility/sight.hpp"

namespace fogline {

struct Watcher {
  vec3 eye;
  float wanted_range_m;  // of their fog, before any limit
  float light_scale;
};

class PairCensus {
 public:
  // Takes pairs at random: enough that a count near `pairs_of_interest` is right to about a tenth.
  PairCensus(std::span<const Watcher> watchers, std::span<const Body> bodies, double pairs_of_interest,
             Random& random);

  double pairs_within(float limit_m) const;
  // The longest limit that leaves no more than this many, or `unlimited_m`.
  float limit_for(double pairs) const;

 private:
  static constexpr int steps = 256;

  static float step_of(float range_m);

  std::array<double, steps + 1> pairs_below_{};  // by step of range
};

}  // namespace fogline
