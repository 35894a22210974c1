// What is left hanging in the air: vapour from wing tips, and the smoke of missiles, flares, damaged craft
// and explosions. A trail is laid only where the pilot saw its source, so it never tells of a hidden one, and
// it fades in its own time after the source has gone.
#pragma once

#include <list>

#include "client/render/carriers.hpp"
#include "client/render/trail.hpp"

namespace fogline {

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
