// The audio device. Without one the game is silent.
#pragma once

#include <cstdint>

#include "client/audio/synth.hpp"

namespace fogline {

class Speaker {
 public:
  Speaker();
  Speaker(const Speaker&) = delete;  // the device's thread points at it
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  void play(const Sounds& sounds, float volume);

 private:
  Synth synth_;
  std::uint32_t device_ = 0;
};

}  // namespace fogline
