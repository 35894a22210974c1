// What happened to the pilot since the last frame.
#pragma once

#include <optional>

#include "common/world/tools.hpp"

namespace fogline {

struct Feedback {
  bool hit = false;  // one of its shots hurt a craft that it could see
  bool hurt = false;
  std::optional<float> hurt_from{};  // the yaw in degrees that faces where the shot came from
  ToolSet used{};                    // as predicted, and so at once. A boost is used as it begins.
  ToolSet refused{};                 // pressed, but not allowed or not paid for
};

}  // namespace fogline
