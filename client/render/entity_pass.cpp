#include "client/render/entity_pass.hpp"

#include <algorithm>
#include <ranges>

#include "client/render/cockpit_model.hpp"
#include "client/render/craft_model.hpp"
#include "client/render/lamps.hpp"
#include "common/world/flight.hpp"
#include "common/world/noise.hpp"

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
  float magnification;
  vec3 lamplight;
  vec3 nudge{};   // of where it is drawn, but not of where it is fogged
  float ink = 0;  // 1 for a dark copy that is part of an outline
};

struct MarkerInstance {
  vec3 centre;  // relative to the camera
  float radius_m;
  vec3 color;
  float opacity;
};

Mesh model_mesh(const std::vector<CraftVertex>& model) {
  Mesh mesh({4, 3, 4, 1}, {4, 4, 4, 4, 3, 4});
  mesh.set_vertices(model);
  return mesh;
}

CraftInstance instance_of(const Frame& frame, const Sighted& sighted, const glm::mat3& axes,
                          std::span<const Lamp> lamps) {
  const SceneEntity& entity = *sighted.entity;
  return {entity.position - frame.camera.position,
          entity.opacity,
          axes[0],
          entity.look.radius_m / craft_radius_m,
          axes[2],
          glm::clamp(-dot(entity.velocity, axes[2]) / max_speed_mps, 0.0f, 1.0f),
          color_of(entity),
          frame.camera.magnification(sighted.distance_m),
          lamplight_on(lamps, {entity.position - frame.pilot, entity.look.radius_m})};
}

CraftInstance cockpit_instance(const Frame& frame, std::span<const Lamp> lamps) {
  const SceneEntity& own = frame.scene.own;
  CraftInstance cockpit = instance_of(frame, {&own, 0}, cockpit_axes(frame.camera, own), lamps);
  cockpit.lamplight *= 0.3f;  // most of it is shaded from the craft's own lamp
  return cockpit;
}

// In a crowd only the nearest get the finer shapes. `nearer` counts those that can be seen.
CraftShape shape_for(const Frame& frame, float radius_px, float magnification, int nearer) {
  // Far off, a plain shape is easier to read than stripes and thin fins.
  const float full_px = frame.detail.craft_px * (magnification > 1 ? 1.5f : 0.7f);
  if (radius_px > full_px && nearer < frame.detail.full_craft) return CraftShape::full;
  if (radius_px > frame.detail.craft_px / 4 && nearer < 4 * frame.detail.full_craft)
    return CraftShape::simple;
  return CraftShape::speck;
}

// Dark copies, just behind a small craft and up to a pixel aside. They part it from pale fog and snow, and
// give wings that are seen edge on a thickness.
void add_outline(std::vector<CraftInstance>& instances, const Frame& frame, CraftInstance craft,
                 float radius_px) {
  const float width_px = smooth_step(32, 22, radius_px) * std::min(radius_px / 12, 1.0f);
  if (width_px == 0) return;
  const float distance_m = std::max(glm::length(craft.position), 1.0f);
  craft.ink = 1;
  for (const vec3 aside : {vec3(0, -1, 0), vec3(0.87f, 0.5f, 0), vec3(-0.87f, 0.5f, 0)}) {
    craft.nudge = frame.axes * aside * (width_px * distance_m / frame.focal_px);
    instances.push_back(craft);
  }
}

// What a flare or a beam throws on a craft, for as long as the glint that tells of it can be seen.
vec3 glint_on(const Frame& frame, std::span<const Sighted> glints, vec3 craft) {
  for (const Sighted& glint : glints) {
    const vec3 place = glint.entity->position;
    if (glm::distance(place, craft) < craft_radius_m && frame.scene.fog.glow_factor(frame.pilot, place) > 0)
      return color_of(*glint.entity) * (2 * glint.entity->opacity);
  }
  return {};
}

}  // namespace

EntityPass::EntityPass(std::string& errors)
    : craft_program_("craft.glsl", errors),
      marker_program_("marker.glsl", errors),
      craft_{model_mesh(craft_model(CraftShape::full)), model_mesh(craft_model(CraftShape::simple)),
             model_mesh(craft_model(CraftShape::speck))},
      missile_(model_mesh(missile_model())),
      cockpit_(model_mesh(cockpit_model())),
      marker_(quad_mesh({4, 4})) {}

int EntityPass::draw_craft(const Frame& frame, std::span<const Sighted> craft, std::span<const Lamp> lamps,
                           bool fading) {
  const std::vector<Sighted> glints = frame.sighted(Drawn::glint);
  std::array<std::vector<CraftInstance>, 3> instances;
  const auto of_shape = [&](CraftShape shape) -> auto& { return instances[static_cast<std::size_t>(shape)]; };
  int nearer = 0;
  for (const Sighted& sighted : craft) {
    const SceneEntity& entity = *sighted.entity;
    const float magnification = frame.camera.magnification(sighted.distance_m);
    const float radius_px =
        entity.look.radius_m * magnification * frame.focal_px / std::max(sighted.distance_m, 1.0f);
    const CraftShape shape = shape_for(frame, radius_px, magnification, nearer);
    const bool counts =
        shape != CraftShape::speck && frame.scene.fog.factor(frame.pilot, entity.position) > 0;
    if (counts) ++nearer;
    if ((entity.opacity < 1) != fading) continue;
    CraftInstance instance =
        instance_of(frame, sighted, orientation(entity.yaw_deg, entity.pitch_deg, entity.roll_deg), lamps);
    if (counts) instance.lamplight += glint_on(frame, glints, entity.position);
    of_shape(shape).push_back(instance);
    if (counts && magnification > 1 && nearer <= frame.detail.full_craft)
      add_outline(of_shape(CraftShape::simple), frame, instance, radius_px);
  }

  std::vector<CraftInstance> missiles;
  for (const Sighted& missile : frame.sighted(Drawn::missile)) {
    // The pilot's own starts inside the cockpit.
    if ((missile.entity->opacity < 1) != fading || missile.distance_m < craft_radius_m) continue;
    const glm::vec2 bearing = bearing_deg(missile.entity->velocity);
    missiles.push_back(instance_of(frame, missile, orientation(bearing.x, bearing.y, 45), lamps));
  }

  craft_program_.use({frame.regional_fog()});
  int triangles = missile_.draw_instances(missiles);
  if (frame.options.cockpit && frame.scene.alive && !fading)
    triangles += cockpit_.draw_instances(std::vector{cockpit_instance(frame, lamps)});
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
