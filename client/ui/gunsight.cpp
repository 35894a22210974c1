#include "client/ui/gunsight.hpp"

#include <algorithm>
#include <array>
#include <glm/trigonometric.hpp>

namespace fogline {
namespace {

constexpr float resting_sight_m = 300;
constexpr float hit_mark_s = 0.25f;
constexpr float wound_s = 1.6f;
constexpr std::size_t most_wounds = 4;
constexpr std::array<vec2, 4> diagonals{{{1, 1}, {1, -1}, {-1, 1}, {-1, -1}}};

// Four corners of a square, red once there is energy to launch.
void draw_lock(Canvas& canvas, const HudFrame& frame) {
  const Contact* target = missile_target_of(frame.scene(), frame.contacts);
  const auto at = target != nullptr ? on_screen(canvas, frame.camera, target->craft->position) : std::nullopt;
  if (!at) return;
  const float em = canvas.em();
  const float half = std::clamp(wing_on_screen(canvas, frame.camera, *target->craft), em, 4 * em) + 0.2f * em;
  const bool ready = frame.client.energy() >= cost_of(Tool::missile);
  const Color color = faded(ready ? ink::danger : ink::dim, std::min(2 * target->clarity, 1.0f));
  for (const vec2 way : diagonals) {
    const vec2 corner = *at + way * half;
    draw_edged(canvas,
               std::array{corner - vec2(way.x, 0) * 0.5f * em, corner, corner - vec2(0, way.y) * 0.5f * em},
               color, false, ready ? 2 : 1);
  }
}

}  // namespace

// An arc about the sight, as if seen from above: up is ahead. It stays on its bearing as the craft turns.
void Gunsight::draw_wounds(Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.scene();
  const Feedback feedback = frame.client.feedback();
  if (feedback.hurt) {
    wounds_.resize(std::min(wounds_.size(), most_wounds - 1));
    wounds_.push_front({.from_yaw_deg = feedback.hurt_from});
    wounds_.front().flash.start(scene);
  }
  std::erase_if(wounds_, [&](const Wound& wound) { return wound.flash.left(scene, wound_s) == 0; });
  if (wounds_.empty()) return;
  if (const float fresh = wounds_.front().flash.left(scene, wound_s / 4); fresh > 0)
    canvas.glowing_edge(3 * canvas.em(), faded(ink::danger, 0.5f * fresh));
  const vec2 centre = canvas.size() / 2.0f;
  const float radius = 0.21f * canvas.size().y;
  for (const Wound& wound : wounds_) {
    if (!wound.from_yaw_deg) continue;
    const float angle = glm::radians(scene.own.yaw_deg - *wound.from_yaw_deg);
    const Color color = faded(ink::danger, std::min(2 * wound.flash.left(scene, wound_s), 0.95f));
    canvas.arc(centre, radius, angle - 0.32f, angle + 0.32f, color, 6);
    canvas.arrow(centre + clock_direction(angle) * (radius + 0.55f * canvas.em()), clock_direction(angle),
                 0.7f * canvas.em(), color);
  }
}

void Gunsight::draw(Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.scene();
  const float em = canvas.em();
  const bool armed = frame.client.status().armed;
  if (frame.client.feedback().hit) hit_.start(scene);
  draw_wounds(canvas, frame);
  if (!scene.alive) return;
  if (frame.may_use(Tool::missile)) draw_lock(canvas, frame);

  // The sight lies at the target's distance, so that in the chase view too it meets the lead mark when aim is
  // true.
  const Contact* target = armed ? target_of(scene, frame.contacts) : nullptr;
  const float reach_m = target != nullptr ? glm::distance(target->lead, scene.own.position) : resting_sight_m;
  const vec3 aimed = scene.own.position - orientation(scene.own.yaw_deg, scene.own.pitch_deg, 0)[2] * reach_m;
  const vec2 sight = frame.camera.project(aimed, canvas.size()).value_or(canvas.size() / 2.0f);
  const bool true_aim = target != nullptr && glm::distance(aimed, target->lead) < hit_radius_m;
  const Color color = true_aim ? glm::mix(ink::white, ink::danger, target->clarity) : ink::white;
  draw_edged_ring(canvas, sight, (armed ? 0.7f : 0.15f) * em, color);
  for (const vec2 way : {vec2(-1, 0), vec2(1, 0), vec2(0, 1)}) {
    if (armed) draw_edged(canvas, std::array{sight + way * 0.85f * em, sight + way * 1.25f * em}, color);
  }
  if (const auto lead = target != nullptr ? on_screen(canvas, frame.camera, target->lead) : std::nullopt) {
    canvas.disc(*lead, 0.3f * em, faded(ink::plate, target->clarity));
    canvas.disc(*lead, 0.2f * em, faded(ink::accent, target->clarity));
  }
  for (const vec2 way : diagonals)
    canvas.line(sight + way * 0.7f * em, sight + way * 1.3f * em,
                faded(ink::danger, hit_.left(scene, hit_mark_s)), 3);
}

}  // namespace fogline
