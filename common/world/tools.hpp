// A pilot's tools, and what each takes from the one bar of energy. docs/playing.md has their rules.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "common/fog/fog.hpp"

namespace fogline {

// The first two are held, and the rest are pressed.
enum class Tool : std::uint8_t { gun, boost, ping, smoke, flare, missile, lamp };

inline constexpr std::array<std::string_view, 7> tool_names{"gun",   "boost",   "ping", "smoke",
                                                            "flare", "missile", "lamp"};
inline constexpr std::array pressed_tools{Tool::ping, Tool::smoke, Tool::flare, Tool::missile, Tool::lamp};

inline constexpr float full_energy = 100;
inline constexpr float refill_per_s = 16;
// For one use, or for a second of boost.
inline constexpr std::array<float, tool_names.size()> tool_costs{4, 35, 25, 40, 15, 45, 0};
inline constexpr float energy_to_start_boost = 20;  // or an empty bar would make it stutter

constexpr std::string_view name_of(Tool tool) {
  return tool_names[static_cast<std::size_t>(tool)];
}

constexpr float cost_of(Tool tool) {
  return tool_costs[static_cast<std::size_t>(tool)];
}

struct ToolSet {
  std::uint8_t bits = 0;  // bit N is the tool whose value is N

  static constexpr ToolSet all() { return {(1 << tool_names.size()) - 1}; }
  static constexpr ToolSet of(std::initializer_list<Tool> tools) {
    ToolSet set;
    for (const Tool tool : tools) set.add(tool);
    return set;
  }

  constexpr bool has(Tool tool) const { return (bits >> static_cast<int>(tool) & 1) != 0; }
  constexpr bool empty() const { return bits == 0; }
  constexpr void add(Tool tool) { bits |= 1 << static_cast<int>(tool); }
  constexpr ToolSet with(ToolSet other) const { return {static_cast<std::uint8_t>(bits | other.bits)}; }
  constexpr ToolSet without(ToolSet other) const { return {static_cast<std::uint8_t>(bits & ~other.bits)}; }
  constexpr ToolSet within(ToolSet other) const { return {static_cast<std::uint8_t>(bits & other.bits)}; }
  bool operator==(const ToolSet&) const = default;
};

inline constexpr ToolSet weapons = ToolSet::of({Tool::gun, Tool::missile});

constexpr ToolSet usable(ToolSet allowed, bool armed) {
  return armed ? allowed : allowed.without(weapons);
}

inline constexpr float flash_life_s = 0.4f;  // after the last shot, so a held trigger keeps it lit
inline constexpr float glint_life_s = 0.6f;  // after the light was last on the craft
inline constexpr int fumes_health = 40;      // at this or less, a craft trails them

// In the dark a lamp has a beam, which puts a glint on the craft in it.
inline constexpr float beam_cone_deg = 25;
inline constexpr float beam_reach_m = 1200;
constexpr bool is_dark(float hour) {
  return hour < 5.5f || hour > 18.5f;
}

inline constexpr float blip_life_s = 4;
inline constexpr float blip_cell_m = 64;  // a blip stands at the middle of a cube this wide
inline constexpr float ping_heard_share = 1.5f;
// How far a ping finds craft under a fog with this range of view.
float ping_reach_m(float range_m);

inline constexpr float smoke_radius_m = 150;
inline constexpr float smoke_lump_share = 1.3f;  // its lumps are drawn out to this many radii
inline constexpr float smoke_growth_s = 2;
inline constexpr float smoke_life_s = 12;
// The fog that a smoke cloud is at an age. It is as much thicker as a smaller epsilon needs it to be.
FogBank smoke_at(vec3 centre, float age_s, float epsilon);

inline constexpr float flare_speed_mps = 250;
// A flare's velocity a moment later.
vec3 slowed_flare(vec3 velocity, float seconds);

// A missile locks, as it is launched, on the enemy nearest the nose that its pilot can see.
inline constexpr float missile_speed_mps = 250;
inline constexpr float lock_cone_deg = 25;
inline constexpr float lock_reach_m = 900;

}  // namespace fogline
