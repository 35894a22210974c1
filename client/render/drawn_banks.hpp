// The banks, clouds and smoke that a frame draws.
#pragma once

#include <vector>

#include "client/core/scene.hpp"

namespace fogline {

inline constexpr std::size_t max_drawn_smoke = 32;

struct DrawnBank : FogBank {
  float reach_m = 0;  // of the lumps that shading heaps on it
  bool casts_shadow = false;
};

// The weather's banks, and then the nearest smoke of which the pilot can see some. Smoke that the server may
// withhold is never among them, so it changes no pixel.
std::vector<DrawnBank> choose_banks(const Scene& scene, vec3 camera);

// Whether banks or smoke, with the rest of the fog, hide an entity. Shaders sum the banks only at vertices,
// and only those that were chosen, so it is this that keeps what is withheld from showing.
bool banks_hide(const FogField& fog, vec3 pilot, const SceneEntity& entity);

}  // namespace fogline
