// What is to be heard from now on, as plain values. Gains are for the left and right ears.
#pragma once

#include <array>
#include <cstdint>
#include <glm/vec2.hpp>
#include <vector>

namespace fogline {

enum class Effect : std::uint8_t {
  gun,
  explosion,
  hit,
  hurt,
  boost,
  ping,
  echo,    // the pilot's ping found something
  pinged,  // somebody else's reached the pilot
  smoke,
  flare,
  missile,
  lamp,
  lock,  // a missile would home if it were launched now
  refused
};
inline constexpr std::size_t effect_count = static_cast<std::size_t>(Effect::refused) + 1;

struct Sounds {
  // Something that sounds for as long as it is there.
  struct Loop {
    glm::vec2 gain{};
    float effort = 0;  // from 0 to 1, which raises the pitch
    bool operator==(const Loop&) const = default;
  };
  struct Burst {
    Effect effect;
    glm::vec2 gain;
    bool operator==(const Burst&) const = default;
  };

  std::array<Loop, 4> engines{};
  std::array<Loop, 3> boosts{};
  std::array<Loop, 2> missiles{};
  bool warning = false;         // of a missile that is homing on the pilot
  std::vector<Burst> bursts{};  // each plays once

  bool operator==(const Sounds&) const = default;
};

}  // namespace fogline
