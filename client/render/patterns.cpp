#include "client/render/patterns.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "common/world/noise.hpp"

namespace fogline {
namespace {

using glm::ivec2, glm::vec2;

constexpr int pattern_side = 512;

vec2 place_of(int texel) {
  return vec2(texel % pattern_side, texel / pattern_side) / float{pattern_side};
}

std::vector<float> fractal(float persistence) {
  std::vector<float> values(pattern_side * pattern_side);
  float strength = 0.42f * (1.18f - persistence);
  for (int period = 8; period <= pattern_side / 4; period *= 2, strength *= persistence) {
    // The offset keeps the octaves' zeros from lining up.
    const float offset = 0.37f * static_cast<float>(period % 7);
    for (int i = 0; i < pattern_side * pattern_side; ++i) {
      const vec2 at = place_of(i) * static_cast<float>(period) + offset;
      values[i] += strength * noise(period, at.x, at.y, period);
    }
  }
  return values;
}

struct Cell {
  float distance2 = 9;  // to its point, in cells
  vec2 luck{};          // -0.5 to 0.5
};

// The nearest of a tiling grid of jittered points.
Cell cell_at(vec2 place, int period) {
  const vec2 at = (place + 1.0f) * static_cast<float>(period);
  const ivec2 first(at - 0.5f);
  Cell nearest;
  for (const ivec2 corner : {first, first + ivec2(1, 0), first + ivec2(0, 1), first + 1}) {
    const std::uint32_t bits = lattice_hash(period, corner.x & (period - 1), corner.y & (period - 1));
    const glm::vec4 luck =
        glm::vec4(bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24) / 255.0f - 0.5f;
    const vec2 offset = vec2(corner) + 0.5f + 0.8f * vec2(luck.x, luck.y) - at;
    if (glm::dot(offset, offset) < nearest.distance2) nearest = {glm::dot(offset, offset), {luck.z, luck.w}};
  }
  return nearest;
}

}  // namespace

Mipmaps bake_grain() {
  const std::vector<float> values = fractal(0.66f);
  std::vector<Texel> texels(values.size());
  for (int i = 0; i < pattern_side * pattern_side; ++i) {
    // Bending the facets' borders by the noise keeps them from looking like paving.
    const vec2 bent =
        place_of(i) +
        0.035f *
            vec2(values[i], values[(i + pattern_side * pattern_side / 2) % (pattern_side * pattern_side)]);
    const Cell large = cell_at(bent, 16);
    const Cell small = cell_at(bent, 64);
    const vec2 tilt = 0.62f * large.luck + 0.38f * small.luck;
    const float crown = 1 - std::min(2.4f * cell_at(place_of(i), 32).distance2, 1.0f);
    texels[i] = to_texel({0.5f + values[i] + 0.12f * small.luck.y, 0.5f + tilt, crown});
  }
  return {pattern_side, std::move(texels)};
}

Mipmaps bake_noise() {
  const std::vector<float> values = fractal(0.54f);
  std::vector<Texel> texels(values.size());
  for (int i = 0; i < pattern_side * pattern_side; ++i) {
    const auto at = [&](int dx, int dz) {
      return values[((i / pattern_side + dz) & (pattern_side - 1)) * pattern_side +
                    ((i + dx) & (pattern_side - 1))];
    };
    texels[i] =
        to_texel(0.5f + glm::vec4(values[i], 4 * (at(1, 0) - at(-1, 0)), 4 * (at(0, 1) - at(0, -1)), 0));
  }
  return {pattern_side, std::move(texels)};
}

}  // namespace fogline
