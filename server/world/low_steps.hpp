// The quick parts of a walk over the hills: which lines, and which of their steps, are low enough to be worth
// a closer look.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>
#include <span>

#include "server/visibility/occluder.hpp"

namespace fogline {

// A line over a square table of heights, in fixed point: x and y are in the table's cells, and z in its
// units.
struct TableLine {
  static constexpr int fraction_bits = 13;
  static constexpr int most_steps = 64;  // in one call

  const std::int32_t* heights;
  int side;
  glm::ivec3 start;
  glm::ivec3 stride;

  // How far under the table's height the line is at a step.
  int depth(int step) const {
    const glm::ivec3 at = (start + stride * step) >> fraction_bits;
    return heights[at.y * side + at.x] - at.z;
  }
};

// Bit N is set if the depth at step `first` + N is not negative. It reads no step past `last`.
std::uint64_t low_steps(const TableLine& line, int first, int last);

// A square table in which each height is the highest of its cell and the eight around it.
struct WideTable {
  const float* heights_m;
  int side;
  float cells_per_m;
  float middle;  // in cells, where x and z are 0
};

// Bit N is set unless the line from the top of `eye` to the top of `bodies[N]` is over the table all the way.
unsigned low_lines(const WideTable& table, const Ball& eye, std::span<const Ball, Occluder::batch> bodies);

}  // namespace fogline
