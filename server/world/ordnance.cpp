#include "server/world/ordnance.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fogline {
namespace {

// Random, because with a fixed life the place where a shot ends would tell where it began.
constexpr float shortest_shot_s = 1.3f;
constexpr float longest_shot_s = 2.3f;
// A 150 ms round trip needs about 300 ms. Beyond this a slow link leads its target instead.
constexpr float longest_rewind_s = 0.35f;
constexpr float spark_radius_m = 6;

constexpr float flare_life_s = 10;
constexpr float flare_fall_mps = 14;
constexpr float flare_drag_per_s = 1.2f;
constexpr Rgb flare_color{255, 90, 50};

bool in_world(vec3 position) {
  return std::max(std::abs(position.x), std::abs(position.z)) <= world_edge_m && position.y <= ceiling_m;
}

}  // namespace

Ordnance::Particle Ordnance::launch(Look look, vec3 position, vec3 velocity, float life_s,
                                    std::uint32_t owner) {
  return {entities_.add(std::move(look), Motion::of(position, velocity), owner), position, velocity, life_s};
}

void Ordnance::fire(Pilot& shooter) {
  // The shooter's own velocity is not added: it would say something about the shooter.
  // It is one that the wire can carry exactly, so a shot's arrival is all that a client needs.
  const vec3 velocity = Motion::of({}, shooter.craft.forward() * shot_speed_mps).velocity_mps();
  Particle shot = launch(Look::of(Kind::shot), shooter.craft.position_m(), velocity,
                         shooter.random.between(shortest_shot_s, longest_shot_s), shooter.id);
  shot.shooter = shooter.id;
  shot.rewind_ticks = std::min(shooter.view_lag, static_cast<int>(longest_rewind_s / settings_.tick_s()));
  shots_.push_back(shot);
}

void Ordnance::drop_flare(const Pilot& pilot) {
  flares_.push_back(launch({Kind::light, light_radius_m, flare_color}, pilot.craft.position_m(),
                           pilot.craft.velocity_mps() * 0.6f + pilot.craft.forward() * 45.0f, flare_life_s));
}

void Ordnance::explode(vec3 position, float radius_m) {
  const Look look{.kind = Kind::explosion, .radius_m = radius_m, .born = static_cast<std::uint32_t>(now_)};
  explosions_.push_back(launch(look, position, {}, explosion_life_s));
}

void Ordnance::remove_shots_of(PilotId shooter) {
  std::erase_if(shots_, [&](const Particle& shot) {
    if (shot.shooter == shooter) entities_.remove(shot.entity);
    return shot.shooter == shooter;
  });
}

template <typename Step>
void Ordnance::advance(std::vector<Particle>& particles, Step survives) {
  auto kept = particles.begin();
  for (Particle& particle : particles) {
    particle.life_s -= settings_.tick_s();
    if (particle.life_s > 0 && survives(particle) && in_world(particle.position)) {
      entities_.move(particle.entity, Motion::of(particle.position, particle.velocity));
      *kept++ = particle;
    } else {
      entities_.remove(particle.entity);
    }
  }
  particles.erase(kept, particles.end());
}

void Ordnance::step(const Terrain& terrain, Targets& targets, std::vector<Strike>& strikes) {
  const float dt = settings_.tick_s();
  advance(explosions_, [](Particle&) { return true; });
  advance(flares_, [&](Particle& flare) {
    flare.velocity = mix(flare.velocity, vec3(0, -flare_fall_mps, 0), flare_drag_per_s * dt);
    const vec3 next = flare.position + flare.velocity * dt;
    if (next.y < terrain.surface(next.x, next.z) + 1) flare.velocity = {};
    flare.position += flare.velocity * dt;
    return true;
  });
  advance(shots_, [&](Particle& shot) { return fly_shot(shot, terrain, targets, strikes); });
}

// Shot and target both sweep through the tick, so neither can pass through the other.
bool Ordnance::fly_shot(Particle& shot, const Terrain& terrain, Targets& targets,
                        std::vector<Strike>& strikes) {
  const float dt = settings_.tick_s();
  const vec3 from = shot.position;
  shot.position += shot.velocity * dt;

  const float reach_m = (shot_speed_mps + max_speed_mps * static_cast<float>(shot.rewind_ticks + 1)) * dt;
  float first = 2;
  std::uint32_t struck = 0;
  targets.grid.find(from, reach_m, [&](std::uint32_t target) {
    if (std::cmp_equal(target, shot.shooter)) return;
    const float time = time_of_hit(from - targets.position(target, shot.rewind_ticks + 1),
                                   shot.position - targets.position(target, shot.rewind_ticks));
    if (time < first || (time == first && target < struck)) {
      first = time;
      struck = target;
    }
  });
  if (terrain.blocks(from, mix(from, shot.position, std::min(first, 1.0f)))) return false;
  if (first > 1) return true;
  strikes.push_back({shot.shooter, struck});
  explode(targets.position(struck, 0), spark_radius_m);
  return false;
}

}  // namespace fogline
