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

  // Nothing further off than this, its radius and its margin can show. A light can matter by its glow or by
  // the ground that it lights.
  float range_m(bool glows) const { return glows ? light_range_m_ : fog_.range_m; }

  bool is_regional() const { return banks_for_lights_ != 0 || fog_.layer.density > 0; }
  // Whether a body that is in range could show through the layer and the banks, for a client that is within
  // the margin. It errs towards yes.
  bool gets_through(const Body& body, float distance2, float body_margin_m) const;

 private:
  // From the eye to a target, with how far each end may really be from where the server holds it.
  struct Line {
    vec3 target;
    float length_m;
    float eye_slack_m;
    float target_slack_m;
  };

  bool could_show(const Line& line, std::uint32_t banks, float per_scale) const;
  float least_bank_depth(const Line& line, std::uint32_t banks) const;

  vec3 eye_;
  const FogField& fog_;
  float light_range_m_;
  float hiding_depth_ = 0;  // the optical depth at which the factor is epsilon
  // A bit for each bank that a line of sight can reach.
  std::uint32_t banks_ = 0;
  std::uint32_t banks_for_lights_ = 0;
};

// What the eye itself sees of a body, with no margin: the fog factor at its centre. Bots go by this.
float fog_factor_of(const Body& body, vec3 eye, const FogField& fog);

}  // namespace fogline
