// Draws what is translucent: trails, shots, explosions, shields, flames and all that glows.
#pragma once

#include "client/render/trails.hpp"

namespace fogline {

class EffectsPass {
 public:
  explicit EffectsPass(std::string& errors);

  int draw(const Frame& frame);

 private:
  void index_quads(std::size_t quads);

  Program program_;
  Texture brushes_ = bake_brushes();
  Mesh mesh_{{3, 2, 4, 4, 4}};
  std::size_t indexed_quads_ = 0;
  Trails trails_;
};

}  // namespace fogline
