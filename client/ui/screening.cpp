#include "client/ui/screening.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "client/core/predictor.hpp"
#include "common/world/spawn_points.hpp"

namespace fogline {
namespace {

constexpr std::array speeds{slowest_speed, 0.25f, 0.5f, 1.0f, 2.0f, 4.0f, fastest_speed};
constexpr double skip_s = 5;
constexpr double mark_lead_s = 3;  // to see it coming
constexpr float lifting_s = 0.6f;

constexpr std::array<float, 5> wide_pitches_deg{-30, -42, -54, -66, -80};  // the first that no hill blocks
constexpr float climbing_s = 0.5f;
constexpr float wide_lag_s = 2;
constexpr float wide_per_range = 1.8f;
constexpr float nearest_wide_m = 420;
constexpr float furthest_wide_m = 900;

constexpr float free_speed_mps = 160;
constexpr float free_boost = 5;
constexpr float clearance_m = 5;

vec3 above_ground(const Terrain& terrain, vec3 place) {
  place = glm::clamp(place, -world_edge_m, world_edge_m);
  return {place.x, std::min(std::max(place.y, terrain.surface(place.x, place.z) + clearance_m), ceiling_m),
          place.z};
}

Camera between(const Camera& from, const Camera& to, float share) {
  const vec3 angles(from.yaw_deg, from.pitch_deg, from.roll_deg);
  const vec3 turned = angles + turn_between(angles, {to.yaw_deg, to.pitch_deg, to.roll_deg}) * share;
  return {mix(from.position, to.position, share), turned.x, turned.y, turned.z,
          std::lerp(from.fov_deg, to.fov_deg, share)};
}

}  // namespace

float sight_distance_m(const FogField& fog, vec3 eye, vec3 direction, float most_m) {
  float seen_m = 0;
  float unseen_m = std::min(fog.range_m, most_m);
  if (fog.factor(eye, eye + direction * (0.999f * unseen_m)) > 0) return unseen_m;
  for (int halving = 0; halving < 12; ++halving) {
    const float middle_m = (seen_m + unseen_m) / 2;
    (fog.factor(eye, eye + direction * middle_m) > 0 ? seen_m : unseen_m) = middle_m;
  }
  return unseen_m;
}

float Screening::truth_shown() const {
  return glm::smoothstep(0.0f, 1.0f, lifted_);
}

// The keys that fly keep their meaning for the free camera, but for the one that climbs.
Result<> Screening::act(Action action, View& view) {
  const bool following = !is_free();
  const auto is = [&](Action back, Action forth) { return action == back || action == forth; };
  if (action == Action::up) {
    playback.paused = !playback.paused;
    if (!playback.paused && playback.at_end()) return playback.seek(0);
  } else if (is(Action::fog_toggle, Action::flare)) {
    truth = !truth;
  } else if (is(Action::ping, Action::missile)) {
    return go_to_mark(action == Action::ping ? -1 : 1);
  } else if (is(Action::fog_thinner, Action::fog_thicker) ||
             (following && is(Action::look_down, Action::look_up))) {
    change_speed(is(Action::fog_thinner, Action::look_down) ? -1 : 1);
  } else if (following && is(Action::turn_left, Action::turn_right)) {
    return playback.seek(playback.time_s() + (action == Action::turn_left ? -skip_s : skip_s));
  } else if ((following && is(Action::left, Action::right)) || action == Action::fire) {
    playback.follow(playback.pilot_after(action == Action::left ? -1 : 1));
  } else if (action == Action::smoke) {
    framing = framing == Framing::free ? Framing::wide : Framing::free;
  } else if (action == Action::view) {
    next_view(view);
  }
  return {};
}

void Screening::next_view(View& view) {
  if (stands_back()) {
    framing = Framing::close;
    view = View::chase;
  } else {
    view = view == View::chase ? View::cockpit : View::chase;
    if (view == View::chase) framing = Framing::wide;
  }
}

void Screening::change_speed(int steps) {
  const auto* const faster = std::ranges::upper_bound(speeds, playback.speed);
  const auto* const slower = std::ranges::lower_bound(speeds, playback.speed);
  if (steps > 0 && faster != speeds.end()) playback.speed = *faster;
  if (steps < 0 && slower != speeds.begin()) playback.speed = *std::prev(slower);
}

// It goes with whoever did the deed, or else with the one who crashed.
Result<> Screening::go_to_mark(int direction) {
  const std::vector<Mark>& marks = playback.recording().marks();
  const auto start_of = [&](const Mark& mark) {
    return mark.moment * playback.recording().heading().moment_s() - mark_lead_s;
  };
  // Going back passes over the mark that was just gone to, and so does going on from it.
  const double from_s = playback.time_s() + (direction > 0 ? 0.01 : -1);
  auto mark = std::ranges::upper_bound(marks, from_s, {}, start_of);
  if (direction > 0 && mark == marks.end()) return {};
  if (direction < 0 && mark == marks.begin()) return playback.seek(0);
  if (direction < 0) --mark;
  return playback.seek(start_of(*mark)).map([&] {
    playback.follow(playback.now().find_pilot(mark->pilot.empty() ? mark->text : mark->pilot));
  });
}

void Screening::fly_camera(float elapsed_s, const Steering& steering) {
  const Stick& stick = steering.stick;
  if (!camera_placed_ && playback.followed() == nobody)
    camera_.position = find_home(*seen_.terrain) + vec3(0, 400, 0);
  const glm::vec2 turn_deg =
      steering.turn_deg + glm::vec2(stick.yaw, stick.pitch) * (max_turn_dps * elapsed_s);
  camera_.yaw_deg = std::remainder(camera_.yaw_deg + turn_deg.x, 360.0f);
  camera_.pitch_deg = std::clamp(camera_.pitch_deg + turn_deg.y, -90.0f, 90.0f);
  camera_.roll_deg = 0;
  const vec3 way = orientation(camera_.yaw_deg, camera_.pitch_deg, 0) * vec3(stick.right, 0, -stick.forward);
  camera_.position = above_ground(
      *seen_.terrain, camera_.position + way * (free_speed_mps * (stick.boost ? free_boost : 1) * elapsed_s));
}

Camera Screening::wide_camera(float fov_deg, bool jumped) {
  const SceneEntity& own = seen_.own;
  const float range_m =
      sight_distance_m(seen_.fog, own.position, -orientation(own.yaw_deg, 0, 0)[2], furthest_wide_m);
  const auto elapsed_s = static_cast<float>(seen_.time_s - std::exchange(wide_s_, seen_.time_s));
  const auto share_after = [&](float lag_s) {
    return jumped ? 1 : 1 - std::exp(-std::abs(elapsed_s) / lag_s);
  };
  const float share = share_after(wide_lag_s);
  wide_yaw_deg_ += std::remainder(own.yaw_deg - wide_yaw_deg_, 360.0f) * share;
  wide_distance_m_ = std::lerp(wide_distance_m_,
                               std::clamp(wide_per_range * range_m, nearest_wide_m, furthest_wide_m), share);
  const auto place_at = [&](float pitch_deg) {
    return above_ground(*seen_.terrain,
                        own.position + orientation(wide_yaw_deg_, pitch_deg, 0)[2] * wide_distance_m_);
  };
  // It allows for a little less than it has, so that it starts to climb before the pilot is hidden.
  const float clear_deg = *std::find_if(
      wide_pitches_deg.begin(), wide_pitches_deg.end() - 1,
      [&](float pitch_deg) { return !seen_.terrain->blocks(own.position, place_at(pitch_deg + 12)); });
  wide_pitch_deg_ =
      std::lerp(wide_pitch_deg_, clear_deg, clear_deg < wide_pitch_deg_ ? share_after(climbing_s) : share);
  const vec3 position = place_at(wide_pitch_deg_);
  return {position, wide_yaw_deg_, bearing_deg(own.position - position).y, 0, fov_deg};
}

void Screening::compose(float elapsed_s, const Steering& steering, View view, float fov_deg) {
  lifted_ = std::clamp(lifted_ + (truth ? elapsed_s : -elapsed_s) / lifting_s, 0.0f, 1.0f);
  const bool jumped = std::exchange(jumps_, playback.jumps()) != playback.jumps();
  seen_ = pilots_scene(playback);
  if (jumped) operator_ = {};
  if (const RecordedPilot* pilot = playback.now().pilot(playback.view().eye())) {
    const Camera close = operator_.film(seen_, view, fov_deg, pilot->card->status.shot_down_by);
    const Camera wide = wide_camera(fov_deg, jumped);
    if (!is_free() || !camera_placed_)
      camera_ = between(close, wide, framing == Framing::wide ? truth_shown() : 0);
  }
  if (is_free()) {
    fly_camera(elapsed_s, steering);
    camera_.fov_deg = fov_deg;
  }
  camera_placed_ = true;

  if (shows_all())
    whole_ =
        whole_scene(playback, truth_shown(), stands_back() ? std::optional(camera_.position) : std::nullopt);
  if (stands_back()) whole_.own.yaw_deg = camera_.yaw_deg;
  // After a jump every entity is new, and none was just born.
  for (Scene* scene : {&seen_, &whole_}) {
    for (SceneEntity& entity : scene->entities) entity.came_unseen = jumped;
  }
  contacts_ = find_contacts(scene());
  craft_ = lifted_ > 0 ? disclosures(playback, seen_) : std::vector<Disclosure>{};
}

}  // namespace fogline
