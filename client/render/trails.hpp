// What is left hanging in the air: vapour from wing tips, and the smoke of missiles, flares, damaged craft
// and explosions. A trail is laid only where the pilot saw its source, so it never tells of a hidden one, and
// it fades in its own time after the source has gone.
#pragma once

#include <cstdint>
#include <deque>
#include <list>

#include "client/render/carriers.hpp"

namespace fogline {

struct TrailStyle;

struct Trail {
  struct Point {
    vec3 centre{};
    vec3 half_span{};  // to the right wing tip, for a pair of ribbons
    double time_s = 0;
    float strength = 0;
    bool joined = false;  // to the point before it
  };

  std::int64_t key = 0;  // its source's
  const TrailStyle* style = nullptr;
  float scale = 1;
  std::uint32_t seed = 0;
  std::deque<Point> points{};  // the last follows the source until the next is due
  bool growing = false;        // it was laid in the last frame
};

class Trails {
 public:
  // Call once for each frame, in order of time.
  void lay(const Frame& frame, const Carriers& carriers);
  void add_to(Sprites& sprites, const Frame& frame) const;

 private:
  void forget_old(double time_s);

  // Oldest first. A source starts a new one each time that it comes into sight, so the order in which they
  // blend does not depend on whether the server withheld it meanwhile.
  std::list<Trail> trails_;
};

}  // namespace fogline
