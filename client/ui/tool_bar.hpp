// The bar of energy, and under it each tool with its key and its cost.
#pragma once

#include <array>
#include <string>

#include "client/ui/hud_frame.hpp"

namespace fogline {

class ToolBar {
 public:
  void draw(Canvas& canvas, const HudFrame& frame);
  // Why the last press did nothing, for a moment after it.
  std::string_view refusal(const Scene& scene) const;

 private:
  void hear(const HudFrame& frame);
  void draw_energy(Canvas& canvas, const Rect& bar, const HudFrame& frame) const;
  void draw_slot(Canvas& canvas, Rect slot, Tool tool, const HudFrame& frame) const;

  ToolSet shown_;
  std::array<Flash, tool_names.size()> used_;
  Tool refused_tool_ = Tool::gun;
  Flash refused_;
  std::string refusal_;
};

}  // namespace fogline
