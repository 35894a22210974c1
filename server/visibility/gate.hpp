// The visibility gate: brings each viewer's view up to date, at a cost that follows what is visible.
//
// A look does two things. It reviews what is in view, and it finds what is about to be. Little changes from
// one tick to the next, so only every fourth look, a sweep, does all the work:
//
//              on a sweep                                 on the looks between
//   finding    Searches the grids, three ticks further    Tests only what is on watch, and what is newly
//   born.
//              than the range. What is not let in, but
//              soon could be, is put on watch.
//   reviewing  Everything in view.                        Everything too, except in a crowd. There, what is
//   loose
//                                                         or steady is left alone unless the sender attends
//                                                         to it.
//
// So everything comes into view on the very tick that it should. In a crowd a shot or a glow may leave up to
// three ticks late, and nothing is read or said of it meanwhile.
// Whether regional fog has come to hide something is then asked only on a sweep, whatever its pace.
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
    float precedence;
    float distance2;
    std::uint32_t serial;
    std::uint32_t body;
  };
  using Spot = std::uint32_t;  // a body's place in its grid, times 8, plus which grid that is
  // A search widens by its grid's largest ball, so the few large bodies and far-seen lights are kept apart.
  enum GridIndex : std::uint8_t { small, large, glows, lights, screens, addressed };  // which is no grid
  static constexpr std::size_t grid_count = addressed;

 public:
  // What a look works in. Each thread that looks needs its own.
  class Scratch {
    friend class Gate;
    std::array<Grid::Skips, grid_count> skips_;
    Sight::Scratch sight_;
    std::vector<Spot> kept_;
    std::vector<Viewshed::Id> doubtful_;
    std::vector<std::uint32_t> found_;
    std::vector<Viewshed::Known> near_;
    std::vector<float> precedences_;
    std::vector<Newcomer> newcomers_;
  };

  enum class Verdict : std::uint8_t { shows, fogged, occluded };

  Gate() = default;
  explicit Gate(const MarginRules& rules) : margin_(rules) {}

  // Call once a tick. The bodies must stay as they are, and keep their places from tick to tick.
  void index(std::span<const Body> bodies);

  // Whatever the fog has come to hide departs at once, or in a crowd within a sweep. What an occluder has
  // departs a little later.
  void look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const;
  // The same for a game with one thread.
  void look(const Viewer& viewer, Viewshed& view, Room room = {}) { look(viewer, view, room, scratch_); }

  // Whether a body would come into view, and if not, why.
  Verdict judge(const Viewer& viewer, const Body& body) const;

 private:
  // What a look needs of most bodies, in one place and in few bytes.
  struct Indexed {
    vec3 position{};
    float reach_m = 0;  // to stay
    std::uint32_t serial = 0;
    Spot spot = 0;
  };
  class Look;  // in look.cpp

  static GridIndex grid_of(const Body& body);

  Margin margin_;
  std::span<const Body> bodies_;
  std::vector<Indexed> indexed_;  // by body
  std::array<Grid, grid_count> grids_;
  std::array<std::vector<Grid::Ball>, grid_count> balls_;
  // What no earlier sweep can have foreseen: the newly born that are unlit and that glow, and the bodies that
  // were moved by more than their stride.
  enum Surprise : std::uint8_t { born_unlit, born_glowing, jumped, surprise_count };
  std::array<Grid, surprise_count> surprises_;
  std::array<std::vector<Grid::Ball>, surprise_count> surprise_balls_;
  std::vector<std::uint32_t> born_at_;  // by body: the indexing that first had it
  std::uint32_t indexings_ = 0;
  Scratch scratch_;
};

}  // namespace fogline
