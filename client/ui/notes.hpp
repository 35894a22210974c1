// The HUD's top left corner: how far the pilot can see, the figures of the link, and hints at the keys.
#pragma once

#include <string>

#include "client/ui/hud_frame.hpp"

namespace fogline {

class Notes {
 public:
  void draw(Canvas& canvas, const HudFrame& frame, bool figures);

 private:
  void take_reading(const HudFrame& frame);
  std::string figures_text(const HudFrame& frame) const;

  double reading_began_s_ = 0;
  std::size_t bytes_then_ = 0;
  int frames_ = 0;
  double bytes_per_s_ = 0;
  double frames_per_s_ = 0;
  double last_frame_s_ = 0;
  double flown_s_ = 0;
};

// Says that the server has limited the range, and why. Empty while it has not.
std::string range_limit_text(const GameClient& client);

// Whether the server would let this player do it.
bool is_offered(Action action, const Session& session);

}  // namespace fogline
