// Finds the entities that a client has too far from where they are.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "server/replication/beliefs.hpp"
#include "server/replication/id_set.hpp"
#include "server/visibility/prefetch.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

// Errors are judged at 1080 lines and a 75 degree view, where a radian at the centre spans this many pixels.
inline constexpr float pixels_per_radian = 703.7f;

struct Accuracy {
  MotionCodec codec;
  std::uint32_t tick;
  vec3 eye;
  float pixel_tolerance;
  // While the rate is the limit, far entities must wait their turn anyway, and are checked on every fourth
  // tick.
  bool rationed;
};

// In a crowd, a glow or smoke is checked on every fourth tick, and may be this many times further out. Its
// edge is soft, and the client pins a glow to its craft.
inline constexpr float loose_tolerance_share = 6;

class DriftWatch {
 public:
  struct Scratch {
    std::vector<std::uint32_t> blocks;
    std::array<BlockMotions, 2> actuals{};
  };

  // Adds the ids that the client's extrapolation now has further out than the tolerance.
  void find(const Beliefs& beliefs, const Viewshed& view, Seen<Motion> motions, Accuracy accuracy,
            Scratch& scratch, IdSet& drifted, Prefetcher& ahead);
  // Lists what `find` will read on that tick.
  void prefetch(const Beliefs& beliefs, const Viewshed& view, std::uint32_t tick, Prefetcher& ahead) const;

 private:
  std::vector<std::uint8_t> all_distant_;  // by block, when it was last checked
};

}  // namespace fogline
