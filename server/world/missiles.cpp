// The ordnance that steers: a missile homes for as long as it can see its target, and never finds it again.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <ranges>
#include <utility>

#include "server/world/ordnance.hpp"

namespace fogline {
namespace {

constexpr float missile_life_s = 6;
constexpr float missile_turn_dps = 100;
constexpr float seeker_cone_deg = 75;
constexpr float decoy_for_s = 2;      // a flare draws missiles only while it is this new
constexpr float decoy_reach_m = 400;  // from the target to a flare that can draw the missile off

float cosine_to(vec3 from, vec3 heading, vec3 point) {
  return dot(heading, point - from) / std::max(glm::distance(from, point), 1e-3f);
}

bool is_in_cone(vec3 from, vec3 heading, vec3 point, float cone_deg) {
  return cosine_to(from, heading, point) >= std::cos(glm::radians(cone_deg));
}

// Both are unit vectors, and not opposite.
vec3 turned(vec3 heading, vec3 wanted, float most_rad) {
  if (dot(heading, wanted) >= std::cos(most_rad)) return wanted;
  const vec3 aside = normalize(wanted - heading * dot(heading, wanted));
  return heading * std::cos(most_rad) + aside * std::sin(most_rad);
}

}  // namespace

void Ordnance::launch_missile(const Pilot& shooter, const Targets& targets) {
  const vec3 from = shooter.craft.position_m();
  const vec3 nose = shooter.craft.forward();
  Missile missile{launch(Look::of(Kind::missile), from, nose * missile_speed_mps, missile_life_s)};
  missile.shooter = shooter.id;
  float best = std::cos(glm::radians(lock_cone_deg));
  targets.grid.find(from, lock_reach_m, [&](std::uint32_t target) {
    const Pilot* pilot = targets.pilot(target);
    if (pilot != nullptr && (pilot == &shooter || (pilot->team != 0 && pilot->team == shooter.team))) return;
    const EntityId entity = targets.entity(target);
    const Body& body = entities_.bodies()[entity];
    const float cosine = cosine_to(from, nose, body.position);
    const bool is_better =
        cosine > best || (cosine == best && missile.lock && body.serial < missile.lock->serial);
    if (!is_better || !senses_.sees(shooter.id, from, body)) return;
    best = cosine;
    missile.lock = Missile::Lock{entity, body.serial};
  });
  missiles_.push_back(missile);
}

// The newest flare near the target that the missile can see, unless its own pilot threw it.
std::optional<EntityId> Ordnance::decoy_for(const Missile& missile, vec3 target) const {
  const vec3 heading = missile.velocity / missile_speed_mps;
  const auto newest_first = std::views::reverse(flares_);
  const auto found = std::ranges::find_if(newest_first, [&](const Particle& flare) {
    return dot(flare.position - target, flare.position - target) < decoy_reach_m * decoy_reach_m &&
           flare.shooter != missile.shooter && flare_life_s - flare.life_s < decoy_for_s &&
           is_in_cone(missile.position, heading, flare.position, seeker_cone_deg) &&
           senses_.sees(missile.shooter, missile.position, entities_.bodies()[flare.entity]);
  });
  return found != newest_first.end() ? std::optional(found->entity) : std::nullopt;
}

void Ordnance::guide(Missile& missile, const Targets& targets) const {
  if (!missile.lock) return;
  const vec3 heading = missile.velocity / missile_speed_mps;
  const auto [entity, serial] = *std::exchange(missile.lock, std::nullopt);
  const Body& body = entities_.bodies()[entity];
  if (body.serial != serial || !is_in_cone(missile.position, heading, body.position, seeker_cone_deg) ||
      !senses_.sees(missile.shooter, missile.position, body))
    return;
  // A pilot who is warned must be able to see the missile, so their own fog counts too.
  Pilot* pilot = body.piloted ? targets.pilot(body.owner) : nullptr;
  if (pilot != nullptr && senses_.factor(pilot->id, missile.position, body) == 0) return;

  if (const auto flare = missile.decoyed ? std::nullopt : decoy_for(missile, body.position)) {
    missile.lock = Missile::Lock{*flare, entities_.bodies()[*flare].serial};
    missile.decoyed = true;
    return;
  }
  missile.lock = Missile::Lock{entity, serial};
  if (pilot != nullptr) pilot->locked = true;
  const float distance_m = glm::distance(missile.position, body.position);
  const vec3 to_lead = body.position +
                       entities_.motions()[entity].velocity_mps() * (0.6f * distance_m / missile_speed_mps) -
                       missile.position;
  if (distance_m > 1)
    missile.velocity =
        turned(heading, normalize(to_lead), glm::radians(missile_turn_dps) * settings_.tick_s()) *
        missile_speed_mps;
}

bool Ordnance::fly_missile(Missile& missile, const Terrain& terrain, const Targets& targets,
                           std::vector<Strike>& strikes) {
  guide(missile, targets);
  if (!missile.decoyed) return fly_shot(missile, Tool::missile, terrain, targets, strikes);

  // A flare is thrown ahead, so the craft is often in the way. A missile that has been drawn off passes it
  // by.
  const vec3 from = std::exchange(missile.position, missile.position + missile.velocity * settings_.tick_s());
  const bool arrived =
      missile.lock &&
      glm::distance(missile.position, entities_.bodies()[missile.lock->entity].position) < 2 * hit_radius_m;
  if (arrived) explode(missile.position, hit_radius_m);
  return !arrived && !terrain.blocks(from, missile.position);
}

}  // namespace fogline
