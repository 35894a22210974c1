// Finds the entities that a client has too far from where they are.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "server/replication/id_set.hpp"
#include "server/replication/slot.hpp"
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

// In a crowd, a glow is checked on every fourth tick, and may be this many times further out. Its edge is
// soft, and the client pins it to its craft.
inline constexpr float loose_tolerance_share = 6;

class DriftWatch {
 public:
  // Adds the ids that the client's extrapolation now has further out than the tolerance. `checked` is
  // scratch.
  void find(std::span<const std::unique_ptr<Beliefs>> beliefs, const Viewshed& view, Seen<Motion> motions,
            Accuracy accuracy, std::vector<std::uint32_t>& checked, IdSet& drifted);

  void prefetch() const { prefetch_all(std::span(all_distant_)); }

  // What one call hands to the vector code.
  struct Work {
    std::span<const std::unique_ptr<Beliefs>> beliefs;
    const Viewshed& view;
    Seen<Motion> motions;
    Accuracy accuracy;
    std::span<const std::uint32_t> checked;  // blocks
    std::span<std::uint8_t> all_distant;
    IdSet& drifted;
  };
  // For what is checked only on every fourth tick.
  static bool has_turn(std::uint32_t block, std::uint32_t tick) { return (block + tick) % 4 == 0; }

 private:
  std::vector<std::uint8_t> all_distant_;  // by block, when it was last checked
};

}  // namespace fogline
