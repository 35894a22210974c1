// The hover jet's shape, at three levels of detail, and its missile's. A nose points to -Z, and all of a
// model, flames at full length included, lies within `craft_radius_m` of the origin.
#pragma once

#include <cstdint>
#include <vector>

#include "client/render/model_builder.hpp"
#include "common/world/kinds.hpp"

namespace fogline {

inline constexpr vec3 right_wing_tip{wing_tip_m, -0.2f, 3.4f};
inline constexpr vec3 craft_nose{0, 0, -6.9f};
inline constexpr vec3 right_nozzle{1.15f, 0, 4.5f};
inline constexpr vec3 right_muzzle{1.7f, -0.3f, -4.6f};
inline constexpr vec3 fumes_seat{2.3f, 0.4f, 2.4f};  // where a damaged craft burns
inline constexpr float missile_tail_m = 2.8f;

enum class CraftShape : std::uint8_t { full, simple, speck };

// Three vertices for each triangle.
std::vector<CraftVertex> craft_model(CraftShape shape);
std::vector<CraftVertex> missile_model();

}  // namespace fogline
