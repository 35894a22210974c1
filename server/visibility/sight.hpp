// The rule of visibility, for one viewer and one body. Everything a client is sent has passed it.
#pragma once

#include <cstdint>
#include <vector>

#include "common/fog/fog_field.hpp"

namespace fogline {

// An entity as the gate knows it.
struct Body {
  static constexpr std::uint32_t nobody = UINT32_MAX;

  vec3 position{};
  float radius_m = 0;
  float stride_m = 0;            // the furthest that its kind moves in 1/30 s
  std::uint32_t serial = 0;      // 0 while the slot is empty. A new serial is a new entity.
  std::uint32_t owner = nobody;  // the viewer that draws it unaided, and so is not sent it
  bool glows = false;
};

constexpr float entry_margin_m(const Body& body) {
  return eye_slack_m + body.stride_m < margin_m ? eye_slack_m + body.stride_m : margin_m;
}

// One eye in one fog.
class Sight {
 public:
  Sight(vec3 eye, const FogField& fog);

  // Whether the body could change a pixel for a client that is within the margin. It errs towards yes.
  bool admits(const Body& body, float distance2, float body_margin_m) const {
    const float limit_m = (body.glows ? light_range_m_ : fog_.range_m) + body.radius_m + body_margin_m;
    return distance2 <= limit_m * limit_m &&
           (!regional_ || shows_through_regions(body, distance2, body_margin_m));
  }

  // How far a light can matter: by its glow, or by the ground that it lights.
  float light_range_m() const { return light_range_m_; }

 private:
  bool shows_through_regions(const Body& body, float distance2, float body_margin_m) const;
  float best_factor(vec3 target, float distance_m, float eye_slack, float target_slack, float scale) const;

  vec3 eye_;
  const FogField& fog_;
  float light_range_m_;
  std::uint32_t near_banks_ = 0;  // a bit for each bank that a line of sight can reach
  bool regional_ = false;
};

// What the eye itself sees of a body, with no margin: the fog factor at its centre. Bots go by this.
float fog_factor_of(const Body& body, vec3 eye, const FogField& fog);

}  // namespace fogline
