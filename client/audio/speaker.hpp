// The audio device. Without one the game is silent, until one is plugged in or comes back.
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

  // Once a frame.
  void play(const Sounds& sounds, float volume, double now_s);

 private:
  void open();

  Synth synth_;
  std::uint32_t device_ = 0;
  bool ever_opened_ = false;
  int devices_at_last_try_ = 0;
  double next_try_s_ = 0;
};

}  // namespace fogline
