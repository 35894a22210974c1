#include "client/render/carriers.hpp"

#include <algorithm>

#include "client/core/contacts.hpp"

namespace fogline {
namespace {

constexpr float furthest_carrier_m = 1'500;
constexpr float most_apart_m = 6;  // the two are sent apart, each within the pixel tolerance

}  // namespace

Carriers::Carriers(const Frame& frame) {
  const Scene& scene = frame.scene;
  const auto add = [&](const SceneEntity& craft, float distance_m) {
    const Veil veil = veil_at(frame, craft.position);
    if (veil.factor == 0) return;
    const glm::mat3 axes = orientation(craft.yaw_deg, craft.pitch_deg, craft.roll_deg);
    carriers_.push_back({&craft, axes * frame.camera.magnification(distance_m), veil,
                         clarity_at(veil.factor, scene.fog) * craft.opacity});
  };
  if (scene.alive) add(scene.own, 0);

  std::vector<Sighted> near;
  for (const SceneEntity& entity : frame.entities()) {
    if (drawn_as(entity) != Drawn::craft) continue;
    const float distance_m = glm::distance(entity.position, frame.camera.position);
    if (distance_m < furthest_carrier_m) near.push_back({&entity, distance_m});
  }
  sort_by_distance(near);
  for (const auto [craft, distance_m] : near) {
    if (std::ssize(carriers_) > frame.detail.contrails) break;
    add(*craft, distance_m);
  }
}

const Carrier* Carriers::of(const SceneEntity& part) const {
  const Carrier* nearest = nullptr;
  float least_m = most_apart_m;
  for (const Carrier& carrier : carriers_) {
    const float apart_m = glm::distance(carrier.craft->position, part.position);
    if (carrier.craft->own != part.own || apart_m >= least_m) continue;
    least_m = apart_m;
    nearest = &carrier;
  }
  return nearest;
}

}  // namespace fogline
