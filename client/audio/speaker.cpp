#include "client/audio/speaker.hpp"

#include <SDL.h>

namespace fogline {

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) return;
  SDL_AudioSpec wanted{.freq = Synth::rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
  wanted.userdata = &synth_;
  wanted.callback = [](void* synth, Uint8* bytes, int size) {
    static_cast<Synth*>(synth)->render({reinterpret_cast<glm::vec2*>(bytes), size / sizeof(glm::vec2)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
  SDL_CloseAudioDevice(device_);
}

void Speaker::play(const Sounds& sounds, float volume) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  synth_.play(sounds, volume);
  SDL_UnlockAudioDevice(device_);
}

}  // namespace fogline
