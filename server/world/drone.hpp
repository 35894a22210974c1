// An unarmed craft that wanders about a point, by the same flight model as a pilot.
#pragma once

#include "common/world/flight.hpp"
#include "common/world/random.hpp"
#include "server/world/entities.hpp"

namespace fogline {

struct DroneArea {
  vec3 centre{};
  float spread_m = 0;  // 0 for the whole world
};

// The target practice of a solo game.
inline constexpr std::size_t solo_drones = 12;
inline DroneArea solo_drone_area(vec3 home) {
  return {home + vec3(0, 150, 0), 900};
}

class Drone {
 public:
  Drone(DroneArea area, Random random, const Terrain& terrain);

  void step(const Terrain& terrain, int tick_rate);
  // Starts again somewhere else within its area.
  void scatter(const Terrain& terrain);

  DroneArea area() const { return area_; }
  const Craft& craft() const { return craft_; }

  EntityId entity = 0;

 private:
  vec3 pick_point(const Terrain& terrain);
  void steer(const Terrain& terrain, int tick_rate);

  Craft craft_;
  Controls controls_;
  int ticks_to_steer_ = 0;
  Random random_;
  DroneArea area_;
  vec3 goal_{};
  float throttle_ = 0;
};

}  // namespace fogline
