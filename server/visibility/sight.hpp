// The rule of visibility, for one viewer and one body. Everything a client is sent has passed it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "common/fog/fog_field.hpp"
#include "server/visibility/bank_list.hpp"
#include "server/visibility/occluder.hpp"

namespace fogline {

// How closely a body must be followed once it is in a crowded view. What is loose may be drawn a little out,
// as a glow can be. What is steady never changes its velocity, so the client can follow it alone.
enum class Pace : std::uint8_t { lively, loose, steady };

// An entity as the gate knows it.
struct Body {
  static constexpr std::uint32_t nobody = UINT32_MAX;

  vec3 position{};
  float radius_m = 0;
  float stride_m = 0;            // the furthest that its kind moves in a tick
  std::uint32_t serial = 0;      // 0 while the slot is empty. A new serial is a new entity.
  std::uint32_t owner = nobody;  // the viewer that draws it unaided, and so is not sent it
  bool glows = false;
  bool piloted = false;  // a player steers it, so it is withheld sooner after an occluder comes to hide it
  float remoteness = 1;  // where there is not room for all, it counts as this many times as far off
  bool lights_ground = true;  // if it glows
  bool pierces_screens = false;
  Pace pace = Pace::lively;
  bool addressed = false;  // it shows to the viewers that list it, whatever lies between, and to no other
  // If it is a screen: a ball of fog, as a bank is, for viewers who are sent it. Lights shine through it.
  float screen_radius_m = 0;
  float density = 0;

  bool is_screened() const { return !glows && !pierces_screens && screen_radius_m == 0 && !addressed; }
  bool shines() const { return glows && lights_ground; }
};

struct Viewer {
  vec3 eye;
  const FogField& fog;
  std::uint32_t id = Body::nobody - 1;  // matches `Body::owner`
  vec3 velocity{};
  const Occluder* occluder = nullptr;
  std::span<const std::uint32_t> addressed{};  // indices of bodies, oldest first
};

// One viewer on one tick. A body that is in view must be hidden by more, to leave, than one that is not must
// be to stay out, so nothing flickers at an edge.
class Sight {
 public:
  enum class Test : std::uint8_t {
    to_enter,
    to_stay,
    soon
  };  // soon: to enter, at any tick before the next sweep
  static constexpr std::uint32_t sweep_ticks = 4;

  // What a `soon` test takes for granted of the ticks that it covers.
  struct Scope {
    Ball eye;
    float range_m;
    float light_range_m;
    float light_scale;
    const Occluder* occluder;
    std::size_t weather;  // a hash of the fog
    bool trusts_weather;  // it has not just changed, so it is taken to last
  };
  struct Scratch {
    BankList banks;
    BankList screens;
  };

  // The scratch must outlive the sight.
  Sight(const Viewer& viewer, const Margin& margin, Scratch& scratch);

  // Makes the `soon` tests usable. `last` is the scope of the sweep before.
  Scope begin_sweep(const Scope& last);
  bool is_within(const Scope& scope) const;

  const Ball& eye() const { return eye_; }
  // Nothing shows that is further than this and its own reach from the centre of the eye's ball. A light can
  // matter by its glow or by the ground that it lights.
  float range_m(bool glows, bool lights_ground = true) const {
    const float glow_m = lights_ground ? light_range_m_ : fog_.range_m * fog_.light_scale;
    return (glows ? glow_m : fog_.range_m) + eye_.radius_m;
  }
  static float reach_m(const Body& body, const Margin& margin, Test test) {
    return body.radius_m + (test == Test::to_stay ? margin.stay_m(body.stride_m)
                                                  : body.stride_m * (test == Test::soon ? sweep_ticks : 1));
  }
  // How far the eye's ball, and the range, may spread before the next sweep without calling for another.
  float roam_m() const { return margin_.sway_m() * 1.5f; }

  // The three things that can hide a body. Each errs towards saying that it shows.
  bool is_in_range(const Body& body, Test test) const;
  bool gets_through(const Body& body, Test test) const;  // the layer and the banks
  bool is_occluded(const Body& body, Test test, Occluder::Hint& hint) const;

  void add_screen(const Body& body) {
    scratch_.screens.add({body.position, body.screen_radius_m, body.density}, eye_.centre);
  }
  bool has_weather() const { return !scratch_.banks.empty() || fog_.layer.density > 0; }
  bool has_screens() const { return !scratch_.screens.empty(); }

 private:
  // From the eye to a target, with how far each end may really be from where the server holds it.
  struct Line {
    vec3 target;
    float length_m;
    float eye_slack_m;
    float target_slack_m;
  };

  bool could_show(const Line& line, bool screened, float per_scale) const;
  float least_depth(const Line& line, vec3 direction, const FogBank& bank) const;
  std::size_t weather_hash() const;

  Ball eye_;
  const Margin& margin_;
  const Occluder* occluder_;
  const FogField& fog_;
  float light_range_m_;
  float hiding_depth_ = 0;  // the optical depth at which the factor is epsilon
  Scratch& scratch_;
  bool trusts_weather_ = false;
};

// What the eye itself sees of a body, with no margin: the fog factor at its centre. Bots go by this.
float fog_factor_of(const Body& body, vec3 eye, const FogField& fog);

}  // namespace fogline
