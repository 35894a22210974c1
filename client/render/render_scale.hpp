// Chooses how large a share of the window's size the picture is drawn at, to hold 30 frames a second.
#pragma once

#include <vector>

namespace fogline {

inline constexpr float least_render_scale = 0.25f;

class AutoScale {
 public:
  float scale() const { return scale_; }
  // `seconds` is how long a frame took, without any wait of the game's own.
  void add_frame(double seconds);

 private:
  float scale_ = 1;
  std::vector<double> times_s_;  // since the scale was last judged
  int easy_spells_ = 0;
  int patience_ = 2;  // how many easy spells it takes to try a larger picture
  int spells_since_rise_ = 1000;
};

}  // namespace fogline
