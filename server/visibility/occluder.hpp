// What a game supplies so that the gate can withhold what its walls or hills hide.
#pragma once

#include <span>

#include "common/fog/margin.hpp"

namespace fogline {

class Occluder {
 public:
  virtual ~Occluder() = default;

  // True only if every line from a point of one ball to a point of the other is blocked. False is always
  // safe: the body is then sent.
  //
  // It may also set `solid` to a ball that no line can pass through. The gate then asks no more about this
  // body for as long as that ball stays in the way, so the larger it is the better.
  virtual bool hides(const Ball& eye, const Ball& body, Ball& solid) const = 0;

  // A game may also say quickly which of several bodies are worth asking about: bit N stands for `bodies[N]`.
  // Each bit must follow from its own body alone.
  static constexpr std::size_t batch = 8;
  virtual unsigned may_hide(const Ball& /*eye*/, std::span<const Ball, batch> /*bodies*/) const {
    return (1U << batch) - 1;
  }
};

// At any fraction of the way, all the lines from one ball to another pass through a third ball, whose centre
// and radius are that fraction of the way between theirs. This is whether `solid` holds such a ball.
inline bool stands_between(const Ball& solid, const Ball& eye, const vec3& body, float body_radius_m) {
  const vec3 line = body - eye.centre;
  const vec3 to_solid = solid.centre - eye.centre;
  const float along = dot(to_solid, line) / (dot(line, line) + 1e-6f);
  const float fraction =
      (std::abs(along) - std::abs(along - 1) + 1) / 2;  // `clamp`, in a form that is vectorised
  const vec3 aside = to_solid - fraction * line;
  const float room_m = solid.radius_m - mix(eye.radius_m, body_radius_m, fraction);
  return dot(aside, aside) < room_m * std::abs(room_m);
}

}  // namespace fogline
