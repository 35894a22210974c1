// What the pilots' tools do to the world, and what a craft carries because of them.
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

#include "server/world/world.hpp"

namespace fogline {
namespace {

constexpr float beam_every_s = 0.25f;

Motion carried_motion(const Craft& craft) {
  Motion motion = Motion::of(craft);
  motion.angles = {};  // which way the carrier faces is not a lamp's or a shield's to tell
  return motion;
}

}  // namespace

void World::work_tools_of(Pilot& pilot) {
  const ToolSet wanted = pilot.controls.tools_wanted(std::exchange(pilot.presses, pilot.controls.presses));
  pilot.locked = false;
  if (!pilot.alive()) return;
  const bool was_boosting = pilot.craft.boosting;
  const ToolSet used =
      work_tools(pilot.craft, wanted.within(usable(pilot.tools, pilot.armed)), settings_.tick_rate);
  if (!used.within(weapons).empty() || tick_ >= pilot.shield_until) drop(pilot.shield);
  if (!pilot.tools.has(Tool::lamp)) drop(pilot.lamp);
  if (used.empty()) return;

  for (std::size_t i = 0; i < tool_names.size(); ++i) {
    const auto tool = static_cast<Tool>(i);
    if (used.has(tool) && (tool != Tool::boost || !was_boosting)) events_.uses.push_back({pilot.id, tool});
  }
  if (used.has(Tool::gun)) {
    ordnance_.fire(pilot);
    pilot.flash_until = tick_ + settings_.ticks(flash_life_s);
  }
  if (used.has(Tool::smoke)) ordnance_.lay_smoke(pilot);
  if (used.has(Tool::flare)) ordnance_.throw_flare(pilot);
  if (used.has(Tool::lamp)) carry(pilot, pilot.lamp, Kind::light, !pilot.lamp);
}

// These look for other craft, so they wait until all have flown.
void World::use_aimed_tools() {
  pings_.expire(roster_);
  for (const auto [id, tool] : events_.uses) {
    if (tool == Tool::ping) pings_.send(*slots_[id], air_.fog_of(id).range_m, *terrain_, targets_);
    if (tool == Tool::missile) ordnance_.launch_missile(*slots_[id], targets_);
  }
  if (!air_.is_dark()) return;
  for (const Pilot* pilot : roster_) {
    if (pilot->lamp && (tick_ + pilot->id) % settings_.ticks(beam_every_s) == 0) shine_beam(*pilot);
  }
}

// A craft that the beam reaches can see the lamp, which is the lamp's price.
void World::shine_beam(const Pilot& pilot) {
  const Body& lamp = entities_.bodies()[*pilot.lamp];
  const vec3 nose = pilot.craft.forward();
  const float least_cosine = std::cos(glm::radians(beam_cone_deg));
  targets_.grid.find(lamp.position + nose * (beam_reach_m / 2), beam_reach_m / 2, [&](std::uint32_t target) {
    Pilot* lit = targets_.pilot(target);
    if (lit == nullptr || lit == &pilot) return;
    const vec3 at = lit->craft.position_m();
    if (dot(nose, at - lamp.position) > least_cosine * glm::distance(at, lamp.position) &&
        senses_.sees(lit->id, at, lamp))
      lit->glint_until = tick_ + settings_.ticks(glint_life_s);
  });
}

void World::show_carried(Pilot& pilot) {
  carry(pilot, pilot.flash, Kind::flash, tick_ < pilot.flash_until);
  carry(pilot, pilot.exhaust, Kind::exhaust, pilot.craft.boosting);
  carry(pilot, pilot.glint, Kind::glint, tick_ < pilot.glint_until);
  carry(pilot, pilot.fumes, Kind::fumes, pilot.health <= fumes_health);
  const Motion motion = carried_motion(pilot.craft);
  for (const std::optional<EntityId>* part : pilot.carried()) {
    if (*part) entities_.move(**part, motion);
  }
}

void World::carry(Pilot& pilot, std::optional<EntityId>& part, Kind kind, bool wanted) {
  if (!wanted) drop(part);
  if (!wanted || part) return;
  Look look = Look::of(kind);
  if (kind == Kind::light) look.color = lamp_color;
  part = entities_.add(look, carried_motion(pilot.craft), pilot.id);
}

}  // namespace fogline
