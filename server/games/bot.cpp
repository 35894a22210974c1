#include "server/games/bot.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>

namespace fogline::games {
namespace {

constexpr float look_every_s = 0.2f;
constexpr float remember_s = 6;
constexpr float dead_reckoning_s = 2;  // after that it heads for where it last thought the enemy was
constexpr float firing_range_m = 420;
constexpr float firing_cone_deg = 5;
constexpr int wounded_health = 40;
constexpr float flee_s = 3.5f;
constexpr float safe_height_m = 35;

vec3 nose_of(const FoglinePilot& pilot) {
  const float pitch = glm::radians(pilot.pitch);
  return heading(pilot.yaw) * std::cos(pitch) + vec3(0, std::sin(pitch), 0);
}

// How much of the way to noticing a craft one second brings. Faint craft, and those behind, take much longer.
float noticing_per_s(const FoglinePilot& self, const FoglineContact& contact) {
  const bool ahead = glm::dot(nose_of(self), vec(contact.position) - vec(self.position)) > 0;
  return 7 * std::pow(contact.factor, 0.75f) * (ahead ? 1 : 0.3f);
}

}  // namespace

Bot::Bot(Api api, int pilot) : senses_(api, pilot), dice_(api) {
  aim_wobble_deg_ = dice_.between(3.5f, 6.5f);
  age_s_ = dice_.between(0, 100);
  next_look_s_ = age_s_ + dice_.between(0, look_every_s);
}

void Bot::forget() {
  glimpses_.clear();
  enemy_.reset();
  goal_.reset();
  flee_until_s_ = 0;
}

void Bot::think(float dt, Temper temper, float arena_m) {
  const FoglinePilot self = senses_.self();
  // The clock wraps, since a float that counted for days would stop noticing a tick.
  age_s_ += dt;
  if (age_s_ > 3600) {
    for (float* time : {&age_s_, &next_look_s_, &goal_until_s_, &flee_until_s_}) *time -= 3600;
  }
  const bool hurt = std::exchange(health_, self.standing.health) > self.standing.health;
  if (health_ == 0) return;
  if (enemy_) {
    enemy_->unseen_s += dt;
    if (enemy_->unseen_s < dead_reckoning_s) enemy_->position += enemy_->velocity * dt;
    if (enemy_->unseen_s > remember_s) enemy_.reset();
  }
  if (age_s_ >= next_look_s_) {
    next_look_s_ = age_s_ + look_every_s;
    if (temper != Temper::peaceful) look(self);
  }
  if (hurt && health_ <= wounded_health && age_s_ > flee_until_s_ + 2 * flee_s)
    flee_until_s_ = age_s_ + flee_s;

  const vec3 at = vec(self.position);
  const bool fleeing = age_s_ < flee_until_s_ || (enemy_ && temper == Temper::timid);
  if (std::exchange(fleeing_, fleeing) != fleeing) goal_.reset();
  if (fleeing) {
    senses_.steer(fly(self, flee(at, arena_m)));
  } else {
    senses_.steer(fly(self, enemy_ ? chase(self) : search(at, arena_m)));
  }
}

void Bot::look(const FoglinePilot& self) {
  std::array<FoglineContact, 8> room{};
  std::vector<Glimpse> glimpses;
  std::optional<Memory> best;
  float best_distance_m = INFINITY;
  for (const FoglineContact& contact : senses_.look(room)) {
    if (contact.team != 0 && contact.team == self.standing.team) continue;
    const auto before = std::ranges::find(glimpses_, contact.pilot, &Glimpse::pilot);
    const float awareness =
        (before != glimpses_.end() ? before->awareness : 0) + noticing_per_s(self, contact) * look_every_s;
    glimpses.push_back({contact.pilot, awareness});
    // It sticks with its enemy unless another is much nearer.
    const float loyalty = enemy_ && enemy_->pilot == contact.pilot ? 0.5f : 1;
    const float distance_m = glm::distance(vec(contact.position), vec(self.position)) * loyalty;
    if (awareness < 1 || distance_m >= best_distance_m) continue;
    best_distance_m = distance_m;
    best = {contact.pilot, vec(contact.position), vec(contact.velocity), 0};
  }
  glimpses_ = std::move(glimpses);
  if (best) enemy_ = best;
}

vec3 Bot::above_ground(vec3 point, float height_m) const {
  return {point.x, senses_.surface(point) + height_m, point.z};
}

Bot::Plan Bot::search(vec3 at, float arena_m) {
  if (!goal_ || age_s_ > goal_until_s_ || glm::distance(*goal_, at) < 80) {
    // The thicker the fog, the closer to home it looks, since that is where others will be looking too.
    const float radius_m = arena_m * std::clamp(senses_.range_m() / 1500, 0.3f, 1.0f);
    goal_ = above_ground(senses_.home() + heading(dice_.between(0, 360)) * dice_.between(0, radius_m),
                         dice_.between(60, 160));
    goal_until_s_ = age_s_ + 15;
  }
  return {*goal_ - at, glm::distance(at, senses_.home()) > 1.5f * arena_m ? 1 : 0.55f};
}

Bot::Plan Bot::chase(const FoglinePilot& self) {
  const vec3 offset = enemy_->position - vec(self.position);
  const float distance_m = glm::length(offset);
  const bool in_sight = enemy_->unseen_s < 1.5f * look_every_s && senses_.sees(enemy_->pilot);
  if (!in_sight) return {offset, 0.7f};

  // It leads its target, with a hand that drifts off and on to it.
  const vec3 wobble{std::sin(age_s_ * 1.3f), std::sin(age_s_ * 1.9f + 1) * 0.6f, std::cos(age_s_ * 0.9f)};
  const vec3 aim = offset + enemy_->velocity * (distance_m / FOGLINE_SHOT_SPEED) +
                   wobble * (distance_m * glm::radians(aim_wobble_deg_));
  const bool on_target =
      glm::dot(nose_of(self), aim) > glm::length(aim) * std::cos(glm::radians(firing_cone_deg));
  const bool in_burst = std::fmod(age_s_, 2.2f) < 0.65f;
  return {aim, std::clamp(distance_m / 500, 0.2f, 0.7f), std::sin(age_s_ * 0.7f) * 0.35f,
          on_target && in_burst && distance_m < firing_range_m};
}

// Makes for the place that would be hardest to see from where the enemy was: into a bank, or down into the
// layer.
Bot::Plan Bot::flee(vec3 at, float arena_m) {
  if (!goal_ || age_s_ > goal_until_s_) {
    const vec3 threat = enemy_ ? enemy_->position : at;
    float least = INFINITY;
    for (int i = 0; i < 12; ++i) {
      const vec3 refuge =
          above_ground(at + heading(static_cast<float>(i) * 30) * 400.0f, i % 2 == 0 ? 45 : 160);
      const float astray_m = std::max(glm::distance(refuge, senses_.home()) - arena_m, 0.0f);
      const float exposure = std::log(senses_.fog_between(threat, refuge) + 0.001f) -
                             glm::distance(threat, refuge) / 1000 + astray_m / 100;
      if (exposure >= least) continue;
      least = exposure;
      goal_ = refuge;
    }
    goal_until_s_ = age_s_ + 2;
  }
  return {*goal_ - at, 0.85f, std::sin(age_s_ * 2) * 0.5f};
}

FoglineControls Bot::fly(const FoglinePilot& self, Plan plan) const {
  const vec3 at = vec(self.position);
  float short_m = 0;  // of a safe height, at the worst point ahead
  for (const float ahead_s : {0.0f, 0.4f, 0.8f, 1.3f}) {
    const vec3 point = at + vec(self.velocity) * ahead_s;
    short_m = std::max(short_m, senses_.surface(point) + safe_height_m - point.y);
  }
  const float danger = std::min(short_m / safe_height_m, 1.0f);
  const float pitch = glm::degrees(std::atan2(plan.aim.y, std::hypot(plan.aim.x, plan.aim.z)));
  const float turn_deg = std::remainder(yaw_towards(plan.aim) - self.yaw, 360.0f);
  return {.forward = plan.throttle * (1 - danger),
          .right = plan.sideways * (1 - danger),
          .up = danger,
          .yaw = std::clamp(turn_deg / 20, -0.75f, 0.75f),
          .pitch = std::clamp(
              (glm::mix(std::clamp(pitch, -60.0f, 60.0f), std::max(pitch, 20.0f), danger) - self.pitch) / 20,
              -0.75f, 0.75f),
          .fire = plan.fire};
}

}  // namespace fogline::games
