// The flight model: one function that serves the server and the client's prediction alike.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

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
inline constexpr float side_thrust = 0.7f;     // sideways and up, as a share of that along the nose
inline constexpr float camera_reach_m = 19;    // from the craft, in chase view

// A faster tick only makes the margin safer: a craft then answers its stick a little more slowly.
inline constexpr MarginRules flight_margin{.top_speed_mps = boost_speed_mps,
                                           .response_per_s = response_per_s,
                                           .camera_reach_m = camera_reach_m,
                                           .tick_s = 1.0f / min_tick_rate,
                                           .sway_ticks = 3};
// No margin is wider than this, even for a shot ahead of a pilot at full speed.
inline constexpr float margin_m = 100;

// Presses are counted, in the order of `pressed_tools`, so that a lost input does not lose one.
using Presses = std::array<std::uint8_t, pressed_tools.size()>;

// What a pilot does during one tick.
struct Controls {
  static constexpr int full = 127;
  static constexpr int press_counts = 4;  // the counts wrap at this

  std::int8_t forward = 0;
  std::int8_t right = 0;
  std::int8_t up = 0;
  std::int8_t yaw = 0;
  std::int8_t pitch = 0;
  bool fire = false;
  bool boost = false;
  Presses presses{};

  void press(Tool tool);
  // What is held now, and what has been pressed since the counts were `before`.
  ToolSet tools_wanted(const Presses& before) const;

  bool operator==(const Controls&) const = default;
};

// A stick position from -1 to 1 as a control. Anything else is clamped, and NaN is 0.
std::int8_t control_axis(float amount);

// Whole numbers throughout, so what the server sends is exactly what it simulates.
struct Craft {
  static constexpr float steps_per_m = 1024;
  static constexpr float steps_per_mps = 128;
  static constexpr float steps_per_energy = 120;
  static constexpr auto full_charge = static_cast<std::uint16_t>(full_energy * steps_per_energy);
  static constexpr float steps_per_deg = 65536.0f / 360;

  glm::ivec3 position{};
  glm::vec<3, std::int16_t> velocity{};
  std::int16_t yaw = 0;
  std::int16_t pitch = 0;
  std::int16_t roll = 0;
  std::uint8_t reload = 0;  // what is left of it, in fifteenths of a tick
  bool boosting = false;
  std::uint16_t charge = full_charge;

  // At rest, moved inside the world and above the surface if need be.
  static Craft placed(const Terrain& terrain, vec3 position_m, float yaw_deg = 0, float pitch_deg = 0);

  vec3 position_m() const { return vec3(position) / steps_per_m; }
  vec3 velocity_mps() const { return vec3(velocity) / steps_per_mps; }
  vec3 angles_deg() const { return vec3(yaw, pitch, roll) / steps_per_deg; }
  vec3 forward() const;
  float energy() const { return static_cast<float>(charge) / steps_per_energy; }

  bool operator==(const Craft&) const = default;
};

// Flies one tick. Returns the speed at which the craft met the surface, or 0.
float fly(Craft& craft, const Controls& controls, const Terrain& terrain, int tick_rate);

// Runs the tools for one tick, before the craft flies. Returns those of the wanted that it could pay for.
ToolSet work_tools(Craft& craft, ToolSet wanted, int tick_rate);

// When, from 0 to 1, something that moves in a line relative to a target first comes within `hit_radius_m` of
// it. Above 1 for a miss.
float time_of_hit(vec3 offset_before, vec3 offset_after);

// Yaw and pitch, in degrees, that face along a direction.
glm::vec2 bearing_deg(vec3 direction);

inline constexpr int livery_count = 12;
inline constexpr Rgb drone_color{70, 82, 96};
Rgb craft_color(int team, int livery);

}  // namespace fogline
