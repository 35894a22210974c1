// Decides what the pilot hears. Fog and hills muffle as they hide, so no sound tells of anything unseen.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "client/audio/sounds.hpp"
#include "client/core/contacts.hpp"
#include "client/core/feedback.hpp"

namespace fogline {

class GameClient;

struct MissileStatus {
  bool ready = false;   // the pilot could launch one now
  bool locked = false;  // one is homing on the pilot
};

class SoundSelector {
 public:
  // One or the other, once a frame.
  Sounds hear(const GameClient& client, std::span<const Contact> contacts);
  Sounds hear(const Scene& scene, std::span<const Contact> contacts, Feedback feedback,
              MissileStatus missiles = {});

 private:
  struct LaidSmoke {
    vec3 position;
    double time_s;
  };

  void add_births(Sounds& sounds, const Scene& scene);
  bool claim_own_smoke(const SceneEntity& smoke, double time_s);

  std::vector<std::uint32_t> heard_;  // the keys of all that could sound in the last frame, sorted
  std::vector<LaidSmoke> own_smoke_;  // which has sounded, and has not come back from the server yet
  std::optional<double> last_lock_s_;
};

}  // namespace fogline
