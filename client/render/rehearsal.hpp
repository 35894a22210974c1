// Drivers finish compiling a shader when it is first drawn with, which takes a software renderer several
// frames' time. Drawing these scenes, tiny, moves all of that to the start.
#pragma once

#include <vector>

#include "client/core/scene.hpp"

namespace fogline {

// Between them they use every variant of every shader, when seen from the pilot. They share one terrain.
std::vector<Scene> rehearsal_scenes();

}  // namespace fogline
