// The recent past as the server told it, played back a little late so that fog and entities change together.
#pragma once

#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "client/core/replica.hpp"
#include "client/core/scene.hpp"

namespace fogline {

class Timeline {
 public:
  explicit Timeline(int tick_rate) : tick_rate_(tick_rate), codec_(tick_rate) {}

  // Call after each datagram.
  Result<> add(const Replica& replica, const Replica::News& news);

  // Sets the scene's fog, sky and entities for a time in ticks. The scene's terrain and own craft must be in
  // place.
  void sample(double time, Scene& scene);

  // As last sampled.
  const Conditions& conditions() const { return conditions_; }
  bool fading_in() const { return fading_in_; }

 private:
  struct Planned {
    Tick since;
    std::shared_ptr<const ConfigPlan> plan;
  };
  struct Keyframe {
    Tick tick;
    Motion motion;
  };

  struct Path {
    std::uint32_t key;
    Look look;
    Tick first;
    std::vector<Keyframe> keyframes{};
    Tick gone = std::numeric_limits<Tick>::max();
    std::optional<double> shown_at{};
    float fade_s = 0;
    bool came_unseen = false;
  };

  // What a frame was drawn with.
  struct Outlook {
    double time;
    std::uint32_t own_key;
    vec3 pilot;
    FogField fog;
  };

  void follow_plan(Tick tick);
  void place(Path& path, double time, SceneEntity& entity) const;
  float age_s(const Path& path, double time) const;
  void add_smoke(double time, Scene& scene) const;
  void introduce(Path& path, const Scene& scene, const Outlook& before, const Outlook& now) const;

  int tick_rate_;
  MotionCodec codec_;
  std::deque<Planned> plans_;
  Conditions conditions_;
  Tick conditions_tick_ = -1;
  std::vector<std::unique_ptr<Path>> paths_;
  std::vector<Path*> by_id_;
  std::vector<Path*> leaving_;  // departed on a tick whose fog is not yet known
  std::uint32_t next_key_ = 1;
  std::optional<Outlook> last_;
  bool fading_in_ = false;
};

}  // namespace fogline
