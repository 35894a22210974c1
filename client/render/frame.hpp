// What every pass needs to know about the frame being drawn: the scene, the view, and what lies in it.
#pragma once

#include <array>
#include <functional>
#include <glm/mat4x4.hpp>
#include <vector>

#include "client/render/daylight.hpp"
#include "client/render/program.hpp"
#include "client/render/renderer.hpp"
#include "common/fog/margin.hpp"

namespace fogline {

struct Box {
  vec3 least{};
  vec3 most{};

  float distance_to(vec3 point) const { return glm::distance(point, glm::clamp(point, least, most)); }
  Box operator-(vec3 origin) const { return {least - origin, most - origin}; }
  Ball bounds() const { return {(least + most) / 2.0f, glm::distance(least, most) / 2}; }
};

struct Sighted {
  const SceneEntity* entity = nullptr;
  float distance_m = 0;  // from the camera
};

// Nearest first. The order of two entities never depends on a third.
void sort_by_distance(std::vector<Sighted>& entities);

// Look::color, from 0 to 1.
inline vec3 color_of(const SceneEntity& entity) {
  return vec3(entity.look.color) / 255.0f;
}

inline Drawn drawn_as(const SceneEntity& entity) {
  return traits(entity.look.kind).drawn;
}

// Positions here are in the world. The shaders' are relative to the camera, which keeps them precise.
class Frame {
 public:
  Frame(const Scene& shown, const Camera& viewpoint, const DrawOptions& chosen);

  // On screen, and not wholly past the range of view. A box is also not drowned.
  bool shows(const Box& box) const;
  bool shows(const Ball& ball) const;
  bool on_screen(const Box& box) const;
  bool on_screen(const Ball& ball) const;
  bool shows_sky() const { return scene.fog.range_m > sky_distance_m; }
  bool is_shaded() const { return scene.fog.shading > 0; }
  // Whether a line from the pilot down to this height passes through the layer or its billows.
  bool meets_layer(float lowest_m) const;
  // Whether the layer alone hides all that is in a box.
  bool is_drowned(const Box& box) const;

  // Those that neither the true heights nor the banks hide. Passes use these and never the scene's, because a
  // far ridge is drawn coarser than it is, and what it hides must take nothing from any budget.
  const auto& entities() const { return entities_; }
  const std::vector<DrawnBank>& banks() const { return banks_; }
  // The entities drawn in one way that `shows` passes, nearest first.
  std::vector<Sighted> sighted(Drawn drawn) const;
  // What can lie between the pilot and some point of a ball or a box.
  RegionalFog fog_before(const Ball& ball) const;
  RegionalFog fog_before(const Box& box) const;
  RegionalFog regional_fog() const { return fog_before(Ball{pilot, unlimited_m}); }
  // How far off the uniform fog's factor falls to `factor`, or the sky's distance.
  float distance_at(float factor) const;

  // Fills the shaders' `Frame` block.
  void upload(const Buffer& block) const;

  const Scene& scene;
  const Camera& camera;
  const DrawOptions& options;
  const Detail detail;
  const Daylight daylight;
  const vec3 pilot;
  const glm::mat3 axes;  // the camera's right, up and back
  const float focal_px;
  const float fine_grain_m;  // how far the finest texture is drawn
  const float grain_m;       // and any at all

 private:
  glm::mat4 to_clip() const;

  std::array<vec3, 4> inward_;  // normals of the view's sides
  std::vector<DrawnBank> banks_;
  std::vector<std::reference_wrapper<const SceneEntity>> entities_;
};

}  // namespace fogline
