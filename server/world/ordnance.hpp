// The short-lived entities: shots, flares and explosions.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "server/visibility/grid.hpp"
#include "server/world/pilot.hpp"
#include "server/world/settings.hpp"

namespace fogline {

// What shots can hit: balls where the craft are now, and a way to ask where one was some ticks ago.
struct Targets {
  Grid grid;
  std::function<vec3(std::uint32_t index, int ticks_ago)> position;
};

struct Strike {
  PilotId shooter;
  std::uint32_t target;
};

class Ordnance {
 public:
  Ordnance(Entities& entities, const Settings& settings, const Tick& now)
      : entities_(entities), settings_(settings), now_(now) {}

  void fire(Pilot& shooter);
  void drop_flare(const Pilot& pilot);
  void explode(vec3 position, float radius_m);

  bool has_shots() const { return !shots_.empty(); }
  // A target's index is its pilot's id, if it has a pilot.
  void step(const Terrain& terrain, Targets& targets, std::vector<Strike>& strikes);

  void remove_shots_of(PilotId shooter);

 private:
  struct Particle {
    EntityId entity;
    vec3 position;
    vec3 velocity;
    float life_s;
    PilotId shooter = 0;
    int rewind_ticks = 0;
  };

  Particle launch(Look look, vec3 position, vec3 velocity, float life_s, std::uint32_t owner = Body::nobody);
  template <typename Step>
  void advance(std::vector<Particle>& particles, Step survives);
  bool fly_shot(Particle& shot, const Terrain& terrain, Targets& targets, std::vector<Strike>& strikes);

  Entities& entities_;
  const Settings& settings_;
  const Tick& now_;
  std::vector<Particle> shots_;
  std::vector<Particle> flares_;
  std::vector<Particle> explosions_;
};

}  // namespace fogline
