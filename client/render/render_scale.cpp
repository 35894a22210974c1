#include "client/render/render_scale.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace fogline {
namespace {

constexpr double spell_s = 0.25;
constexpr std::size_t least_frames = 3;
constexpr double slow_s = 0.030;
constexpr double aim_s = 0.026;
constexpr double easy_s = 0.023;
constexpr float scale_step = 0.05f;
constexpr int most_patience = 64;

}  // namespace

void AutoScale::add_frame(double seconds) {
  times_s_.push_back(seconds);
  if (times_s_.size() < least_frames || std::reduce(times_s_.begin(), times_s_.end()) < spell_s) return;
  // The median, so that one stall changes nothing.
  std::ranges::sort(times_s_);
  const double usual_s = times_s_[times_s_.size() / 2];
  times_s_.clear();
  ++spells_since_rise_;
  easy_spells_ = usual_s < easy_s ? easy_spells_ + 1 : 0;

  if (usual_s > slow_s) {
    // Under vsync a frame is either easy or slow, so each rise that fails is tried less often.
    patience_ = spells_since_rise_ <= 2 ? std::min(2 * patience_, most_patience) : 2;
    const float wanted = scale_ * static_cast<float>(std::sqrt(aim_s / usual_s));
    scale_ = std::max(std::min(std::round(wanted / scale_step) * scale_step, scale_ - scale_step),
                      least_render_scale);
  } else if (easy_spells_ >= patience_ && scale_ < 1) {
    scale_ = std::min(std::round(scale_ / scale_step + 1) * scale_step, 1.0f);
    easy_spells_ = spells_since_rise_ = 0;
  }
}

}  // namespace fogline
