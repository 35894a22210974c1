// Dogfight: a point for each craft shot down, alone or in two teams, until a score or a time limit.
#include <fmt/core.h>

#include <algorithm>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr int damage = 20;
constexpr float opening_grace_s = 5;
constexpr float golden_angle_deg = 137.5f;

class Dogfight {
 public:
  explicit Dogfight(Api api)
      : api_(api),
        combat_(api, {.damage = damage,
                      .has_guns = [](int) { return true; },
                      .destroyed = [this](int, std::optional<int> killer) { score(killer); },
                      .next_round = [this] { restart(); }}) {}

  void restart() {
    combat_.begin_round();
    teams_ = api_.rules().teams;
    team_scores_ = {};
    int seated = 0;
    for (const auto& [pilot, seat] : combat_.seats()) enter(pilot, teams_ ? 1 + seated++ % 2 : 0);
  }

  void tick(float dt) {
    if (api_.rules().teams != teams_) restart();
    combat_.tick(dt, [](int) { return Bot::Temper::fierce; }, arena_m());
    if (combat_.playing()) judge();
  }

  void joined(int pilot) {
    combat_.joined(pilot);
    const int smaller_team = teams_ && combat_.count(2) < combat_.count(1) ? 2 : 1;
    const int old_team = api_.pilot(pilot).standing.team;  // of a player who has come back
    const int team = old_team != 0 ? old_team : smaller_team;
    enter(pilot, teams_ ? team : 0);
  }

  void left(int pilot) { combat_.left(pilot); }
  void hit(int shooter, int victim) { combat_.hit(shooter, victim); }
  void crashed(int pilot, float speed_mps) { combat_.crashed(pilot, speed_mps); }

 private:
  struct Leader {
    std::string name;
    int score = -1;
    bool tied = false;

    void consider(const char* rival, int points) {
      tied = points == score || (tied && points < score);
      if (points > score) name = rival;
      score = std::max(score, points);
    }
  };

  float arena_m() const { return 300 + 60 * std::sqrt(static_cast<float>(combat_.seats().size())); }

  void enter(int pilot, int team) {
    api_.change_standing(
        pilot, [&](FoglineStanding& standing) { standing = {.team = team, .health = standing.health}; });
    const float angle_deg =
        team == 0 ? static_cast<float>(pilot) * golden_angle_deg : static_cast<float>(team) * 180;
    combat_.spawn_on_ring(pilot, arena_m(), angle_deg, opening_grace_s);
    api_.announce(FOGLINE_BANNER,
                  team == 0 ? "Dogfight: get ready" : fmt::format("You fly for {}", team_names.at(team)),
                  pilot);
  }

  void score(std::optional<int> killer) {
    if (!killer) return;
    api_.change_standing(*killer, [&](FoglineStanding& standing) {
      ++standing.score;
      ++team_scores_.at(standing.team);
    });
  }

  void judge() {
    Leader leader;
    if (teams_) {
      for (const int team : {1, 2}) leader.consider(team_names.at(team), team_scores_.at(team));
    } else {
      for (const auto& [id, seat] : combat_.seats()) {
        const FoglinePilot pilot = api_.pilot(id);
        leader.consider(pilot.name, pilot.standing.score);
      }
    }
    const int limit = api_.rules().score_limit;
    if (combat_.out_of_time() || (limit > 0 && leader.score >= limit)) {
      combat_.end_round(leader.tied || leader.name.empty() ? "The round is a draw"
                                                           : leader.name + " wins the round");
      return;
    }
    const std::string goal = limit > 0 ? fmt::format("First to {}", limit) : "Dogfight";
    api_.set_headline(teams_ ? fmt::format("{}: Red {}, Blue {}", goal, team_scores_[1], team_scores_[2])
                             : goal);
  }

  Api api_;
  Combat combat_;
  bool teams_ = false;
  std::array<int, 3> team_scores_{};
};

constexpr FoglineExports exports = exports_of<Dogfight>({.score_limit = 10, .time_limit_minutes = 8});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
