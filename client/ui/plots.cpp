// The two views from above: the radar, which shows what the eye sees, and the net map, which shows what was
// sent.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>

#include "client/core/hiding.hpp"
#include "client/ui/hud.hpp"

namespace fogline {
namespace {

constexpr float radar_reach_m = 1000;
constexpr std::size_t most_dots = 12'000;  // ImGui's indices are 16 bits wide

// The pilot is in the middle, facing up.
struct Plot {
  const SceneEntity& own;
  vec2 centre;
  float radius;
  float reach_m;

  float scaled(float metres) const { return metres / reach_m * radius; }

  vec2 place(vec3 position) const {
    const vec3 offset = position - own.position;
    const float yaw = glm::radians(own.yaw_deg);
    const vec2 turned(offset.x * std::cos(yaw) - offset.z * std::sin(yaw),
                      offset.x * std::sin(yaw) + offset.z * std::cos(yaw));
    return centre + turned * (radius / std::max(reach_m, glm::length(turned)));
  }
};

}  // namespace

void draw_radar(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const float em = canvas.em;
  const Plot plot{scene.own, canvas.size - 6 * em, 4.7f * em,
                  std::clamp(scene.fog.range_m, 1.0f, radar_reach_m)};
  canvas.disc(plot.centre, plot.radius + 0.3f * em, ink::plate);
  canvas.ring(plot.centre, plot.radius / 2, faded(ink::dim, 0.25f));
  for (const Contact& contact : frame.contacts) {
    const Look& look = contact.craft->look;
    canvas.disc(plot.place(contact.craft->position), (look.name.empty() ? 0.14f : 0.25f) * em,
                faded(color_of(look), contact.clarity));
  }
  canvas.arrow(plot.centre, {0, -1}, 0.35f * em, ink::white);
}

void draw_net_map(const Canvas& canvas, const HudFrame& frame) {
  const Scene& scene = frame.client.scene();
  const float em = canvas.em;
  const float range_m = scene.fog.range_m;
  const float sent_m = range_m + craft_radius_m + margin_m;
  // The scale moves in steps, so that a change of fog is seen to move the rings.
  const float reach_m =
      std::min(500 * std::exp2(std::ceil(std::log2(std::max(sent_m, 500.0f) / 500))), world_size_m);
  const float radius = canvas.size.y * 0.26f;
  const Plot plot{scene.own, canvas.size - radius - vec2(1.5f, 5.6f) * em, radius, reach_m};
  const vec2 corner = plot.centre - radius - 0.5f * em;
  canvas.box(corner, canvas.size - em, faded(ink::plate, 1.35f));
  if (sent_m <= reach_m) {
    canvas.disc(plot.centre, plot.scaled(range_m), faded(ink::white, 0.08f));
    canvas.ring(plot.centre, plot.scaled(range_m), ink::white);
    canvas.ring(plot.centre, plot.scaled(sent_m), ink::accent);
  }
  const std::size_t stride = 1 + scene.entities.size() / most_dots;
  for (std::size_t i = 0; i < scene.entities.size(); i += stride) {
    const SceneEntity& entity = scene.entities[i];
    if (entity.own) continue;
    const bool unseen = fog_hides(scene.fog, scene.own.position, entity);
    const Color seen =
        traits(entity.look.kind).flown && entity.look.name.empty() ? ink::good : color_of(entity.look);
    canvas.dot(plot.place(entity.position), (entity.look.name.empty() ? 0.1f : 0.22f) * em,
               unseen ? ink::accent : seen);
  }
  canvas.arrow(plot.centre, {0, -1}, 0.4f * em, ink::white);

  const vec2 legend(corner.x + 0.7f * em, plot.centre.y + radius + 0.6f * em);
  canvas.text(legend, {}, ink::good,
              fmt::format("{} entities received; {} across", frame.client.session().replica().size(),
                          distance_text(2 * reach_m)));
  canvas.text(legend + vec2(0, 1.15f * em), {}, ink::white, "range of view " + distance_text(range_m));
  canvas.text(legend + vec2(0, 2.3f * em), {}, ink::accent,
              fmt::format("margin {:.0f} m: sent, and not yet seen", margin_m));
}

}  // namespace fogline
