// In a crowd the server corrects a glow less often than a craft, so the two can drift a few metres apart.
#pragma once

#include "client/core/scene.hpp"

namespace fogline {

// Moves each carried glow onto the craft that must be carrying it, if that craft can be seen.
void pin_glows_to_carriers(Scene& scene);

}  // namespace fogline
