// Hunt: hide and seek. The prey see further than the hunters, until the veil lifts. Caught prey join the
// hunt.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr int hunters = 1;
constexpr int prey = 2;
constexpr int pilots_per_hunter = 4;
constexpr int damage = 34;
constexpr int catch_points = 3;
constexpr int seconds_per_point = 15;  // for prey that stay free
constexpr int head_start_s = 8;
constexpr int veil_down_s = 18;
constexpr int veil_up_s = 10;
constexpr float veil_fade_s = 4;
constexpr float grounds_m = 1000;  // prey that stray further from home are hurt until they turn back
constexpr int stray_damage = 8;

enum class Veil : std::uint8_t { head_start, down, up };

struct Ranges {
  float hunters_m;
  float prey_m;
  const char* news;
};

constexpr std::array<Ranges, 3> ranges{
    {{80, 900, "The prey are hiding"}, {350, 600, "The veil is down"}, {2200, 1400, "The veil is up"}}};

class Hunt {
 public:
  explicit Hunt(Api api)
      : api_(api),
        combat_(api, {.damage = damage,
                      .has_guns = [](int team) { return team == hunters; },
                      .destroyed = [this](int victim, std::optional<int> killer) { caught(victim, killer); },
                      .next_round = [this] { next_round(); }}) {}

  void restart() {
    for (const auto& [pilot, seat] : combat_.seats()) {
      api_.change_standing(pilot, [](FoglineStanding& standing) { standing.score = standing.deaths = 0; });
    }
    begin();
  }

  void tick(float dt) {
    combat_.tick(
        dt, [](int team) { return team == hunters ? Bot::Temper::fierce : Bot::Temper::timid; },
        grounds_m * 0.75f);
    const auto second = static_cast<int>(combat_.round_s());
    if (!combat_.playing() || std::exchange(second_, second) == second) return;
    const Veil in_cycle =
        (second - head_start_s) % (veil_down_s + veil_up_s) < veil_down_s ? Veil::down : Veil::up;
    if (const Veil veil = second < head_start_s ? Veil::head_start : in_cycle; veil != veil_)
      draw_veil(veil, veil_fade_s);
    for (const auto& [pilot, seat] : combat_.seats()) watch_prey(pilot);
    judge();
  }

  void joined(int pilot) {
    combat_.joined(pilot);
    const int seated = static_cast<int>(combat_.seats().size());
    const bool hunters_short = combat_.count(hunters) * pilots_per_hunter < seated;
    // A second pilot makes a game of it, so the round starts afresh.
    if (seated == 2) {
      begin();
    } else if (const int old_team = api_.pilot(pilot).standing.team; old_team != 0) {
      enter(pilot, old_team);
    } else {
      enter(pilot, hunters_short ? hunters : prey);
    }
  }

  void left(int pilot) { combat_.left(pilot); }
  void hit(int shooter, int victim) { combat_.hit(shooter, victim); }
  void crashed(int pilot, float speed_mps) { combat_.crashed(pilot, speed_mps); }

 private:
  int best_score() const {
    int best = 0;
    for (const auto& [pilot, seat] : combat_.seats()) best = std::max(best, api_.pilot(pilot).standing.score);
    return best;
  }

  bool score_limit_reached() const {
    return api_.rules().score_limit > 0 && best_score() >= api_.rules().score_limit;
  }

  void next_round() {
    ++rounds_;
    score_limit_reached() ? restart() : begin();
  }

  void begin() {
    combat_.begin_round();
    second_ = -1;
    draw_veil(Veil::head_start, 0);
    const int seated = static_cast<int>(combat_.seats().size());
    int turn = rounds_;
    for (const auto& [pilot, seat] : combat_.seats())
      enter(pilot, turn++ % seated % pilots_per_hunter == 0 ? hunters : prey);
  }

  void enter(int pilot, int team) {
    join_team(pilot, team);
    const float grace_s = std::max(static_cast<float>(head_start_s) - combat_.round_s(), 2.0f);
    combat_.spawn_on_ring(pilot, team == hunters ? 60 : grounds_m / 2, std::nullopt, grace_s);
  }

  void join_team(int pilot, int team) {
    api_.change_standing(pilot, [&](FoglineStanding& standing) { standing.team = team; });
    set_range(pilot, 0);
    api_.announce(FOGLINE_BANNER,
                  team == hunters ? "You hunt: find the blue craft" : "You are prey: stay unseen", pilot);
  }

  void set_range(int pilot, float seconds) const {
    const Ranges& now = ranges.at(static_cast<std::size_t>(veil_));
    const float range_m = api_.pilot(pilot).standing.team == hunters ? now.hunters_m : now.prey_m;
    api_.call(&FoglineImports::set_fog, pilot, fmt::format("fade {} range {}", seconds, range_m).c_str());
  }

  void draw_veil(Veil veil, float seconds) {
    veil_ = veil;
    set_range(FOGLINE_EVERYONE, seconds);
    for (const auto& [pilot, seat] : combat_.seats()) set_range(pilot, seconds);
  }

  void watch_prey(int id) {
    const FoglinePilot pilot = api_.pilot(id);
    if (pilot.standing.team != prey || pilot.standing.health == 0) return;
    if (second_ > 0 && second_ % seconds_per_point == 0)
      api_.change_standing(id, [](FoglineStanding& standing) { ++standing.score; });
    if (glm::distance(vec(pilot.position), api_.home()) > grounds_m + 200) {
      api_.announce(FOGLINE_BANNER, "Turn back: you are leaving the hunting grounds", id);
      combat_.hurt(id, stray_damage);
    }
  }

  void caught(int victim, std::optional<int> killer) {
    if (api_.pilot(victim).standing.team != prey) return;
    if (killer)
      api_.change_standing(*killer, [](FoglineStanding& standing) { standing.score += catch_points; });
    join_team(victim, hunters);
  }

  void judge() {
    const int free = combat_.count(prey);
    const bool time_up = combat_.out_of_time();
    if (combat_.seats().size() < 2) {
      api_.set_headline("Waiting for another pilot");
      if (time_up) begin();
    } else if (free == 0) {
      combat_.end_round("The hunters win");
    } else if (time_up || combat_.count(hunters) == 0) {
      combat_.end_round("The prey win");
    } else if (score_limit_reached()) {
      combat_.end_round("The score limit is reached");
    } else {
      api_.set_headline(
          fmt::format("{}: {} still free", ranges.at(static_cast<std::size_t>(veil_)).news, free));
    }
  }

  Api api_;
  Combat combat_;
  Veil veil_ = Veil::head_start;
  int second_ = -1;
  int rounds_ = 0;
};

constexpr FoglineExports exports = exports_of<Hunt>({.teams = true, .time_limit_minutes = 3});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
