// What happened to the pilot since the last frame.
#pragma once

namespace fogline {

struct Feedback {
  bool hit = false;  // one of its shots hurt a craft that it could see
  bool hurt = false;
};

}  // namespace fogline
