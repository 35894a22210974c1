// Configstrings: the named strings in which the server holds the fog, the sky and the map.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "common/base/arguments.hpp"
#include "common/fog/fog.hpp"
#include "common/world/map.hpp"

namespace fogline {

enum Configstring : std::uint8_t {
  cs_fog_type,
  cs_fog_param,
  cs_fog_color,
  cs_fog_shape,
  cs_fog_epsilon,
  cs_fog_light,
  cs_fog_layer,
  cs_fog_banks,
  cs_fog_clouds,
  cs_fog_shading,
  cs_fog_limit,
  cs_sky,
  cs_time,
  cs_map,
  cs_terrain,
  cs_checksum,
  configstring_count,
};

inline constexpr std::array<std::string_view, configstring_count> configstring_names{
    "CS_FOGTYPE",  "CS_FOGPARAM", "CS_FOGCOLOR",  "CS_FOGSHAPE",   "CS_FOGEPSILON", "CS_FOGLIGHT",
    "CS_FOGLAYER", "CS_FOGBANKS", "CS_FOGCLOUDS", "CS_FOGSHADING", "CS_FOGLIMIT",   "CS_SKY",
    "CS_TIME",     "CS_MAP",      "CS_TERRAIN",   "CS_CHECKSUM"};

inline constexpr std::array<std::string_view, 4> fog_type_names{"none", "exp", "exp2", "linear"};

inline constexpr float min_fog_epsilon = 0.0001f;
inline constexpr float max_fog_epsilon = 0.05f;
inline constexpr float max_light_scale = 16;

using Configstrings = std::array<std::string, configstring_count>;

void write_fog(Configstrings& strings, const Fog& fog);
void write_sky(Configstrings& strings, const Sky& sky);

Result<Fog> read_fog(const Configstrings& strings);
// The fog as it reads back from its strings, whose rounding can make a start and an end meet.
Result<Fog> as_sent(const Fog& fog);
Result<Sky> read_sky(const Configstrings& strings);
std::string checksum_text(const Terrain& terrain);

// Commands spell these as configstrings do, so both pass the same limits.
void read_fog_parameters(Arguments& words, FogType type, Fog& fog);
FogLayer read_fog_layer(Arguments& words);
FogBank read_fog_bank(Arguments& words);
vec3 read_position(Arguments& words);

}  // namespace fogline
