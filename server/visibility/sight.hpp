// The rule of visibility, for one viewer and one body. Everything a client is sent has passed it.
#pragma once

#include <array>
#include <cstdint>
#include <span>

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
  bool shines() const { return glows & lights_ground; }
};

struct Viewer {
  vec3 eye;
  const FogField& fog;
  std::uint32_t id = Body::nobody - 1;  // matches `Body::owner`
  vec3 velocity{};
  const Occluder* occluder = nullptr;
  std::span<const std::uint32_t> addressed{};  // indices of bodies, each once and the oldest first
};

// One viewer on one tick. A body that is in view must be hidden by more, to leave, than one that is not must
// be to stay out, so nothing flickers at an edge.
class Sight {
 public:
  // `lasting` is to enter, from anywhere in a scope and with the body anywhere within its `leeway_m`.
  enum class Test : std::uint8_t { to_enter, to_stay, lasting };

  // What a `lasting` test takes for granted.
  struct Scope {
    Ball eye;
    std::size_t weather;  // a hash of the fog
  };
  struct Scratch {
    BankList banks;
    BankList screens;
    SlackLines lines{};
    SlackLines::Lanes target_y{}, scale{};  // a glow is seen through `scale` times as much fog
  };

  // The scratch must outlive the sight.
  Sight(const Viewer& viewer, const Margin& margin, Scratch& scratch);

  // Keeps `scope` if the eye is still in it and the weather is the same, and returns whether it did. Either
  // way, `lasting` tests are then made for that scope.
  bool keep_or_renew(Scope& scope);
  // The weather did not change since the last look, so a `lasting` test is worth making.
  bool trusts_weather() const { return trusts_weather_; }

  const Ball& eye() const { return eye_; }
  // Nothing shows that is further than this and its own reach from the centre of the eye's ball. A light can
  // matter by its glow or by the ground that it lights.
  using Ranges = std::array<float, 3>;  // for what does not glow, for glows, and for lights
  static std::size_t range_index(bool glows, bool lights_ground) {
    return static_cast<std::size_t>(glows) + static_cast<std::size_t>(glows & lights_ground);
  }
  const Ranges& ranges_m() const { return ranges_m_; }
  float range_m(bool glows, bool lights_ground = true) const {
    return ranges_m_[range_index(glows, lights_ground)];
  }
  static float reach_m(const Body& body, const Margin& margin, Test test) {
    if (test == Test::to_stay) return body.radius_m + margin.stay_m(body.stride_m);
    return body.radius_m + body.stride_m + (test == Test::lasting ? leeway_m(body) : 0);
  }
  static float leeway_m(const Body& body) { return 3 * body.stride_m; }

  // The two ways in which fog can hide a body. Each errs towards saying that it shows.
  bool is_in_range(const Body& body, Test test) const {
    const vec3 apart = body.position - eye_.centre;
    const float limit_m = range_m(body.glows, body.lights_ground) + reach_m(body, margin_, test);
    return body.addressed || dot(apart, apart) <= limit_m * limit_m;
  }
  // The layer, the banks and the screens. Screens come and go, so they count for nothing `lasting`. It takes
  // up to `SlackLines::most` bodies of which `may_be_fogged` is true, and returns a bit for each that gets
  // through.
  std::uint32_t gets_through(std::span<const Body* const> bodies, Test test) const;
  bool may_be_fogged(const Body& body) const {
    return has_weather() ? !body.addressed : has_screens() && body.is_screened();
  }

  // What an occluder must hide from each other, for a body to stay out of view. Fog is measured from the eye,
  // but walls hide things from the camera.
  Ball camera() const { return {eye_.centre, eye_.radius_m + margin_.camera_reach_m()}; }
  // To leave the view, both must be hidden with this much to spare.
  float spare_m() const { return 0.75f * margin_.sway_m(); }
  static float outline_m(const Body& body) {
    return body.radius_m + body.stride_m + static_cast<float>(body.shines()) * light_reach_m;
  }

  void add_screen(const Body& body) {
    scratch_.screens.add({body.position, body.screen_radius_m, body.density}, eye_.centre);
  }
  bool has_weather() const { return has_weather_; }
  bool has_screens() const { return !scratch_.screens.empty(); }

 private:
  std::uint32_t could_show(std::uint32_t set, std::uint32_t screened) const;
  std::size_t weather_hash() const;

  Ball eye_;
  const Margin& margin_;
  const FogField& fog_;
  Ranges ranges_m_;
  float hiding_depth_ = 0;  // the optical depth at which the factor is epsilon
  Scratch& scratch_;
  bool has_weather_ = false;
  bool trusts_weather_ = false;
  float roam_m_ = 0;  // how far the scope's ball reaches beyond the eye's
};

// What the eye itself sees of a body, with no margin: the fog factor at its centre. Bots go by this.
float fog_factor_of(const Body& body, vec3 eye, const FogField& fog);

}  // namespace fogline
