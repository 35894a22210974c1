#include "client/audio/synth.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <numbers>

namespace fogline {
namespace {

constexpr float tau = 2 * std::numbers::pi_v<float>;
constexpr float glide = 8.0f / Synth::rate;  // engines follow their gains smoothly, or they would click
constexpr std::size_t most_bursts = 24;
constexpr float silent = 0.002f;

// A tone that falls in pitch as it dies away, mixed with noise.
struct Recipe {
  float start_hz;
  float end_hz;
  float noise_share;
  float noise_hz;
  float decay_s;
  float loudness;
};

constexpr std::array<Recipe, 4> recipes{{
    {520, 90, 0.55f, 2600, 0.035f, 0.45f},  // gun
    {75, 28, 0.7f, 420, 0.35f, 1.1f},       // explosion
    {1500, 1400, 0, 100, 0.03f, 0.3f},      // hit
    {170, 60, 0.4f, 900, 0.07f, 0.8f},      // hurt
}};

}  // namespace

void Synth::play(const Sounds& sounds, float volume) {
  for (std::size_t i = 0; i < most_engines; ++i) {
    engines_[i].wanted = {sounds.engines[i].gain * volume, sounds.engines[i].effort};
  }
  for (const Sounds::Burst& burst : sounds.bursts) {
    if (bursts_.size() < most_bursts) bursts_.push_back({{burst.gain * volume}, burst.effect});
  }
}

float Synth::oscillate(Voice& voice, float hz, float noise_share, float noise_hz) {
  voice.phase = glm::fract(voice.phase + hz / rate);
  const float follow = tau * noise_hz / rate;
  voice.noise += (random_.between(-1, 1) - voice.noise) * follow;
  const float tone = std::sin(tau * voice.phase) + 0.3f * std::sin(3 * tau * voice.phase);
  // Filtering takes loudness out of the noise, and the root puts it back.
  return glm::mix(tone, voice.noise * 1.5f / std::sqrt(follow), noise_share);
}

void Synth::render(std::span<glm::vec2> frames) {
  for (glm::vec2& frame : frames) {
    glm::vec2 sum(0);
    for (EngineVoice& engine : engines_) {
      engine.gain = glm::mix(engine.gain, engine.wanted.gain, glide);
      engine.effort = glm::mix(engine.effort, engine.wanted.effort, glide);
      if (engine.gain.x + engine.gain.y < silent * silent) engine.gain = engine.wanted.gain * glide;
      const float effort = engine.effort;
      sum += engine.gain *
             ((0.05f + 0.1f * effort) * oscillate(engine, 58 + 60 * effort, 0.6f, 180 + 700 * effort));
    }
    for (BurstVoice& burst : bursts_) {
      const Recipe& recipe = recipes[static_cast<std::size_t>(burst.effect)];
      burst.level *= 1 - 1 / (recipe.decay_s * rate);
      const float hz = glm::mix(recipe.end_hz, recipe.start_hz, burst.level);
      sum += burst.gain *
             (burst.level * recipe.loudness * oscillate(burst, hz, recipe.noise_share, recipe.noise_hz));
    }
    frame = sum / (1.0f + glm::abs(sum));  // a soft limit, for when much happens at once
  }
  std::erase_if(bursts_, [](const BurstVoice& burst) { return burst.level < silent; });
}

}  // namespace fogline
