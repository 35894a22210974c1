#include "client/audio/speaker.hpp"

#include <SDL.h>

namespace fogline {
namespace {

constexpr double retry_s = 2;

}  // namespace

Speaker::Speaker() {
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) open();
}

void Speaker::open() {
  SDL_CloseAudioDevice(device_);
  SDL_AudioSpec wanted{.freq = Synth::rate, .format = AUDIO_F32SYS, .channels = 2, .samples = 1024};
  wanted.userdata = &synth_;
  wanted.callback = [](void* synth, Uint8* bytes, int size) {
    static_cast<Synth*>(synth)->render({reinterpret_cast<glm::vec2*>(bytes), size / sizeof(glm::vec2)});
  };
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  SDL_PauseAudioDevice(device_, 0);
  ever_opened_ |= device_ != 0;
  devices_at_last_try_ = SDL_GetNumAudioDevices(0);
}

Speaker::~Speaker() {
  SDL_CloseAudioDevice(device_);
}

void Speaker::play(const Sounds& sounds, float volume, double now_s) {
  if (SDL_GetAudioDeviceStatus(device_) != SDL_AUDIO_PLAYING) {
    if (now_s < next_try_s_) return;
    next_try_s_ = now_s + retry_s;
    // ALSA prints pages for each failure, so a machine that never had sound is tried only when it gains a
    // device.
    if (ever_opened_ || SDL_GetNumAudioDevices(0) > devices_at_last_try_) open();
    return;
  }
  SDL_LockAudioDevice(device_);
  synth_.play(sounds, volume);
  SDL_UnlockAudioDevice(device_);
}

}  // namespace fogline
