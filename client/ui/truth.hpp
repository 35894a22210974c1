// What the truth adds to a recording's picture: the pilot's range, and what they had of each craft.
#pragma once

#include "client/ui/hud_layout.hpp"
#include "client/ui/screening.hpp"
#include "client/ui/theme.hpp"

namespace fogline {

// Over the world. Call it after all else, since its labels go wherever there is room left.
void draw_truth_marks(Canvas& canvas, const Screening& screening, const HudLayout& layout);
// The same from above, in the radar's place.
void draw_truth_plot(Canvas& canvas, const Screening& screening, const Rect& area);
// It cuts its lines from the top of the area.
void draw_truth_legend(Canvas& canvas, const Screening& screening, Rect& area);

}  // namespace fogline
