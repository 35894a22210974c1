// From yaw, pitch and roll to directions.
#pragma once

#include <glm/mat3x3.hpp>

namespace fogline {

// Its columns are the right, up and backward directions of something turned by these angles.
glm::mat3 orientation(float yaw_deg, float pitch_deg, float roll_deg);

}  // namespace fogline
