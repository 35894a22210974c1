// The configstrings as a function of the tick. The server sends the plan, and both sides work out each tick's
// strings from it, so a fade costs bytes only when it starts and ends.
#pragma once

#include <array>
#include <string>

#include "common/fog/fog_field.hpp"
#include "common/protocol/configstrings.hpp"
#include "common/world/clouds.hpp"
#include "common/world/flight.hpp"

namespace fogline {

inline constexpr float least_range_limit_m = 20;

// The time that a change takes.
struct Span {
  std::uint32_t start = 0;  // the low bits of its first tick
  float seconds = 0;        // 0 for a change that is over

  float progress(Tick tick, int tick_rate) const;
  bool operator==(const Span&) const = default;
};

// A number on its way to a new value.
struct Dial {
  float from = 0;
  float to = 0;
  Span span{};

  float at(Tick tick, int tick_rate) const;
};

// A ring of banks that leaves a circle clear.
struct FogWall {
  vec3 centre{};
  Dial radius_m{};  // 0 for no wall
};

struct ConfigPlan {
  static constexpr std::array map_strings{cs_map, cs_terrain, cs_checksum};

  Fog from{};
  Fog to{};
  Span fade{};
  Dial hour{.to = Sky{}.hour};
  Dial clouds{.to = Sky{}.clouds};
  float range_limit_m = unlimited_m;  // under overload, nobody sees further
  std::array<std::string, map_strings.size()> map{};
  CloudOrigin origin{};
  // What a mode lays over the weather. The veil is a thickness that sets the range, or 0 for none.
  Dial veil{};
  FogWall wall{};

  // Whether every tick has the same conditions.
  bool is_steady() const {
    return fade.seconds == 0 && hour.span.seconds == 0 && clouds.span.seconds == 0 && to.clouds.count == 0 &&
           veil.span.seconds == 0 && wall.radius_m.span.seconds == 0;
  }
  // The fog that was asked for, before the limit.
  Fog wanted_fog(Tick tick, int tick_rate) const;
  Sky sky(Tick tick, int tick_rate) const;
};

// One tick's strings, and the fog read back from them, so that the gate uses what the client draws.
struct Conditions {
  Configstrings strings{};
  Fog fog{};
  FogField field{};  // its banks end with the clouds, where they are on this tick
  Sky sky{};
  float range_limit_m = unlimited_m;
  float wanted_range_m = unlimited_m;  // what the range would be without the limit
};

// A plan from a server must pass this before it is used.
Result<> check(const ConfigPlan& plan);
Conditions conditions_at(const ConfigPlan& plan, Tick tick, int tick_rate);

}  // namespace fogline
