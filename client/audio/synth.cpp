#include "client/audio/synth.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace fogline {
namespace {

constexpr float tau = 2 * std::numbers::pi_v<float>;
constexpr float sample_s = 1.0f / Synth::rate;
constexpr float glide = 8 * sample_s;  // loops follow their gains smoothly, or they would click
constexpr std::size_t most_notes = 32;
constexpr float silent = 0.002f;
constexpr float warning_beats_per_s = 9;

}  // namespace

void Synth::play(const Sounds& sounds, float volume) {
  std::size_t next = 0;
  const auto keep_up = [&](std::span<const Sounds::Loop> loops, const Timbre& timbre) {
    for (const auto& [gain, effort] : loops) {
      if (next == loops_.size()) loops_.push_back({{&timbre}});
      loops_[next++].wanted = {gain * volume, effort};
    }
  };
  keep_up(sounds.engines, engine_timbre);
  keep_up(sounds.boosts, boost_timbre);
  keep_up(sounds.missiles, missile_timbre);
  warning_volume_ = sounds.warning ? volume : 0;
  for (const Sounds::Burst& burst : sounds.bursts) {
    for (const Note& note : all_notes()) {
      if (note.effect == burst.effect) start(note, burst.gain * volume);
    }
  }
}

// When every voice is taken the quietest gives way, so a crowd's guns never silence the pilot's own tools.
void Synth::start(const Note& note, glm::vec2 gain) {
  const NoteVoice voice{{&note.timbre, gain}, &note, -note.delay_s};
  if (notes_.size() < most_notes) {
    notes_.push_back(voice);
    return;
  }
  NoteVoice& quietest = *std::ranges::min_element(notes_, {}, &NoteVoice::loudness);
  if (quietest.loudness() < voice.loudness()) quietest = voice;
}

glm::vec2 Synth::oscillate(Voice& voice, float pitch) {
  const auto& [loudness, tone_hz, reediness, noise_share, noise_hz] = *voice.timbre;
  voice.phase = glm::fract(voice.phase + glm::mix(tone_hz[0], tone_hz[1], pitch) * sample_s);
  const float follow = tau * glm::mix(noise_hz[0], noise_hz[1], pitch) * sample_s;
  voice.noise += (random_.between(-1, 1) - voice.noise) * follow;
  const float sine = std::sin(tau * voice.phase);
  const float tone = sine + reediness * sine * (3 - 4 * sine * sine);
  // Filtering takes loudness out of the noise, and the root puts it back.
  return voice.gain * (loudness * glm::mix(tone, voice.noise * 1.5f / std::sqrt(follow), noise_share));
}

glm::vec2 Synth::sample(LoopVoice& loop) {
  if (loop.wanted.gain == glm::vec2(0) && loop.gain.x + loop.gain.y < silent * silent) return {};
  loop.gain = glm::mix(loop.gain, loop.wanted.gain, glide);
  loop.effort = glm::mix(loop.effort, loop.wanted.effort, glide);
  return oscillate(loop, loop.effort) * ((1 + 2 * loop.effort) / 3);
}

glm::vec2 Synth::sample(NoteVoice& voice) {
  voice.age_s += sample_s;
  if (voice.age_s < 0) return {};
  const float risen = std::min(voice.age_s / voice.note->attack_s, 1.0f);
  if (risen == 1) voice.level *= 1 - sample_s / voice.note->decay_s;
  return oscillate(voice, 1 - voice.level) * (risen * voice.level);
}

// Beeps on two pitches by turns. Each is played to its end.
glm::vec2 Synth::sample_warning() {
  const float beat = glm::fract(warning_beats_);
  if (beat < warning_beats_per_s * sample_s) {
    warning_.gain = glm::vec2(warning_volume_);
    if (warning_volume_ == 0) return {};
  }
  warning_beats_ = std::fmod(warning_beats_ + warning_beats_per_s * sample_s, 2.0f);
  const float envelope = std::clamp(20 * std::min(beat, 0.75f - beat), 0.0f, 1.0f);
  return oscillate(warning_, std::floor(warning_beats_)) * envelope;
}

void Synth::render(std::span<glm::vec2> frames) {
  for (glm::vec2& frame : frames) {
    glm::vec2 sum = sample_warning();
    for (LoopVoice& loop : loops_) sum += sample(loop);
    for (NoteVoice& voice : notes_) sum += sample(voice);
    frame = sum / (1.0f + glm::abs(sum));  // a soft limit, for when much happens at once
  }
  std::erase_if(notes_, [](const NoteVoice& voice) { return voice.level < silent; });
}

}  // namespace fogline
