// What a pilot flies by when there is nothing to see: the horizon, the dials and the warnings.
#include <algorithm>
#include <array>
#include <cmath>

#include "client/ui/hud_frame.hpp"

namespace fogline {
namespace {

constexpr float warning_s = 2;
constexpr float gentle_landing_mps = 30;  // which the shipped modes let pass
constexpr float low_m = 40;
constexpr int rung_step_deg = 15;
constexpr float ladder_reach_deg = 22;

float height_above_ground_m(const Scene& scene) {
  const vec3 at = scene.own.position;
  return std::max(at.y - scene.terrain->surface(at.x, at.z) - ground_clearance_m, 0.0f);
}

// One line of the pitch ladder. Its ends turn towards the horizon, and the horizon's own towards the ground.
void draw_rung(Canvas& canvas, const Camera& camera, int pitch_deg, float alpha) {
  const glm::mat3 axes = orientation(camera.yaw_deg, static_cast<float>(pitch_deg), 0);
  const auto centre = camera.project(camera.position - axes[2] * 1000.0f, canvas.size());
  const auto beside = camera.project(camera.position - axes[2] * 1000.0f + axes[0] * 100.0f, canvas.size());
  if (!centre || !beside) return;
  const vec2 right = glm::normalize(*beside - *centre) * canvas.em();
  const vec2 tick = vec2(-right.y, right.x) * (pitch_deg < 0 ? -0.35f : 0.35f);
  const float outer = pitch_deg == 0 ? 8.5f : 5.2f;
  for (const float side : {-1.0f, 1.0f}) {
    const vec2 end = *centre + right * side * outer;
    draw_edged(canvas, std::array{*centre + right * side * 3.8f, end, end + tick}, faded(ink::white, alpha),
               false, pitch_deg == 0 ? 1.4f : 1);
  }
}

void draw_dial(Canvas& canvas, Rect area, std::string_view name, float value, std::string_view unit,
               Color color) {
  canvas.text(area.cut_top(canvas.line_height(type::caption)), anchor::left, ink::dim, name, type::caption);
  const Rect number = canvas.text(area, anchor::top_left, color, fmt::format("{:.0f}", value), type::figure);
  canvas.text(number.to + vec2(0.2f, -0.2f) * canvas.em(), anchor::bottom_left, ink::dim, unit, type::small);
}

}  // namespace

bool ground_is_near(const Scene& scene) {
  const vec3 at = scene.own.position;
  const vec3 end = at + scene.own.velocity * warning_s;
  // How fast the ground closes decides a crash, so skimming it sets off nothing.
  constexpr int steps = 16;
  float clearance_m = at.y - scene.terrain->surface(at.x, at.z);
  for (int step = 1; step <= steps; ++step) {
    const vec3 next = glm::mix(at, end, static_cast<float>(step) / steps);
    const float before_m = std::exchange(clearance_m, next.y - scene.terrain->surface(next.x, next.z));
    if (clearance_m < 0) return (before_m - clearance_m) * steps / warning_s > gentle_landing_mps;
  }
  return false;
}

void draw_horizon(Canvas& canvas, const HudFrame& frame) {
  const Camera& camera = frame.camera;
  for (int pitch_deg = -90 + rung_step_deg; pitch_deg < 90; pitch_deg += rung_step_deg) {
    const float off = std::abs(static_cast<float>(pitch_deg) - camera.pitch_deg) / ladder_reach_deg;
    const float alpha = pitch_deg == 0 ? std::min(2 - off, 0.85f) : std::min(2 - 3 * off, 0.7f);
    if (alpha > 0) draw_rung(canvas, camera, pitch_deg, alpha);
  }
}

void draw_dials(Canvas& canvas, const HudFrame& frame) {
  const float em = canvas.em();
  const bool compact = frame.layout.compact;
  draw_plate(canvas, frame.layout.dials);
  Rect area = frame.layout.dials.inset(vec2(compact ? 0.5f : 0.8f, compact ? 0.1f : 0.35f) * em);
  Rect hull = area.cut_top(1.1f * em);
  const float health = static_cast<float>(frame.client.status().health) / full_health;
  canvas.text(hull.cut_left(3 * em), anchor::left, ink::dim, "HULL", type::caption);
  draw_bar(canvas, hull.inset({0, 0.3f * em}), health,
           frame.client.status().health > fumes_health ? ink::good : ink::danger);
  if (!compact) area.cut_top(0.3f * em);

  const float height_m = height_above_ground_m(frame.scene());
  draw_dial(canvas, area.cut_left(0.46f * area.width()), "SPEED", glm::length(frame.scene().own.velocity),
            compact ? "" : "m/s", frame.client.boosting() ? ink::energy : ink::white);
  draw_dial(canvas, area, compact ? "GROUND" : "OVER GROUND", height_m, "m",
            height_m < low_m ? ink::accent : ink::white);
}

void draw_warning(Canvas& canvas, const HudFrame& frame) {
  const bool ground = ground_is_near(frame.scene());
  if (!ground && !frame.client.status().locked) return;
  const float em = canvas.em();
  // Slower than three a second, which can bring on a seizure.
  const float pulse = 0.78f + 0.17f * static_cast<float>(std::sin(frame.scene().time_s * 12));
  Rect area = frame.layout.warning;
  const Rect sign = area.cut_top(2.1f * em).inset({1.5f * em, 0});
  draw_plate(canvas, sign, {0.8f, 0.1f, 0.08f, pulse});
  canvas.text(sign, anchor::centre, ink::white, ground ? "PULL UP" : "MISSILE",
              {.scale = 1.3f, .bold = true, .tracking = 0.12f});
  std::string advice = ground ? frame.keys[Action::up] + " climbs" : "hide in fog";
  if (!ground && frame.may_use(Tool::flare)) advice = frame.keys[Action::flare] + " flare, or hide";
  draw_label(canvas, area, anchor::bottom, ink::white, advice, type::small);
}

}  // namespace fogline
