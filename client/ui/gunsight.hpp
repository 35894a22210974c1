// The sight, the lead dot, a missile's lock, and the marks of hits given and taken.
#pragma once

#include <deque>
#include <optional>

#include "client/ui/hud_frame.hpp"

namespace fogline {

class Gunsight {
 public:
  void draw(Canvas& canvas, const HudFrame& frame);

 private:
  struct Wound {
    Flash flash;
    std::optional<float> from_yaw_deg;  // none for a crash
  };

  void draw_wounds(Canvas& canvas, const HudFrame& frame);

  Flash hit_;
  std::deque<Wound> wounds_;  // the newest first
};

}  // namespace fogline
