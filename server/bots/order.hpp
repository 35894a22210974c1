// What a mode tells a bot to do, and how well the admin lets it do so.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "common/world/world.hpp"

namespace fogline {

// fogline_game.h says what each verb means.
struct Order {
  enum class Verb : std::uint8_t { go, guard, fight, flee };

  Verb verb = Verb::fight;
  vec3 place{};
  float radius_m = 0;
  int tag = 0;  // of an entity that it makes for whenever it can see one
};

struct Skill {
  std::string_view name;
  float look_every_s;    // between looks it flies by dead reckoning
  float noticing_per_s;  // of a craft in clear air ahead
  float wobble_deg;      // of its aim
  float tracking;        // how much of a target's crossing speed its turn allows for
  float jink;            // how much of its thrust it dodges with
  float trigger_share;   // of the time that it has a shot
  float tools_per_s;     // how quickly it thinks of the tool that it needs
  int retreat_health;    // at this or less, it hides to heal
};

inline constexpr std::array skills{
    Skill{"easy", 0.3f, 4, 5.5f, 0.3f, 0.25f, 0.3f, 0.25f, 20},
    Skill{"normal", 0.2f, 7, 4.5f, 0.6f, 0.4f, 0.45f, 0.8f, 40},
    Skill{"hard", 0.13f, 12, 2.2f, 1, 0.9f, 1, 2.5f, 52},
};

}  // namespace fogline
