// Gradient noise from integer hashes and plain arithmetic, so that every compiler gives the same bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace fogline {

constexpr std::uint32_t lattice_hash(std::uint32_t seed, int x, int z) {
  std::uint32_t bits =
      seed + static_cast<std::uint32_t>(x) * 0x9E3779B1 + static_cast<std::uint32_t>(z) * 0x85EBCA77;
  bits = (bits ^ bits >> 15) * 0x2C1B3C6D;
  bits = (bits ^ bits >> 13) * 0x297A2D39;
  return bits ^ bits >> 16;
}

// 0 up to 1.
constexpr float lattice_unit(std::uint32_t seed, int x, int z) {
  return static_cast<float>(lattice_hash(seed, x, z) >> 8) * 0x1p-24f;
}

// std::lerp may round differently from one standard library to the next.
constexpr float blend(float from, float to, float t) {
  return from + (to - from) * t;
}

// 0 at `from`, 1 at `to` and level at both. `from` may be the greater.
constexpr float smooth_step(float from, float to, float x) {
  const float t = std::clamp((x - from) / (to - from), 0.0f, 1.0f);
  return t * t * (3 - 2 * t);
}

// About -1 to 1, with features one unit across. It repeats every `period` units, a power of two.
inline float noise(std::uint32_t seed, float x, float z, int period = 1 << 20) {
  const int column = static_cast<int>(x) - (x < 0 ? 1 : 0);
  const int row = static_cast<int>(z) - (z < 0 ? 1 : 0);
  const float u = x - static_cast<float>(column);
  const float v = z - static_cast<float>(row);
  const auto corner = [&](int i, int j) {
    const std::uint32_t bits = lattice_hash(seed, (column + i) & (period - 1), (row + j) & (period - 1));
    return static_cast<float>(static_cast<std::int16_t>(bits)) * (u - static_cast<float>(i)) +
           static_cast<float>(static_cast<std::int16_t>(bits >> 16)) * (v - static_cast<float>(j));
  };
  const float across = u * u * (3 - 2 * u);
  return 0x1p-14f * blend(blend(corner(0, 0), corner(1, 0), across),
                          blend(corner(0, 1), corner(1, 1), across), v * v * (3 - 2 * v));
}

// Octaves of noise, each half the size and strength of the last and turned against it.
inline float fractal_noise(std::uint32_t seed, float x, float z, int octaves) {
  if (octaves == 0) return 0;
  return noise(seed, x, z) +
         0.5f * fractal_noise(seed + 1, 1.6f * x + 1.2f * z, 1.6f * z - 1.2f * x, octaves - 1);
}

// About 0 to 1, with sharp crests where the noise crosses zero.
inline float ridged_noise(std::uint32_t seed, float x, float z) {
  const float crest = 1 - std::min(std::abs(noise(seed, x, z)), 1.0f);
  return crest * crest;
}

}  // namespace fogline
