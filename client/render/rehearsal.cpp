#include "client/render/rehearsal.hpp"

#include <array>

namespace fogline {

std::vector<Scene> rehearsal_scenes() {
  constexpr int cells = 64;
  const vec3 eye{0, 30, 0};
  const vec3 ahead{0, 30, -30};
  Scene stage{.map = {.forest = 1},
              .terrain = std::make_shared<Terrain>(
                  cells, std::vector<std::int16_t>(std::size_t{cells + 1} * (cells + 1), 320)),
              .own = {.position = eye},
              .alive = false};
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    Look look = Look::of(static_cast<Kind>(i));
    look.radius_m = std::max(look.radius_m, light_radius_m);
    for (const float opacity : {1.0f, 0.5f})
      stage.entities.push_back({.look = look, .position = ahead, .opacity = opacity});
  }

  const FogLayer layer{100, 1e-6f};
  const FogBank bank{eye, 10, 0.01f};
  constexpr float haze = 0.001f;  // in which the further chunks are faint
  const std::array fogs{Fog{.type = FogType::none},
                        Fog{.density = haze},
                        Fog{.type = FogType::none, .layer = layer},
                        Fog{.type = FogType::none, .shading = 1},
                        Fog{.density = haze, .shading = 1},
                        Fog{.type = FogType::none, .layer = layer, .shading = 1},
                        Fog{.type = FogType::none, .banks = {bank}, .shading = 1}};
  std::vector<Scene> scenes;
  for (const Fog& fog : fogs) {
    stage.fog = FogField(fog);
    scenes.push_back(stage);
    std::erase_if(scenes.emplace_back(stage).entities,
                  [](const SceneEntity& entity) { return traits(entity.look.kind).shines; });
  }
  return scenes;
}

}  // namespace fogline
