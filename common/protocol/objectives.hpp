// Waypoints and zones: the only places that reach a client without passing the gate. They are public, so
// nothing that a pilot does may place one.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "common/world/flight.hpp"

namespace fogline {

inline constexpr std::size_t max_waypoints = 8;
inline constexpr std::size_t max_zones = 4;
inline constexpr float max_zone_radius_m = 2 * world_size_m;

struct Waypoint {
  std::string label;
  Rgb color{255};
  vec3 position{};  // in whole metres, and zero if it is tied
  // The name in an entity's look. A tied waypoint has no place of its own, so it shows only while that entity
  // does.
  std::string tied_to{};

  bool operator==(const Waypoint&) const = default;
};

struct Zone {
  enum class Shape : std::uint8_t { circle, ball };  // a circle has no top or bottom

  std::string label;
  Rgb color{255};
  Shape shape = Shape::circle;
  vec3 centre{};  // in whole metres, as are the radii
  // The radius changes steadily from the first to the second, between the two ticks.
  float first_radius_m = 0;
  float last_radius_m = 0;
  Tick first_tick = 0;
  Tick last_tick = 0;

  float radius_m(double tick) const {
    const double span = static_cast<double>(std::max<Tick>(last_tick - first_tick, 1));
    const double done = std::clamp((tick - static_cast<double>(first_tick)) / span, 0.0, 1.0);
    return first_radius_m + (last_radius_m - first_radius_m) * static_cast<float>(done);
  }
  bool operator==(const Zone&) const = default;
};

// All that one pilot is shown. Each message replaces the last.
struct Objectives {
  std::vector<Waypoint> waypoints;
  std::vector<Zone> zones;

  bool operator==(const Objectives&) const = default;
};

}  // namespace fogline
