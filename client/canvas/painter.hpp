// Puts a canvas on the screen, in one draw.
#pragma once

#include <string>

#include "client/canvas/canvas.hpp"
#include "client/render/program.hpp"
#include "common/base/result.hpp"

namespace fogline {

// The context that is current at construction must be current for every call.
class Painter {
 public:
  Painter();
  Painter(const Painter&) = delete;  // the program points at the errors
  Painter& operator=(const Painter&) = delete;

  // Over what the default framebuffer holds.
  Result<> paint(Canvas& canvas);

 private:
  std::string errors_;
  Program program_{"canvas.glsl", errors_};
  Texture atlas_;
  Mesh mesh_{{2, 4, 2}};
};

}  // namespace fogline
