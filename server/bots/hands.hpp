// A bot's hands: they turn where it wants to look and to go into a person's controls, and keep it off the
// ground.
#pragma once

#include "common/world/flight.hpp"

namespace fogline {

struct Intent {
  vec3 aim{};    // from the craft to what the nose should point at
  vec3 drift{};  // how quickly that is changing, in metres a second
  vec3 move{};   // the velocity wanted, as a share of the top speed
  bool fire = false;
  bool boost = false;
};

// It leaves the counts of presses at 0.
Controls controls_for(const Intent& intent, const Craft& craft, const Terrain& terrain);

}  // namespace fogline
