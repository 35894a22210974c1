// The nearest craft that the pilot can see. What a craft carries has no attitude on the wire, so it is only
// from one of these that it can be drawn pointing anywhere.
#pragma once

#include <vector>

#include "client/render/sprites.hpp"

namespace fogline {

struct Carrier {
  const SceneEntity* craft;
  glm::mat3 axes;  // its right, up and back, each as long as a metre of it is drawn
  Veil veil;
  float clarity;  // which falls to 0 as the craft goes out of sight

  // Where a point of the model is drawn.
  vec3 at(vec3 point) const { return craft->position + axes * point; }
  float scale() const { return glm::length(axes[0]); }
};

class Carriers {
 public:
  explicit Carriers(const Frame& frame);

  // The pilot's own comes first, while it flies, and then the nearest.
  const std::vector<Carrier>& all() const { return carriers_; }
  // The one that a flash, an exhaust or a lamp is on, or null.
  const Carrier* of(const SceneEntity& part) const;

 private:
  std::vector<Carrier> carriers_;
};

}  // namespace fogline
