// The visibility gate: brings each viewer's view up to date, at a cost that follows what is in range.
//
// Little changes from one tick to the next, so a look spends its time only on what does. Apart from the
// viewer's own, each body in range is in exactly one place: in view, proved hidden, or waiting for a test.
//
//   1. cross    Grids list the bodies that have come into range, and mark those that have left it. What has
//               ended is marked for all viewers alike.
//   2. review   Each body in view that has a mark departs.
//   3. recall   Each hidden body that has a mark is forgotten, and each proof is checked.
//   4. retest   Some of what is in view has its turn to be tested against regional fog and the occluder.
//   5. consider What is new, waiting or no longer proved hidden gets the full test, and what passes arrives.
//
// So everything comes into view on the very tick that it should, and leaves on the tick that it ends or goes
// out of range. Only step 4 can be late, and that merely sends a little more.
//
// Where step 1 has no last tick to compare with, as when a body jumps, the body is both marked and listed as
// new. If it is in view, the two cancel out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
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
    std::int64_t rank;  // lower goes first
    std::uint32_t body;
  };
  // A block of a view that is due to be tested again.
  struct Turn {
    std::uint32_t block;
    std::uint32_t number;
    unsigned occludable;  // the ids that the occluder may be asked about
  };
  // 0 or 1 for each body, by its index plus one, so that `Body::nobody` has one too.
  using Marks = std::vector<std::uint8_t>;
  // A search widens by its grid's largest ball, so the few large bodies and far-seen lights are kept apart.
  enum GridIndex : std::uint8_t { screens, small, large, glows, lights, addressed };  // which is no grid
  static constexpr std::size_t grid_count = addressed;

 public:
  // What a look works in. Each thread that looks needs its own.
  class Scratch {
   public:
    Prefetcher ahead;  // a look fetches what is listed here as it goes

   private:
    friend class Gate;
    Sight::Scratch sight_;
    Marks marks_;
    std::shared_ptr<const Marks> common_marks_;  // what `marks_` is between looks
    std::vector<std::uint32_t> marked_;          // by this look
    std::vector<std::uint64_t> marked_blocks_;   // of the view: each one's number, and a bit for each id
    std::vector<std::uint8_t> is_new_;           // by body, and all 0 between looks
    std::vector<Grid::Crossings> crossings_;
    std::vector<std::uint32_t> come_, gone_;
    std::vector<std::uint32_t> candidates_;
    std::vector<Turn> turns_;
    std::vector<std::uint32_t> in_fog_, fogged_;
    std::vector<std::uint32_t> asked_;  // ids or bodies, for the occluder
    std::vector<Ball> outlines_;
    std::vector<float> precedences_;
    std::vector<Newcomer> newcomers_;
  };

  enum class Verdict : std::uint8_t { shows, fogged, occluded };

  Gate() = default;
  explicit Gate(const MarginRules& rules) : margin_(rules) {}

  // Call once a tick. The bodies must stay as they are, and keep their places from tick to tick.
  void index(std::span<const Body> bodies);
  // Call when something that an occluder has called solid no longer is. No look then follows on from its
  // last.
  void forget_occlusion() { indexings_ += 2; }

  // Whatever the fog has come to hide departs at once, or in a crowd within `most_retest_ticks`. What an
  // occluder has departs a little later.
  void look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const;
  // The same for a game with one thread.
  void look(const Viewer& viewer, Viewshed& view, Room room = {}) { look(viewer, view, room, scratch_); }
  static constexpr std::uint32_t most_retest_ticks = 16;

  // As of the last `index`, though the body may have changed since.
  std::uint32_t serial_of(Viewshed::Sighting sighting) const { return indexed_[sighting.body].serial; }

  // Whether a body would come into an empty view, and if not, why. It reads the indexed screens.
  Verdict judge(const Viewer& viewer, const Body& body) const;

 private:
  // A body as the last `index` found it.
  struct Indexed {
    std::uint32_t serial = 0;
    std::uint32_t born = 0;  // the first indexing that had it
    float reach_m = 0;
    std::uint32_t owner = Body::nobody;
    GridIndex grid = small;
  };
  class Look;  // in look.hpp

  static GridIndex grid_of(const Body& body);

  Margin margin_;
  std::span<const Body> bodies_;
  std::array<Grid, grid_count> grids_;
  std::array<std::vector<Grid::Ball>, grid_count> balls_;
  std::array<std::vector<vec3>, grid_count> earlier_centres_;
  std::vector<Indexed> indexed_;  // by body
  std::vector<Ball> outlines_;    // by body: what an occluder must hide
  std::shared_ptr<const Marks> marks_ = std::make_shared<Marks>(1);
  std::uint32_t indexings_ = 0;
  Scratch scratch_;
};

}  // namespace fogline
