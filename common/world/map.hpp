// A map: the few public numbers from which server and client generate the same terrain.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "common/console/result.hpp"
#include "common/world/terrain.hpp"

namespace fogline {

struct Map {
  std::uint32_t seed = 0;

  bool operator==(const Map&) const = default;
};

// Reads `NAME VALUE` statements, as in configs/maps. `origin` names the file in errors. Every value has
// limits, since the text may come from a server.
Result<Map> parse_map(std::string_view text, std::string_view origin);

// One line that `parse_map` reads back exactly, seed included.
std::string map_text(const Map& map);

// Takes a good part of a second, so callers with a tick or a frame to keep run it on another thread.
Terrain generate_terrain(const Map& map);

}  // namespace fogline
