// Chooses the chunks of terrain to draw and their levels of detail.
//
// Each level's cells are twice the size of the last's, and it reaches twice as far. Over the outer part of
// its reach its odd vertices slide onto their even neighbours, so it has become the next level by the time
// that they meet. That leaves no cracks and no jumps.
#pragma once

#include <vector>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

struct Chunk {
  Box box{};
  glm::ivec2 corner{};  // in the terrain's cells
  int level = 0;
  bool quarter = false;    // half as many cells across
  float slide_from_m = 0;  // along the ground from the camera
  float slide_to_m = 0;
};

// Nearest first, leaving out what is off screen, past the range of view or under the sea.
std::vector<Chunk> choose_chunks(const Ground& ground, const Frame& frame);

// The bounds of one chunk of a level, counted in that level's chunks.
Box chunk_box(const Ground& ground, int level, glm::ivec2 index);

}  // namespace fogline
