#include "server/games/combat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace fogline::games {
namespace {

constexpr float respawn_shield_s = 4;
constexpr float respawn_unarmed_s = 0.5f;  // so that a trigger that is still held does not waste the shield
constexpr float waiting_shield_s = 0.5f;   // renewed for as long as a newcomer waits
constexpr float heal_after_s = 4;
constexpr float heal_every_s = 0.1f;
constexpr float harmless_impact_mps = 30;
constexpr float damage_per_mps = 1.5f;
constexpr float break_between_rounds_s = 8;
constexpr float advise_every_s = 0.25f;
constexpr float stray_warning_s = 8;
constexpr float stray_penalty_every_s = 3;
constexpr float change_team_every_s = 10;
constexpr int bounds_slot = FOGLINE_ZONES - 1;
constexpr int way_back_slot = FOGLINE_WAYPOINTS - 1;
constexpr FoglineColor bounds_color{255, 200, 80};

}  // namespace

void Combat::restart() {
  playing_ = true;
  shown_bounds_m_ = -1;  // home may have moved
  reset_clock();
  begin();
}

void Combat::reset_clock() {
  round_s_ = 0;
  held_s_ = 0;
  clock_minutes_.reset();
}

void Combat::hold_clock(float seconds) {
  held_s_ += seconds;
  clock_minutes_.reset();
  api_.call(&FoglineImports::set_clock, 0.0f);
}

void Combat::joined(int pilot) {
  seats_.insert_or_assign(pilot, Seat{Dice(api_), api_.pilot(pilot).is_bot});
  tally(seats_.at(pilot), 1);
  admit(pilot);
}

void Combat::left(int pilot) {
  if (!seats_.at(pilot).is_bot) yield_to_attacker(pilot);
  leaving(pilot);
  tally(seats_.at(pilot), -1);
  seats_.erase(pilot);
  for (auto& [id, seat] : seats_) {
    if (seat.attacker == pilot) seat.attacker.reset();
  }
}

void Combat::struck(int shooter, int victim, FoglineTool weapon) {
  const int team = api_.pilot(victim).standing.team;
  if (team != 0 && team == api_.pilot(shooter).standing.team) return;
  seats_.at(victim).attacker = shooter;
  hurt(victim, weapon == FOGLINE_MISSILE ? rules_.missile_damage : rules_.gun_damage);
}

void Combat::crashed(int pilot, float speed_mps) {
  if (speed_mps > harmless_impact_mps)
    hurt(pilot, static_cast<int>((speed_mps - harmless_impact_mps) * damage_per_mps));
}

void Combat::hurt(int victim, int damage, const char* how) {
  Seat& seat = seats_.at(victim);
  if (!playing_ || api_.call(&FoglineImports::shield_left, victim) > 0 ||
      api_.pilot(victim).standing.health == 0)
    return;
  seat.unhurt_s = 0;
  api_.change_standing(victim, [&](FoglineStanding& standing) {
    standing.health -= damage;
    standing.deaths += standing.health <= 0 ? 1 : 0;
  });
  if (api_.pilot(victim).standing.health > 0) return;
  seat.dead_s = 0;
  api_.call(&FoglineImports::report_kill, seat.attacker.value_or(FOGLINE_NOBODY), victim, how);
  destroyed(victim, seat.attacker);
}

void Combat::tick(float dt) {
  match_s_ += dt;
  round_s_ += dt;
  if (const float radius_m = bounds_m(); std::exchange(shown_bounds_m_, radius_m) != radius_m && radius_m > 0)
    api_.set_zone(bounds_slot, FoglineZone{"", bounds_color, c_vec(fight_centre(api_)), radius_m});
  for (auto& [id, seat] : seats_) tick_seat(id, seat, dt);
  if (playing_) judge(dt);
}

void Combat::tick_seat(int id, Seat& seat, float dt) {
  seat.unarmed_s = std::max(seat.unarmed_s - dt, 0.0f);
  seat.unhurt_s += dt;
  // Until the craft starts to heal, a crash is the last attacker's kill.
  if (seat.unhurt_s > heal_after_s) seat.attacker.reset();
  const FoglinePilot pilot = api_.pilot(id);
  if (pilot.standing.health == 0) {
    seat.dead_s += dt;
    if (rules_.respawn_after_s && seat.dead_s >= *rules_.respawn_after_s) respawn(id);
  } else {
    const bool heals =
        seat.unhurt_s > heal_after_s + heal_every_s && pilot.standing.health < FOGLINE_FULL_HEALTH;
    if (heals) seat.unhurt_s = std::min(seat.unhurt_s - heal_every_s, heal_after_s + heal_every_s);
    FoglineStanding standing = pilot.standing;
    standing.health += heals ? 1 : 0;
    standing.armed = playing_ && seat.unarmed_s == 0 && has_guns(id);
    if (heals || standing.armed != pilot.standing.armed)
      api_.call(&FoglineImports::set_standing, id, standing);
    if (!seat.is_bot && api_.is_waiting(id) && api_.call(&FoglineImports::shield_left, id) < waiting_shield_s)
      api_.call(&FoglineImports::set_shield, id, waiting_shield_s);
    if (playing_) flew(id, pilot);
  }
  seat.advise_in_s -= dt;
  if (seat.advise_in_s <= 0) advise_seat(id, seat, api_.pilot(id));
}

void Combat::advise_seat(int id, Seat& seat, const FoglinePilot& pilot) {
  seat.advise_in_s += advise_every_s;
  const Advice advice = advise(id, pilot);
  const std::optional<std::string> warning = watch_bounds(id, seat, pilot);
  if (seat.is_bot) {
    api_.call(&FoglineImports::order, id,
              warning ? FoglineOrder{FOGLINE_GO, c_vec(fight_centre(api_))} : advice.order);
  } else {
    api_.call(&FoglineImports::set_hud, id, playing_ ? warning.value_or(advice.line).c_str() : "");
  }
}

// Shows a pilot who is outside the way back, well before it costs them anything. Returns their warning.
std::optional<std::string> Combat::watch_bounds(int id, Seat& seat, const FoglinePilot& pilot) {
  const vec3 at = vec(pilot.position);
  const bool outside = playing_ && pilot.standing.health > 0 && shown_bounds_m_ > 0 &&
                       (level_distance(at, api_.home()) > shown_bounds_m_ || is_too_high(api_, at));
  if (outside != (seat.astray_s > 0)) {
    const FoglineWaypoint way_back{"Back to the arena", bounds_color, c_vec(fight_centre(api_))};
    api_.set_waypoint(way_back_slot, outside ? std::optional(way_back) : std::nullopt, id);
  }
  seat.astray_s = outside ? seat.astray_s + advise_every_s : 0;
  if (!outside) return std::nullopt;
  const float late_s = seat.astray_s - stray_warning_s;
  if (late_s < 0) return fmt::format("Turn back within {:.0f} s", std::ceil(-late_s));
  if (std::fmod(late_s, stray_penalty_every_s) == 0) strayed(id);
  return "Turn back: you are outside the arena";
}

void Combat::strayed(int pilot) {
  if (api_.pilot(pilot).standing.score > 0) api_.add_score(pilot, -1);
}

SpawnArea Combat::respawn_area(int /*team*/) const {
  return {api_.home(), 600, fighting_radius_m(seats_.size())};
}

void Combat::spawn(int pilot, const SpawnArea& area, float grace_s) {
  Seat& seat = seats_.at(pilot);
  const vec3 point = spawn_point(api_, area, seat.dice);
  const FoglineVec at = c_vec(point);
  api_.call(&FoglineImports::spawn, pilot, &at, yaw_towards(area.centre - point));
  api_.call(&FoglineImports::set_shield, pilot, grace_s);
  api_.change_standing(pilot, [](FoglineStanding& standing) { standing.armed = false; });
  seat.unarmed_s = grace_s;
  seat.attacker.reset();
}

void Combat::respawn(int pilot) {
  spawn(pilot, respawn_area(seats_.at(pilot).team), respawn_unarmed_s);
  api_.call(&FoglineImports::set_shield, pilot, respawn_shield_s);
}

void Combat::reset_score(int pilot) const {
  api_.change_standing(pilot, [](FoglineStanding& standing) { standing.score = standing.deaths = 0; });
}

void Combat::tally(const Seat& seat, int change) {
  counts_.at(seat.team) += change;
  people_.at(seat.team) += seat.is_bot ? 0 : change;
}

void Combat::set_team(int pilot, int team) {
  Seat& seat = seats_.at(pilot);
  tally(seat, -1);
  seat.team = team;
  tally(seat, 1);
  api_.change_standing(pilot, [&](FoglineStanding& standing) { standing.team = team; });
}

int Combat::team_for(int pilot) const {
  const int old_team = api_.pilot(pilot).standing.team;
  if (old_team != 0) return old_team;
  return std::pair(count(2), people_[2]) < std::pair(count(1), people_[1]) ? 2 : 1;
}

void Combat::share_out_teams() {
  const int half = (static_cast<int>(seats_.size()) + 1) / 2;
  std::array<int, 3> sizes{};
  for (const bool bots : {false, true}) {
    for (const auto& [pilot, seat] : seats_) {
      if (seat.is_bot != bots) continue;
      const int smaller = sizes[2] < sizes[1] ? 2 : 1;
      const int team = seat.team != 0 && sizes.at(seat.team) < half ? seat.team : smaller;
      ++sizes.at(team);
      set_team(pilot, team);
    }
  }
}

// A bot gives up its place if it must, so friends can fly together against bots.
const char* Combat::change_team(int pilot, int team) {
  Seat& seat = seats_.at(pilot);
  const int old_team = seat.team;
  if (old_team == 0) return "this match has no teams";
  if (old_team == team) return "you are in that team already";
  if (match_s_ < seat.may_change_team_s) return "you have only just changed teams; wait a moment";
  if (count(team) >= count(old_team)) {
    const std::optional<int> bot = spare_bot(team);
    if (!bot) return "that would make the teams uneven";
    move_to_team(*bot, old_team);
  }
  seat.may_change_team_s = match_s_ + change_team_every_s;
  move_to_team(pilot, team);
  return nullptr;
}

// The one that its team will miss least: a dead one if there is any, and never a carrier.
std::optional<int> Combat::spare_bot(int team) const {
  std::optional<int> living;
  for (const auto& [id, seat] : seats_) {
    if (!seat.is_bot || seat.team != team || carries(id)) continue;
    if (api_.pilot(id).standing.health == 0) return id;
    if (!living) living = id;
  }
  return living;
}

// Leaving a team or the match is no way out of a fight: whoever last hit the craft gets the kill.
void Combat::yield_to_attacker(int pilot) {
  if (seats_.at(pilot).attacker) hurt(pilot, FOGLINE_FULL_HEALTH);
}

// It costs the craft.
void Combat::move_to_team(int pilot, int team) {
  Seat& seat = seats_.at(pilot);
  yield_to_attacker(pilot);
  leaving(pilot);
  api_.change_standing(pilot, [](FoglineStanding& standing) { standing.health = 0; });
  seat.dead_s = 0;
  set_team(pilot, team);
  api_.announce(FOGLINE_MESSAGE,
                fmt::format("{} now flies for {}", api_.pilot(pilot).name, team_names.at(team)));
}

void Combat::judge_teams(const std::array<int, 3>& scores) {
  api_.call(&FoglineImports::set_team_scores, scores[1], scores[2]);
  const int leader = scores[2] > scores[1] ? 2 : 1;
  const int limit = api_.rules().score_limit;
  if (out_of_time() || (limit > 0 && scores.at(leader) >= limit))
    end_round(scores[1] == scores[2] ? 0 : leader);
}

void Combat::end_round(int team, std::optional<int> pilot, std::string text) {
  if (text.empty() && (pilot || team != 0))
    text = fmt::format("{} wins the round", pilot ? api_.pilot(*pilot).name : team_names.at(team));
  playing_ = false;
  api_.call(&FoglineImports::end_round,
            FoglineResult{text.empty() ? "The round is a draw" : text.c_str(), pilot.value_or(FOGLINE_NOBODY),
                          team, break_between_rounds_s});
}

bool Combat::out_of_time() {
  const float minutes = api_.rules().time_limit_minutes;
  const float left_s = minutes * 60 + held_s_ - round_s();
  if (std::exchange(clock_minutes_, minutes) != minutes) api_.call(&FoglineImports::set_clock, left_s);
  return minutes > 0 && left_s <= 0;
}

}  // namespace fogline::games
