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
constexpr float warhead_radius_m = 14;

// The gate counts smoke as it is this much earlier or later, whichever is thinner, so that it never hides
// what a client that has lost some snapshots would show.
constexpr float smoke_doubt_s = 0.25f;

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

void Ordnance::throw_flare(const Pilot& pilot) {
  flares_.push_back(launch({Kind::light, light_radius_m, flare_color}, pilot.craft.position_m(),
                           pilot.craft.forward() * flare_speed_mps, flare_life_s));
  flares_.back().shooter = pilot.id;
}

void Ordnance::lay_smoke(const Pilot& pilot) {
  Look look = Look::of(Kind::smoke);
  look.born = static_cast<std::uint32_t>(now_);
  smoke_.push_back(launch(look, pilot.craft.position_m(), {}, smoke_life_s));
}

void Ordnance::explode(vec3 position, float radius_m) {
  const Look look{.kind = Kind::explosion, .radius_m = radius_m, .born = static_cast<std::uint32_t>(now_)};
  explosions_.push_back(launch(look, position, {}, explosion_life_s));
}

void Ordnance::remove_shots_of(PilotId shooter) {
  const auto removes = [&](const Particle& shot) {
    if (shot.shooter == shooter) entities_.remove(shot.entity);
    return shot.shooter == shooter;
  };
  std::erase_if(shots_, removes);
  std::erase_if(missiles_, removes);
  for (Particle& flare : flares_) {
    if (flare.shooter == shooter) flare.shooter = -1;  // the next pilot may be given the same id
  }
}

template <typename P, typename Step>
void Ordnance::advance(std::vector<P>& particles, Step survives) {
  auto kept = particles.begin();
  for (P& particle : particles) {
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

void Ordnance::clear() {
  const auto never = [](const Particle&) { return false; };
  for (std::vector<Particle>* particles : {&shots_, &smoke_, &flares_, &explosions_})
    advance(*particles, never);
  advance(missiles_, never);
  senses_.set_smoke({});
}

void Ordnance::step(const Terrain& terrain, const Targets& targets, std::vector<Strike>& strikes) {
  advance(explosions_, [](Particle&) { return true; });
  age_smoke();
  advance(flares_, [&](Particle& flare) {
    fly_flare(flare, terrain, targets);
    return true;
  });
  advance(shots_, [&](Particle& shot) { return fly_shot(shot, Tool::gun, terrain, targets, strikes); });
  advance(missiles_, [&](Missile& missile) { return fly_missile(missile, terrain, targets, strikes); });
}

void Ordnance::age_smoke() {
  std::vector<FogBank> banks;
  advance(smoke_, [&](const Particle& smoke) {
    const std::uint32_t ticks = static_cast<std::uint32_t>(now_) - entities_.looks()[smoke.entity].born;
    const float age_s = static_cast<float>(ticks) * settings_.tick_s();
    banks.push_back(smoke_at(smoke.position, age_s, settings_.fog_epsilon));
    const float density = smoke_at(smoke.position, age_s + smoke_doubt_s, settings_.fog_epsilon).density;
    entities_.set_density(smoke.entity, age_s >= smoke_growth_s + smoke_doubt_s ? density : 0);
    return true;
  });
  senses_.set_smoke(std::move(banks));
}

void Ordnance::fly_flare(Particle& flare, const Terrain& terrain, const Targets& targets) const {
  const float dt = settings_.tick_s();
  flare.velocity = slowed_flare(flare.velocity, dt);
  const vec3 next = flare.position + flare.velocity * dt;
  if (next.y < terrain.surface(next.x, next.z) + 1) flare.velocity = {};
  flare.position += flare.velocity * dt;
  // Only craft that are wholly within its reach, so that a flare which matters is always sent with them.
  targets.grid.find(flare.position, light_reach_m - 2 * hit_radius_m, [&](std::uint32_t target) {
    Pilot* pilot = targets.pilot(target);
    if (pilot != nullptr && pilot->id != flare.shooter && pilot->glint_until <= now_ + 1 &&
        !terrain.blocks(flare.position, pilot->craft.position_m()))
      pilot->glint_until = now_ + settings_.ticks(glint_life_s);
  });
}

// Shot and target both sweep through the tick, so neither can pass through the other.
bool Ordnance::fly_shot(Particle& shot, Tool tool, const Terrain& terrain, const Targets& targets,
                        std::vector<Strike>& strikes) {
  // A shot is never corrected, so its tick is as long as the client's extrapolation takes one to be.
  const float dt = MotionCodec(settings_.tick_rate).tick_s();
  const vec3 from = shot.position;
  shot.position += shot.velocity * dt;

  const float reach_m = (shot_speed_mps + boost_speed_mps * static_cast<float>(shot.rewind_ticks + 1)) * dt;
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
  strikes.push_back({shot.shooter, struck, tool, shot.velocity});
  explode(targets.position(struck, 0), tool == Tool::gun ? spark_radius_m : warhead_radius_m);
  return false;
}

}  // namespace fogline
