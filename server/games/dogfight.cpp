// Dogfight: a point for each craft shot down, alone or in two teams, until a score or a time limit.
#include <fmt/format.h>

#include <algorithm>

#include "server/games/combat.hpp"

namespace fogline::games {
namespace {

constexpr float opening_grace_s = 5;
constexpr float newcomers_ring_m = 2400;

class Dogfight : public Combat {
 public:
  explicit Dogfight(Api api) : Combat(api, {}) {}

 private:
  struct Leader {
    std::optional<int> pilot;  // none in a tie
    int score = -1;
  };

  void begin() override {
    teams_ = api().rules().teams;
    team_scores_ = {};
    if (teams_) share_out_teams();
    for (const auto& [pilot, seat] : seats()) enter(pilot, teams_ ? seat.team : 0);
  }

  // A large arena grows at its rim. Were newcomers put anywhere in it, a crowd that joins one by one would
  // pile up in the middle.
  void admit(int pilot) override {
    enter(pilot, teams_ ? team_for(pilot) : 0, fighting_radius_m(seats().size()) - newcomers_ring_m);
  }

  void enter(int pilot, int team, float nearest_m = 0) {
    set_team(pilot, team);
    reset_score(pilot);
    SpawnArea area = respawn_area(team);
    area.nearest_m = std::max(area.nearest_m, nearest_m);
    area.bearing_deg =
        team == 0 ? static_cast<float>(pilot) * golden_angle_deg : static_cast<float>(team) * 180;
    area.spread_deg = team == 0 ? 0 : std::min(15 * static_cast<float>(count(team)), 70.0f);
    spawn(pilot, area, opening_grace_s);
    api().announce(FOGLINE_BANNER,
                   team == 0 ? "Dogfight: get ready" : fmt::format("You fly for {}", team_names.at(team)),
                   pilot);
  }

  Advice advise(int /*id*/, const FoglinePilot& /*pilot*/) override {
    return {"", {FOGLINE_FIGHT, c_vec(fight_centre(api())), fighting_radius_m(seats().size())}};
  }

  void destroyed(int /*victim*/, std::optional<int> killer) override {
    if (!killer) return;
    api().add_score(*killer, 1);
    ++team_scores_.at(seats().at(*killer).team);
  }

  // The team pays too, even for a pilot who has no points.
  void strayed(int pilot) override {
    Combat::strayed(pilot);
    int& score = team_scores_.at(seats().at(pilot).team);
    score = std::max(score - 1, 0);
  }

  Leader leader() const {
    Leader best;
    for (const auto& [id, seat] : seats()) {
      const int score = api().pilot(id).standing.score;
      if (score >= best.score) best = {score > best.score ? std::optional(id) : std::nullopt, score};
    }
    return best;
  }

  void judge(float /*dt*/) override {
    const FoglineRules rules = api().rules();
    if (rules.teams != teams_) {
      api().call(&FoglineImports::begin_round);
      restart();
    }
    api().set_headline(rules.score_limit > 0 ? fmt::format("First to {}", rules.score_limit) : "Dogfight");
    if (teams_) {
      judge_teams(team_scores_);
    } else if (const Leader best = leader();
               out_of_time() || (rules.score_limit > 0 && best.score >= rules.score_limit)) {
      end_round(0, best.pilot);
    }
  }

  bool teams_ = false;
  std::array<int, 3> team_scores_{};
};

constexpr FoglineExports exports = exports_of<Dogfight>({.score_limit = 10, .time_limit_minutes = 8});

}  // namespace
}  // namespace fogline::games

const FoglineExports* fogline_game() {
  return &fogline::games::exports;
}
