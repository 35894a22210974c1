// The flight model: one function that serves the server and the client's prediction alike.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <string_view>

#include "common/fog/margin.hpp"
#include "common/world/kinds.hpp"
#include "common/world/terrain.hpp"

namespace fogline {

using Tick = std::int64_t;

inline constexpr int min_tick_rate = 30;
inline constexpr int max_tick_rate = 120;
inline constexpr float ground_clearance_m = 3;
inline constexpr float hit_radius_m = 10;
inline constexpr int full_health = 100;
inline constexpr float response_per_s = 2.2f;  // how quickly the velocity follows the stick
inline constexpr float camera_reach_m = 19;    // from the craft, in chase view

// A faster tick only makes the margin safer: a craft then answers its stick a little more slowly.
inline constexpr MarginRules flight_margin{.top_speed_mps = max_speed_mps,
                                           .response_per_s = response_per_s,
                                           .camera_reach_m = camera_reach_m,
                                           .tick_s = 1.0f / min_tick_rate,
                                           .sway_ticks = 4};
// No margin is wider than this, even for a shot ahead of a pilot at full speed.
inline constexpr float margin_m = 80;

// What a pilot does during one tick.
struct Controls {
  static constexpr int full = 127;
  static constexpr int press_counts = 4;

  std::int8_t forward = 0;
  std::int8_t right = 0;
  std::int8_t up = 0;
  std::int8_t yaw = 0;
  std::int8_t pitch = 0;
  bool fire = false;
  // Presses are counted, modulo `press_counts`, so that a lost input does not lose one.
  std::uint8_t lamp_presses = 0;
  std::uint8_t flare_presses = 0;

  bool operator==(const Controls&) const = default;
};

// A stick position from -1 to 1 as a control. Anything else is clamped, and NaN is 0.
std::int8_t control_axis(float amount);

// Whole numbers throughout, so what the server sends is exactly what it simulates.
struct Craft {
  static constexpr float steps_per_m = 1024;
  static constexpr float steps_per_mps = 256;
  static constexpr float steps_per_deg = 65536.0f / 360;

  glm::ivec3 position{};
  glm::vec<3, std::int16_t> velocity{};
  std::int16_t yaw = 0;
  std::int16_t pitch = 0;
  std::int16_t roll = 0;
  std::uint8_t reload = 0;  // what is left of it, in fifteenths of a tick

  // At rest, moved inside the world and above the surface if need be.
  static Craft placed(const Terrain& terrain, vec3 position_m, float yaw_deg = 0, float pitch_deg = 0);

  vec3 position_m() const { return vec3(position) / steps_per_m; }
  vec3 velocity_mps() const { return vec3(velocity) / steps_per_mps; }
  vec3 angles_deg() const { return vec3(yaw, pitch, roll) / steps_per_deg; }
  vec3 forward() const;

  bool operator==(const Craft&) const = default;
};

// Flies one tick. Returns the speed at which the craft met the surface, or 0.
float fly(Craft& craft, const Controls& controls, const Terrain& terrain, int tick_rate);

// Runs the gun for one tick, and says whether it fired.
bool work_gun(Craft& craft, bool trigger, int tick_rate);

// When, from 0 to 1, something that moves in a line relative to a target first comes within `hit_radius_m` of
// it. Above 1 for a miss.
float time_of_hit(vec3 offset_before, vec3 offset_after);

// Yaw and pitch, in degrees, that face along a direction.
glm::vec2 bearing_deg(vec3 direction);

Rgb craft_color(int team, std::string_view name);

}  // namespace fogline
