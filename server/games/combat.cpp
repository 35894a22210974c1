#include "server/games/combat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <vector>

namespace fogline::games {
namespace {

constexpr float respawn_after_s = 3;
constexpr float respawn_shield_s = 4;
constexpr float respawn_unarmed_s =
    0.5f;  // so that a trigger that is still held does not waste the shield at once
constexpr float spawn_height_m = 90;
constexpr float heal_after_s = 6;
constexpr float heal_every_s = 0.2f;
constexpr float credit_s = 5;  // a crash this soon after a hit is the attacker's kill
constexpr float harmless_impact_mps = 30;
constexpr float damage_per_mps = 1.5f;
constexpr float break_between_rounds_s = 8;

}  // namespace

void Combat::joined(int pilot) {
  Seat& seat = seats_.insert_or_assign(pilot, Seat{Dice(api_)}).first->second;
  if (api_.pilot(pilot).is_bot) seat.bot.emplace(api_, pilot);
}

void Combat::left(int pilot) {
  seats_.erase(pilot);
  for (auto& [id, seat] : seats_) {
    if (seat.attacker == pilot) seat.attacker.reset();
  }
}

int Combat::count(int team) const {
  return static_cast<int>(std::ranges::count(
      seats_, team, [&](const auto& entry) { return api_.pilot(entry.first).standing.team; }));
}

void Combat::hit(int shooter, int victim) {
  const int team = api_.pilot(victim).standing.team;
  if (team != 0 && team == api_.pilot(shooter).standing.team) return;
  seats_.at(victim).attacker = shooter;
  hurt(victim, rules_.damage);
}

void Combat::crashed(int pilot, float speed_mps) {
  if (speed_mps > harmless_impact_mps)
    hurt(pilot, static_cast<int>((speed_mps - harmless_impact_mps) * damage_per_mps));
}

void Combat::hurt(int victim, int damage) {
  Seat& seat = seats_.at(victim);
  if (!playing() || api_.call(&FoglineImports::shield_left, victim) > 0 ||
      api_.pilot(victim).standing.health == 0)
    return;
  seat.unhurt_s = 0;
  api_.change_standing(victim, [&](FoglineStanding& standing) {
    standing.health -= damage;
    standing.deaths += standing.health <= 0 ? 1 : 0;
  });
  const FoglinePilot wreck = api_.pilot(victim);
  if (wreck.standing.health > 0) return;
  seat.dead_s = 0;
  api_.announce(FOGLINE_KILL_FEED,
                seat.attacker ? fmt::format("{} shot down {}", api_.pilot(*seat.attacker).name, wreck.name)
                              : fmt::format("{} crashed", wreck.name));
  rules_.destroyed(victim, seat.attacker);
}

void Combat::tick(float dt, const std::function<Bot::Temper(int team)>& temper, float arena_m) {
  round_s_ += dt;
  if (break_s_) *break_s_ -= dt;
  if (break_s_ && *break_s_ <= 0) rules_.next_round();
  for (auto& [pilot, seat] : seats_) {
    tick_seat(pilot, seat, dt, arena_m);
    if (seat.bot) seat.bot->think(dt, temper(api_.pilot(pilot).standing.team), arena_m);
  }
}

void Combat::tick_seat(int pilot, Seat& seat, float dt, float arena_m) {
  seat.unarmed_s = std::max(seat.unarmed_s - dt, 0.0f);
  seat.unhurt_s += dt;
  if (seat.unhurt_s > credit_s) seat.attacker.reset();
  if (api_.pilot(pilot).standing.health == 0) {
    seat.dead_s += dt;
    if (seat.dead_s >= respawn_after_s) respawn(pilot, arena_m);
    return;
  }
  const bool heals = seat.unhurt_s > heal_after_s + heal_every_s;
  if (heals) seat.unhurt_s = heal_after_s;
  api_.change_standing(pilot, [&](FoglineStanding& standing) {
    standing.health += heals ? 1 : 0;
    standing.armed = playing() && seat.unarmed_s == 0 && rules_.has_guns(standing.team);
  });
}

// High enough that flying straight at home from there meets no hill.
vec3 Combat::over_the_hills(vec3 point) const {
  const vec3 home = api_.home();
  point = glm::clamp(point, -FOGLINE_WORLD_EDGE + 300, FOGLINE_WORLD_EDGE - 300);
  float top_m = 0;
  for (int step = 0; step <= 24; ++step)
    top_m = std::max(top_m, api_.surface(glm::mix(point, home, static_cast<float>(step) / 24)));
  return {point.x, std::max(top_m + spawn_height_m / 2, api_.surface(point) + spawn_height_m), point.z};
}

// The place comes from the pilot's own dice and the map alone. Were it to avoid the enemy, it would tell
// where they are.
void Combat::spawn_on_ring(int pilot, float radius_m, std::optional<float> angle_deg, float grace_s) {
  Seat& seat = seats_.at(pilot);
  const float side_deg = angle_deg.value_or(seat.dice.between(0, 360));
  // Of a few places near that angle the lowest is taken, which keeps pilots level with each other.
  vec3 best(INFINITY);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const vec3 outwards = heading(side_deg + seat.dice.between(-25, 25));
    const vec3 point = over_the_hills(api_.home() + outwards * radius_m * seat.dice.between(0.8f, 1.1f));
    if (point.y < best.y) best = point;
  }
  const FoglineVec at = c_vec(best);
  api_.call(&FoglineImports::spawn, pilot, &at, yaw_towards(api_.home() - best));
  api_.call(&FoglineImports::set_shield, pilot, grace_s);
  api_.change_standing(pilot, [](FoglineStanding& standing) { standing.armed = false; });
  seat.unarmed_s = grace_s;
  seat.attacker.reset();
  if (seat.bot) seat.bot->forget();
}

void Combat::respawn(int pilot, float arena_m) {
  spawn_on_ring(pilot, arena_m, std::nullopt, respawn_unarmed_s);
  api_.call(&FoglineImports::set_shield, pilot, respawn_shield_s);
}

void Combat::begin_round() {
  round_s_ = 0;
  break_s_.reset();
  clock_minutes_.reset();
  api_.call(&FoglineImports::begin_round);
}

void Combat::end_round(const std::string& result) {
  break_s_ = break_between_rounds_s;
  api_.announce(FOGLINE_BANNER, result);
  api_.set_headline(result);
  api_.call(&FoglineImports::set_clock, break_between_rounds_s);
}

bool Combat::out_of_time() {
  const float minutes = api_.rules().time_limit_minutes;
  const float left_s = minutes * 60 - round_s();
  if (std::exchange(clock_minutes_, minutes) != minutes) api_.call(&FoglineImports::set_clock, left_s);
  return minutes > 0 && left_s <= 0;
}

}  // namespace fogline::games
