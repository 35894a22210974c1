// The two commands that last some frames: `screenshot` and `timedemo`.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "client/core/game_client.hpp"
#include "client/render/renderer.hpp"

namespace fogline {

class Screenshot {
 public:
  Screenshot(std::filesystem::path path, const GameClient* client, double now_s);

  // True once the picture has caught up with all that the server had done by the time of the command.
  bool is_due(const GameClient* client, double now_s) const;
  void take(glm::ivec2 size);

  std::optional<Answer> answer;

 private:
  std::filesystem::path path_;
  Tick wanted_tick_;
  double asked_s_;
};

class Timedemo {
 public:
  Timedemo(int frames, bool flying) : frames_(frames), flying_(flying) {}

  // It either turns once on the spot, or flies ahead at full speed.
  bool is_flying() const { return flying_; }
  float turn_deg() const;

  void begin_frame();
  // Call once the frame is finished. Entities' triangles would tell of those that are sent and unseen, so
  // they count only for an operator.
  void end_frame(const DrawStats& stats, bool is_operator);

  std::optional<Answer> answer;

 private:
  int frames_;
  bool flying_;
  double began_s_ = 0;
  double began_cpu_ms_ = 0;
  std::vector<double> wall_ms_;
  std::vector<double> cpu_ms_;
  std::vector<double> triangles_;
};

}  // namespace fogline
