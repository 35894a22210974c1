// Vapour from wing tips. It is laid only where the pilot saw the craft, so it never tells of a hidden one,
// and it fades in its own time after the craft has gone.
#pragma once

#include <deque>
#include <map>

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
    std::deque<Point> points;  // the last follows the craft until the next is due
    std::uint64_t frame = 0;   // in which it was last laid
  };

  void extend(Trail& trail, const SceneEntity& craft, double time_s) const;
  static void add_ribbon(Sprites& sprites, const Frame& frame, const Trail& trail, int tip);

  std::map<std::int64_t, Trail> trails_;  // by the craft's key
  std::uint64_t frame_ = 0;
};

}  // namespace fogline
