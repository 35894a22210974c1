// A flight trace: where each craft is on each tick, at 30 Hz.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <vector>

#include "common/base/result.hpp"
#include "common/world/world.hpp"

namespace fogline {

struct Trace {
  struct Pose {
    vec3 position;
    vec3 velocity;
    vec3 angles_deg;
  };

  std::vector<std::vector<Pose>> ticks;  // each by craft
};

// CSV with the columns tick, craft, x, y, z, vx, vy, vz, yaw, pitch and roll, in any order.
Result<Trace> read_trace(std::istream& csv, std::string_view origin);
std::string trace_csv(const Trace& trace);

// Craft flown by the game's own flight model, with the same random controls as a swarm's.
Trace make_trace(int craft, int ticks, float arena_m, std::uint64_t seed);

}  // namespace fogline
