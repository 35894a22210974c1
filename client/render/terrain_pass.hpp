// Draws the land, and owns what is baked from the map.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

class TerrainPass {
 public:
  explicit TerrainPass(std::string& errors);

  // Starts baking when the scene's terrain is new. Once that is done, binds the ground's textures for this
  // and later passes, and returns the ground.
  std::shared_ptr<const Ground> prepare(const Frame& frame);
  int draw(const Frame& frame, std::span<const Lamp> lamps);

 private:
  void upload(Ground ground);

  Program program_;
  Mesh mesh_;

  std::shared_ptr<const Terrain> source_;  // of the ground, or of the bake under way
  std::future<Ground> baking_;
  std::shared_ptr<const Ground> ground_;
  Texture heights_;
  Texture shape_;
  std::array<Texture, light_sectors> cover_;
};

}  // namespace fogline
