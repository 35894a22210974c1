// A model of someone new to the game, on the keyboard alone: slow to react, with keys that are only on or
// off.
#pragma once

#include <deque>

#include "client/core/game_client.hpp"
#include "common/world/random.hpp"

namespace fogline {

class Newcomer {
 public:
  explicit Newcomer(std::uint64_t seed) : random_(seed) {}

  // Once a frame. It goes by what the HUD shows.
  Stick fly(const GameClient& client);

 private:
  struct Intent {
    double due_s;
    glm::vec2 hold_s;  // how long to hold the turning keys, and which way
    bool forward;
    bool climb;
    bool fire;
  };

  Intent decide(const GameClient& client);

  Random random_;
  std::deque<Intent> intents_;
  Intent current_{};
  double next_decision_s_ = 0;
};

}  // namespace fogline
