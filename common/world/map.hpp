// A map: the few public numbers from which server and client generate the same terrain.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/result.hpp"
#include "common/world/terrain.hpp"

namespace fogline {

// docs/maps.md gives each value's meaning and limits.
struct Map {
  std::uint32_t seed = 0;

  int faults = 200;
  float land = 0.62f;
  float height_m = 1'300;
  float feature_m = 4'200;
  float ridges = 0.6f;
  float plateau = 0;
  float steepness = 0.95f;
  float valley_m = 130;
  float roughness = 0.6f;
  float terrace_m = 0;

  // These change the picture and leave the heights alone.
  float snow_line_m = 640;
  float tree_line_m = 500;
  float forest = 0.55f;
  float broadleaf = 0.1f;
  vec3 grass{0.42f, 0.54f, 0.27f};
  vec3 rock{0.47f, 0.47f, 0.5f};
  vec3 sand{0.8f, 0.74f, 0.58f};
  vec3 leaves{0.16f, 0.35f, 0.24f};
  vec3 shallows{0.16f, 0.56f, 0.6f};

  bool operator==(const Map&) const = default;
};

// Reads `NAME VALUE` statements, as in configs/maps. `origin` names the file in errors. Every value has
// limits, since the text may come from a server.
Result<Map> parse_map(std::string_view text, std::string_view origin);
// For text that another release wrote. A value that this one lacks or refuses is passed over.
Map known_parts_of_map(std::string_view text);

// One line that `parse_map` reads back exactly, seed included.
std::string map_text(const Map& map);

// Takes a good part of a second, so callers with a tick or a frame to keep run it on another thread.
Terrain generate_terrain(const Map& map);

}  // namespace fogline
