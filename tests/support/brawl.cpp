#include "tests/support/brawl.hpp"

#include "tests/support/scenery.hpp"

namespace fogline {

Brawl::Brawl(Match& match, int count, Ball ring, std::uint64_t seed)
    : world_(match.server.world), weather_(match.server.weather), ring_(ring), random_(seed), before_(count) {
  for (int i = 0; i < count; ++i) {
    pilots.push_back(&world_.add_pilot(fmt::format("brawler{}", i), false));
    match.server.game.joined(*pilots.back());
  }
  herd();
}

void Brawl::steer() {
  for (std::size_t i = 0; i < pilots.size(); ++i) {
    Pilot& pilot = *pilots[i];
    const Pilot& quarry = *pilots[(i + 1 + world_.tick() / 150 % (pilots.size() - 1)) % pilots.size()];
    const vec3 apart = quarry.craft.position_m() - pilot.craft.position_m();
    const vec3 aim = apart + quarry.craft.velocity_mps() * (glm::length(apart) / shot_speed_mps);
    const vec3 turn_deg = turn_between(pilot.craft.angles_deg(), {bearing_deg(aim), 0});
    pilot.controls = {control_axis(random_.between(0.2f, 0.9f)),
                      control_axis(random_.between(-1, 1)),
                      0,
                      control_axis(turn_deg.x / 10),
                      control_axis(turn_deg.y / 10),
                      true,
                      pilot.controls.boost != random_.chance(pilot.controls.boost ? 0.05f : 0.005f),
                      pilot.controls.presses};
    pilot.craft.charge = Craft::full_charge;  // which makes a fiercer fight than any real one
    for (const Tool tool : pressed_tools) {
      const float chance = tool == Tool::lamp ? 0.01f : 0.003f;
      if (!random_.chance(chance) || !uses_tools || !pilot.alive()) continue;
      pilot.controls.press(tool);
      used.add(tool);
    }
  }
}

void Brawl::herd() {
  for (std::size_t i = 0; i < pilots.size(); ++i) {
    Pilot& pilot = *pilots[i];
    if (glm::distance(pilot.craft.position_m(), ring_.centre) > ring_.radius_m) {
      const vec3 place = ring_.centre + random_direction(random_) * (0.8f * ring_.radius_m);
      world_.teleport(pilot, Craft::placed(world_.terrain(), place, random_.between(-180, 180)));
    }
    const vec3 at = pilot.craft.position_m();
    const Fog& fog = weather_.published()->fog;
    const bool in_fog =
        at.y < fog.layer.top_m ||
        std::ranges::any_of(
            fog.banks, [&](const FogBank& bank) { return glm::distance(at, bank.centre) < bank.radius_m; });
    const Before now{pilot.alive(), in_fog, pilot.craft.reload};
    const Before before = std::exchange(before_[i], now);
    shots += static_cast<int>(now.reload > before.reload);
    respawns += static_cast<int>(now.alive && !before.alive);
    fog_crossings += static_cast<int>(now.in_fog != before.in_fog);
  }
}

}  // namespace fogline
