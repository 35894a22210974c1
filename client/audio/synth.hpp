// Makes every sound from oscillators and noise, in stereo.
#pragma once

#include <glm/vec2.hpp>
#include <span>
#include <vector>

#include "client/audio/recipes.hpp"
#include "common/world/random.hpp"

namespace fogline {

class Synth {
 public:
  static constexpr int rate = 44'100;

  void play(const Sounds& sounds, float volume);
  void render(std::span<glm::vec2> frames);

 private:
  struct Voice {
    const Timbre* timbre = nullptr;
    glm::vec2 gain{};
    float phase = 0;
    float noise = 0;  // filtered
  };
  struct LoopVoice : Voice {
    float effort = 0;
    Sounds::Loop wanted{};
  };
  struct NoteVoice : Voice {
    const Note* note = nullptr;
    float age_s = 0;  // under 0 until it is due
    float level = 1;

    float loudness() const { return (gain.x + gain.y) * level * timbre->loudness; }
  };

  void start(const Note& note, glm::vec2 gain);
  // One sample. `pitch` is from 0 to 1, within the timbre's ranges.
  glm::vec2 oscillate(Voice& voice, float pitch);
  glm::vec2 sample(LoopVoice& loop);
  glm::vec2 sample(NoteVoice& voice);
  glm::vec2 sample_warning();

  std::vector<LoopVoice> loops_;
  std::vector<NoteVoice> notes_;
  Voice warning_{&warning_timbre};
  float warning_volume_ = 0;
  float warning_beats_ = 0;
  Random random_;
};

}  // namespace fogline
