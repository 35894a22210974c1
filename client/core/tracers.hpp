// The pilot's own shots. The server judges them and never sends them back, so they are drawn from here at
// once.
#pragma once

#include <cstdint>
#include <vector>

#include "client/core/scene.hpp"
#include "common/world/flight.hpp"

namespace fogline {

// Keys of the entities that the client makes up itself, clear of those that it is sent.
inline constexpr std::uint32_t first_own_key = 1U << 31;

class Tracers {
 public:
  // `from` is the craft as it fires, at a time on the same clock as `add_to` is given.
  void fire(const Craft& from, double time_s);
  void add_to(Scene& scene, double time_s);

 private:
  struct Tracer {
    std::uint32_t key;
    vec3 origin;
    vec3 velocity;
    double fired_s;
    vec3 position;
  };

  std::vector<Tracer> tracers_;
  std::uint32_t fired_ = 0;
};

}  // namespace fogline
