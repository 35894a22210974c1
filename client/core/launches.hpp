// The pilot's own flares and missiles. The server flies them, and they come back a round trip later, from
// where the craft then was. So that they leave the craft at once, a stand-in flies until then and hands over.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "client/core/scene.hpp"
#include "common/world/flight.hpp"

namespace fogline {

class Launches {
 public:
  // `time_s` and `own_time_s` are on the clock of the pilot's craft, and `others_time_s` is how far the rest
  // of the scene has got on the same clock.
  void add(Tool tool, const Craft& from, double time_s);
  void add_to(Scene& scene, double own_time_s, double others_time_s);

 private:
  struct Launch {
    SceneEntity stand_in;
    vec3 origin;
    vec3 first_velocity;
    double launched_s;
    double flown_s = 0;
    std::optional<std::uint32_t> real_key{};
    vec3 lead{};  // how far ahead of the real one the stand-in was when they met
    double met_s = 0;
  };

  static bool is_real(const Launch& launch, const SceneEntity& entity, double others_time_s);
  static bool show(Launch& launch, Scene& scene, double own_time_s, double others_time_s);

  std::vector<Launch> launches_;
  std::uint32_t made_ = 0;
};

}  // namespace fogline
