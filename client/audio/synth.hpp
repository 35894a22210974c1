// Makes every sound from oscillators and noise, in stereo.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "common/world/random.hpp"

namespace fogline {

inline constexpr std::size_t most_engines = 4;

enum class Effect : std::uint8_t { gun, explosion, hit, hurt };

// What is to be heard from now on. Gains are for the left and right ears.
struct Sounds {
  struct Engine {
    glm::vec2 gain{};
    float effort = 0;  // 0 hovering, 1 at full speed
  };
  struct Burst {
    Effect effect;
    glm::vec2 gain;
  };

  std::array<Engine, most_engines> engines{};
  std::vector<Burst> bursts{};  // each plays once
};

class Synth {
 public:
  static constexpr int rate = 44'100;

  void play(const Sounds& sounds, float volume);
  void render(std::span<glm::vec2> frames);

 private:
  struct Voice {
    glm::vec2 gain{};
    float phase = 0;
    float noise = 0;  // filtered
  };
  struct EngineVoice : Voice {
    float effort = 0;
    Sounds::Engine wanted{};
  };
  struct BurstVoice : Voice {
    Effect effect = Effect::gun;
    float level = 1;
  };

  float oscillate(Voice& voice, float hz, float noise_share, float noise_hz);

  std::array<EngineVoice, most_engines> engines_{};
  std::vector<BurstVoice> bursts_;
  Random random_;
};

}  // namespace fogline
