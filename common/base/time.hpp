// The programs' clock. The cores never read it: they are told the time.
#pragma once

#include <chrono>

namespace fogline {

// Seconds since some moment, on a clock that never steps.
inline double steady_seconds() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace fogline
