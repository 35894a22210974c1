#include "server/games/combat.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <glm/common.hpp>
#include <vector>

namespace fogline::games {
namespace {

constexpr float respawn_after_s = 3;
constexpr float respawn_grace_s = 2;
constexpr float spawn_height_m = 90;
constexpr float heal_after_s = 6;
constexpr float heal_every_s = 0.2f;
constexpr float credit_s = 5;  // a crash this soon after a hit is the attacker's kill
constexpr float harmless_impact_mps = 30;
constexpr float damage_per_mps = 1.5f;
constexpr float break_between_rounds_s = 8;
constexpr float hiding_margin_m =
    100;  // past what the server sends, so that not even a cheater sees the spawn
constexpr float furthest_respawn_m = 4000;

}  // namespace

void Combat::joined(int pilot) {
  Seat& seat = seats_[pilot];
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
  if (!playing() || seat.grace_s > 0 || api_.pilot(victim).standing.health == 0) return;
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
  seat.grace_s = std::max(seat.grace_s - dt, 0.0f);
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
    standing.armed = playing() && seat.grace_s == 0 && rules_.has_guns(standing.team);
  });
}

void Combat::spawn(int pilot, vec3 position, float grace_s) {
  const FoglineVec at = c_vec(position);
  api_.call(&FoglineImports::spawn, pilot, &at, yaw_towards(api_.home() - position));
  api_.change_standing(pilot, [](FoglineStanding& standing) { standing.armed = false; });
  Seat& seat = seats_.at(pilot);
  seat.grace_s = grace_s;
  seat.attacker.reset();
  if (seat.bot) seat.bot->forget();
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

void Combat::spawn_on_ring(int pilot, float radius_m, float angle_deg, float grace_s) {
  // Of a few places near that angle the lowest is taken, which keeps pilots level with each other.
  vec3 best(INFINITY);
  for (int attempt = 0; attempt < 4; ++attempt) {
    const vec3 point = over_the_hills(api_.home() + heading(angle_deg + api_.random(-25, 25)) * radius_m *
                                                        api_.random(0.8f, 1.1f));
    if (point.y < best.y) best = point;
  }
  spawn(pilot, best, grace_s);
}

// 0 if the fog hides the point from the enemy. A hill is second best, since a cheater sees through it.
float Combat::exposure(int enemy, vec3 enemy_position, vec3 point) const {
  const float distance_m = glm::distance(enemy_position, point);
  const vec3 nearer =
      glm::mix(point, enemy_position, hiding_margin_m / std::max(distance_m, hiding_margin_m));
  const float factor = api_.call(&FoglineImports::fog_between, enemy, c_vec(enemy_position), c_vec(nearer));
  if (factor == 0) return 0;
  bool behind_hill = false;
  for (int step = 1; step < 8 && !behind_hill; ++step) {
    const vec3 between = glm::mix(enemy_position, point, static_cast<float>(step) / 8);
    behind_hill = between.y < api_.surface(between);
  }
  return (behind_hill ? 0.01f : 1) * factor / std::max(distance_m, 1.0f);
}

// A place near home that no enemy can see, or failing that the least exposed.
void Combat::respawn(int pilot, float arena_m) {
  const int team = api_.pilot(pilot).standing.team;
  std::vector<std::pair<int, vec3>> enemies;
  for (const auto& [id, seat] : seats_) {
    const FoglinePilot other = api_.pilot(id);
    if (id != pilot && (team == 0 || other.standing.team != team))
      enemies.emplace_back(id, vec(other.position));
  }
  const float range_m = api_.call(&FoglineImports::range_of_view, FOGLINE_EVERYONE);
  const float furthest_m =
      range_m > furthest_respawn_m ? 2 * arena_m + 600 : arena_m + 2 * furthest_respawn_m;
  vec3 best{};
  std::pair least(INFINITY, INFINITY);  // exposure first, and then the way back, in which height counts most
  int hidden_places = 0;
  for (float radius_m = arena_m; hidden_places < 12 && radius_m < furthest_m;) {
    const vec3 point = over_the_hills(api_.home() + heading(api_.random(0, 360)) * radius_m);
    std::pair cost(0.0f, radius_m + 4 * point.y);
    for (auto enemy = enemies.begin(); enemy != enemies.end() && cost.first <= least.first; ++enemy) {
      cost.first = std::max(cost.first, exposure(enemy->first, enemy->second, point));
    }
    if (cost < least) best = point;
    least = std::min(least, cost);
    hidden_places += cost.first == 0 ? 1 : 0;
    radius_m += cost.first == 0 ? 0 : 40;
  }
  spawn(pilot, best, respawn_grace_s);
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
