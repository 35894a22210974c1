#include "client/core/orientation.hpp"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include "common/world/world.hpp"

namespace fogline {

glm::mat3 orientation(float yaw_deg, float pitch_deg, float roll_deg) {
  const vec3 angles = glm::radians(vec3(yaw_deg, pitch_deg, roll_deg));
  const vec3 sine = glm::sin(angles);
  const vec3 cosine = glm::cos(angles);
  const vec3 right{cosine.x, 0, -sine.x};
  const vec3 back{sine.x * cosine.y, -sine.y, cosine.x * cosine.y};
  const vec3 up = glm::cross(back, right);
  return {right * cosine.z + up * sine.z, up * cosine.z - right * sine.z, back};
}

}  // namespace fogline
