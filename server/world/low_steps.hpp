// The quick part of a walk over the hills: which steps of a line are low enough to be worth a closer look.
#pragma once

#include <cstdint>
#include <glm/vec3.hpp>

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

}  // namespace fogline
