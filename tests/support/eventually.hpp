// Waiting, for the tests that meet real threads, sockets or programs.
#pragma once

#include <chrono>
#include <functional>
#include <thread>

#include "common/base/time.hpp"

namespace fogline {

// Tries until `done` or until a generous limit, and says which.
inline bool eventually(const std::function<bool()>& done, double limit_s = 40) {
  for (const double end_s = steady_seconds() + limit_s; !done();
       std::this_thread::sleep_for(std::chrono::milliseconds(5))) {
    if (steady_seconds() > end_s) return false;
  }
  return true;
}

}  // namespace fogline
