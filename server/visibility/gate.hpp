// The visibility gate: brings each viewer's view up to date, at a cost that follows what is visible.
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
  enum GridIndex : std::uint8_t { small, large, glows, lights, screens, grid_count, addressed = grid_count };

 public:
  // What a look works in. Each thread that looks needs its own.
  class Scratch {
    friend class Gate;
    std::array<Grid::Skips, grid_count> skips_;
    std::vector<FogBank> banks_;
    std::vector<FogBank> screens_;
    std::vector<std::uint32_t> addressed_;  // those that are in view
    std::vector<Spot> kept_;
    std::vector<Viewshed::Sighting*> doubtful_;
    std::vector<float> precedences_;
    std::vector<Newcomer> newcomers_;
  };

  enum class Verdict : std::uint8_t { shows, fogged, occluded };

  Gate() = default;
  explicit Gate(const MarginRules& rules) : margin_(rules) {}

  // Call once a tick. The bodies must stay as they are, and keep their places from tick to tick.
  void index(std::span<const Body> bodies);

  // Whatever the fog has come to hide departs at once, and what an occluder has a little later.
  void look(const Viewer& viewer, Viewshed& view, Room room, Scratch& scratch) const;
  // The same for a game with one thread.
  void look(const Viewer& viewer, Viewshed& view, Room room = {}) { look(viewer, view, room, scratch_); }

  // Whether a body would come into view, and if not, why.
  Verdict judge(const Viewer& viewer, const Body& body) const;

 private:
  // What `review` needs of a body, in one place and in few bytes.
  struct Indexed {
    vec3 position{};
    float reach_m = 0;  // to stay
    std::uint32_t serial = 0;
    Spot spot = 0;
  };

  void find_screens(const Sight& sight, const Viewshed& view, std::vector<FogBank>& found) const;
  void review(vec3 eye, const Sight& sight, Viewshed& view, Scratch& scratch) const;
  void review_occlusion(const Sight& sight, Viewshed& view) const;
  void find_newcomers(const Viewer& viewer, const Sight& sight, float worth_an_id, Viewshed& view,
                      Scratch& scratch) const;
  void admit(std::span<Newcomer> newcomers, Viewshed& view, Room room) const;
  float shed_furthest(Viewshed& view, std::size_t ids, std::vector<float>& precedences) const;

  Margin margin_;
  std::span<const Body> bodies_;
  std::vector<Indexed> indexed_;  // by body
  std::array<Grid, grid_count> grids_;
  std::array<std::vector<Grid::Ball>, grid_count> balls_;
  Scratch scratch_;
};

}  // namespace fogline
