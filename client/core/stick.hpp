// What the player holds.
#pragma once

#include <algorithm>

namespace fogline {

// Each axis runs from -1 to 1.
struct Stick {
  float forward = 0;
  float right = 0;
  float up = 0;
  float yaw = 0;
  float pitch = 0;
  bool fire = false;
  bool boost = false;
};

// A turning key starts gently, so that a tap can aim, and gives the full rate after 0.3 s.
constexpr float key_turn_share(float held_s) {
  return std::min(0.25f + 2.5f * held_s, 1.0f);
}

}  // namespace fogline
