// The beams of lamps, which show in the dark.
#pragma once

#include <optional>

#include "client/render/painters.hpp"

namespace fogline {

// Nothing, unless the craft that carries the lamp can be seen.
void paint_beam(const Subject& subject);

// The pool of light where the pilot's own beam meets the ground.
std::optional<Lamp> beam_pool(const Frame& frame);

}  // namespace fogline
