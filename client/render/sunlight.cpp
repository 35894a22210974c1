#include "client/render/sunlight.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr float penumbra_m = 45;
constexpr float darkest_cloud_shadow = 0.8f;

}  // namespace

void Sunlight::update(const Frame& frame, const std::shared_ptr<const Ground>& ground) {
  if (std::exchange(ground_, ground) != ground) take_heights(ground.get());
  const FogLayer& layer = frame.scene.fog.layer;
  const float level_m = mix(150.0f, layer.top_m + billow_m / 2, smooth_step(0, 0.005f, layer.density));
  shade_by_mountains(frame.daylight.to_light, level_m);
  for (const DrawnBank& bank : frame.banks()) {
    if (bank.casts_shadow)
      shade_by_cloud({bank.centre, bank.reach_m, bank.density}, frame.daylight.to_light, level_m);
  }
  bind_texture(Sampler::sunlight_map, texture_);
  filter_linearly(GL_TEXTURE_2D, GL_CLAMP_TO_EDGE);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, side, side, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels_.data());
}

void Sunlight::take_heights(const Ground* ground) {
  const auto middle_m = [](int cell) { return (static_cast<float>(cell) + 0.5f) * cell_m - world_edge_m; };
  for (int i = 0; i < side * side; ++i)
    heights_[i] = ground != nullptr ? ground->terrain->surface(middle_m(i % side), middle_m(i / side)) : 0;
}

// One sweep away from the light. The shadow's roof over a cell is the ground there, or else the roof over the
// row before, lowered by how far the light falls in one row.
void Sunlight::shade_by_mountains(vec3 to_light, float level_m) {
  const bool along_x = std::abs(to_light.x) > std::abs(to_light.z);
  const float ahead = along_x ? to_light.x : to_light.z;
  const float aside = (along_x ? to_light.z : to_light.x) / std::abs(ahead);
  const float fall_m = cell_m * to_light.y / std::abs(ahead);
  std::array<float, side + 2> roofs_m{};
  for (int step = 0; step < side; ++step) {
    const int row = ahead > 0 ? side - 1 - step : step;
    const auto before_m = roofs_m;
    for (int i = 0; i < side; ++i) {
      const int cell = along_x ? i * side + row : row * side + i;
      const float roof_m = blend(before_m[i + 1], before_m[aside > 0 ? i + 2 : i], std::abs(aside)) - fall_m;
      roofs_m[i + 1] = std::max(roof_m, heights_[cell]);
      const float lit = std::clamp(0.5f + (level_m - roof_m) * (0.5f / penumbra_m), 0.0f, 1.0f);
      texels_[cell] = {static_cast<std::uint8_t>(255 * lit), 255, 0, 0};
    }
  }
}

void Sunlight::shade_by_cloud(const FogBank& bank, vec3 to_light, float level_m) {
  // A low sun would draw the shadow out across the map, so it fades away instead.
  const float strength = darkest_cloud_shadow * smooth_step(0.1f, 0.25f, to_light.y) *
                         smooth_step(0, 8, bank.density * bank.radius_m) *
                         smooth_step(-bank.radius_m, 0, bank.centre.y - level_m);
  if (strength == 0) return;
  const vec3 middle = bank.centre - to_light * ((bank.centre.y - level_m) / to_light.y);
  const auto cell_of = [&](float reach_m) {
    const glm::vec2 cell = (glm::vec2(middle.x, middle.z) + reach_m + world_edge_m) / cell_m;
    return glm::ivec2(glm::clamp(cell, 0.0f, side - 1.0f));
  };
  const glm::ivec2 first = cell_of(-bank.radius_m / to_light.y);
  const glm::ivec2 last = cell_of(bank.radius_m / to_light.y);
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      const glm::vec2 place = (glm::vec2(x, z) + 0.5f) * cell_m - world_edge_m;
      const vec3 offset = (vec3(place.x, level_m, place.y) - middle) / bank.radius_m;
      const float along = dot(offset, to_light);
      std::uint8_t& lit = texels_[z * side + x].g;
      const float own = 1 - strength * smooth_step(1, 0.3f, dot(offset, offset) - along * along);
      lit = std::min(lit, static_cast<std::uint8_t>(255 * own));
    }
  }
}

}  // namespace fogline
