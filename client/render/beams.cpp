#include "client/render/beams.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/core/lights.hpp"
#include "client/render/craft_model.hpp"
#include "common/world/noise.hpp"

namespace fogline {
namespace {

constexpr float shaft_m = 220;             // as much of a beam as the air shows
constexpr std::ptrdiff_t most_shafts = 6;  // since one can cover much of the screen
constexpr float pool_reach_m = 900;

}  // namespace

void paint_beam(const Subject& subject) {
  const auto& [frame, carriers, sprites, lamp, distance_m] = subject;
  const Carrier* carrier = is_dark(frame.scene.sky.hour) ? carriers.of(lamp) : nullptr;
  if (carrier == nullptr || carrier - carriers.all().data() >= most_shafts) return;
  const float strength = carrier->clarity * lamp.opacity * glow_at(frame, lamp.position);
  const float spread = std::tan(glm::radians(beam_cone_deg));
  const vec3 nose = carrier->at(craft_nose);
  const vec3 ahead = -glm::normalize(carrier->axes[2]);
  const vec3 sight = unit_or(nose - frame.camera.position, ahead);
  const vec3 color = mix(color_of(lamp), vec3(1), 0.5f);  // over a blue night, its own colour looks brown

  // From within, a beam is a disc of lit air.
  if (lamp.own)
    sprites.add_disc(Brush::haze, {nose + ahead * shaft_m, 0.85f * spread * shaft_m, 0, shaft_m - 10},
                     {color, 0.17f * strength});
  // From outside it is a fan, which is turned about its axis to face the camera.
  const vec3 across = glm::cross(ahead, sight);
  const vec3 side = unit_or(across, {}) * (spread * shaft_m);
  // The chase camera would see the pilot's own nearly edge on, so that one leans to the top of the cone.
  const vec3 end = nose + (ahead + carrier->axes[1] * (lamp.own ? 0.6f * spread : 0)) * shaft_m;
  const Ink ink{color, (lamp.own ? 0.35f : 0.8f) * strength *
                           smooth_step(0.02f, lamp.own ? 0.25f : 0.5f, glm::length(across))};
  sprites.add_quad(Brush::beam, {{{nose, {0, 0.5f}, ink},
                                  {end - side, {1, 0}, ink},
                                  {end, {1, 0.5f}, ink},
                                  {end + side, {1, 1}, ink}}});
  // And it dazzles whoever it is on.
  const float dazzle = smooth_step(0.85f, 0.97f, -dot(ahead, sight));
  sprites.add_disc(Brush::star, {nose, 0.11f * distance_m, 0.3f, craft_radius_m},
                   {color, strength * dazzle, vec3(1)});
}

std::optional<Lamp> beam_pool(const Frame& frame) {
  constexpr float step_m = 10;
  constexpr float above_m = 25;
  const Scene& scene = frame.scene;
  const auto is_own_lamp = [](const SceneEntity& entity) { return entity.own && is_lamp(entity.look); };
  if (!is_dark(scene.sky.hour) || !scene.terrain || std::ranges::none_of(scene.entities, is_own_lamp))
    return std::nullopt;

  const vec3 ahead = -orientation(scene.own.yaw_deg, scene.own.pitch_deg, 0)[2];
  // The lower edge of the beam's bright core comes down first.
  const auto clearance_m = [&](float along_m) {
    const vec3 point = frame.pilot + ahead * along_m;
    return point.y - 0.1f * along_m - scene.terrain->surface(point.x, point.z);
  };
  float before_m = std::max(clearance_m(0), 0.1f);
  for (int step = 1; step * static_cast<int>(step_m) <= static_cast<int>(pool_reach_m); ++step) {
    const float after_m = clearance_m(static_cast<float>(step) * step_m);
    if (after_m > 0) {
      before_m = after_m;
      continue;
    }
    const float along_m = (static_cast<float>(step) + after_m / (before_m - after_m)) * step_m;
    const vec3 color = vec3(lamp_color) / 255.0f;
    return Lamp{ahead * std::max(along_m - above_m, 0.0f) + vec3(0, above_m - 0.1f * along_m, 0),
                color * color * (1.1f * smooth_step(pool_reach_m, 0.3f * pool_reach_m, along_m))};
  }
  return std::nullopt;
}

}  // namespace fogline
