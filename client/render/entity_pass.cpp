#include "client/render/entity_pass.hpp"

#include <ranges>

#include "client/render/craft_model.hpp"
#include "client/render/lamps.hpp"

namespace fogline {
namespace {

struct CraftInstance {
  vec3 position;  // relative to the camera
  float opacity;
  vec3 right;
  float scale;
  vec3 back;
  float throttle;
  vec3 team;
  vec3 lamplight;
};

struct MarkerInstance {
  vec3 centre;  // relative to the camera
  float radius_m;
  vec3 color;
  float opacity;
};

Mesh craft_mesh(CraftShape shape) {
  Mesh mesh({4, 3, 4, 1}, {4, 4, 4, 3, 3});
  mesh.set_vertices(craft_model(shape));
  return mesh;
}

// In a crowd only the nearest get the finer shapes. `nearer` counts those that can be seen.
CraftShape shape_for(const Frame& frame, const Sighted& craft, int nearer) {
  const float radius_px = craft.entity->look.radius_m * frame.focal_px / std::max(craft.distance_m, 1.0f);
  if (radius_px > frame.detail.craft_px && nearer < frame.detail.full_craft) return CraftShape::full;
  if (radius_px > frame.detail.craft_px / 3 && nearer < 12 * frame.detail.full_craft)
    return CraftShape::simple;
  return CraftShape::speck;
}

}  // namespace

EntityPass::EntityPass(std::string& errors)
    : craft_program_("craft.glsl", errors),
      marker_program_("marker.glsl", errors),
      craft_{craft_mesh(CraftShape::full), craft_mesh(CraftShape::simple), craft_mesh(CraftShape::speck)},
      marker_(quad_mesh({4, 4})) {}

int EntityPass::draw_craft(const Frame& frame, std::span<const Sighted> craft, std::span<const Lamp> lamps,
                           bool fading) {
  std::array<std::vector<CraftInstance>, 3> instances;
  int nearer = 0;
  for (const Sighted& sighted : craft) {
    const SceneEntity& entity = *sighted.entity;
    const CraftShape shape = shape_for(frame, sighted, nearer);
    if (shape != CraftShape::speck && frame.scene.fog.factor(frame.pilot, entity.position) > 0) ++nearer;
    if ((entity.opacity < 1) != fading) continue;
    const vec3 position = entity.position - frame.camera.position;
    const glm::mat3 axes = orientation(entity.yaw_deg, entity.pitch_deg, entity.roll_deg);
    instances[static_cast<std::size_t>(shape)].push_back(
        {position, entity.opacity, axes[0], entity.look.radius_m / craft_radius_m, axes[2],
         glm::clamp(-dot(entity.velocity, axes[2]) / max_speed_mps, 0.0f, 1.0f), color_of(entity),
         lamplight_on(lamps, {entity.position - frame.pilot, entity.look.radius_m})});
  }
  craft_program_.use({frame.regional_fog()});
  int triangles = 0;
  for (std::size_t shape = 0; shape < craft_.size(); ++shape)
    triangles += craft_[shape].draw_instances(instances[shape]);
  return triangles;
}

int EntityPass::draw_markers(const Frame& frame) {
  std::vector<MarkerInstance> instances;
  const std::vector<Sighted> markers = frame.sighted(Drawn::ball);
  for (const Sighted& marker : std::views::reverse(markers)) {
    const SceneEntity& entity = *marker.entity;
    instances.push_back(
        {entity.position - frame.camera.position, entity.look.radius_m, color_of(entity), entity.opacity});
  }
  marker_program_.use({frame.regional_fog()});
  return marker_.draw_instances(instances);
}

}  // namespace fogline
