#include <algorithm>
#include <cmath>

#include "client/ui/hud.hpp"

namespace fogline {
namespace {

constexpr float sight_distance_m = 300;
constexpr float hit_mark_s = 0.25f;
constexpr float hurt_flash_s = 0.45f;
constexpr std::size_t most_tags = 16;
constexpr std::size_t most_pointers = 4;
constexpr float far_from_home_m = 900;

// A dark edge keeps a thin mark visible on white fog.
void outlined_ring(const Canvas& canvas, vec2 centre, float radius, Color color) {
  canvas.ring(centre, radius, faded(ink::plate, color.a), 3.5f);
  canvas.ring(centre, radius, color, 1.6f);
}

std::optional<vec2> on_screen(const Canvas& canvas, const Camera& camera, vec3 point) {
  const auto at = camera.project(point, canvas.size);
  return at && glm::clamp(*at, vec2(0), canvas.size) == *at ? at : std::nullopt;
}

// An arrow on a ring about the screen's centre, showing which way to turn. Returns where it is.
vec2 point_towards(const Canvas& canvas, const Camera& camera, vec3 point, Color color) {
  const vec3 local =
      (point - camera.position) * orientation(camera.yaw_deg, camera.pitch_deg, camera.roll_deg);
  // What is behind is reached by turning, not by looping over the top.
  const vec2 direction =
      glm::normalize(vec2(local.x + std::copysign(std::max(local.z, 0.0f) + 0.001f, local.x), -local.y));
  const vec2 at = canvas.size / 2.0f + direction * canvas.size.y * 0.33f;
  canvas.arrow(at, direction, 0.8f * canvas.em, faded(ink::plate, color.a));
  canvas.arrow(at, direction, 0.6f * canvas.em, color);
  return at;
}

void draw_tags(const Canvas& canvas, const HudFrame& frame) {
  std::size_t tags = 0;
  std::size_t pointers = 0;
  for (const Contact& contact : frame.contacts) {
    const Look& look = contact.craft->look;
    if (look.name.empty()) continue;
    const Color color = faded(color_of(look), contact.clarity);
    const auto at = on_screen(canvas, frame.camera, contact.craft->position);
    if (!at) {
      if (contact.hostile && pointers++ < most_pointers)
        point_towards(canvas, frame.camera, contact.craft->position, color);
    } else if (tags++ < most_tags) {
      const float radius =
          frame.camera.focal_length(canvas.size) * wing_tip_m / std::max(contact.distance_m, 40.0f);
      const vec2 tip = *at - vec2(0, radius * 0.6f + 0.9f * canvas.em);
      canvas.arrow(tip, {0, 1}, 0.42f * canvas.em, color);
      canvas.label(tip - vec2(0, 0.45f * canvas.em), {0.5f, 1},
                   faded(contact.hostile ? ink::white : ink::good, contact.clarity),
                   fmt::format("{}  {}", look.name, distance_text(contact.distance_m)));
    }
  }
}

void draw_way_home(const Canvas& canvas, const HudFrame& frame) {
  const vec3 home = frame.client.home() + vec3(0, 100, 0);
  const float distance_m = glm::distance(home, frame.client.scene().own.position);
  if (distance_m < far_from_home_m) return;
  const auto at = on_screen(canvas, frame.camera, home);
  if (at) outlined_ring(canvas, *at, 0.3f * canvas.em, ink::accent);
  canvas.label((at ? *at : point_towards(canvas, frame.camera, home, ink::accent)) + vec2(0, canvas.em),
               {0.5f, 0}, ink::accent, "arena " + distance_text(distance_m));
}

void draw_health(const Canvas& canvas, int health) {
  const vec2 corner(canvas.em, canvas.size.y - 7.7f * canvas.em);
  const vec2 extent = vec2(17.5f, 0.9f) * canvas.em;
  const vec2 inset(0.18f * canvas.em);
  const float share = static_cast<float>(health) / full_health;
  canvas.box(corner, corner + extent, ink::plate);
  if (health > 0)
    canvas.box(corner + inset, corner + inset + (extent - 2.0f * inset) * vec2(share, 1),
               share > 0.4f ? ink::good : ink::danger);
}

// From the cockpit the bubble cannot be seen, so its colour lines the screen.
void draw_shield(const Canvas& canvas, bool armed) {
  const Color color = color_of(Look::of(Kind::shield));
  canvas.glowing_edge(2.5f * canvas.em, faded(color, 0.55f));
  canvas.label({canvas.size.x / 2, canvas.size.y - 3 * canvas.em}, {0.5f, 1},
               glm::mix(color, ink::white, 0.5f), armed ? "Shield up  ·  firing drops it" : "Shield up");
}

}  // namespace

void Gunsight::draw(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const OwnState& status = frame.client.status();
  if (frame.client.feedback().hit) hit_s_ = scene.time_s;
  if (frame.client.feedback().hurt) hurt_s_ = scene.time_s;
  const auto left_of = [&](double since_s, float span_s) {
    return 1 - static_cast<float>(scene.time_s - since_s) / span_s;
  };

  if (const float flash = left_of(hurt_s_, hurt_flash_s); flash > 0) {
    canvas.ring(canvas.size / 2.0f, canvas.size.y * 0.42f, faded(ink::danger, 0.6f * flash), 10);
  }
  if (status.shielded) draw_shield(canvas, status.armed);
  draw_tags(canvas, frame);
  if (status.armed || status.health < full_health) draw_health(canvas, status.health);
  if (!scene.alive) {
    canvas.label(canvas.size / 2.0f, {0.5f, 0.5f}, ink::danger, "Destroyed", true);
    return;
  }
  if (status.armed) draw_way_home(canvas, frame);

  // The sight lies at the target's distance, so that in the chase view too it meets the lead mark when aim is
  // true.
  const Contact* target = status.armed ? target_of(scene, frame.contacts) : nullptr;
  const float reach_m =
      target != nullptr ? glm::distance(target->lead, scene.own.position) : sight_distance_m;
  const vec3 aimed = scene.own.position - orientation(scene.own.yaw_deg, scene.own.pitch_deg, 0)[2] * reach_m;
  const vec2 sight = frame.camera.project(aimed, canvas.size).value_or(canvas.size / 2.0f);
  const bool true_aim = target != nullptr && glm::distance(aimed, target->lead) < hit_radius_m;
  outlined_ring(canvas, sight, (status.armed ? 0.75f : 0.15f) * canvas.em,
                true_aim ? glm::mix(ink::white, ink::danger, target->clarity) : ink::white);
  if (const auto lead = target != nullptr ? on_screen(canvas, frame.camera, target->lead) : std::nullopt) {
    canvas.disc(*lead, 0.33f * canvas.em, faded(ink::plate, target->clarity));
    canvas.disc(*lead, 0.22f * canvas.em, faded(ink::accent, target->clarity));
  }
  if (const float mark = left_of(hit_s_, hit_mark_s); mark > 0) {
    for (const vec2 corner : {vec2(1, 1), vec2(1, -1), vec2(-1, 1), vec2(-1, -1)}) {
      canvas.line(sight + corner * 0.7f * canvas.em, sight + corner * 1.3f * canvas.em,
                  faded(ink::danger, mark), 3);
    }
  }
}

}  // namespace fogline
