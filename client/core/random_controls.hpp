// Controls for a pilot who is not there, as load for swarms and traces.
#pragma once

#include <cstdint>
#include <optional>

#include "common/world/flight.hpp"
#include "common/world/random.hpp"

namespace fogline {

inline constexpr float arena_floor_m = highest_ground_m + 100;

// It holds each stick position for about a second, and shakes, so that no path is easy to predict.
class RandomControls {
 public:
  // It keeps to a square of side `arena_m` above the world's centre. With 0 it roams at the height where it
  // began. If it `fights`, it holds the trigger and uses each other tool now and then.
  RandomControls(std::uint64_t seed, float arena_m, bool fights = false)
      : random_(seed), arena_m_(arena_m), fights_(fights) {}

  Controls next(const Craft& craft, int tick_rate);

 private:
  void fight(const Craft& craft, int tick_rate);

  Random random_;
  float arena_m_;
  bool fights_;
  std::optional<float> floor_m_;
  float hold_s_ = 0;
  Controls held_;
  std::optional<std::size_t> next_tool_;
  bool saving_ = false;
  float boost_left_s_ = 0;
  glm::vec2 turn_{};
};

}  // namespace fogline
