// The lights that fall on surfaces in this frame. Their glows are drawn with the effects.
#pragma once

#include <span>
#include <vector>

#include "client/render/frame.hpp"

namespace fogline {

// Nearest first, as many as the quality pays for. Only a light that the pilot can
// see some of takes a place, so a hidden one never displaces another.
std::vector<Lamp> choose_lamps(const Frame& frame);

// Those that reach into a box. Here and below, positions are relative to the pilot.
std::vector<Lamp> lamps_reaching(std::span<const Lamp> lamps, const Box& box);

// The light on a small object as a whole. None of the object is lit from beyond a lamp's reach.
vec3 lamplight_on(std::span<const Lamp> lamps, const Ball& object);

}  // namespace fogline
