// Gets a scene's ground baked on another thread and into textures.
#pragma once

#include <future>
#include <memory>
#include <optional>

#include "client/render/frame.hpp"
#include "client/render/ground.hpp"

namespace fogline {

class LoadedGround {
 public:
  explicit LoadedGround(Ground ground);

  const std::shared_ptr<const Ground>& ground() const { return ground_; }
  // For every pass of this frame.
  void bind(const Frame& frame) const;

 private:
  Texture heights_;
  Texture shape_;
  std::array<Texture, light_sectors> cover_;
  std::shared_ptr<const Ground> ground_;
};

class GroundLoader {
 public:
  // The scene's ground, or null while it is being baked or if the scene has none.
  const LoadedGround* ground_of(const Scene& scene, bool wait);

 private:
  void collect(bool wait);

  std::shared_ptr<const Terrain> source_;  // of what is loaded, or being baked
  std::future<Ground> baking_;
  std::optional<LoadedGround> loaded_;
};

}  // namespace fogline
