// Hashing and random streams that give the same numbers with every compiler.
#pragma once

#include <cstdint>

namespace fogline {

// The SplitMix64 finaliser.
constexpr std::uint64_t hash(std::uint64_t x) {
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9;
  x = (x ^ x >> 27) * 0x94D049BB133111EB;
  return x ^ x >> 31;
}

class Random {
 public:
  // Streams of one seed are independent: drawing from one does not move another.
  explicit constexpr Random(std::uint64_t seed = 0, std::uint64_t stream = 0)
      : state_(hash(hash(seed + golden) + stream)) {}

  constexpr std::uint64_t next() { return hash(state_ += golden); }
  constexpr float unit() { return static_cast<float>(next() >> 40) * 0x1p-24f; }  // 0 up to 1
  constexpr float between(float least, float most) { return least + (most - least) * unit(); }
  constexpr std::uint32_t below(std::uint32_t count) { return (next() >> 32) * count >> 32; }
  constexpr bool chance(float probability) { return unit() < probability; }

 private:
  static constexpr std::uint64_t golden = 0x9E3779B97F4A7C15;
  std::uint64_t state_;
};

}  // namespace fogline
