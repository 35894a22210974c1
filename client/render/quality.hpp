// How much detail is drawn. No level changes the range of view.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace fogline {

enum class Quality : std::uint8_t { low, medium, high };

inline constexpr std::array<std::string_view, 3> quality_names{"low", "medium", "high"};

// The level to start with on the device that GL_RENDERER names.
Quality default_quality(std::string_view device);

struct Detail {
  int samples;          // for anti-aliasing; 0 for none
  float terrain_cells;  // how many cells away the terrain keeps its finest level
  float props_m;        // how far trees and boulders are drawn
  float fine_props_m;   // and how far with their full shape
  float fine_grain_m;   // how far the ground has its finest texture
  float craft_px;       // the radius on screen from which a craft has its full shape
  int full_craft;       // and how many have
  int contrails;        // how many craft lay one
  float light_screens;  // how many screens' worth of pixels lights may shade
  bool blend_mipmaps;
  float mist_scale;  // the size of the maps of a shaded fog, against the picture's
  int mist_steps;    // along each ray through a billow or a cloud
};

Detail detail_of(Quality quality);

}  // namespace fogline
