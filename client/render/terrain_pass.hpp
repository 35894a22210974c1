// Draws the land.
#pragma once

#include <span>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

class TerrainPass {
 public:
  explicit TerrainPass(std::string& errors);

  int draw(const Frame& frame, const Ground& ground, std::span<const Lamp> lamps);

 private:
  Program program_;
  Mesh mesh_;
};

}  // namespace fogline
