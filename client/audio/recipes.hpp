// What each sound is made of.
#pragma once

#include <span>

#include "client/audio/sounds.hpp"

namespace fogline {

// A tone mixed with noise. Each pair of pitches is a range: a note slides from the first to the second as it
// dies away, and a loop goes from the first to the second with its effort.
struct Timbre {
  float loudness;
  std::array<float, 2> tone_hz;
  float reediness = 0;  // the strength of the third harmonic
  float noise_share = 0;
  std::array<float, 2> noise_hz{100, 100};  // above this the noise is filtered out. At most 7,000.
};

struct Note {
  Effect effect;
  float delay_s;
  float attack_s;
  float decay_s;
  Timbre timbre;
};

// An effect is all the notes that name it.
std::span<const Note> all_notes();

inline constexpr Timbre engine_timbre{0.15f, {58, 118}, 0.3f, 0.6f, {180, 880}};
inline constexpr Timbre boost_timbre{0.42f, {44, 72}, 0.6f, 0.75f, {400, 1500}};
inline constexpr Timbre missile_timbre{0.3f, {620, 1150}, 0.1f, 0.82f, {1800, 5200}};
inline constexpr Timbre warning_timbre{0.2f, {880, 1175}, 0.35f};

}  // namespace fogline
