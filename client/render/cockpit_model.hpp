// What the pilot sits behind: a dashboard, the canopy's frame and the craft's nose.
#pragma once

#include <vector>

#include "client/render/camera.hpp"
#include "client/render/model_builder.hpp"

namespace fogline {

// The eye is at the origin and looks along -Z, with a field of view of 90 degrees.
std::vector<CraftVertex> cockpit_model();
inline constexpr vec3 right_cockpit_muzzle{1.7f, -2.3f, -4};

// How the model is turned and stretched. It keeps its place on the screen at any field of view, and banks a
// little more than the view does.
glm::mat3 cockpit_axes(const Camera& camera, const SceneEntity& craft);

}  // namespace fogline
