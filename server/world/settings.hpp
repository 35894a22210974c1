// The server's settings, with their defaults. server/admin declares their names and limits.
#pragma once

#include <cmath>
#include <optional>
#include <string>

#include "common/fog/fog.hpp"

namespace fogline {

inline constexpr int most_clients = 4000;
inline constexpr int most_bots = 256;
inline constexpr int most_threads = 64;

struct Settings {
  std::string hostname = "Fogline";
  int max_clients = 256;
  int max_per_address = 64;
  int tick_rate = 30;
  float fog_epsilon = Fog{}.epsilon;
  float fog_light_scale = Fog{}.light_scale;
  int fog_keys = 1;  // who may use F, G and H: 0 for all, 1 for operators, 2 for nobody
  float pixel_tolerance = 1;
  int max_rate = 64'000;
  int load_fog = 1;
  int threads = 0;  // 0 chooses by the cores and the load
  int terrain_culling = 1;
  int bot_skill = 1;  // easy, normal or hard
  // Unset, these are the mode's.
  std::optional<float> teams;
  std::optional<float> score_limit;
  std::optional<float> time_limit;

  float tick_s() const { return 1 / static_cast<float>(tick_rate); }
  int ticks(float seconds) const {
    return static_cast<int>(std::lrint(seconds * static_cast<float>(tick_rate)));
  }
};

}  // namespace fogline
