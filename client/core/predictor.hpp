// The client's own craft: the server's last word on it, flown on through the controls sent since.
#pragma once

#include <deque>
#include <optional>

#include "client/core/scene.hpp"
#include "common/protocol/input.hpp"
#include "common/protocol/snapshot.hpp"

namespace fogline {

class Predictor {
 public:
  explicit Predictor(int tick_rate) : tick_rate_(tick_rate) {}

  Tick tick() const { return base_tick_ + std::ssize(steps_); }
  Tick lead() const { return std::ssize(steps_); }
  const Craft& craft() const { return steps_.empty() ? base_.craft : steps_.back().craft; }
  const OwnState& status() const { return base_; }

  // Flies the next tick, and returns the tools that it used.
  ToolSet step(const Controls& controls, const Terrain& terrain);
  // Starts again from the server's state. `draw_time` is where the difference is smoothed from.
  void correct(Tick server_tick, const OwnState& state, const Terrain& terrain, double draw_time);

  // The newest controls, as many as fit and may still be of use.
  void fill(Input& input, int wanted) const;
  // Sets the pose for a time in ticks, and lets corrections fade by `elapsed_s`.
  void draw(double time, double elapsed_s, SceneEntity& own);

 private:
  struct Step {
    Controls controls;
    ToolSet wanted;
    Craft craft;  // after them
  };
  struct Pose {
    vec3 position{};
    vec3 angles_deg{};
  };

  ToolSet advance(Craft& craft, const Step& step, const Terrain& terrain) const;
  const Craft& craft_at(Tick tick) const;
  Pose pose_at(double time) const;

  int tick_rate_;
  Tick base_tick_ = -1;
  OwnState base_;
  Craft before_base_;
  std::deque<Step> steps_;
  Presses presses_{};
  Pose smoothing_;
};

// The shortest turn from one set of angles to another.
vec3 turn_between(vec3 from_deg, vec3 to_deg);
void set_angles(SceneEntity& entity, vec3 angles_deg);

}  // namespace fogline
