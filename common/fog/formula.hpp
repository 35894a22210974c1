// The shaders' fog formula, compiled as C++.
#pragma once

#include <glm/common.hpp>
#include <glm/exponential.hpp>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

namespace fogline {

using glm::clamp, glm::dot, glm::exp, glm::max, glm::min, glm::mix, glm::sqrt, glm::vec3;

#define FOG_INLINE inline
#include "shaders/fog.glsl"
#undef FOG_INLINE

}  // namespace fogline
