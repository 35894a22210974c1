#include "client/core/carriers.hpp"

#include <algorithm>
#include <vector>

#include "client/core/hiding.hpp"

namespace fogline {
namespace {

constexpr float most_drift_m = 20;
constexpr float most_drift_mps = 70;

bool is_carried_glow(const Look& look) {
  return traits(look.kind).glows &&
         (traits(look.kind).carried || (look.kind == Kind::light && look.color == lamp_color));
}

}  // namespace

void pin_glows_to_carriers(Scene& scene) {
  const auto x_of = [](const SceneEntity* entity) { return entity->position.x; };
  std::vector<const SceneEntity*> craft;
  for (const SceneEntity& entity : scene.entities) {
    if (entity.look.kind == Kind::craft && !entity.look.name.empty()) craft.push_back(&entity);
  }
  std::ranges::sort(craft, {}, x_of);
  for (SceneEntity& glow : scene.entities) {
    if (!is_carried_glow(glow.look)) continue;
    const SceneEntity* carrier = nullptr;
    float nearest_m = most_drift_m;
    for (auto next = std::ranges::lower_bound(craft, glow.position.x - most_drift_m, {}, x_of);
         next != craft.end() && x_of(*next) < glow.position.x + most_drift_m; ++next) {
      const float apart_m = glm::distance((*next)->position, glow.position);
      // One that cannot be seen may or may not have been sent, so it must move nothing.
      if (apart_m >= nearest_m || glm::distance((*next)->velocity, glow.velocity) > most_drift_mps ||
          fog_hides(scene.fog, scene.own.position, **next) || hills_hide(scene, **next))
        continue;
      nearest_m = apart_m;
      carrier = *next;
    }
    if (carrier != nullptr) glow.position = carrier->position;
  }
}

}  // namespace fogline
