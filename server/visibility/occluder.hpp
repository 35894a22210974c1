// What a game supplies so that the gate can withhold what its walls or hills hide.
#pragma once

#include <cstdint>

#include "common/fog/margin.hpp"

namespace fogline {

class Occluder {
 public:
  // The gate keeps one for each viewer and body, as far as it has room, to say where to look first next time.
  // It may hold anything, and must change only how long the answer takes.
  using Hint = std::uint16_t;

  virtual ~Occluder() = default;

  // True only if every line from a point of one ball to a point of the other is blocked. False is always
  // safe: the body is then sent.
  virtual bool hides(const Ball& eye, const Ball& body, Hint& hint) const = 0;
};

}  // namespace fogline
