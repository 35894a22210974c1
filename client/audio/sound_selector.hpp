// Decides what the pilot hears. Fog and hills muffle as they hide, so no sound tells of anything unseen.
#pragma once

#include <cstdint>
#include <vector>

#include "client/audio/synth.hpp"
#include "client/core/contacts.hpp"
#include "client/core/feedback.hpp"

namespace fogline {

class SoundSelector {
 public:
  // Once a frame.
  Sounds hear(const Scene& scene, std::span<const Contact> contacts, Feedback feedback);

 private:
  std::vector<std::uint32_t> heard_;  // the keys of all that could sound in the last frame, sorted
};

}  // namespace fogline
