// When a bot presses which tool. The gun and the boost are held, and go with its manoeuvres.
#include <cmath>
#include <glm/trigonometric.hpp>

#include "server/bots/bot.hpp"

namespace fogline {
namespace {

constexpr float ping_every_s = 7;
constexpr float search_flare_every_s = 5;
constexpr float decoy_every_s = 1;
constexpr float missile_every_s = 3;
// A bot that answered every warning in time would be proof against missiles, as no person is.
constexpr float decoy_quickness = 0.22f;
constexpr float smoke_within_m = 280;
constexpr float smoke_lasts_s = 9;  // before it is too thin to hide in

bool faces(const Eyes& eyes, vec3 place, float cone_deg) {
  const vec3 line = place - eyes.position();
  return dot(eyes.self().craft.forward(), line) > length(line) * std::cos(glm::radians(cone_deg));
}

}  // namespace

// The most urgent that it may use and can pay for.
std::optional<Tool> Bot::wanted_tool(const Eyes& eyes) const {
  const Pilot& self = eyes.self();
  const auto can_use = [&](Tool tool, float to_spare = 0) {
    return usable(self.tools, self.armed).has(tool) && self.craft.energy() >= cost_of(tool) + to_spare;
  };
  const auto lead = suspect();
  const float lead_m = lead ? distance(*lead, eyes.position()) : INFINITY;
  const bool plain = sees_enemy() && mind_.enemy->plain;

  if (self.locked && now_s_ - mind_.flared_s > decoy_every_s && can_use(Tool::flare)) return Tool::flare;
  // Smoke is dear, so it is a screen for when the enemy is close behind.
  if (mind_.hiding && plain && lead_m < smoke_within_m && mind_.enemy->factor > 0.05f &&
      !holds(mind_.smoke) && can_use(Tool::smoke))
    return Tool::smoke;

  const bool seeks = self.armed && !mind_.hiding;
  // While its gun flashes the lamp gives nothing more away, and the beam keeps the enemy in sight.
  const bool wants_lamp = seeks && self.flash && eyes.is_dark();
  if (wants_lamp != self.lamp.has_value() && can_use(Tool::lamp)) return Tool::lamp;
  if (!seeks) return std::nullopt;

  if (plain && lead_m > 120 && lead_m < 450 && faces(eyes, *lead, 12) &&
      now_s_ - mind_.launched_s > missile_every_s && can_use(Tool::missile, 15))
    return Tool::missile;
  if (lead && !plain && lead_m > 80 && lead_m < 400 && faces(eyes, *lead, 15) &&
      now_s_ - mind_.flared_s > search_flare_every_s && can_use(Tool::flare, 30))
    return Tool::flare;
  const bool has_lost_them = !lead || (mind_.enemy && now_s_ - mind_.enemy->seen_s > 1.5f);
  if (has_lost_them && order_.verb != Order::Verb::go && now_s_ - mind_.pinged_s > ping_every_s &&
      can_use(Tool::ping, 45))
    return Tool::ping;
  return std::nullopt;
}

void Bot::use_tools(const Eyes& eyes, const Skill& skill, Controls& controls) {
  const auto tool = wanted_tool(eyes);
  if (!tool) return;
  const float quickness = tool == Tool::flare && eyes.self().locked ? decoy_quickness : 1;
  if (!random_.chance(skill.tools_per_s * quickness * skill.look_every_s)) return;
  controls.press(*tool);
  if (tool == Tool::ping) mind_.pinged_s = now_s_;
  if (tool == Tool::flare) mind_.flared_s = now_s_;
  if (tool == Tool::missile) mind_.launched_s = now_s_;
  if (tool != Tool::smoke) return;
  mind_.smoke = {eyes.position(), now_s_ + smoke_lasts_s};
  mind_.goal = {};
}

}  // namespace fogline
