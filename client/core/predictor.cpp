#include "client/core/predictor.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogline {
namespace {

constexpr double smoothing_s = 0.08;
constexpr float most_smoothed_m = 20;

}  // namespace

ToolSet Predictor::advance(Craft& craft, const Step& step, const Terrain& terrain) const {
  if (base_.health == 0) return {};
  const ToolSet used = work_tools(craft, step.wanted.within(usable(base_.tools, base_.armed)), tick_rate_);
  fly(craft, step.controls, terrain, tick_rate_);
  return used;
}

ToolSet Predictor::step(const Controls& controls, const Terrain& terrain) {
  steps_.push_back({controls, controls.tools_wanted(std::exchange(presses_, controls.presses)), craft()});
  return advance(steps_.back().craft, steps_.back(), terrain);
}

void Predictor::correct(Tick server_tick, const OwnState& state, const Terrain& terrain, double draw_time) {
  const bool continues = base_tick_ >= 0 && state.placements == base_.placements;
  const Pose drawn = pose_at(draw_time);
  const bool foreseen = server_tick <= tick() && craft_at(server_tick) == state.craft && continues &&
                        (state.health == 0) == (base_.health == 0) && state.armed == base_.armed &&
                        state.tools == base_.tools;
  before_base_ = foreseen ? craft_at(server_tick - 1) : state.craft;
  steps_.erase(steps_.begin(),
               steps_.begin() + std::clamp<Tick>(server_tick - base_tick_, 0, std::ssize(steps_)));
  base_tick_ = server_tick;
  base_ = state;
  if (foreseen) return;

  Craft craft = state.craft;
  for (Step& step : steps_) {
    advance(craft, step, terrain);
    step.craft = craft;
  }
  const Pose corrected = pose_at(draw_time);
  smoothing_.position += drawn.position - corrected.position;
  smoothing_.angles_deg += turn_between(corrected.angles_deg, drawn.angles_deg);
  if (!continues || glm::length(smoothing_.position) > most_smoothed_m) smoothing_ = {};
}

void Predictor::fill(Input& input, int wanted) const {
  input.tick = static_cast<std::uint16_t>(tick());
  input.count = static_cast<std::uint8_t>(std::min<Tick>({wanted, Input::max_controls, std::ssize(steps_)}));
  for (std::size_t age = 0; age < input.count; ++age)
    input.controls[age] = steps_[steps_.size() - 1 - age].controls;
}

const Craft& Predictor::craft_at(Tick tick) const {
  if (tick < base_tick_) return before_base_;
  const Tick ahead = std::min<Tick>(tick - base_tick_, std::ssize(steps_));
  return ahead == 0 ? base_.craft : steps_[ahead - 1].craft;
}

Predictor::Pose Predictor::pose_at(double time) const {
  const auto whole = static_cast<Tick>(std::floor(time));
  const auto part = static_cast<float>(time - static_cast<double>(whole));
  const Craft& from = craft_at(whole);
  const Craft& to = craft_at(whole + 1);
  return {from.position_m() + (to.position_m() - from.position_m()) * part,
          from.angles_deg() + turn_between(from.angles_deg(), to.angles_deg()) * part};
}

void Predictor::draw(double time, double elapsed_s, SceneEntity& own) {
  const auto left = static_cast<float>(std::exp(-elapsed_s / smoothing_s));
  smoothing_ = {smoothing_.position * left, smoothing_.angles_deg * left};
  const Pose pose = pose_at(time);
  own.position = pose.position + smoothing_.position;
  own.velocity = craft().velocity_mps();
  set_angles(own, pose.angles_deg + smoothing_.angles_deg);
}

vec3 turn_between(vec3 from_deg, vec3 to_deg) {
  const vec3 turn = to_deg - from_deg;
  return turn - 360.0f * glm::floor(turn / 360.0f + 0.5f);
}

void set_angles(SceneEntity& entity, vec3 angles_deg) {
  entity.yaw_deg = angles_deg.x;
  entity.pitch_deg = angles_deg.y;
  entity.roll_deg = angles_deg.z;
}

}  // namespace fogline
