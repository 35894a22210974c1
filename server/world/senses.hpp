// What can be seen from where, exactly and with no margin. Missiles, lamps and bots go by this.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "server/visibility/grid.hpp"
#include "server/world/pilot.hpp"

namespace fogline {

// What the world asks of the weather.
struct Air {
  std::function<const FogField&(PilotId)> fog_of = [clear = FogField()](PilotId) -> const FogField& {
    return clear;
  };
  std::function<bool()> is_dark = [] { return false; };
};

class Senses {
 public:
  Senses(const Air& air, const std::shared_ptr<const Terrain>& terrain) : air_(air), terrain_(terrain) {}

  void set_smoke(std::vector<FogBank> smoke);

  // The fog factor at a body's centre, under a pilot's fog and through all smoke. It leaves out the hills.
  float factor(PilotId whose_fog, vec3 eye, const Body& body) const;
  // Whether neither fog, smoke nor a hill hides it.
  bool sees(PilotId whose_fog, vec3 eye, const Body& body) const {
    return factor(whose_fog, eye, body) > 0 && !terrain_->blocks(eye, body.position);
  }

 private:
  const Air& air_;
  const std::shared_ptr<const Terrain>& terrain_;
  std::vector<FogBank> smoke_;
  Grid smoke_grid_;
};

}  // namespace fogline
