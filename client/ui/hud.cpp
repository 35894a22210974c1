#include "client/ui/hud.hpp"

namespace fogline {
namespace {

constexpr float far_from_home_m = 900;

void draw_death(Canvas& canvas, const HudFrame& frame) {
  const std::string& killer = frame.session().pilot_status().shot_down_by;
  Rect area = frame.layout.warning;
  draw_plate(canvas, area);
  area = area.inset(vec2(0.5f, 0.2f) * canvas.em());
  if (killer.empty()) {
    canvas.text(area, anchor::centre, ink::danger, "DESTROYED", type::figure);
    return;
  }
  canvas.text(area.cut_top(1.3f * canvas.em()), anchor::centre, ink::error, "SHOT DOWN BY", type::caption);
  canvas.text(area, anchor::centre, ink::white, killer, type::figure);
}

}  // namespace

std::vector<PlacedWaypoint> waypoints_of(const GameClient& client) {
  static const Waypoint arena{"arena", {255, 255, 255}};
  const Objectives& objectives = client.session().objectives();
  const vec3 home = client.home() + vec3(0, 100, 0);
  if (objectives.waypoints.empty() && objectives.zones.empty() && client.status().armed &&
      glm::distance(home, client.scene().own.position) > far_from_home_m)
    return {{&arena, home}};
  return place_waypoints(objectives.waypoints, client.scene());
}

void Hud::draw_prompt(Canvas& canvas, const HudFrame& frame) const {
  const OwnState& status = frame.client.status();
  const auto say = [&](Color color, std::string_view text) {
    draw_label(canvas, frame.layout.prompt, anchor::bottom, color, text, type::small);
  };
  const PilotStatus& pilot = frame.session().pilot_status();
  if (!pilot.following.empty()) {
    say(ink::accent,
        fmt::format("Following {}  ·  {} for another", isolated(pilot.following), frame.keys[Action::fire]));
  } else if (pilot.spectator) {
    say(ink::accent, "Spectating, with nobody to follow");
  } else if (const std::string_view refusal = tool_bar_.refusal(frame.scene()); !refusal.empty()) {
    say(ink::error, refusal);
  } else if (pilot.waiting) {
    say(ink::white, "You are safe until you touch the controls");
  } else if (status.shielded) {
    say(lightened(color_of(shield_color)), status.armed ? "Shield up  ·  firing drops it" : "Shield up");
  }
}

void Hud::draw_panels(Canvas& canvas, const HudFrame& frame, Extras extras) {
  notes_.draw(canvas, frame, extras.figures || extras.net_map);
  draw_round(canvas, frame.layout.round, Standings::of(frame.session()));
  if (frame.session().pilot_status().spectator && !frame.client.is_following()) {
    draw_prompt(canvas, frame);
    return;
  }
  draw_dials(canvas, frame);
  tool_bar_.draw(canvas, frame);
  draw_prompt(canvas, frame);
  extras.net_map ? net_map_.draw(canvas, frame) : draw_radar(canvas, frame);
  frame.scene().alive ? draw_warning(canvas, frame) : draw_death(canvas, frame);
}

void Hud::draw_marks(Canvas& canvas, const HudFrame& frame) {
  // From the cockpit the bubble cannot be seen, so its colour lines the screen.
  if (frame.client.status().shielded)
    canvas.glowing_edge(1.6f * canvas.em(), faded(color_of(shield_color), 0.45f));
  draw_zones(canvas, frame);
  if (frame.scene().alive) draw_horizon(canvas, frame);
  draw_markers(canvas, frame);
  gunsight_.draw(canvas, frame);
}

}  // namespace fogline
