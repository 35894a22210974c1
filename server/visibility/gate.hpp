// The visibility gate: brings each viewer's view up to date, at a cost that follows what is visible.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "server/visibility/grid.hpp"
#include "server/visibility/sight.hpp"
#include "server/visibility/viewshed.hpp"

namespace fogline {

struct Viewer {
  vec3 eye;
  const FogField& fog;
  std::uint32_t id = Body::nobody - 1;  // matches `Body::owner`
};

class Gate {
 public:
  // Call once a tick. The bodies must stay as they are, and keep their places from tick to tick.
  void index(std::span<const Body> bodies);

  // Whatever has become hidden departs at once. At most `room` bodies arrive, nearest first, and the rest
  // wait.
  void look(const Viewer& viewer, Viewshed& view, std::size_t room = SIZE_MAX);

 private:
  struct Newcomer {
    float distance2;
    std::uint32_t serial;
    std::uint32_t body;
  };

  void review(const Viewer& viewer, const Sight& sight, Viewshed& view);
  void search(const Grid& grid, float range_m, const Viewer& viewer, const Sight& sight);
  void admit(Viewshed& view, std::size_t room);

  std::span<const Body> bodies_;
  // A search widens by its grid's largest ball, so the few large bodies and far-seen lights are kept apart.
  Grid small_;
  Grid large_;
  Grid lights_;
  std::vector<Grid::Ball> small_balls_;
  std::vector<Grid::Ball> large_balls_;
  std::vector<Grid::Ball> light_balls_;

  // Scratch space for one look.
  std::vector<std::uint16_t> last_look_;  // by body: the look that last found it in view
  std::uint16_t look_ = 0;
  std::vector<std::uint32_t> candidates_;
  std::vector<Newcomer> newcomers_;
};

}  // namespace fogline
