// Where a bot goes and what it aims at, given its order and what it knows.
#include <algorithm>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <numbers>
#include <utility>

#include "server/bots/bot.hpp"

namespace fogline {
namespace {

using Verb = Order::Verb;

constexpr float firing_range_m = 480;
constexpr float firing_cone_deg = 5;
constexpr float long_shot_m = 300;
constexpr float reserve_energy = 60;
constexpr float engaging_m = 520;
constexpr float furthest_chased_m = 650;
constexpr float furthest_hunch_m = 1200;
constexpr float lurking_share = 0.75f;
constexpr float burst_cycle_s = 2.2f;
constexpr float duelling_m = 200;
constexpr float cornered_m = 130;
constexpr float arrived_m = 70;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

vec3 unit(vec3 vector) {
  return vector / std::max(length(vector), 1.0f);
}

vec3 level_direction(float angle) {
  return {std::sin(angle), 0, std::cos(angle)};
}

vec3 above_ground(const Terrain& terrain, vec3 point, float height_m) {
  return {point.x, std::max(point.y, terrain.surface(point.x, point.z) + height_m), point.z};
}

// It starts only on a nearly full bar, and leaves enough for a fight.
bool can_spare_a_boost(const Craft& craft) {
  return craft.energy() > (craft.boosting ? 55 : 90);
}

}  // namespace

float Bot::astray_m(vec3 point) const {
  return std::max(std::hypot(point.x - order_.place.x, point.z - order_.place.z) - order_.radius_m, 0.0f);
}

Intent Bot::manoeuvre(const Eyes& eyes, const Skill& skill) {
  const vec3 at = eyes.position();
  const bool armed = eyes.self().armed;
  const float enemy_m = sees_enemy() ? distance(mind_.enemy->position, at) : INFINITY;
  const bool is_cornered = armed && enemy_m < cornered_m && (mind_.enemy->plain || !holds(mind_.smoke));
  const bool hides = order_.verb == Verb::flee ||
                     (mind_.healing && order_.verb != Verb::go && !is_cornered && !mind_.quarry);
  if (std::exchange(mind_.hiding, hides) != hides) mind_.goal = {};
  if (hides) return hide(eyes, skill);

  const vec3 place = mind_.quarry ? mind_.quarry->position : order_.place;
  const bool is_bound =
      order_.verb == Verb::go || (order_.verb == Verb::guard && !mind_.quarry && astray_m(at) > 0);
  const bool is_fetching = mind_.quarry && length(mind_.quarry->velocity) == 0 && order_.verb == Verb::guard;
  if (is_bound || is_fetching) {
    Intent intent = travel(eyes, place, 1);
    if (enemy_m > firing_range_m || !armed) return intent;
    // It can fly one way and face another, but slowly, so it turns only on what is ahead.
    const vec3 line = mind_.enemy->position - at;
    const vec3 move =
        unit(intent.move + jink(place - at, skill) * 0.4f * std::min(distance(place, at) / 300, 1.0f));
    if (order_.verb != Verb::go || dot(unit(line), unit(place - at)) > 0.6f) intent = attack(eyes, skill);
    intent.move = move;
    return intent;
  }
  return enemy_m < engaging_m && armed ? attack(eyes, skill) : pursue(eyes);
}

// It follows its best lead, unless that would take it too far from where it was told to be.
Intent Bot::pursue(const Eyes& eyes) {
  const vec3 at = eyes.position();
  const auto lead = mind_.quarry && !mind_.enemy ? mind_.quarry->position : suspect();
  const float leash_m = order_.verb == Verb::guard ? 100 : order_.radius_m / 2 + 200;
  const float furthest_m = mind_.enemy ? furthest_chased_m : furthest_hunch_m;
  if (!lead || (!mind_.quarry && (astray_m(*lead) > leash_m || distance(*lead, at) > furthest_m)))
    return search(eyes);
  if (distance(*lead, at) < arrived_m / 2) {
    mind_.enemy.reset();
    mind_.quarry.reset();
    mind_.hunch = {};
  }
  // It stalks: down in the fog for as long as the enemy is far off, and up only at the end.
  const float beneath_m = mind_.quarry ? 0 : std::clamp(distance(*lead, at) - 250, 0.0f, 400.0f);
  return travel(eyes, above_ground(eyes.terrain(), *lead - vec3(0, beneath_m, 0), 40), 1);
}

// It climbs early for what stands in the way.
Intent Bot::travel(const Eyes& eyes, vec3 place, float throttle) const {
  const vec3 at = eyes.position();
  const float distance_m = distance(place, at);
  vec3 line = place - at;
  // Height is made up early, which takes it under cover soon.
  if (distance_m > 250)
    line = above_ground(eyes.terrain(), at + unit(line * vec3(1, 2, 1)) * 160.0f, 40) - at;
  // Aiming short by its own way stops it circling the place.
  const vec3 move = unit((place - at - eyes.self().craft.velocity_mps() * 0.25f) / 40.0f);
  // A carrier glows anyway, so it spends all that it has. On the way to a fight, it is better to arrive
  // unseen and with a full bar.
  const bool hurries = mind_.quarry || (!eyes.self().armed && order_.verb != Verb::fight);
  const bool boosts = eyes.carries_a_glow()
                          ? distance_m > arrived_m
                          : hurries && distance_m > long_shot_m && can_spare_a_boost(eyes.self().craft);
  return {.aim = line,
          .move = (distance_m > 250 ? unit(line) : move) * throttle,
          .boost = throttle == 1 && boosts};
}

Intent Bot::search(const Eyes& eyes) {
  const vec3 at = eyes.position();
  if (!holds(mind_.goal) || distance(mind_.goal.position, at) < arrived_m ||
      astray_m(mind_.goal.position) > 0) {
    // The thicker the fog, the nearer the middle it looks, since that is where others will be looking too.
    const float radius_m = order_.radius_m * std::clamp(eyes.fog().range_m / 1500, 0.3f, 1.0f);
    // Mostly it lurks, in the best cover of a few places. Now and then it comes up to look round.
    const int places = random_.chance(lurking_share) ? 3 : 0;
    const vec3 lookout = order_.place + vec3(0, 150, 0);
    float least = INFINITY;
    for (int i = 0; i < std::max(places, 1); ++i) {
      vec3 place = order_.place +
                   level_direction(random_.between(0, full_turn)) * radius_m * std::sqrt(random_.unit());
      place.y += std::min(order_.radius_m / 3, 130.0f) * (places > 0 ? -1 : 0.5f) * random_.between(0.4f, 1);
      place = above_ground(eyes.terrain(), place, 40);
      const float shown = eyes.fog().factor(lookout, place) + (place.y - order_.place.y) / 300;
      if (shown < least) mind_.goal = {place, now_s_ + 12};
      least = std::min(least, shown);
    }
  }
  return travel(eyes, mind_.goal.position, astray_m(at) > 0 ? 1 : 0.65f);
}

// A shot is aimed at where its target is going, so changing course spoils it.
vec3 Bot::jink(vec3 line, const Skill& skill) {
  if (now_s_ >= jink_until_s_) {
    jink_ = {jink_.x > 0 ? -1 : 1, random_.between(-0.6f, 0.6f)};
    jink_until_s_ = now_s_ + random_.between(0.6f, 1.5f) / skill.jink;
  }
  return (unit({-line.z, 0, line.x}) * jink_.x + vec3(0, jink_.y, 0)) * skill.jink * side_thrust;
}

Intent Bot::attack(const Eyes& eyes, const Skill& skill) {
  const Craft& craft = eyes.self().craft;
  const Memory& enemy = *mind_.enemy;
  const vec3 line = enemy.position - eyes.position();
  const float distance_m = length(line);
  // It leads its target, with a hand that drifts off and on to it.
  const auto phase = static_cast<float>(std::fmod(now_s_, 1000));
  const vec3 wobble{std::sin(phase * 1.3f), std::sin(phase * 1.9f + 1) * 0.6f, std::cos(phase * 0.9f)};
  const vec3 aim = line + enemy.velocity * (distance_m / shot_speed_mps) +
                   wobble * (distance_m * glm::radians(skill.wobble_deg));
  const bool on_target = dot(craft.forward(), aim) > length(aim) * std::cos(glm::radians(firing_cone_deg));
  const bool in_burst = std::fmod(phase, burst_cycle_s) <= burst_cycle_s * skill.trigger_share;
  // Long shots mostly miss, so it takes them only with energy to spare.
  const bool has_other_tools = eyes.self().tools != ToolSet::of({Tool::gun});
  const bool saves_energy = has_other_tools && distance_m > long_shot_m && craft.energy() < reserve_energy;
  // One that shows only by its glow may be lost at any moment, so it closes in.
  const float closing =
      std::clamp((distance_m - (enemy.plain && enemy.factor > 0.05f ? duelling_m : 40)) / 150, -0.3f, 1.0f);
  // It fights from just inside a layer of fog, so that cover is at hand and others do not join in.
  const FogLayer& layer = eyes.fog().layer;
  const float sinking =
      layer.density > 0 ? std::clamp((eyes.position().y - layer.top_m + 50) / 80, 0.0f, 0.6f) : 0;
  return {.aim = aim,
          .drift = (enemy.velocity - craft.velocity_mps()) * skill.tracking,
          .move = unit(unit(line) * closing + jink(line, skill) * (distance_m < firing_range_m ? 1 : 0.3f) -
                       vec3(0, sinking, 0)),
          .fire = on_target && in_burst && distance_m < firing_range_m && !saves_energy,
          .boost = (enemy.wounded || mind_.quarry) && distance_m > long_shot_m && can_spare_a_boost(craft)};
}

// The place nearby that is hardest to see from the threat: in a bank, down in the layer, or behind a hill or
// its smoke.
vec3 Bot::refuge(const Eyes& eyes, vec3 threat) {
  constexpr int directions = 8;
  constexpr float reach_m = 320;
  const vec3 at = eyes.position();
  vec3 best = order_.place;
  float least = INFINITY;
  const auto weigh = [&](vec3 place) {
    float shown = eyes.terrain().blocks(threat, place) ? 0 : eyes.fog().factor(threat, place);
    if (holds(mind_.smoke))
      shown *= std::exp(-bank_depth(smoke_at(mind_.smoke.position, smoke_growth_s, eyes.fog().epsilon),
                                    threat, unit(place - threat), distance(threat, place)));
    const float exposure = std::log(shown + 0.001f) + (distance(at, place) - distance(threat, place)) / 200 +
                           astray_m(place) / 40;
    if (exposure >= least) return;
    least = exposure;
    best = place;
  };
  const float first_angle = random_.between(0, full_turn);
  for (int i = 0; i < directions; ++i) {
    const vec3 place =
        at + level_direction(first_angle + full_turn * static_cast<float>(i) / directions) * reach_m;
    weigh(above_ground(eyes.terrain(), place - vec3(0, reach_m, 0), 40));
  }
  for (const FogBank& bank : eyes.fog().banks) {
    if (distance(bank.centre, at) < 2 * reach_m) weigh(above_ground(eyes.terrain(), bank.centre, 40));
  }
  weigh(above_ground(eyes.terrain(),
                     at + unit(order_.place - at) * std::min(reach_m, distance(order_.place, at)), 40));
  return best;
}

Intent Bot::hide(const Eyes& eyes, const Skill& skill) {
  const vec3 at = eyes.position();
  const auto threat = suspect();
  if (!threat && !mind_.healing) return search(eyes);
  if (!holds(mind_.goal)) mind_.goal = {refuge(eyes, threat.value_or(order_.place)), now_s_ + 2};
  Intent intent = travel(eyes, mind_.goal.position, 1);
  // A boost glows, even through smoke, so it is worth it only while the enemy can see the craft anyway.
  intent.boost = !holds(mind_.smoke) && sees_enemy() && mind_.enemy->plain && mind_.enemy->factor > 0.3f;
  if (threat && sees_enemy()) intent.move = unit(intent.move + jink(*threat - at, skill) * 0.7f);
  return intent;
}

}  // namespace fogline
