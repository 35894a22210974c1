// A coarse map of the shadows that mountains cast on the fog's layer, and clouds on both the layer and the
// land.
#pragma once

#include <memory>
#include <vector>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

class Sunlight {
 public:
  // Leaves it bound to its sampler: red is the light that mountains let by, and green that which clouds do.
  void update(const Frame& frame, const std::shared_ptr<const Ground>& ground);

 private:
  static constexpr int side = 256;
  static constexpr float cell_m = world_size_m / side;

  void take_heights(const Ground* ground);
  void shade_by_mountains(vec3 to_light, float level_m);
  void shade_by_cloud(const FogBank& bank, vec3 to_light, float level_m);

  std::shared_ptr<const Ground> ground_;
  std::vector<float> heights_ = std::vector<float>(std::size_t{side} * side);
  std::vector<Texel> texels_ = std::vector<Texel>(heights_.size());
  Texture texture_;
};

}  // namespace fogline
