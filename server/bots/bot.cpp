// What a bot knows: it notices, picks an enemy, and remembers.
#include "server/bots/bot.hpp"

#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <utility>

namespace fogline {
namespace {

constexpr float remember_s = 5;
constexpr float dead_reckoning_s = 1.5f;  // after that it heads for where it last thought the thing was
constexpr float hunch_s = 7;
constexpr float likely_shooter_m = 300;
constexpr int healed_health = 85;

// Faint craft take much longer to notice, and so do those behind.
float conspicuousness(const Eyes& eyes, const Sighting& sighting) {
  const bool ahead = dot(eyes.self().craft.forward(), sighting.position - eyes.position()) > 0;
  return std::pow(sighting.factor, 0.5f) * (ahead ? 1 : 0.3f);
}

}  // namespace

// Each has a clock of its own, so that they neither look nor wobble in step.
Bot::Bot(Random random)
    : random_(random), now_s_(random_.between(0, 100)), next_look_s_(now_s_ + random_.between(0, 0.3f)) {}

void Bot::give(const Order& order) {
  if (order.verb != order_.verb) mind_.goal = {};
  if (order.tag != order_.tag) mind_.quarry.reset();
  order_ = order;
}

Controls Bot::fly(const Eyes& eyes, const Skill& skill, float dt) {
  const Pilot& self = eyes.self();
  now_s_ += dt;
  if (std::exchange(placements_, self.placements) != self.placements) mind_ = {};
  if (!self.alive()) return {.presses = self.controls.presses};
  remember(mind_.enemy, dt);
  remember(mind_.quarry, dt);
  const bool looks = now_s_ >= next_look_s_;
  if (looks) {
    // The beat is kept through a death, or bots that respawn together would all look on one tick.
    next_look_s_ += skill.look_every_s * std::ceil((now_s_ - next_look_s_ + 1e-6) / skill.look_every_s);
    look(eyes, skill);
  }
  Controls controls = controls_for(manoeuvre(eyes, skill), self.craft, eyes.terrain());
  controls.presses = self.controls.presses;
  if (looks) use_tools(eyes, skill, controls);
  return controls;
}

void Bot::remember(std::optional<Memory>& memory, float dt) const {
  if (!memory) return;
  if (now_s_ - memory->seen_s < dead_reckoning_s) memory->position += memory->velocity * dt;
  if (now_s_ - memory->seen_s > remember_s) memory.reset();
}

void Bot::look(const Eyes& eyes, const Skill& skill) {
  const Pilot& self = eyes.self();
  const bool hurt = std::exchange(mind_.health, self.health) > self.health;
  const Tick since = std::exchange(looked_at_, eyes.tick());
  if (const auto quarry = order_.tag != 0 ? eyes.tagged(order_.tag) : std::nullopt)
    mind_.quarry = {*quarry, now_s_};
  // With no weapon and nobody to flee, other craft are only scenery.
  if (!self.armed && order_.verb != Order::Verb::flee) {
    mind_.enemy.reset();
    return;
  }
  pick_enemy(eyes, skill);
  if (hurt && self.struck_from_deg && !sees_enemy()) {
    const float yaw = glm::radians(*self.struck_from_deg);
    mind_.hunch = {eyes.position() - vec3(std::sin(yaw), 0, std::cos(yaw)) * likely_shooter_m,
                   now_s_ + hunch_s / 2};
    mind_.enemy.reset();
  } else if (const auto blip = sees_enemy() ? std::nullopt : eyes.new_blip(since)) {
    const auto known = suspect();
    if (!known || distance(*blip, eyes.position()) < distance(*known, eyes.position()) + 200) {
      mind_.hunch = {*blip, now_s_ + hunch_s};
      mind_.enemy.reset();
    }
  }

  // It stays to finish an enemy who is as badly off.
  const bool is_winning = sees_enemy() && mind_.enemy->wounded;
  if (self.health <= skill.retreat_health && !is_winning) mind_.healing = true;
  if (self.health >= healed_health) mind_.healing = false;
}

void Bot::pick_enemy(const Eyes& eyes, const Skill& skill) {
  std::vector<Glimpse> glimpses;
  std::optional<Memory> best;
  float least_m = INFINITY;
  for (const Sighting& sighting : eyes.enemies()) {
    const auto before = std::ranges::find(mind_.glimpses, sighting.pilot, &Glimpse::pilot);
    const bool is_known = mind_.enemy && mind_.enemy->pilot == sighting.pilot;
    // It is quick to see what it is looking for.
    const bool is_expected = holds(mind_.hunch) && distance(mind_.hunch.position, sighting.position) < 250;
    const float awareness = (before != mind_.glimpses.end() ? before->awareness : 0) +
                            skill.noticing_per_s * skill.look_every_s * conspicuousness(eyes, sighting) *
                                (is_known || is_expected ? 4.0f : 1.0f);
    glimpses.push_back({sighting.pilot, awareness});
    // It sticks with its enemy unless another is much nearer, is wounded, or has what it is after.
    const bool has_quarry = mind_.quarry && distance(mind_.quarry->position, sighting.position) < 30;
    const float weighed_m = distance(sighting.position, eyes.position()) * (is_known ? 0.6f : 1) *
                            (sighting.wounded ? 0.6f : 1) * (has_quarry ? 0.2f : 1);
    if (awareness < 1 || weighed_m >= least_m) continue;
    least_m = weighed_m;
    best = {sighting, now_s_};
  }
  mind_.glimpses = std::move(glimpses);
  if (mind_.enemy) mind_.enemy->in_sight = false;
  if (!best) return;
  mind_.enemy = best;
  mind_.hunch = {};
}

// Where it thinks that an enemy is.
std::optional<vec3> Bot::suspect() const {
  if (mind_.enemy) return mind_.enemy->position;
  return holds(mind_.hunch) ? std::optional(mind_.hunch.position) : std::nullopt;
}

}  // namespace fogline
