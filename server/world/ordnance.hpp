// The short-lived entities: shots, missiles, flares, smoke and explosions.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "server/world/senses.hpp"
#include "server/world/settings.hpp"
#include "server/world/targets.hpp"

namespace fogline {

class Ordnance {
 public:
  Ordnance(Entities& entities, const Settings& settings, const Tick& now, Senses& senses)
      : entities_(entities), settings_(settings), now_(now), senses_(senses) {}

  void fire(Pilot& shooter);
  void launch_missile(const Pilot& shooter, const Targets& targets);
  void throw_flare(const Pilot& pilot);
  void lay_smoke(const Pilot& pilot);
  void explode(vec3 position, float radius_m);

  bool needs_targets() const { return !shots_.empty() || !missiles_.empty() || !flares_.empty(); }
  void step(const Terrain& terrain, const Targets& targets, std::vector<Strike>& strikes);

  void remove_shots_of(PilotId shooter);
  void clear();

 private:
  static constexpr float flare_life_s = 10;

  struct Particle {
    EntityId entity;
    vec3 position;
    vec3 velocity;
    float life_s;
    PilotId shooter = 0;
    int rewind_ticks = 0;
  };
  struct Missile : Particle {
    // The serial tells when the entity has gone, or has been replaced.
    struct Lock {
      EntityId entity;
      std::uint32_t serial;
    };
    std::optional<Lock> lock{};
    bool decoyed = false;
  };

  Particle launch(Look look, vec3 position, vec3 velocity, float life_s, std::uint32_t owner = Body::nobody);
  template <typename P, typename Step>
  void advance(std::vector<P>& particles, Step survives);
  void fly_flare(Particle& flare, const Terrain& terrain, const Targets& targets) const;
  void age_smoke();
  // In missiles.cpp.
  void guide(Missile& missile, const Targets& targets) const;
  std::optional<EntityId> decoy_for(const Missile& missile, vec3 target) const;
  bool fly_missile(Missile& missile, const Terrain& terrain, const Targets& targets,
                   std::vector<Strike>& strikes);
  bool fly_shot(Particle& shot, Tool tool, const Terrain& terrain, const Targets& targets,
                std::vector<Strike>& strikes);

  Entities& entities_;
  const Settings& settings_;
  const Tick& now_;
  Senses& senses_;
  std::vector<Particle> shots_;
  std::vector<Missile> missiles_;
  std::vector<Particle> smoke_;
  std::vector<Particle> flares_;
  std::vector<Particle> explosions_;
};

}  // namespace fogline
