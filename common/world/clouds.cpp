#include "common/world/clouds.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/world/random.hpp"

namespace fogline {
namespace {

// Banks come in heaps of a body and two shoulders, which live and drift together.
constexpr int banks_per_heap = 3;
constexpr int life_s = 200;
constexpr float drift_m = 1100;        // in one life
constexpr float forming_share = 0.2f;  // of a life, and as much again to dissolve

// A heap's clock counts lives in its high bits, and the age of this one in the rest.
constexpr int age_bits = 24;
constexpr std::uint32_t one_life = 1U << age_bits;
constexpr std::uint32_t stagger = 0x9E3779B9;  // the golden ratio, so that the heaps' ages are well spread

// Sines differ between maths libraries, and square roots do not.
vec3 random_heading(Random& random) {
  const float along = random.between(-1, 1);
  const float across = (1 - std::abs(along)) * (random.chance(0.5f) ? 1.0f : -1.0f);
  return vec3(along, 0, across) / std::sqrt(along * along + across * across);
}

struct Heap {
  vec3 base;  // the middle of its underside
  vec3 side;
  float radius_m;
  float growth;  // 0 at birth and at death
};

Heap heap_at(int number, const CloudOrigin& origin, std::uint32_t time, vec3 wind) {
  const std::uint32_t clock = time + stagger * static_cast<std::uint32_t>(number + 1);
  const float age = static_cast<float>(clock % one_life) / one_life;
  const float ramp = std::min(std::min(age, 1 - age) / forming_share, 1.0f);
  Random random(origin.seed, std::uint64_t{clock >> age_bits} << 8 | static_cast<std::uint64_t>(number + 1));
  // Later heaps pass further out, so that more clouds cover more sky and the arena is never buried.
  const float away_m = (300 + 300 * static_cast<float>(number)) * random.between(0.8f, 1.2f);
  const vec3 midway = origin.home + random_heading(random) * away_m;
  const vec3 lift(0, random.between(240, 380), 0);
  return {midway + lift + wind * (drift_m * (age - 0.5f)), random_heading(random), random.between(125, 185),
          ramp * (2 - ramp)};
}

FogBank bank_of(const Heap& heap, int part, float density, float share) {
  constexpr std::array<float, banks_per_heap> sizes{1, 0.74f, 0.58f};
  constexpr std::array<float, banks_per_heap> offsets{0, 1.3f, -1.2f};
  const float full_m = heap.radius_m * sizes[part];
  const float growth = heap.growth * share;
  return {heap.base + heap.side * (heap.radius_m * offsets[part]) + vec3(0, full_m, 0),
          full_m * (0.3f + 0.7f * growth), density * growth * growth};
}

}  // namespace

void add_clouds(std::vector<FogBank>& banks, FogClouds clouds, const CloudOrigin& origin, std::uint32_t tick,
                int tick_rate) {
  Random weather(origin.seed);
  const vec3 wind = random_heading(weather);
  const std::uint32_t time = tick * (one_life / static_cast<std::uint32_t>(life_s * tick_rate));
  for (int i = 0; static_cast<float>(i) < clouds.count; ++i) {
    const float share = std::min(clouds.count - static_cast<float>(i), 1.0f);
    banks.push_back(
        bank_of(heap_at(i / banks_per_heap, origin, time, wind), i % banks_per_heap, clouds.density, share));
  }
}

}  // namespace fogline
