// Draws what is translucent: contrails, shots, explosions, shields and the glows of lights.
#pragma once

#include "client/render/contrails.hpp"

namespace fogline {

class EffectsPass {
 public:
  explicit EffectsPass(std::string& errors);

  int draw(const Frame& frame);

 private:
  Program program_;
  Mesh mesh_{{4, 4, 4}};
  Contrails contrails_;
};

}  // namespace fogline
