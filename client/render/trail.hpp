// One trail, and how it is painted.
#pragma once

#include <array>
#include <cstdint>
#include <deque>

#include "client/render/sprites.hpp"

namespace fogline {

// A ribbon with puffs along it. Either may be left out. Pairs are for its birth and for its end.
struct TrailStyle {
  float life_s;
  std::array<vec3, 2> color;
  bool glows = false;
  float rise_mps = 0;
  float ribbon_opacity = 0;
  glm::vec2 ribbon_m{};  // half its width
  float puffs_per_s = 0;
  float puff_opacity = 0;
  glm::vec2 puff_m{};
  float scatter = 0.35f;  // of the puffs, in their radii
  float forming = 0;      // the share of its life in which a puff fades in
  bool thins = false;     // as the puffs swell, three in four of them fade early
};

struct Trail {
  struct Point {
    vec3 centre{};
    vec3 half_span{};  // to the right wing tip, for a pair of ribbons
    double time_s = 0;
    float strength = 0;
    bool joined = false;  // to the point before it
  };

  std::int64_t key = 0;  // its source's
  const TrailStyle* style = nullptr;
  float scale = 1;
  std::uint32_t seed = 0;
  std::deque<Point> points{};  // the last follows the source until the next is due
  bool growing = false;        // it was laid in the last frame
};

void paint_trail(Sprites& sprites, const Frame& frame, const Trail& trail);

}  // namespace fogline
