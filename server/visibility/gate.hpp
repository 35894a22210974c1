// The visibility gate: brings each viewer's view up to date, at a cost that follows what is in range.
//
// Little changes from one tick to the next, so a look spends its time only on what does:
//
//   1. mark     Grids mark every body that is in range, many at a time.
//   2. review   Each body in view takes its mark. One that has none has gone or is out of range, and departs.
//   3. recall   Each body that was proved hidden takes its mark too, if that proof still holds.
//   4. retest   Some of what is in view has its turn to be tested against regional fog and the occluder.
//   5. consider The marks that are left get the full test, and what passes it arrives.
//
// So everything comes into view on the very tick that it should, and leaves on the tick that it ends or goes
// out of range. Only step 4 can be late, and that merely sends a little more.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/visibility/grid.hpp"
#include "server/visibility/sight.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

// What a viewer's link and the server's memory can take. Either way the nearest bodies go first, as their
// `remoteness` has it.
struct Room {
  std::size_t arrivals = SIZE_MAX;  // in one look; the rest wait
  std::size_t ids = SIZE_MAX;       // in the view, counting those that have departed and are not yet released
};

class Gate {
  struct Newcomer {
    std::uint64_t rank;  // lower goes first
    std::uint32_t body;
  };
  // The grids' places are numbered one grid after another. The first place is no body's, and is never marked.
  using Place = std::uint32_t;
  // A search widens by its grid's largest ball, so the few large bodies and far-seen lights are kept apart.
  enum GridIndex : std::uint8_t { screens, small, large, glows, lights, addressed };  // which is no grid
  static constexpr std::size_t grid_count = addressed;

 public:
  // What a look works in. Each thread that looks needs its own.
  class Scratch {
    friend class Gate;
    Sight::Scratch sight_;
    std::vector<std::uint8_t> marks_;  // by place, and all 0 between looks
    std::vector<Place> batches_;       // where each batch of marks starts
    std::vector<std::uint32_t> candidates_;
    std::vector<Place> left_;  // where each word of marks starts that still has any
    std::vector<float> precedences_;
    std::vector<Newcomer> newcomers_;
  };

  enum class Verdict : std::uint8_t { shows, fogged, occluded };

  Gate() = default;
  explicit Gate(const MarginRules& rules) : margin_(rules) {}

  // Call once a tick. The bodies must stay as they are, and keep their places from tick to tick.
  void index(std::span<const Body> bodies);
  // Call when something that an occluder has called solid no longer is.
  void forget_occlusion() { ++indexings_; }

  // Whatever the fog has come to hide departs at once, or in a crowd within `most_retest_ticks`. What an
  // occluder has departs a little later.
  void look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const;
  // The same for a game with one thread.
  void look(const Viewer& viewer, Viewshed& view, Room room = {}) { look(viewer, view, room, scratch_); }
  static constexpr std::uint32_t most_retest_ticks = 16;

  // As of the last `index`, though the body may have changed since.
  std::uint32_t serial_of(Viewshed::Sighting sighting) const { return births_[sighting.body].serial; }

  // Whether a body would come into an empty view, and if not, why. It reads the indexed screens.
  Verdict judge(const Viewer& viewer, const Body& body) const;

 private:
  struct Birth {
    std::uint32_t serial = 0;
    std::uint32_t indexing = 0;  // the first that had it
  };
  class Look;  // in look.hpp

  static GridIndex grid_of(const Body& body);

  Margin margin_;
  std::span<const Body> bodies_;
  std::array<Grid, grid_count> grids_;
  std::array<std::vector<Grid::Ball>, grid_count + 1> balls_;
  std::array<Place, grid_count + 1> first_places_{};
  std::vector<std::uint32_t> body_at_;  // by place
  // By a body's index plus one, so that `Body::nobody` has a place too.
  std::vector<Place> places_{0};
  // The same, but 0 for the newly born: a view that has such an index has the body that was there before.
  std::vector<Place> survivors_{0};
  std::vector<Birth> births_;  // by body
  std::uint32_t indexings_ = 0;
  Scratch scratch_;
};

}  // namespace fogline
