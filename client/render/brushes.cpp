#include "client/render/brushes.hpp"

#include <array>
#include <cmath>
#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <numbers>

#include "common/world/noise.hpp"
#include "common/world/random.hpp"

namespace fogline {
namespace {

using glm::vec2;
using glm::vec3;

constexpr int brush_side = 128;

struct Dab {
  float cover;
  float heat = 0;
  float shade = 1;
  float thickness = 1;
};

float squared(float x) {
  return x * x;
}

// Each of these takes a place from -1 to 1.

Dab flat(vec2 /*at*/) {
  return {1};
}

Dab ribbon(vec2 at) {
  return {1 - at.y * at.y, smooth_step(0.6f, 0.1f, std::abs(at.y))};
}

Dab glow(vec2 at) {
  const float radius = length(at);
  const float fade = squared(std::max(1 - radius, 0.0f));
  return {fade * (0.3f + 0.5f * fade) + smooth_step(0.24f, 0.11f, radius), smooth_step(0.2f, 0.08f, radius)};
}

Dab haze(vec2 at) {
  return {squared(std::max(1 - dot(at, at), 0.0f)) * (0.55f + 0.45f * smooth_step(0.7f, 0, length(at))),
          smooth_step(0.5f, 0, length(at))};
}

// Four long rays, and four short ones between them.
Dab star(vec2 at) {
  const auto rays = [](vec2 place, float reach) {
    const float along = std::max(std::abs(place.x), std::abs(place.y)) / reach;
    const float width = 0.15f * squared(std::max(1 - along, 0.0f)) + 0.014f;
    return smooth_step(width, 0, std::min(std::abs(place.x), std::abs(place.y))) *
           smooth_step(1, 0.2f, along);
  };
  const vec2 turned = vec2(at.x + at.y, at.x - at.y) / std::numbers::sqrt2_v<float>;
  const float cover = rays(at, 1) + 0.6f * rays(turned, 0.6f) + smooth_step(0.34f, 0.1f, length(at)) +
                      0.5f * squared(smooth_step(0.9f, 0, length(at)));
  return {cover, smooth_step(0.4f, 0.08f, length(at))};
}

Dab ring(vec2 at) {
  const float radius = length(at);
  return {smooth_step(1, 0.93f, radius) * (0.04f + squared(smooth_step(0.6f, 0.93f, radius))),
          smooth_step(0.84f, 0.95f, radius)};
}

Dab streak(vec2 at) {
  const float radius = length(vec2(at.x > 0.4f ? (at.x - 0.4f) / 0.6f : (at.x - 0.4f) / 1.4f, at.y));
  return {smooth_step(1, 0.5f, radius), smooth_step(0.6f, 0.15f, radius)};
}

// A jet that narrows to its tip, with shock diamonds down its core.
Dab flame(vec2 at) {
  const float along = (at.x + 1) / 2;
  const float width = std::sqrt(smooth_step(0, 0.16f, along)) * (1 - 0.8f * along * along);
  const float aside = std::abs(at.y) / std::max(width, 1e-3f);
  const float core = (0.6f - 0.6f * along) * (0.8f + 0.2f * std::cos(34 * along));
  return {smooth_step(1, 0.25f, aside) * smooth_step(1, 0.35f, along),
          smooth_step(core + 0.12f, 0.4f * core, aside) * smooth_step(0.9f, 0.4f, along)};
}

Dab beam(vec2 at) {
  const float along = (at.x + 1) / 2;
  const float aside = at.y / along;
  const float shafts = 0.85f + 0.15f * noise(1, 5 * aside, 0.5f);
  return {smooth_step(1, 0.15f, std::abs(aside)) * shafts * squared(1 - along)};
}

// Six-sided cells, clear in the middle and dense where the ball is seen edge on.
Dab shell(vec2 at) {
  const vec2 spot = (at + 1.0f) / 2.0f;
  const float radius = length(spot);
  const float slant = 1 - std::sqrt(std::max(1 - radius * radius, 0.0f));
  // Two staggered grids of centres make the cells. Stereographic coordinates crowd them towards the rim.
  const vec2 pitch(1, std::numbers::sqrt3_v<float>);
  const vec2 one = glm::abs(glm::mod(spot * (6 / (2 - slant)), pitch) - pitch / 2.0f);
  const auto from_centre = [&](vec2 place) { return std::max(place.x, dot(place, pitch / 2.0f)); };
  const float to_wall = 0.5f - std::min(from_centre(one), from_centre(pitch / 2.0f - one));
  const float walls = smooth_step(0.05f, 0.01f, to_wall) * (0.04f + 0.75f * slant);
  const float outline = smooth_step(0.9f, 0.955f, radius);
  return {std::min(0.04f + 0.6f * slant * slant + walls + 0.45f * outline, 0.95f) *
              smooth_step(0.978f, 0.962f, radius),
          walls + 0.6f * outline};
}

// A heap of balls, lit from above. Fire shows in the middle, and in the creases between them.
template <std::uint32_t Seed>
Dab puff(vec2 at) {
  static const auto lumps = [] {
    std::array<glm::vec4, 22> balls{};
    Random random(Seed);
    for (std::size_t i = 0; i < balls.size(); ++i) {
      const float out = 0.66f * std::sqrt(static_cast<float>(i) / balls.size());
      const float angle = 2.4f * static_cast<float>(i) + random.between(-0.5f, 0.5f);
      balls[i] = {out * std::cos(angle), out * std::sin(angle), 0.5f * std::sqrt(0.45f - out * out),
                  random.between(0.2f, 0.36f) - 0.06f * out};
    }
    return balls;
  }();
  const float grain = fractal_noise(Seed, 4 * at.x, 4 * at.y, 3);
  const vec2 place = at + 0.035f * vec2(grain, noise(Seed + 9, 7 * at.x, 7 * at.y));
  // The nearer of two balls takes over smoothly, or the creases would look cut.
  vec3 normal(0, 0, 1e-6f);
  float clear = 1;
  for (const glm::vec4 ball : lumps) {
    const vec2 offset = (place - vec2(ball)) / ball.w;
    const float inside = 1 - dot(offset, offset);
    if (inside <= 0) continue;
    normal += vec3(offset, std::sqrt(inside)) * (inside * std::exp(9 * (ball.z + ball.w * inside)));
    clear *= 1 - 0.9f * smooth_step(0, 1.15f, inside);
  }
  normal = normalize(normal);
  const float light = dot(normal, vec3(-0.3f, 0.75f, 0.6f));
  const float depth = smooth_step(0.95f, 0.1f, length(at));
  return {(1 - clear) * smooth_step(1, 0.9f, length(at)),
          smooth_step(0.15f, 1, depth * (1.05f - 0.35f * light) + 0.22f * grain),
          0.72f + 0.17f * light + 0.11f * at.y + 0.03f * grain,
          0.1f + 0.55f * depth + 0.15f * normal.z + 0.22f * grain};
}

// By Brush.
constexpr std::array<Dab (*)(vec2), 13> painters{flat,  ribbon, glow,  haze,    star,    ring,   streak,
                                                 flame, beam,   shell, puff<1>, puff<2>, puff<3>};
static_assert(painters.size() == static_cast<std::size_t>(Brush::third_puff) + 1);

}  // namespace

Texture bake_brushes() {
  std::vector<Texel> texels;
  texels.reserve(painters.size() * brush_side * brush_side);
  for (const auto paint : painters) {
    for (int row = 0; row < brush_side; ++row) {
      for (int column = 0; column < brush_side; ++column) {
        const Dab dab = paint((vec2(column, row) + 0.5f) * (2.0f / brush_side) - 1.0f);
        texels.push_back(to_texel({dab.shade, dab.heat, dab.thickness, dab.cover}));
      }
    }
  }
  Texture texture;
  bind_texture(Sampler::brush_map, texture, GL_TEXTURE_2D_ARRAY);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, brush_side, brush_side, painters.size(), 0, GL_RGBA,
               GL_UNSIGNED_BYTE, texels.data());
  filter_linearly(GL_TEXTURE_2D_ARRAY, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, 4);  // a coarser brush would have no shape left
  glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
  return texture;
}

}  // namespace fogline
