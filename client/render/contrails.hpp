// Vapour from wing tips. It is laid only where the pilot saw the craft, so it never tells of a hidden one,
// and it fades in its own time after the craft has gone.
#pragma once

#include <deque>
#include <list>

#include "client/render/sprites.hpp"

namespace fogline {

class Contrails {
 public:
  // Call once for each frame, in order of time.
  void lay(const Frame& frame);
  void add_to(Sprites& sprites, const Frame& frame) const;

 private:
  struct Point {
    std::array<vec3, 2> tips{};
    double time_s = 0;
    float strength = 0;
    bool joined = false;  // to the point before it
  };
  struct Trail {
    std::int64_t key = 0;        // its craft's
    std::deque<Point> points{};  // the last follows the craft until the next is due
    bool growing = false;        // it was laid in the last frame
  };

  static void extend(Trail& trail, const SceneEntity& craft, double time_s);
  static void add_ribbon(Sprites& sprites, const Frame& frame, const Trail& trail, int tip);

  // Oldest first. A craft starts a new one each time that it comes into sight, so the order in which they
  // blend does not depend on whether the server withheld it meanwhile.
  std::list<Trail> trails_;
};

}  // namespace fogline
