// Random weather and places for property tests.
#pragma once

#include <string>

#include "common/world/map.hpp"
#include "common/world/random.hpp"
#include "common/world/world.hpp"

namespace fogline {

inline constexpr vec3 open_sky{0, 2000, 0};

vec3 random_direction(Random& random);
std::string words_of(vec3 point);

// A change of type with a range of 150 to 900 m, without the word `fog`.
std::string random_fog_change(Random& random);
// One command: a jump or a fade, in the uniform fog or in regions around `near`, for all or for one player.
std::string random_weather(Random& random, vec3 near, const std::string& player);

// The real `alps` with seed 1, whatever map is asked for. It is generated once.
Terrain real_alps(const Map& map);
// A bowl about the world's centre, inside a ring of cliffs 1,400 m high that stands from 1,300 to 2,000 m
// out.
Terrain walled_bowl(const Map& map);

// A folder that is removed with all that is in it.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  std::string path(const std::string& name = "") const { return path_ + "/" + name; }
  std::string write(const std::string& name, std::string_view text) const;
  std::string read(const std::string& name) const;

 private:
  std::string path_;
};

}  // namespace fogline
