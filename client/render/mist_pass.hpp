// Paints the colours of a shaded fog, before anything is drawn in it.
//
// Fog is soft, so its colours are worked out at a fraction of the picture's size, in maps that know only the
// direction of a pixel and not what is there. Each surface then takes as much of each map as there is fog in
// front of it, at full size (shaders/veil.glsl). So outlines stay sharp, and no entity enters a map but a
// light.
//
//   tints   glows round lights, and wisps. The other three take these in.
//   haze    the uniform fog
//   layer   the layer, and the height of the billow that is seen
//   clouds  banks, clouds and smoke, premultiplied by their opacity
#pragma once

#include <span>

#include "client/render/frame.hpp"
#include "client/render/sunlight.hpp"

namespace fogline {

class MistPass {
 public:
  explicit MistPass(std::string& errors);

  // Leaves the maps bound to their samplers. `ground` may be null.
  void draw(const Frame& frame, const std::shared_ptr<const Ground>& ground, std::span<const Lamp> lamps);

 private:
  using Framebuffer = GlObject<GlKind::framebuffer>;

  void resize(glm::ivec2 size);
  void draw_tints(const Frame& frame, std::span<const Lamp> lamps);
  void draw_haze(const Frame& frame);
  void draw_clouds(const Frame& frame);

  Program tint_program_;
  Program haze_program_;
  Program cloud_program_;
  Mesh tint_quad_;
  Mesh haze_quad_;
  Mesh cloud_quad_;
  Texture billows_;
  Texture lumps_;
  Sunlight sunlight_;

  glm::ivec2 size_{};
  Texture tints_;
  Texture haze_;
  Texture layer_;
  Texture clouds_;
  Framebuffer tint_target_;
  Framebuffer haze_target_;
  Framebuffer cloud_target_;
};

}  // namespace fogline
