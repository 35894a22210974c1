// Where the picture is taken from. Fog is measured from the pilot's craft, wherever the camera is.
#pragma once

#include <cstdint>
#include <glm/vec2.hpp>
#include <optional>
#include <string_view>

#include "client/core/orientation.hpp"
#include "client/core/scene.hpp"

namespace fogline {

inline constexpr float default_fov_deg = 75;

enum class View : std::uint8_t { cockpit, chase };

struct Camera {
  vec3 position{};
  float yaw_deg = 0;
  float pitch_deg = 0;
  float roll_deg = 0;
  float fov_deg = default_fov_deg;  // from top to bottom

  // Where a point falls on a screen of this size, from its top left corner. The result may lie outside the
  // screen, and there is none for a point behind the camera.
  std::optional<glm::vec2> project(vec3 point, glm::vec2 screen) const;
  // The size on such a screen of one metre, a metre away.
  float focal_length(glm::vec2 screen) const;
  // How many times its true size a craft this far off is drawn, with what it carries, so that it has a shape.
  float magnification(float distance_m) const;
};

// Both views look where the craft points. The chase camera closes in to stay out of the ground, and is
// never further from the craft than `camera_reach_m`, on which the server relies.
Camera make_camera(const Scene& scene, View view, float fov_deg = default_fov_deg);

// The camera from frame to frame. It is `make_camera`'s while the pilot lives. Then it circles the wreck to
// face the killer and zooms in, for as long as the killer can be seen from there.
class CameraOperator {
 public:
  // `killer` is a pilot's name, or empty.
  Camera film(const Scene& scene, View view, float fov_deg, std::string_view killer);

 private:
  std::optional<Camera> last_;
  double last_s_ = 0;
};

}  // namespace fogline
