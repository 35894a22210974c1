// Draws what is solid: craft, missiles, the cockpit and markers.
#pragma once

#include <array>
#include <span>

#include "client/render/frame.hpp"

namespace fogline {

class EntityPass {
 public:
  explicit EntityPass(std::string& errors);

  // Also missiles and the cockpit. What is fading in blends with what is behind it, so it is drawn apart,
  // after the backdrop.
  int draw_craft(const Frame& frame, std::span<const Sighted> craft, std::span<const Lamp> lamps,
                 bool fading);
  int draw_markers(const Frame& frame);

 private:
  Program craft_program_;
  Program marker_program_;
  std::array<Mesh, 3> craft_;  // by CraftShape
  Mesh missile_;
  Mesh cockpit_;
  Mesh marker_;
};

}  // namespace fogline
