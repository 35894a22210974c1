// A part of a running server that reaches outside it, such as the metrics.
#pragma once

#include "common/base/result.hpp"

namespace fogline {

// Until it is opened it only holds its settings, so a config can be rehearsed with it and leave no trace.
class Addon {
 public:
  Addon() = default;
  Addon(const Addon&) = delete;  // the console points back at it
  Addon& operator=(const Addon&) = delete;
  virtual ~Addon() = default;

  // The game's port is open. An error stops the start.
  virtual Result<> open() = 0;
  // It must never wait. `cost_s` is how long the tick took.
  virtual void after_tick(double cost_s) = 0;
};

}  // namespace fogline
