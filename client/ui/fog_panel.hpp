// An operator's controls for the fog. Each sends an ordinary console command.
#pragma once

#include <array>

#include "client/core/game_client.hpp"
#include "client/ui/widgets.hpp"

namespace fogline {

class FogPanel {
 public:
  void open(Session& session) { presets_.ask(session, "fog preset"); }
  // Returns false when it is closed.
  bool draw(const GameClient& client, const RunCommand& run);

 private:
  Listing presets_;
  float fade_s_ = 2;
  float range_m_ = 0;
  std::array<float, 3> color_{};
};

}  // namespace fogline
