// Draws the sea and the sky. Both follow the camera, in patches, so that each pixel pays only for the fog
// banks and lamps that can affect its patch.
#pragma once

#include <span>
#include <vector>

#include "client/render/frame.hpp"

namespace fogline {

class BackdropPass {
 public:
  explicit BackdropPass(std::string& errors);

  int draw_sea(const Frame& frame, std::span<const Lamp> lamps);
  int draw_sky(const Frame& frame);

 private:
  // Rings about the vertical, each cut into the same sectors.
  struct Rings {
    explicit Rings(std::span<const glm::vec2> radii_and_heights);

    Mesh mesh = Mesh({3});
    std::vector<Box> patches;  // each is six corners of the mesh
  };

  Program sea_program_;
  Program sky_program_;
  Rings sea_;
  Rings sky_;
};

}  // namespace fogline
