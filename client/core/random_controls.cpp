#include "client/core/random_controls.hpp"

#include <algorithm>
#include <cmath>

namespace fogline {
namespace {

constexpr float height_band_m = 300;
constexpr float mean_s_between_tools = 7;
constexpr float boost_s = 1;

}  // namespace

Controls RandomControls::next(const Craft& craft, int tick_rate) {
  const vec3 at = craft.position_m();
  if (!floor_m_) floor_m_ = arena_m_ > 0 ? arena_floor_m : at.y;
  hold_s_ -= 1 / static_cast<float>(tick_rate);
  if (hold_s_ <= 0) {
    hold_s_ = random_.between(0.2f, 1.5f);
    held_.forward = control_axis(random_.chance(0.6f) ? 1 : random_.between(0.3f, 0.7f));
    held_.right = control_axis(random_.chance(0.6f) ? 0 : random_.between(-0.5f, 0.5f));
    turn_ = {random_.chance(0.66f) ? 0 : random_.between(-1, 1),
             random_.chance(0.66f) ? 0 : random_.between(-0.5f, 0.5f)};
  }
  glm::vec2 turn = turn_;
  const vec3 angles = craft.angles_deg();
  if (arena_m_ > 0 && std::max(std::abs(at.x), std::abs(at.z)) > arena_m_ / 2) {
    turn.x = std::remainder(bearing_deg(-at).x - angles.x, 360.0f) / 30;
  }
  if (at.y < *floor_m_ || at.y > *floor_m_ + height_band_m)
    turn.y = ((at.y < *floor_m_ ? 20.0f : -20.0f) - angles.y) / 60;
  held_.yaw = control_axis(turn.x + random_.between(-0.06f, 0.06f));
  held_.pitch = control_axis(turn.y + random_.between(-0.04f, 0.04f));
  if (fights_) fight(craft, tick_rate);
  return held_;
}

// The tools take turns. The gun would leave nothing for them, so it rests until the next is paid for.
void RandomControls::fight(const Craft& craft, int tick_rate) {
  const float tick_s = 1 / static_cast<float>(tick_rate);
  if (!next_tool_) next_tool_ = random_.below(tool_names.size() - 1);
  const auto tool = static_cast<Tool>(1 + *next_tool_ % (tool_names.size() - 1));
  saving_ = saving_ || random_.chance(tick_s / mean_s_between_tools);
  // What the craft is known to have is a round trip old, and the gun may have fired since.
  if (saving_ && craft.energy() >= cost_of(tool) + 2 * cost_of(Tool::gun)) {
    saving_ = false;
    ++*next_tool_;
    if (tool == Tool::boost) {
      boost_left_s_ = boost_s;
    } else {
      held_.press(tool);
    }
  }
  boost_left_s_ -= tick_s;
  held_.boost = boost_left_s_ > 0;
  held_.fire = !saving_;
}

}  // namespace fogline
