// The radar: a view from above of what the eye sees, with blips and the mode's places.
#include <algorithm>
#include <numbers>

#include "client/ui/hud_frame.hpp"
#include "client/ui/plot.hpp"

namespace fogline {
namespace {

void draw_zone(Canvas& canvas, const Plot& plot, const Zone& zone, float radius_m) {
  constexpr int sides = 72;
  const auto point = [&](int side) {
    const vec2 way =
        clock_direction(2 * std::numbers::pi_v<float> * static_cast<float>(side) / sides) * radius_m;
    return vec3(zone.centre.x + way.x, plot.own.position.y, zone.centre.z + way.y);
  };
  // What is out of reach lies faintly along the rim.
  for (int side = 0; side < sides; ++side) {
    const bool in_reach = glm::distance(point(side), plot.own.position) < plot.reach_m;
    canvas.line(plot.place(point(side)), plot.place(point(side + 1)),
                faded(color_of(zone.color), in_reach ? 0.95f : 0.4f), 1.5f);
  }
}

void draw_face(Canvas& canvas, const Plot& plot, const SceneFrame& frame) {
  const float em = canvas.em();
  canvas.disc(plot.centre, plot.radius + 0.5f * em, ink::plate);
  canvas.ring(plot.centre, plot.radius, faded(ink::dim, 0.45f));
  // The wedge is what the screen shows, out to the range of view.
  const float half_view = std::atan(canvas.size().x / 2 / frame.camera.focal_length(canvas.size()));
  const float range = plot.scaled(std::min(frame.scene().fog.range_m, plot.reach_m));
  std::vector<Corner> wedge;
  for (int step = -6; step <= 6; ++step) {
    wedge.push_back({plot.centre, faded(ink::energy, 0.3f)});
    wedge.push_back({plot.centre + clock_direction(half_view * static_cast<float>(step) / 6) * range,
                     faded(ink::energy, 0.05f)});
  }
  canvas.sheet(wedge, 2);
  canvas.ring(plot.centre, range, faded(ink::energy, 0.3f));

  const float yaw = glm::radians(plot.own.yaw_deg);
  for (int point = 1; point < 12; ++point) {
    const vec2 way = clock_direction(yaw + glm::radians(30.0f * static_cast<float>(point)));
    canvas.line(plot.centre + way * plot.radius,
                plot.centre + way * (plot.radius - (point % 3 == 0 ? 0.5f : 0.25f) * em),
                faded(ink::dim, 0.6f));
  }
  canvas.text(plot.centre + clock_direction(yaw) * (plot.radius - 0.55f * em), anchor::centre, ink::accent,
              "N", type::caption);
}

}  // namespace

void draw_radar(Canvas& canvas, const SceneFrame& frame) {
  const Scene& scene = frame.scene();
  const float em = canvas.em();
  const Rect& area = frame.layout.map;
  const Plot plot{scene.own, area.at(anchor::centre), area.width() / 2 - 0.5f * em, radar_reach_m,
                  radar_power};
  draw_face(canvas, plot, frame);
  if (!frame.layout.compact) {
    const long heading = (360 - std::lround(scene.own.yaw_deg) % 360) % 360;
    draw_label(canvas, {area.from - vec2(0, 1.6f * em), {area.to.x, area.from.y}}, anchor::top, ink::dim,
               fmt::format("{:03}°   height {:.0f} m", heading, scene.own.position.y), type::small);
  }
  for (const Zone& zone : frame.objectives.zones) draw_zone(canvas, plot, zone, zone.radius_m(frame.tick));
  for (const PlacedWaypoint& placed : frame.waypoints)
    draw_diamond(canvas, plot.place(placed.position), 0.3f * em,
                 faded(color_of(placed.waypoint->color), placed.clarity));
  for (const SceneEntity* blip : blips_in(scene))
    canvas.ring(plot.place(blip->position), 0.22f * em,
                faded(color_of(blip->look.color), std::min(2.5f * (1 - blip->age_s / blip_life_s), 1.0f)),
                1.4f);
  for (const Contact& contact : frame.contacts) {
    const SceneEntity& craft = *contact.craft;
    const Color color = faded(color_of(craft.look.color), contact.clarity);
    if (craft.look.name.empty()) {
      canvas.disc(plot.place(craft.position), 0.11f * em, faded(color, 0.7f));
    } else {
      canvas.arrow(plot.place(craft.position),
                   clock_direction(glm::radians(scene.own.yaw_deg - craft.yaw_deg)), 0.38f * em, color);
    }
  }
  canvas.arrow(plot.centre, {0, -1}, 0.38f * em, ink::white);
}

}  // namespace fogline
